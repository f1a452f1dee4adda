package occlusion

import "github.com/fogleman/fauxgl"

// slack widens every test a little. A ray along a shared edge, which tidy scenes are full of,
// then hits whatever the last bits of the arithmetic are.
const slack = 1e-7

// ray is the segment from origin to origin + span.
type ray struct {
	origin, span fauxgl.Vector
	// bothSides lets back faces stop the ray. Otherwise they are not drawn, so they hide nothing.
	bothSides bool
}

func (r *ray) meetsSphere(center fauxgl.Vector, radiusSquared float64) bool {
	to := center.Sub(r.origin)
	along := min(1, max(0, to.Dot(r.span)/r.span.LengthSquared()))
	return to.Sub(r.span.MulScalar(along)).LengthSquared() <= radiusSquared*(1+slack)
}

func (r *ray) meetsBox(lo, hi fauxgl.Vector) bool {
	enter, leave := 0.0, 1.0
	clip := func(origin, span, lo, hi float64) {
		// Parallel to the slab, these are infinities with the right signs.
		a, b := (lo-slack-origin)/span, (hi+slack-origin)/span
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	clip(r.origin.X, r.span.X, lo.X, hi.X)
	clip(r.origin.Y, r.span.Y, lo.Y, hi.Y)
	clip(r.origin.Z, r.span.Z, lo.Z, hi.Z)
	return enter <= leave+slack
}

// meetsTriangle is Möller and Trumbore's test.
func (r *ray) meetsTriangle(a, b, c fauxgl.Vector) bool {
	ab, ac := b.Sub(a), c.Sub(a)
	p := r.span.Cross(ac)
	facing := ab.Dot(p)
	if facing == 0 || facing < 0 && !r.bothSides {
		return false
	}
	from := r.origin.Sub(a)
	q := from.Cross(ab)
	u, v, along := from.Dot(p)/facing, r.span.Dot(q)/facing, ac.Dot(q)/facing
	return u >= -slack && v >= -slack && u+v <= 1+slack && along > slack && along < 1-slack
}
