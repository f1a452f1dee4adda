package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/model"
)

// Times in stepping are in ticks.
const (
	// stepTicks is how long an added step takes. Left and right have the turn to step alternately,
	// by the clock, so that no choice rests on an earlier one.
	stepTicks = 10
	// A foot that stays down is where the clips have it once in restTicks, on average over settleTicks each way.
	restTicks   = 6 * stepTicks
	settleTicks = 14
	// creepTicks is how long, each way, a foot must stay down in a walk to be treated as in standing.
	creepTicks = 60
	// releaseTicks is how long a foot that swings takes to get up to the clips' speed.
	releaseTicks = 3
)

const (
	// A foot steps if it would be dragged by outOfPlace around its turn, or by half of that between two rests.
	outOfPlace = 0.12
	// clearance is how high a foot is lifted in the middle of a step.
	clearance = 0.12
	// fastestStep is how far the plan may move a foot in a tick, on average over a step.
	fastestStep = 0.08
)

// stepper plans one leg over a stretch of ticks in which there is no cut.
type stepper struct {
	*footing
	leg int
	// first is the number of the tick at which prints starts.
	first  float64
	prints []footprint
	all    [model.MostLegs][]footprint
}

// anchor is a tick at which a held foot is about where the clips have it.
type anchor struct {
	tick int
	hold
}

func (s *stepper) plan() {
	for i := range s.prints {
		s.prints[i].held = s.prints[i].down
	}
	s.holdWobbles()
	s.lengthenSwings()
	s.addSteps()
	last := anchor{tick: -1}
	for from, to := s.run(0, true); from < to; from, to = s.run(to, true) {
		for rest := s.next(from, restTicks, -stepTicks/2); rest < to; rest += restTicks {
			if s.rests(rest) {
				last = s.join(last, s.anchorAt(rest, settleTicks))
			}
		}
		if last.tick < from {
			last = s.join(last, s.anchorAt((from+to)/2, (to-from)/2))
		}
	}
	s.join(last, anchor{tick: len(s.prints)})
}

// run returns the next stretch, from a tick on, in which the foot is held, or in which it is not.
func (s *stepper) run(start int, held bool) (from, to int) {
	for from = start; from < len(s.prints) && s.prints[from].held != held; {
		from++
	}
	for to = from; to < len(s.prints) && s.prints[to].held == held; {
		to++
	}
	return from, to
}

// next returns the first tick, from one on, that is a whole number of periods after a phase of this leg's clock.
func (s *stepper) next(from, period, phase int) int {
	if s.legs.Offbeat(s.leg) {
		phase += stepTicks
	}
	return from + int(wrap(float64(phase-from)-s.first, float64(period)))
}

func (s *stepper) heldThrough(from, to int) bool {
	if from < 0 || to > len(s.prints) {
		return false
	}
	for i := from; i < to; i++ {
		if !s.prints[i].held {
			return false
		}
	}
	return true
}

// rests reports whether the model stands on the foot all around a tick, or creeps so slowly that
// a plan may not see both ends of the stance, and the next would put the foot elsewhere.
func (s *stepper) rests(tick int) bool {
	if s.heldThrough(tick-creepTicks, tick+creepTicks) {
		return true
	}
	from, to := tick-settleTicks, tick+settleTicks
	return s.heldThrough(from, to) && s.prints[from].standing && s.prints[tick].standing && s.prints[to].standing
}

func (s *stepper) release(from, to int) {
	for i := from; i < to; i++ {
		s.prints[i].held = false
	}
}

// holdWobbles holds a foot that leaves the ground for a moment or comes forward a little, without taking a step.
func (s *stepper) holdWobbles() {
	for from, to := s.run(0, false); from < to; from, to = s.run(to, false) {
		swung, highest := 0.0, 0.0
		for i := from; i < to; i++ {
			swung, highest = swung+s.prints[i].swung, max(highest, s.prints[i].height)
		}
		if from > 0 && to < len(s.prints) && swung < outOfPlace && highest < 4*touching {
			for i := from; i < to; i++ {
				s.prints[i].down, s.prints[i].held = true, true
			}
		}
	}
}

// lengthenSwings gives a swing that a start, a stop or a turn cuts short the time of a step, if the stances around can spare it.
func (s *stepper) lengthenSwings() {
	spare := func(ticks int) int { return max(0, ticks-stepTicks/2) / 2 }
	landed := 0
	for from, to := s.run(0, false); from < to && to < len(s.prints); from, to = s.run(landed, false) {
		_, lifts := s.run(to, true)
		missing := max(0, stepTicks-(to-from))
		late := min(spare(lifts-to), max(missing/2, missing-spare(from-landed)))
		s.release(from-min(spare(from-landed), missing-late), to+late)
		landed = to + late
	}
}

// addSteps lifts a foot that the clips would drag, as in a turn on the spot.
func (s *stepper) addSteps() {
	const around = stepTicks / 2
	for from := s.next(0, 2*stepTicks, 0); from < len(s.prints); from += 2 * stepTicks {
		if s.dragged(from-around, from+stepTicks+around, outOfPlace) && s.mayStep(from) {
			s.release(from, from+stepTicks)
		}
	}
	for rest := s.next(0, restTicks, -around); rest < len(s.prints); rest += restTicks {
		if from := rest + around + 2*stepTicks; s.rests(rest) && s.rests(rest+restTicks) && s.mayStep(from) &&
			s.dragged(rest, rest+restTicks, outOfPlace/2) {
			s.release(from, from+stepTicks)
		}
	}
}

