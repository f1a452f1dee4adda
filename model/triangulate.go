package model

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// triangulator splits faces into triangles: convex ones as fans, and others by clipping ears.
type triangulator struct {
	points []point
	// dents lists the corners that do not bulge outwards, by x. Only those can lie inside an ear.
	dents []dent
	order []int
	// steps is what is left of the file's allowance. Ear clipping is quadratic or worse at its worst.
	steps int
}

// dent has a copy of its point's place, so that a search reads memory in order.
type dent struct {
	x, y  float64
	point int
}

// point is a corner in the face's plane, in a ring of those that are not yet clipped.
type point struct {
	x, y       float64
	prev, next int
	// blocker is the corner that last kept this one from being an ear. It most often still does.
	blocker *point
	clipped bool
}

var errTangled = errors.New("its concave faces have too many corners to split into triangles within the limit on steps; export it triangulated")

func newTriangulator(corners int) *triangulator {
	return &triangulator{steps: baseClippingSteps + clippingStepsPerCorner*corners}
}

// split returns three corner numbers for each of a face's len(corners) - 2 triangles, which wind
// as the face does. The result is valid until the next call.
func (t *triangulator) split(positions [][3]float32, corners []corner) ([]int, error) {
	t.order, t.dents = t.order[:0], t.dents[:0]
	if len(corners) > 3 {
		t.flatten(positions, corners)
	}
	if len(t.dents) == 0 {
		t.fan(len(corners))
		return t.order, nil
	}
	slices.SortFunc(t.dents, func(a, b dent) int { return cmp.Compare(a.x, b.x) })
	err := t.clipEars()
	return t.order, err
}

func (t *triangulator) fan(corners int) {
	for i := 2; i < corners; i++ {
		t.order = append(t.order, 0, i-1, i)
	}
}

// flatten views the face along the axis nearest its normal, so that it winds counter-clockwise.
func (t *triangulator) flatten(positions [][3]float32, corners []corner) {
	normal, axis := areaNormal(positions, corners), 0
	for i := range 3 {
		if math.Abs(normal[i]) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	across, up := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		across, up = up, across
	}
	n := len(corners)
	t.points = t.points[:0]
	for i, c := range corners {
		p := &positions[c.position]
		t.points = append(t.points, point{x: float64(p[across]), y: float64(p[up]), prev: i - 1, next: i + 1})
	}
	t.points[0].prev, t.points[n-1].next = n-1, 0
	for i := range t.points {
		if t.bulge(i) <= 0 {
			t.dents = append(t.dents, dent{t.points[i].x, t.points[i].y, i})
		}
	}
}

// turn returns twice the area of a triangle, which is negative if it winds clockwise.
func turn(a, b, c *point) float64 {
	return float64((b.x-a.x)*(c.y-a.y)) - float64((b.y-a.y)*(c.x-a.x))
}

func (t *triangulator) bulge(i int) float64 {
	p := &t.points[i]
	return turn(&t.points[p.prev], p, &t.points[p.next])
}

// A ring with no true ear left has collapsed in places, or crosses itself. Each lap that finds
// nothing to clip lowers the standard.
const (
	earsOnly = iota
	earsAndSlivers
	anyCorner
)

func (t *triangulator) clipEars() error {
	at, standard, misses := 1, earsOnly, 0
	// One face may not spend what the rest of a large file has earned.
	floor := max(t.steps-baseClippingSteps, 0)
	for left := len(t.points); left > 2; {
		if t.steps--; t.steps < floor {
			return errTangled
		}
		p := &t.points[at]
		bulge := t.bulge(at)
		if left == 3 || standard == anyCorner || standard == earsAndSlivers && bulge == 0 || bulge > 0 && t.isEmpty(p) {
			t.order = append(t.order, p.prev, at, p.next)
			t.points[p.prev].next, t.points[p.next].prev, p.clipped = p.next, p.prev, true
			// Skipping a corner works around the ring, which makes fewer slivers than a fan does.
			at, left, misses = t.points[p.next].next, left-1, 0
			continue
		}
		if at, misses = p.next, misses+1; misses == left {
			standard, misses = standard+1, 0
		}
	}
	return nil
}

// isEmpty reports whether no other corner lies in the triangle of b and its neighbours.
func (t *triangulator) isEmpty(b *point) bool {
	a, c := &t.points[b.prev], &t.points[b.next]
	if b.blocker != nil && b.blocker.blocks(a, b, c) {
		return false
	}
	left, right := min(a.x, b.x, c.x), max(a.x, b.x, c.x)
	first, _ := slices.BinarySearchFunc(t.dents, left, func(d dent, x float64) int { return cmp.Compare(d.x, x) })
	t.steps -= 8 // about the cost of the search
	bottom, top := min(a.y, b.y, c.y), max(a.y, b.y, c.y)
	for _, d := range t.dents[first:] {
		if d.x > right {
			break
		}
		if t.steps--; (d.y-bottom)*(d.y-top) > 0 { // above or below, in one branch that is easy to predict
			continue
		}
		t.steps -= 3 // about the cost of the test
		if p := &t.points[d.point]; p.blocks(a, b, c) {
			b.blocker = p
			return false
		}
	}
	return true
}

// blocks reports whether p is in the way of a triangle. A face with a hole visits the ends of the
// bridge to it twice, and such twins are not.
func (p *point) blocks(a, b, c *point) bool {
	if p.clipped || turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0 {
		return false
	}
	return !p.meets(a) && !p.meets(b) && !p.meets(c)
}

func (p *point) meets(q *point) bool { return p.x == q.x && p.y == q.y }
