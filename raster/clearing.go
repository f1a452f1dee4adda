package raster

import "github.com/splitframe/splitframe/internal/lanes"

// Most of a ground or a wall is nowhere near a shadow. The shadow of a caster's box lies within nine
// planes, and each of those crosses a triangle in a line on the screen. A block that is outside every
// caster's lines is in a clearing: it is in the sun, and needs no page.

const (
	// walls is the number of planes around a box's shadow: six along the sun's rays, and then the three faces that it lights.
	walls = 9
	// clearedBreadth is the width in pixels that keeps a triangle's fragments within overshoot.
	clearedBreadth = 2

	// The search pays where a draw has few casters around it, and enough visits to a tile for each
	// triangle, for each of those casters, and for each item in the world.
	mostCasters     = 256
	leastVisits     = 2
	castersPerVisit = 2
	itemsPerVisit   = 256
)

type casterColumn [mostCasters + lanes.Most]float32

// clearing is the working memory for finding which of some visits are in the sun.
type clearing struct {
	// For each triangle: where its visits start, its box as queue.blocks has it, and its state.
	starts, blocks, state intColumn
	// From a block's (column, row, 1), these give its place in the sun's view and the widest that a texel
	// may be there, each times divisor. A texel is at least narrowest times as wide.
	x, y, z, texel, divisor vectors
	narrowest               column
	// lift is how far a triangle's fragments are moved, in texels.
	lift vectors

	// For each caster: a wall holds the points at which normal·point <= offset. slant is the length of (x, y).
	walls [walls]struct{ x, y, z, offset, slant casterColumn }
	// lines are the walls on one triangle. A block may be within one if ±column + b·row + c >= 0, with the sign of a.
	lines [walls]struct{ a, b, c casterColumn }
	// near lists the casters whose lines reach that triangle, and sunny has a bit for each block in a row that none reaches.
	near  [mostCasters + lanes.Most]int32
	sunny [blocksAcross]int32

	// span lies around the triangles, and casters lists the items that reach into it.
	span    sunBox
	casters []int32
}

// sunBox is a rectangle in the sun's view.
type sunBox struct{ left, top, right, bottom float32 }

// The states of a triangle. The first two are the values of queue.broad.
const (
	skipped = iota
	searched
	averted // from the sun, so that shadows change nothing
)

// mayHaveClearings reports whether a draw has triangles that are lit evenly, and do not lie within its own box.
func (d *draw) mayHaveClearings() bool {
	return d.pass == solid && d.mesh.faceted && (d.item.NoShadow || d.mesh.boxlike())
}

// findClearings marks the sunny ones among up to batchSize visits. It reports whether it has searched.
func (p *painter) findClearings(r run) bool {
	t, b, c, sun := &p.tile, &p.batch, &p.clearing, &p.stage.sun
	visits := r.end - r.first
	if visits < len(sun.left)/itemsPerVisit || !p.findBroad(r, clearedBreadth) {
		return false
	}
	if listTriangles(c, t, b, r.first, r.end); visits < leastVisits*b.triangleCount {
		return false
	}
	p.prepare(r.draw, true)
	frameTriangles(c, t, b, r.draw, p.lens)
	c.casters = resized(c.casters, len(sun.left)+lanes.Most)
	count := overlapping(c.casters, sun, c.span.left, c.span.top, c.span.right, c.span.bottom)
	if count > mostCasters {
		return false
	}
	clear(c.casters[count:][:lanes.Most])
	raiseWalls(c, sun.boxes, &p.lens.sun, count)
	markSunny(c, t, r.first, b.triangleCount, count)
	return true
}

// isBoxlike reports whether most of a mesh lies on the sides of its bounds.
func (m *mesh) isBoxlike() bool {
	if m.deforms() {
		return false
	}
	lo, hi := narrow(m.bounds.center.Sub(m.bounds.reach)), narrow(m.bounds.center.Add(m.bounds.reach))
	sides := func(p vec3) int32 {
		return bit(p.x <= lo.x, 0) | bit(p.y <= lo.y, 1) | bit(p.z <= lo.z, 2) | bit(p.x >= hi.x, 3) | bit(p.y >= hi.y, 4) | bit(p.z >= hi.z, 5)
	}
	var outer, total float32
	for _, t := range m.triangles {
		a, b, c := m.vec3At(t[0]), m.vec3At(t[1]), m.vec3At(t[2])
		size := b.sub(a).cross(c.sub(a)).length()
		if total += size; sides(a)&sides(b)&sides(c) != 0 {
			outer += size
		}
	}
	return outer > total/2
}