// mayStep reports whether the legs of the other beat can bear the weight during a step.
func (s *stepper) mayStep(from int) bool {
	for other := range s.legs.Count() {
		if s.legs.Offbeat(other) == s.legs.Offbeat(s.leg) {
			continue
		}
		for _, p := range s.all[other][from+2 : from+stepTicks-2] {
			if !p.down {
				return false
			}
		}
	}
	return true
}

// dragged reports whether the foot is held from one tick to another, while the clips move it by more than a limit.
func (s *stepper) dragged(from, to int, limit float64) bool {
	if !s.heldThrough(from, to) {
		return false
	}
	h := hold{twist: noTurn}
	for i := from; i < to; i++ {
		h = h.kept(s.prints, i, i+1, 1)
	}
	size := s.prints[from].size
	return h.shift.length()+h.twistLength(size) > float64(limit*size)+float64(4*s.noise)
}

// twistLength returns about how far the twist moves the toes of a leg of some size.
func (h hold) twistLength(size float64) float64 {
	return float64(h.twist.sub(noTurn).length() * size / 3)
}

// anchorAt places the foot so that its shifts average out over some ticks each way.
func (s *stepper) anchorAt(tick, span int) anchor {
	var sum flat
	for _, way := range [...]int{-1, 1} {
		h := hold{twist: noTurn}
		for i := range span {
			h = h.kept(s.prints, tick+way*i, tick+way*(i+1), 1)
			sum = sum.add(h.shift)
		}
	}
	return anchor{tick, hold{sum.times(-1 / float64(2*span+1)), noTurn}}
}

// join plans the ticks between two anchors, and returns the second. The foot stays at the first until
// it lifts, and is at the second when it lands. An anchor outside the stretch stands for none.
func (s *stepper) join(a, b anchor) anchor {
	start, end := max(a.tick, 0), min(b.tick, len(s.prints)-1)
	lifts, lands := s.run(start, false)
	lands = min(lands, end)
	var landing [plannedTicks]hold
	set := func(i int, h hold) { s.prints[i].hold = h }
	switch {
	case a.tick < start && b.tick > end:
	case a.tick < start:
		s.carry(b, start, lands, set)
	case b.tick > end:
		s.carry(a, end, lifts, set)
	default:
		s.carry(a, end, lifts, set)
		s.carry(b, start, lands, func(i int, h hold) { landing[i] = h })
		from, to := float64(start), float64(end) // with no step, what little the two differ by is spread between them
		if lifts < end {
			// Where the swing is too short for the way, it is better to slide than to jump.
			middle := &s.prints[(lifts+lands)/2]
			way := middle.shift.sub(landing[(lifts+lands)/2].shift).length()
			extra := float64(max(0, progress(way, middle.size)/fastestStep-float64(lands-lifts)) / 2)
			from, to = max(from, float64(lifts)-extra), min(to, float64(lands)+extra)
		}
		for i := start; i <= end; i++ {
			s.prints[i].hold = s.prints[i].lerp(landing[i], ramp(float64(i), from, to))
		}
		if lifts < end && !s.swivels(lifts, lands) {
			s.lift(lifts, lands)
		}
	}
	return b
}

// carry visits the ticks from an anchor to another tick, forward or back, with the holds that keep the foot
// at the anchor. From the tick free on, a foot that the clips swing is soon let go, and one that they drag is not.
func (s *stepper) carry(a anchor, to, free int, visit func(int, hold)) {
	way := cmp.Compare(to, a.tick)
	for i, h := a.tick, a.hold; ; i += way {
		if visit(i, h); i == to {
			return
		}
		grip := 1.0
		if p := &s.prints[min(i, i+way)]; !p.down {
			grip = (1 - ramp(float64(way*(i-free)), -1, releaseTicks)) * (1 - ramp(p.height, touching, 2*touching))
		}
		h = h.kept(s.prints, i, i+way, grip)
	}
}

// swivels reports whether the foot must stay on the ground, though it is not held, because it bears
// the weight in a turn that is too sudden for steps. To lift every foot would be a hop.
func (s *stepper) swivels(lifts, lands int) bool {
	var ankles [model.MostLegs]float64
	rushed := false
	for i := lifts; i < lands; i++ {
		if s.prints[i].rushed {
			rushed = true
			for leg := range s.legs.Count() {
				ankles[leg] += s.all[leg][i].limb.Y / s.legs.Height(leg)
			}
		}
	}
	lowest := slices.Index(ankles[:], slices.Min(ankles[:s.legs.Count()]))
	return rushed && s.legs.Offbeat(max(lowest, 0)) == s.legs.Offbeat(s.leg)
}

// lift raises a foot wherever the clips leave it too low in a step. A short step needs less.
func (s *stepper) lift(lifts, lands int) {
	a, b := &s.prints[lifts], &s.prints[lands]
	gone := b.ankle.add(b.shift).sub(a.ankle.add(a.shift)).length() + hold{twist: a.twist.turned(b.twist.reversed())}.twistLength(a.size)
	peak := float64(clearance * math.Sqrt(progress(gone, 2*outOfPlace*a.size)))
	for i := lifts + 1; i < lands; i++ {
		wanted := float64(peak * unfused.EaseOut(progress(float64(min(i-lifts, lands-i)), stepTicks/2)))
		if p := &s.prints[i]; p.height < 2*wanted { // the lift fades as the clips' own takes over
			lacking := 1 - p.height/(2*wanted)
			p.lift += float64(wanted * lacking * lacking)
		}
	}
}
