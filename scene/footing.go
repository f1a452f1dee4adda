package scene

import (
	"cmp"
	"math"
	"sync"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
)

// footing holds the feet of an act still while they are down. Where a foot must be depends on
// where it landed and where it will next land, so steps are planned for a few seconds at a time,
// from the clips and the motion around those seconds alone. No frame then needs an earlier one.
type footing struct {
	legs *model.Legs
	// back is the way that the feet push, in model space.
	back flat
	// floor is the height of the ground, in model space.
	floor float64
	// noise is how far the track trembles.
	noise float64
}

type walkOf struct {
	model *model.Model
	clip  *model.Clip
}

// footingUse identifies a footing.
type footingUse struct {
	legs  *model.Legs
	idle  *model.Clip
	walk  *stride
	noise float64
}

// footing returns nil unless both strides are measured and the model has legs.
func (b *builder) footing(t, mover *template, idle *model.Clip, walk, run *stride) *footing {
	motion := cmp.Or(mover, t).motion
	if walk == nil || run == nil || motion == nil {
		return nil
	}
	if t.legs == nil { // acts that cross-fade must agree on which leg is which
		t.legs = b.gaits.legs.Get(walkOf{t.model, walk.clip}, func(w walkOf) *model.Legs { return w.model.Legs(w.clip) })
	}
	if t.legs == nil {
		return nil
	}
	return b.gaits.footings.Get(footingUse{t.legs, idle, walk, motion.noise}, newFooting)
}

func newFooting(use footingUse) *footing {
	// The ground is where it stands, unless that is so far from where it walks that it must sit or hover.
	var standing footFinder
	use.legs.Feet(&standing.feet, &standing.store, model.Playback{Clip: use.idle, Weight: 1})
	floor := min(standing.feet[0].Lowest(), standing.feet[1].Lowest())
	if math.Abs(floor-use.legs.Floor()) > use.legs.Height(0)/5 {
		floor = use.legs.Floor()
	}
	floor = min(floor, max(use.legs.Floor(), 0)) // an idle that floats a little must not lift the walk off y = 0
	return &footing{legs: use.legs, back: use.walk.back, floor: floor, noise: use.noise}
}

// Plans count time in ticks.
const (
	tickRate = 60
	// planTicks is the time from one plan to the next. Each also sees planMargin before and after.
	planTicks  = 192
	planMargin = 90
	// planOverlap is how long a plan takes to replace the last. They seldom differ.
	planOverlap = 12
)

// walker is one act of one actor.
type walker struct {
	scene *Scene
	actor int
	act   *act
}

// mostHeld returns the most acts with a footing that show at once.
func (a acts) mostHeld() (most int) {
	for i := range a {
		held := 0
		a.each(a[i].at, func(act *act, _ float64) {
			if act.footing != nil {
				held++
			}
		})
		most = max(most, held)
	}
	return most
}

// ground returns the walker's place at its own time t, in the space of the course that it follows,
// so that one who walks on a moving ship holds to the deck. take changes at every jump.
func (w walker) ground(t float64) (groundFromModel groundMap, take float64) {
	m := fauxgl.Identity()
	for i, first := w.actor, &w.scene.actors[w.actor]; ; i = w.scene.actors[i].parent {
		a := &w.scene.actors[i]
		at := t + (first.delay - a.delay)
		if a.motion != nil {
			take += a.motion.take(at)
		}
		m = unfused.Multiply(new(a.copyFromModel(at)), &m)
		if i == first.mover {
			return groundMapOf(&m), take
		}
		m = unfused.Multiply(&a.parentFromCopy, &m)
	}
}

// footFinder is scratch for finding where an act alone puts the feet.
type footFinder struct {
	feet    [model.MostLegs]model.Foot
	playing []model.Playback
	store   model.Store
}

