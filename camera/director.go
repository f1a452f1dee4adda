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

// schedule makes room for each player before it joins and closes up after it has left, so that it
// is on screen for all of its time. When nobody is in the game, the camera waits where someone was or will be.
func (d *Director) schedule() {
	order := slices.Collect(d.everyone().all())
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(d.actors[i].Join, d.actors[j].Join) })
	var last *actor
	for _, i := range order {
		a := &d.actors[i]
		a.arrival = interval{a.Join - d.screenAt(a.Join).JoinTime, a.Join}
		a.departure = interval{a.Leave, a.Leave + d.screenAt(a.Leave).JoinTime}
		if a.Join == d.actors[order[0]].Join {
			a.arrival = interval{math.Inf(-1), math.Inf(-1)}
		} else if last.Leave < a.Join {
			last.departure = interval{a.Join, a.Join + d.screenAt(a.Join).JoinTime}
		}
		if last == nil || a.Leave > last.Leave {
			last = a
		}
	}
	for _, i := range order {
		if a := &d.actors[i]; a.Leave == last.Leave {
			a.departure = interval{math.Inf(1), math.Inf(1)}
		}
	}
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

// Plan returns the plan of a frame of the given size at time t. At any size the framing is that of
// the script's own: lengths in pixels scale with the height.
func (d *Director) Plan(t float64, width, height int) Plan {
	m := d.moment(t, pt(float64(max(width, 1)), float64(max(height, 1))))
	over := sort.Search(len(d.settled), func(i int) bool { return d.settled[i] > t })
	var s shot
	m.direct(&s, d.script.screen(over), over)
	return m.plan(&s)
}

// moment is one time and one size of frame.
type moment struct {
	*Director
	time float64
	size point
	// pixel is the frame's pixels for each of the scene's own.
	pixel     float64
	positions [MaxPlayers]vector
	// present players have their full place on screen, and changing ones are gaining or losing it.
	present, changing set
}

func (d *Director) moment(t float64, size point) moment {
	m := moment{Director: d, time: t, size: size, pixel: size.Y / float64(d.script.Height)}
	for i := range d.actors {
		a := &d.actors[i]
		m.positions[i] = a.at(t)
		if a.arrival.holds(t) || a.departure.holds(t) {
			m.changing |= only(i)
		} else if t >= a.arrival.end && t < a.departure.end {
			m.present |= only(i)
		}
	}
	return m
}

// anchor returns where the middle of a player's body lands, or a point not too far outside the frame.
func (m *moment) anchor(p *pose, i int) point {
	center := times(m.size, 0.5)
	way := sub(p.pixel(m.positions[i].Add(m.actors[i].middle)), center)
	return add(center, times(way, 1/max(1, length(way)/(2*(m.size.X+m.size.Y)))))
}

// direct applies the changes from next on to some settings. One that is under way is a blend of the
// shots with and without it, so any key can ease, and changes that overlap keep their own paces.
func (m *moment) direct(s *shot, screen *Settings, next int) {
	for ; next < len(m.script.Changes) && m.script.Changes[next].At <= m.time; next++ {
		change := &m.script.Changes[next]
		ease := interval{change.At, change.At + change.Duration}
		after := screen.changed(m.script.screen(next), &change.Screen)
		if m.time >= ease.end {
			screen = after
		} else if ease.holds(m.time) {
			var end shot
			bend := 0.0
			if rearranges(screen, after) {
				// One look, half way through, serves the whole change.
				middle := m.moment(lerp(ease.start, ease.end, 0.5), m.size)
				middle.take(s, screen, middle.present|middle.changing)
				middle.take(&end, after, middle.present|middle.changing)
				bend = m.bend(s, &end)
			}
			m.direct(s, screen, next+1)
			m.direct(&end, after, next+1)
			m.blend(s, &end, ease.progress(m.time), bend)
			return
		}
	}
	m.seat(s, screen, m.present, m.changing)
}

// rearranges reports whether a change can make players trade places on screen.
func rearranges(from, to *Settings) bool {
	return from.Layout != to.Layout || from.Force != to.Force || from.CameraOffset != to.CameraOffset || !slices.Equal(from.Players, to.Players)
}

// seat blends the shots with and without each player who is arriving or departing.
func (m *moment) seat(s *shot, screen *Settings, present, changing set) {
	if changing == 0 {
		m.take(s, screen, present)
		return
	}
	presence := func(i int) float64 {
		a := &m.actors[i]
		if a.arrival.holds(m.time) {
			return a.arrival.progress(m.time)
		}
		return 1 - a.departure.progress(m.time)
	}
	// Players who come or go together share one blend.
	leader, together := &m.actors[changing.first()], set(0)
	for i := range changing.all() {
		a := &m.actors[i]
		if a.arrival.holds(m.time) && a.arrival == leader.arrival || a.departure.holds(m.time) && a.departure == leader.departure {
			together |= only(i)
		}
	}
	var with shot
	m.seat(s, screen, present, changing&^together)
	m.seat(&with, screen, present|together, changing&^together)
	m.blend(s, &with, presence(changing.first()), 0)
}
