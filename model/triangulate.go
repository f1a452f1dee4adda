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
	dents []int
	order []int
	// steps is what is left of the file's allowance. Ear clipping is quadratic or worse at its worst.
	steps int
}

// point is a corner in the face's plane, in a ring of those that are not yet clipped.
type point struct {
	x, y       float64
	prev, next int
	clipped    bool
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
	slices.SortFunc(t.dents, func(a, b int) int { return cmp.Compare(t.points[a].x, t.points[b].x) })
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
			t.dents = append(t.dents, i)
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
	for left := len(t.points); left > 2; {
		if t.steps--; t.steps < 0 {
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
	left, right := min(a.x, b.x, c.x), max(a.x, b.x, c.x)
	first, _ := slices.BinarySearchFunc(t.dents, left, func(i int, x float64) int { return cmp.Compare(t.points[i].x, x) })
	t.steps -= 8 // about the cost of the search
	for _, i := range t.dents[first:] {
		p := &t.points[i]
		if p.x > right {
			break
		}
		t.steps--
		if p.clipped || turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0 {
			continue
		}
		// A face with a hole visits the ends of the bridge to it twice. Such twins are not in the way.
		if !p.meets(a) && !p.meets(b) && !p.meets(c) {
			return false
		}
	}
	return true
}

func (p *point) meets(q *point) bool { return p.x == q.x && p.y == q.y }