func (f *footFinder) find(w walker, t float64) {
	a := &w.scene.actors[w.actor]
	f.playing = w.act.playing(f.playing[:0], t, t+(a.delay-a.stepDelay), 1)
	w.act.footing.legs.Feet(&f.feet, &f.store, f.playing...)
}

// plan is how a walker's feet are moved at each tick of a stretch of time.
type plan struct {
	once  sync.Once
	first float64
	ticks []plannedTick
	// feet has each leg for the first tick, and so on.
	feet []plannedFoot
}

// plannedTick has a grip of 1 where the plan applies in full, and 0 where the clips play as they are.
type plannedTick struct{ take, crouch, grip float64 }

type plannedFoot struct {
	model.FootMove
	// ankle is where the clips put it on the ground, and held says that it stays put until the next tick.
	ankle flat
	held  bool
}

// addStance adds a share of the walker's stance at its own time t.
func (w walker) addStance(stance *model.Stance, finder *footFinder, t, share float64) {
	finder.find(w, t)
	number := math.Floor(t * tickRate / planTicks)
	fresh := ramp(float64(t*tickRate)-float64(number*planTicks), 0, planOverlap)
	w.addPlanned(stance, finder, w.scene.plans.get(w, number), t, share*fresh)
	if fresh < 1 {
		w.addPlanned(stance, finder, w.scene.plans.get(w, number-1), t, share*(1-fresh))
	}
}

func (w walker) addPlanned(stance *model.Stance, finder *footFinder, p *plan, t, share float64) {
	ground, take := w.ground(t)
	tick := min(max(float64(t*tickRate)-p.first, 0), float64(len(p.ticks)-1))
	i := min(int(tick), len(p.ticks)-2)
	u, unbroken := tick-float64(i), p.ticks[i].take == p.ticks[i+1].take
	if !unbroken {
		if u = 1; take == p.ticks[i].take {
			u = 0
		}
	}
	share *= unfused.Lerp(p.ticks[i].grip, p.ticks[i+1].grip, u)
	stance.Crouch += float64(share * unfused.Lerp(p.ticks[i].crouch, p.ticks[i+1].crouch, u))
	legs := w.act.footing.legs.Count()
	for leg := range legs {
		from, to, move := &p.feet[i*legs+leg], &p.feet[(i+1)*legs+leg], &stance.Feet[leg]
		shift := addScaled(from.Shift, to.Shift.Sub(from.Shift), u)
		if unbroken && from.held { // clips and paths are not straight between ticks, but a foot that is held is
			stray := ground.undo(from.ankle.lerp(to.ankle, u).sub(ground.place(flatOf(finder.feet[leg].Ankle))))
			shift = shift.Add(fauxgl.V(stray.x, 0, stray.z))
		}
		move.Shift = addScaled(move.Shift, shift, share)
		move.Twist += float64(share * unfused.Lerp(from.Twist, to.Twist, u))
	}
}

// plans keeps the plans that were used lately, for all who pose a scene. Making one again gives the same bits.
type plans struct {
	mutex         sync.Mutex
	recent, older map[planKey]*plan
	// walkers counts the acts with a footing that may show at once, over all actors. Each needs two plans at a seam.
	walkers int
}

type planKey struct {
	act *act
	// actor is -1 for one on its own course, whose copies all step alike.
	actor  int
	number float64
}

func (c *plans) get(w walker, number float64) *plan {
	key := planKey{w.act, w.actor, number}
	if w.scene.actors[w.actor].mover == w.actor {
		key.actor = -1
	}
	p := c.entry(key)
	p.once.Do(func() { p.make(w, number) })
	return p
}

func (c *plans) entry(key planKey) *plan {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	p := c.recent[key]
	if p != nil {
		return p
	}
	if p = c.older[key]; p == nil {
		p = new(plan)
	}
	if c.recent == nil || len(c.recent) >= 2*c.walkers+16 {
		c.recent, c.older = map[planKey]*plan{}, c.recent
	}
	c.recent[key] = p
	return p
}
