package raster

import (
	"cmp"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"
)

// axesOf works in float64, since the length of the second axis takes a triangle's size to the sixth power.
func (m *mesh) axesOf(triangles [][3]int32) [3]vec3 {
	axes, largest := modelAxes, 0.0
	for _, t := range triangles {
		a, b, c := m.vec3At(t[0]).widen(), m.vec3At(t[1]).widen(), m.vec3At(t[2]).widen()
		if normal := b.Sub(a).Cross(c.Sub(a)); normal.Length() > largest {
			// The shortest side of half a rectangle is one of the rectangle's.
			side := slices.MinFunc([]fauxgl.Vector{b.Sub(a), c.Sub(b), a.Sub(c)}, func(p, q fauxgl.Vector) int { return cmp.Compare(p.Length(), q.Length()) })
			first, second := narrow(side.Normalize()), narrow(normal.Cross(side).Normalize())
			axes, largest = [3]vec3{first, second, first.cross(second)}, normal.Length()
		}
	}
	return axes
}

// fitting is a piece with the areas of its triangles that face out of its sides, and of the others.
type fitting struct {
	piece
	onSides, inside float32
	// loose says that there are others, whose area may be too small for float32.
	loose bool
}

func (f *fitting) balance() float32 { return f.onSides - f.inside }

// frame is a box along three perpendicular axes. Its sides are numbered from the three low ones on.
type frame struct {
	axes     [3]vec3
	lo, hi   vec3
	rounding float32
}

func (f *frame) turn(v vec3) vec3 { return vec3{f.axes[0].dot(v), f.axes[1].dot(v), f.axes[2].dot(v)} }

// sidesAt has a bit for each side on which a point lies.
func (f *frame) sidesAt(point vec3) int32 {
	turned := f.turn(point)
	return sidesWhere(turned.sub(f.lo), f.hi.sub(turned), f.rounding)
}

// sidesWhere has a bit for each side whose value is no more than most.
func sidesWhere(low, high vec3, most float32) int32 {
	return bit(low.x <= most, 0) | bit(low.y <= most, 1) | bit(low.z <= most, 2) | bit(high.x <= most, 3) | bit(high.y <= most, 4) | bit(high.z <= most, 5)
}

// fit boxes triangles along three perpendicular axes.
func (m *mesh) fit(triangles [][3]int32, axes [3]vec3) (result fitting) {
	f := frame{axes: axes, lo: gray(math.MaxFloat32), hi: gray(-math.MaxFloat32)}
	for _, t := range triangles {
		for _, at := range t {
			corner := f.turn(m.vec3At(at))
			f.lo, f.hi = f.lo.least(corner), f.hi.greatest(corner)
		}
	}
	f.rounding = f.lo.abs().greatest(f.hi.abs()).sum() * 5e-7
	for _, t := range triangles {
		normal := f.turn(m.areaNormal(t))
		facing := sidesWhere(normal, normal.scale(-1), 0)
		if f.sidesAt(m.vec3At(t[0]))&f.sidesAt(m.vec3At(t[1]))&f.sidesAt(m.vec3At(t[2]))&facing != 0 {
			result.onSides += normal.length()
		} else {
			result.inside, result.loose = result.inside+normal.length(), true
		}
	}
	half := f.hi.sub(f.lo).scale(0.5)
	result.center = weigh(f.lo.mix(f.hi, 0.5), axes[0], axes[1], axes[2])
	result.edges = [3]vec3{axes[0].scale(half.x), axes[1].scale(half.y), axes[2].scale(half.z)}
	// In a box that is hardly thicker than the rounding, any shape seems to lie on the sides.
	if !result.loose && min(half.x, half.y, half.z) > 8*f.rounding {
		result.opening, result.solid = m.findOpening(triangles, &f)
	}
	return result
}

// findOpening takes triangles that face out of a frame's sides. It reports whether they cover all but at most one side,
// and returns the way out of that one. If every edge off that side is also there in reverse, they cover all of the others or none.
func (m *mesh) findOpening(triangles [][3]int32, f *frame) (opening vec3, solid bool) {
	const boxSides = 6
	// Each sum leaves out the edges on one side, and the last leaves out none.
	var borders [boxSides + 1]uint64
	for _, t := range triangles {
		for k := range t {
			from, to := m.vec3At(t[k]), m.vec3At(t[(k+1)%3])
			edge, sides := edgeHash(placeHash(from), placeHash(to)), f.sidesAt(from)&f.sidesAt(to)
			for side := range borders {
				if sides>>side&1 == 0 {
					borders[side] += edge
				}
			}
		}
	}
	side := slices.Index(borders[:], 0)
	if side < 0 {
		return vec3{}, false
	}
	opening = f.axes[side%3].scale(float32(side/3*2 - 1))
	solid = m.coversMost(triangles, f, opening.scale(-1))
	if closed := borders[boxSides] == 0; closed {
		opening = vec3{}
	}
	return opening, solid
}

// coversMost reports whether triangles fill more than half of the side that out points out of.
func (m *mesh) coversMost(triangles [][3]int32, f *frame, out vec3) bool {
	var twiceArea float32
	for _, t := range triangles {
		twiceArea += max(m.areaNormal(t).dot(out), 0)
	}
	size := f.hi.sub(f.lo)
	return twiceArea > f.turn(out).abs().dot(vec3{size.y * size.z, size.x * size.z, size.x * size.y})
}
