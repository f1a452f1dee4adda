package camera

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"sync"
)

// Director plans the frames of one script. It is safe for concurrent use.
type Director struct {
	script Script
	actors []actor
	// scale is the size of the largest body, against the standard one.
	scale      float64
	ownOffsets bool
	// settled is, for each change, when it and all before it are over.
	settled []float64
	// respawns are the cuts of all players, in order.
	respawns []float64

	mutex   sync.Mutex
	latches map[latchKey]*latch
}

// New checks a script, and returns its director or an *Error. The script's slices must not change afterwards.
func New(script Script) (*Director, error) {
	if err := script.check(); err != nil {
		return nil, err
	}
	d := &Director{script: script, actors: make([]actor, len(script.Players)), latches: map[latchKey]*latch{}}
	for i, p := range script.Players {
		d.actors[i].init(p)
		d.scale = max(d.scale, d.actors[i].Body.Size().Length()/standardBody.Size().Length())
		d.ownOffsets = d.ownOffsets || p.CameraOffset != (vector{})
		d.respawns = append(d.respawns, p.Cuts...)
	}
	slices.Sort(d.respawns)
	settled := 0.0
	for _, c := range script.Changes {
		settled = max(settled, c.At+c.Duration)
		d.settled = append(d.settled, settled)
	}
	d.schedule()
	return d, nil
}

func (d *Director) everyone() set { return set(1<<len(d.actors) - 1) }

// started returns how many changes have begun by time t.
func (d *Director) started(t float64) int {
	return sort.Search(len(d.script.Changes), func(i int) bool { return d.script.Changes[i].At > t })
}

func (d *Director) screenAt(t float64) *Settings { return d.script.screen(d.started(t)) }

// followed returns those of a cast whom the settings name, or all of it if they name none of them.
func (d *Director) followed(screen *Settings, cast set) set {
	var named set
	for _, name := range screen.Players {
		named |= only(d.script.find(name))
	}
	return cmp.Or(cast&named, cast)
}

// Cuts returns the times, in order, at which the script makes cameras jump.
func (d *Director) Cuts() []float64 {
	cuts := slices.Clone(d.respawns)
	for i := range d.actors {
		for _, change := range []interval{d.actors[i].arrival, d.actors[i].departure} {
			if change.start == change.end && !math.IsInf(change.start, 0) {
				cuts = append(cuts, change.start)
			}
		}
	}
	for n := range len(d.script.Changes) + 1 {
		if n > 0 && d.script.Changes[n-1].Duration == 0 {
			cuts = append(cuts, d.script.Changes[n-1].At)
		}
		if keys := d.script.screen(n).FreeCamera; n == 0 || !sameKeys(keys, d.script.screen(n-1).FreeCamera) {
			for _, key := range keys {
				if key.Ease == Cut {
					cuts = append(cuts, key.At)
				}
			}
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// Unbroken returns the time nearest to another that can be reached from t without an instant split
// or merge. Those depend on where the players go, so Cuts cannot list them.
func (d *Director) Unbroken(t, other float64, width, height int) float64 {
	screen := d.screenAt(t)
	if !(screen.Merge.Enabled && screen.Merge.Duration == 0 || screen.Framing == Centroid && screen.CentroidEase == 0) {
		return other
	}
	cameras := func(t float64) int { plan := d.Plan(t, width, height); return plan.Cameras() }
	own := cameras(t)
	if cameras(other) == own {
		return other
	}
	for range 12 {
		if middle := (t + other) / 2; cameras(middle) == own {
			t = middle
		} else {
			other = middle
		}
	}
	return t
}

// Plan returns the plan of a frame of the given size at time t. At any size the framing is that of
// the script's own: lengths in pixels scale with the height.
func (d *Director) Plan(t float64, width, height int) Plan {
	m := d.moment(t, pt(float64(max(width, 1)), float64(max(height, 1))))
	s := shots.Get().(*shot)
	defer shots.Put(s)
	m.seat(s)
	return m.plan(s)
}

// shots saves each plan its largest allocation.
var shots = sync.Pool{New: func() any { return new(shot) }}
