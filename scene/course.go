package scene

import (
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// course is what a motion's positions imply on the ground: a heading, and the distance gone.
// Both are read from tables, so they need no history and a late frame costs no more than an early one.
type course struct {
	motion *motion
	marks  []mark
	turns  []turn
	// cuts holds the times of the jumps within one lap.
	cuts []float64
	// curved says that there are marks between the keys.
	curved bool
}

// mark is a point of the course. The object goes straight from one to the next, unless that is a cut.
type mark struct {
	at, distance float64
	position     fauxgl.Vector
	cut          bool
}

// turn is the heading from a time on, in degrees that are not wrapped.
type turn struct {
	at, yaw float64
	cut     bool
}

const (
	// curveSteps is how many straight pieces stand for a curved or eased leg.
	curveSteps = 16
	// jitter is the longest move in a track that may be noise.
	jitter = 0.05
	// speedWindow is the seconds over which ground speed is averaged.
	speedWindow = 0.25
)

func newCourse(m *motion) *course {
	c := &course{motion: m}
	if m.noise > 0 {
		c.mark(&channel{keys: steadied(m.position.keys)})
	} else {
		c.mark(&m.position)
	}
	c.findTurns()
	return c
}

func (c *course) mark(path *channel) {
	curved := func(to key) bool { return !to.cut && (path.slopes != nil && !c.motion.recorded || to.ease != linear) }
	count := len(path.keys)
	if c.curved = slices.ContainsFunc(path.keys, curved); c.curved {
		count *= curveSteps
	}
	c.marks = append(make([]mark, 0, count), mark{at: path.keys[0].at, position: path.keys[0].value})
	add := func(at float64, position fauxgl.Vector, cut bool) {
		last := c.marks[len(c.marks)-1]
		if !cut {
			last.distance += groundLength(position.Sub(last.position))
		}
		c.marks = append(c.marks, mark{at, last.distance, position, cut})
	}
	for i, to := range path.keys[1:] {
		if to.cut {
			c.cuts = append(c.cuts, to.at)
		} else if curved(to) {
			for u := 1.0 / curveSteps; u < 1; u += 1.0 / curveSteps {
				add(unfused.Lerp(path.keys[i].at, to.at, u), path.between(i, u), false)
			}
		}
		add(to.at, to.value, to.cut)
	}
}

func (c *course) findTurns() {
	least := 1e-9
	if c.motion.recorded {
		reach := 0.0
		for _, m := range c.marks {
			reach = max(reach, groundLength(m.position.Sub(c.marks[0].position)))
		}
		least = max(least, min(jitter, reach/50), 3*c.motion.noise)
	}
	c.turns = make([]turn, 0, len(c.marks))
	anchor, afterCut, cutAt := c.marks[0].position, false, 0.0
	for i, m := range c.marks[1:] {
		move := m.position.Sub(anchor)
		if m.cut {
			anchor, afterCut, cutAt = m.position, true, m.at
		} else if groundLength(move) > least {
			next := turn{at: c.marks[i].at, yaw: settle(math.Atan2(move.X, move.Z) * (180 / math.Pi))}
			if afterCut { // it appears facing the way that it will go
				next.at, next.cut = cutAt, true
			}
			if n := len(c.turns); n == 0 || next.cut || next.yaw != c.turns[n-1].yaw {
				c.turns = append(c.turns, next)
			}
			anchor, afterCut = m.position, false
		}
	}
	if c.motion.ring() { // the laps before and after make the turn at the seam as smooth as any other
		lap, period := len(c.turns), c.motion.end-c.motion.start
		c.turns = slices.Repeat(c.turns, 3)
		for i := range lap {
			c.turns[i].at -= period
			c.turns[2*lap+i].at += period
		}
	}
	for i := 1; i < len(c.turns); i++ {
		c.turns[i].yaw = nearestAngle(c.turns[i].yaw, c.turns[i-1].yaw)
	}
}

// nearestAngle adds whole turns to an angle until it is within 180 degrees of another.
func nearestAngle(angle, to float64) float64 { return to + math.Remainder(angle-to, 360) }

// heading returns the yaw at a time within the keys. Each turn is spread over turnTime around its
// corner, and never across a cut.
func (c *course) heading(t, turnTime float64) float64 {
	if len(c.turns) == 0 {
		return 0
	}
	now := max(0, lastAtOrBefore(c.turns, t, func(t *turn) float64 { return t.at }))
	first := now
	for first > 0 && !c.turns[first].cut && c.turns[first].at > t-turnTime/2 {
		first--
	}
	yaw := c.turns[first].yaw
	for i := first + 1; i < len(c.turns) && !c.turns[i].cut && c.turns[i].at < t+turnTime/2; i++ {
		done := unfused.Smoothstep(progress(t+turnTime/2-c.turns[i].at, turnTime))
		yaw += float64((c.turns[i].yaw - c.turns[i-1].yaw) * done)
	}
	return yaw
}

// piece returns the marks around a time within the keys, and how much of the time between them has passed.
func (c *course) piece(t float64) (i, next int, u float64) {
	return between(c.marks, t, func(m *mark) float64 { return m.at })
}

// distanceInLap returns the distance gone by a time within the keys.
func (c *course) distanceInLap(t float64) float64 {
	i, next, u := c.piece(t)
	from, to := &c.marks[i], &c.marks[next]
	if u == 0 || !c.curved {
		return unfused.Lerp(from.distance, to.distance, u)
	}
	// An object that eases is not even between two marks, and feet would slide by the difference.
	return min(to.distance, from.distance+groundLength(c.motion.position.at(t, from.position).Sub(from.position)))
}

func (c *course) distance(t float64) float64 {
	t, laps := c.motion.local(t)
	return c.distanceInLap(t) + float64(laps*c.marks[len(c.marks)-1].distance)
}

// window returns the short time around t over which speed is averaged. It stops at cuts.
func (c *course) window(t float64) (from, to float64) {
	within, _ := c.motion.local(t)
	before, after := speedWindow/2, speedWindow/2
	i := lastAtOrBefore(c.cuts, within, func(t *float64) float64 { return *t })
	if i >= 0 {
		before = min(before, within-c.cuts[i])
	} else if !c.motion.loop && c.motion.start <= 0 {
		before = min(before, max(t-c.motion.start, 0)) // one that moves from the first frame is already in its stride
	}
	if i+1 < len(c.cuts) {
		after = min(after, c.cuts[i+1]-within)
	}
	return t - before, t + after
}

// speed returns the average ground speed around time t, which is 0 where a track only trembles on the spot.
func (c *course) speed(t float64) float64 {
	from, to := c.window(t)
	gone := c.distance(to) - c.distance(from)
	if c.motion.noise > 0 {
		if groundLength(c.marked(to-instant).Sub(c.marked(from+instant))) < 1.5*c.motion.noise && gone < 4*c.motion.noise {
			return 0
		}
	} else if c.motion.recorded {
		// Going straight, or there and back, it would have gone at most twice its reach.
		middle := c.place((from + to) / 2)
		reach := max(groundLength(c.place(from+instant).Sub(middle)), groundLength(c.place(to-instant).Sub(middle)))
		if reach < jitter && gone > 3*reach {
			return 0
		}
	}
	return gone / max(to-from, instant)
}

// marked is place on the marks, from which a track's noise is gone.
func (c *course) marked(t float64) fauxgl.Vector {
	t, _ = c.motion.local(t)
	i, next, u := c.piece(t)
	return addScaled(c.marks[i].position, c.marks[next].position.Sub(c.marks[i].position), u)
}

func (c *course) place(t float64) fauxgl.Vector {
	t, _ = c.motion.local(t)
	return c.motion.position.at(t, fauxgl.Vector{})
}
