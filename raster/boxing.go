package raster

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"
)

// piece is a box around some triangles of a mesh.
type piece struct {
	center vec3
	// edges has half of each edge.
	edges [3]vec3
	// solid says that the triangles are the box's six sides.
	solid bool
}

// boxing says how boxes stand for a mesh.
type boxing struct {
	// snug says that most of the mesh lies on their sides, and solid that it is the six sides of its bounds.
	snug, solid bool
	// pieces has a box for each connected part, if those fit better than the bounds, or else for each face of a level.
	pieces []piece
}

const (
	// boxTriangles is the number of triangles in a solid box.
	boxTriangles = 12
	// mostBoxed spares larger meshes the measuring: few of their triangles are broad.
	mostBoxed = 1 << 15
)

var modelAxes = [3]vec3{{x: 1}, {y: 1}, {z: 1}}

func (m *mesh) findBoxing() *boxing {
	if m.deforms() || !m.faceted || len(m.triangles) > mostBoxed {
		return &boxing{}
	}
	whole, balance := m.fit(m.triangles, modelAxes)
	if !whole.solid {
		if pieces, sum := m.fitEach(m.connectedParts()); sum > max(balance, 0) {
			return &boxing{snug: true, pieces: pieces}
		}
		if pieces, _ := m.fitEach(m.levelFaces()); len(pieces) > 0 {
			return &boxing{snug: true, pieces: pieces}
		}
	}
	return &boxing{snug: balance > 0, solid: whole.solid}
}

// fitEach boxes each part, square to its largest triangle. It gives up on more than a stage has room for.
func (m *mesh) fitEach(parts partition) (pieces []piece, balance float32) {
	if len(parts) > mostPieces {
		return nil, 0
	}
	for _, root := range slices.Sorted(maps.Keys(parts)) {
		p, own := m.fit(parts[root], m.axesOf(parts[root]))
		pieces, balance = append(pieces, p), balance+own
	}
	return pieces, balance
}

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

// fit boxes triangles along three perpendicular axes. It also returns their area on its sides, less their area inside.
func (m *mesh) fit(triangles [][3]int32, axes [3]vec3) (p piece, balance float32) {
	turned := func(at int32) vec3 {
		return vec3{axes[0].dot(m.vec3At(at)), axes[1].dot(m.vec3At(at)), axes[2].dot(m.vec3At(at))}
	}
	lo, hi := gray(math.MaxFloat32), gray(-math.MaxFloat32)
	for _, t := range triangles {
		for _, at := range t {
			corner := turned(at)
			lo, hi = lo.least(corner), hi.greatest(corner)
		}
	}
	size, rounding := hi.sub(lo), lo.abs().greatest(hi.abs()).sum()*5e-7
	sides := func(v vec3) int32 {
		below, above := v.sub(lo), hi.sub(v)
		return bit(below.x <= rounding, 0) | bit(below.y <= rounding, 1) | bit(below.z <= rounding, 2) |
			bit(above.x <= rounding, 3) | bit(above.y <= rounding, 4) | bit(above.z <= rounding, 5)
	}
	var volume float32
	inner := 0
	for _, t := range triangles {
		a, b, c := turned(t[0]), turned(t[1]), turned(t[2])
		normal := b.sub(a).cross(c.sub(a))
		if volume += normal.dot(a.sub(lo)) / 6; sides(a)&sides(b)&sides(c) != 0 {
			balance += normal.length()
		} else {
			balance, inner = balance-normal.length(), inner+1
		}
	}
	// In a box that is hardly thicker than the rounding, any shape seems to lie on the sides.
	thick := min(size.x, size.y, size.z) > 16*rounding
	return piece{
		center: weigh(lo.mix(hi, 0.5), axes[0], axes[1], axes[2]),
		edges:  [3]vec3{axes[0].scale(size.x / 2), axes[1].scale(size.y / 2), axes[2].scale(size.z / 2)},
		// A closed surface that lies on the sides holds either the whole box or nothing.
		solid: len(triangles) == boxTriangles && inner == 0 && thick && m.isClosed(triangles) && volume > size.x*size.y*size.z/2,
	}, balance
}

func (m *mesh) isClosed(triangles [][3]int32) bool {
	var border uint64
	for _, t := range triangles {
		border += borderHash(placeHash(m.vec3At(t[0])), placeHash(m.vec3At(t[1])), placeHash(m.vec3At(t[2])))
	}
	return border == 0
}
