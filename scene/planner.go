package scene

import (
	"math"
	"slices"
	"sync"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

// Lengths in planning are shares of the height of the leg's hip.
const (
	// touching is the height up to which a foot is down, and soleDepth that of its points that bear weight.
	touching  = 0.05
	soleDepth = 0.02
	// swingSpeed is how fast, in a second, a foot must come forward under the body to count as swinging.
	swingSpeed = 0.1
	// deepestCrouch limits how far the body sinks so that the feet can reach.
	deepestCrouch = 0.15
	// The hold fades as every foot's mean distance from the clips', over a second, goes from easyStrain to mostStrain.
	easyStrain = 0.18
	mostStrain = 0.28
)

const plannedTicks = planMargin + planTicks + planOverlap + 1 + planMargin

// planner is scratch for making a plan.
type planner struct {
	footFinder
	ticks  [plannedTicks]plannedTick
	ground [plannedTicks]groundMap
	prints [model.MostLegs][]footprint
}

var planners = sync.Pool{New: func() any { return new(planner) }}

// footprint is one foot at one tick.
type footprint struct {
	// What the clips do, on the ground. Until the next tick, the part of the sole that bears weight
	// goes from one place to another, and the foot turns.
	ankle, from, to, turn flat
	// size is the height of the hip in the ground's units, and height that of the sole as a share of it.
	// sunk is how far the sole is under the ground, where many clips put it.
	size, height, sunk float64
	// limb leads from the hip to the ankle, in model space, and may be as long as reach.
	limb  fauxgl.Vector
	reach float64
	// Until the next tick the clips swing the foot some way forward or have it down, and the plan may hold it.
	swung      float64
	down, held bool
	// standing says that no walk or run plays, and rushed that the motion is too fast for any foot to be held.
	standing, rushed bool

	// What the plan does. lift is a share of the height of the hip.
	hold
	lift float64
	// move is both of those in model space.
	move model.FootMove
}

func (p *plan) make(w walker, number float64) {
	s := planners.Get().(*planner)
	defer planners.Put(s)
	p.first = float64(number * planTicks)
	s.watch(w, p.first-planMargin)
	f := w.act.footing
	legs := f.legs.Count()
	for from, to := 0, 1; from < plannedTicks; from, to = to, to+1 {
		for to < plannedTicks && s.ticks[to].take == s.ticks[from].take {
			to++
		}
		for leg := range legs {
			steps := stepper{footing: f, leg: leg, first: p.first - planMargin + float64(from), prints: s.prints[leg][from:to]}
			for other := range legs {
				steps.all[other] = s.prints[other][from:to]
			}
			steps.plan()
			for i := from; i < to; i++ {
				s.prints[leg][i].findMove(&s.ground[i], f.legs.Height(leg))
			}
		}
		s.crouch(f.legs, from, to)
		s.letGo(f, from, to)
	}
	p.ticks = slices.Clone(s.ticks[planMargin : plannedTicks-planMargin])
	p.feet = make([]plannedFoot, 0, legs*len(p.ticks))
	for i := planMargin; i < plannedTicks-planMargin; i++ {
		for leg := range legs {
			p.feet = append(p.feet, plannedFoot{s.prints[leg][i].move, s.prints[leg][i].ankle, s.prints[leg][i].held})
		}
	}
}

// watch records what the clips and the motion do with the feet, from a tick on.
func (s *planner) watch(w walker, first float64) {
	f := w.act.footing
	var before [model.MostLegs]model.Foot
	for i := range plannedTicks {
		t := (first + float64(i)) / tickRate
		s.ticks[i] = plannedTick{}
		s.ground[i], s.ticks[i].take = w.ground(t)
		s.find(w, t)
		standing := !slices.ContainsFunc(s.playing, func(p model.Playback) bool { return p.Clip != w.act.clip && p.Weight > 0.05 })
		for leg := range f.legs.Count() {
			foot, size := &s.feet[leg], f.legs.Height(leg)
			height := (foot.Lowest() - f.floor) / size
			s.prints[leg] = append(s.prints[leg][:i], footprint{
				ankle: s.ground[i].place(flatOf(foot.Ankle)), limb: foot.Ankle.Sub(foot.Hip), reach: foot.Reach,
				size: size * math.Sqrt(math.Abs(s.ground[i].area())), hold: hold{twist: noTurn}, standing: standing,
				height: max(height, 0), sunk: max(-height, 0),
			})
			if i > 0 && s.ticks[i-1].take == s.ticks[i].take {
				last := &s.prints[leg][i-1]
				pushed := last.follow(&before[leg], foot, &s.ground[i-1], &s.ground[i], soleDepth*size)
				last.swung = max(0, -pushed.dot(f.back)/size)
				if last.rushed = tooFast(&s.ground[i-1], &s.ground[i], last.size); last.rushed {
					last.swung = 1
				}
				last.down = max(last.height, height) < touching && last.swung < swingSpeed/tickRate
			}
			before[leg] = *foot
		}
	}
}

// tooFast reports whether no foot can be held from one tick to the next: at a speed that makes legs
// a blur, or in a turn so sudden that they would cross.
func tooFast(from, to *groundMap, size float64) bool {
	const fastest, sharpest = 0.6, 0.16 // in a tick, the second in radians
	return to.origin.sub(from.origin).length() > fastest*size || to.z.direction().sub(from.z.direction()).length() > sharpest
}

// follow records how a sole moves from one pose to the next, and returns its move in model space.
func (p *footprint) follow(a, b *model.Foot, groundFromA, groundFromB *groundMap, depth float64) flat {
	lowest := math.Inf(1)
	for i := range a.Points {
		lowest = min(lowest, a.Sole[i].Y+b.Sole[i].Y)
	}
	var from, to, middleA, middleB, turn flat
	weights := 0.0
	for i := range a.Points {
		weight := max(0, depth-float64((a.Sole[i].Y+b.Sole[i].Y-lowest)/2))
		from, to, weights = from.add(flatOf(a.Sole[i]).times(weight)), to.add(flatOf(b.Sole[i]).times(weight)), weights+weight
		middleA, middleB = middleA.add(flatOf(a.Sole[i])), middleB.add(flatOf(b.Sole[i]))
	}
	from, to = from.times(1/weights), to.times(1/weights)
	middleA, middleB = groundFromA.place(middleA.times(1/float64(a.Points))), groundFromB.place(middleB.times(1/float64(a.Points)))
	for i := range a.Points {
		was, is := groundFromA.place(flatOf(a.Sole[i])).sub(middleA), groundFromB.place(flatOf(b.Sole[i])).sub(middleB)
		turn = turn.add(is.turned(was.reversed()))
	}
	p.from, p.to, p.turn = groundFromA.place(from), groundFromB.place(to), turn.direction()
	return to.sub(from)
}

func (p *footprint) findMove(ground *groundMap, hipHeight float64) {
	shift := ground.undo(p.shift)
	p.move = model.FootMove{
		Shift: fauxgl.V(shift.x, (p.lift+p.sunk)*hipHeight, shift.z),
		Twist: p.twist.x / (1 + p.twist.z) * math.Copysign(1, ground.area()),
	}
}

// crouch lowers the body, gradually, wherever a foot that is held would be out of reach.
func (s *planner) crouch(legs *model.Legs, from, to int) {
	var needed [plannedTicks]float64
	for i := from; i < to; i++ {
		for leg := range legs.Count() {
			p := &s.prints[leg][i]
			if !p.held && (i == from || !s.prints[leg][i-1].held) {
				continue
			}
			limb := p.limb.Add(p.move.Shift)
			upright := math.Sqrt(max(0, float64(p.reach*p.reach)-lengthSquared(limb.X, limb.Z)))
			needed[i] = max(needed[i], min(-limb.Y-upright, deepestCrouch*legs.Height(leg)))
		}
	}
	envelop(needed[from:to], 7)
	for i := from; i < to; i++ {
		s.ticks[i].crouch = needed[i]
	}
}

// letGo leaves the feet to the clips wherever the plan would keep them all far from there for long. The clips
// then do not suit the motion, as in a walk sideways, and legs that cross or splay look worse than feet that slide.
func (s *planner) letGo(f *footing, from, to int) {
	const around = tickRate / 2
	var loose, strainBy [plannedTicks + 1]float64
	for leg := range f.legs.Count() {
		for i := from; i < to; i++ {
			p := &s.prints[leg][i]
			shift := flatOf(p.move.Shift).turned(f.back.reversed())
			shift.x = float64(1.5 * shift.x) // legs cross sooner than they overreach
			strain := min(max(shift.length()/f.legs.Height(leg), p.sunk), 10)
			if p.rushed {
				strain = max(strain, mostStrain)
			}
			strainBy[i+1] = strainBy[i] + strain
		}
		for i := from; i < to; i++ {
			first, last := max(from, i-around), min(to, i+around)
			// One foot alone may wait far from the clips' place, as in a slow start.
			if v := ramp((strainBy[last]-strainBy[first])/float64(last-first), easyStrain, mostStrain); leg == 0 || v < loose[i] {
				loose[i] = v
			}
		}
	}
	envelop(loose[from:to], 12)
	for i := from; i < to; i++ {
		s.ticks[i].grip = 1 - loose[i]
	}
}

// envelop replaces values, of which none is negative, with a smooth curve that is nowhere below them.
func envelop(values []float64, spread int) {
	if slices.Max(values) == 0 {
		return
	}
	var widened [plannedTicks]float64
	for i := range values {
		widened[i] = slices.Max(values[max(0, i-spread):min(len(values), i+spread+1)])
	}
	for i := range values {
		sum := 0.0
		for j := -spread; j <= spread; j++ {
			sum += float64(widened[min(max(i+j, 0), len(values)-1)] * float64(spread+1-max(j, -j)))
		}
		values[i] = sum / float64((spread+1)*(spread+1))
	}
}

// hold moves a foot on the ground: it twists it about its ankle, and shifts it.
type hold struct{ shift, twist flat }

func (h hold) lerp(to hold, u float64) hold {
	return hold{h.shift.lerp(to.shift, u), h.twist.lerp(to.twist, u).direction()}
}

// mostTwist is how far a foot may be turned from where the clips have it, 60 degrees. Past that it pivots.
var mostTwist = flat{0.8660254037844386, 0.5}

// pivotRate is the most radians that a foot's twist grows by in a tick. In a quicker turn the foot pivots.
const pivotRate = 0.06

// farthest is how far a foot may be from where the clips have it. Past that it slides.
const farthest = 0.8

// kept returns the hold that keeps a sole where h has it, when the clips move it between two
// neighbouring ticks. Time may go either way. With less than a full grip the sole partly follows them.
func (h hold) kept(prints []footprint, tick, next int, grip float64) hold {
	a, b, move := &prints[tick], &prints[next], &prints[min(tick, next)]
	from, to, turn := move.from, move.to, move.turn.reversed()
	if next < tick {
		from, to, turn = to, from, move.turn
	}
	rate := turn.x / pivotRate
	resisted := 1 / math.Sqrt(math.Sqrt(1+float64(rate*rate*rate*rate)))
	twist := h.twist.turned(noTurn.lerp(turn, resisted).direction())
	if twist.z < mostTwist.z {
		twist = flat{math.Copysign(mostTwist.x, h.twist.x), mostTwist.z}
	}
	shift := h.shift.add(a.ankle.sub(b.ankle)).add(from.sub(a.ankle).turned(h.twist)).sub(to.sub(b.ankle).turned(twist))
	if length := shift.length(); length > farthest*b.size {
		shift = shift.times(farthest * b.size / length)
	}
	return h.lerp(hold{shift, twist}, grip)
}
