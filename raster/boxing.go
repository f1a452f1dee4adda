package raster

import (
	"slices"

	"github.com/fogleman/fauxgl"
)

// piece is a box around some triangles of a mesh.
type piece struct {
	center vec3
	// edges has half of each edge.
	edges [3]vec3
	// solid says that the triangles cover the box's sides, all but the one that opening points out of, if any.
	solid   bool
	opening vec3
}

// stopsLight reports whether every ray that leaves the box towards the sun meets a triangle.
func (p *piece) stopsLight(toSun fauxgl.Vector) bool {
	return p.solid && p.opening.widen().Dot(toSun) <= 0
}

// boxing says how boxes stand for a mesh.
type boxing struct {
	// whole is the mesh's bounds, and snug says that most of the mesh lies on their sides.
	whole piece
	snug  bool
	// pieces has the boxes of its parts, if those fit better.
	pieces []piece
}

// mostBoxed spares larger meshes the measuring: few of their triangles are broad.
const mostBoxed = 1 << 15

var modelAxes = [3]vec3{{x: 1}, {y: 1}, {z: 1}}

func (m *mesh) findBoxing() *boxing {
	if m.deforms() || !m.faceted || len(m.triangles) > mostBoxed {
		return &boxing{}
	}
	whole := m.fit(m.triangles, modelAxes)
	b := &boxing{whole: whole.piece, snug: whole.balance() > 0}
	if whole.loose {
		if pieces, balance := m.fitParts(); balance > max(whole.balance(), 0) && len(pieces) <= mostPieces {
			b.pieces = pieces
		}
	}
	return b
}

// fitParts boxes each part, square to its largest triangle. In a level, which is a mesh with a floor,
// a part that is no box gets one for each face.
func (m *mesh) fitParts() (pieces []piece, balance float32) {
	parts := m.divide()
	if len(parts) > mostPieces {
		return nil, 0
	}
	level := m.hasFloor(parts)
	fit := func(triangles [][3]int32) fitting { return m.fit(triangles, m.axesOf(triangles)) }
	keep := func(f fitting) { pieces, balance = append(pieces, f.piece), balance+f.balance() }
	for _, faces := range parts {
		if own := fit(slices.Concat(faces...)); !own.loose || !level {
			keep(own)
			continue
		}
		for _, f := range faces {
			own := fit(f)
			// A face that is a little warped still lies at the sides of its box.
			own.onSides, own.inside = own.onSides+own.inside, 0
			keep(own)
		}
	}
	return pieces, balance
}
