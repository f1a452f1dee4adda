package raster

import "github.com/splitframe/splitframe/internal/lanes"

// Most of a ground or a wall is nowhere near a shadow. The shadow of a caster's box lies within nine
// planes, and each of those crosses a triangle in a line on the screen. A block that is outside every
// caster's lines is in a clearing: it is in the sun, and needs no page. Nor does one that is well within
// the lines of a solid box, and so in the shade.

const (
	// walls is the number of planes around a box's shadow: six along the sun's rays, and then the three faces that it lights.
	walls = 9
	// clearedBreadth is the width in pixels that keeps a triangle's fragments within overshoot.
	clearedBreadth = 2

	// The search pays where a draw has few casters around it, and enough visits to a tile for each
	// triangle, for each of those casters, and for each box in the world.
	mostCasters   = 256
	leastVisits   = 2
	boxesPerVisit = 256
	// leastCovered is the number of visits from which a triangle is also searched for shade.
	leastCovered = 64
)

type casterColumn [mostCasters + lanes.Most]float32

// clearing is the working memory for finding which of some visits are in even light.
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
	// rounding is how far out an offset may be, and solid is as in sunBoxes.
	rounding casterColumn
	solid    [mostCasters + lanes.Most]int32
	// lines are the walls on one triangle. A block may be within one if ±column + b·row + c >= 0, with the sign of a.
	lines [walls]struct{ a, b, c casterColumn }
	// near lists the casters whose lines reach that triangle.
	near [mostCasters + lanes.Most]int32
	// For each row of blocks: a bit for each that is within any outer lines, and within any inner ones.
	touched, covered [blocksAcross]int32

	// span lies around the triangles, and casters lists the boxes that reach into it.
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

// mayHaveClearings reports whether a draw has triangles that are lit evenly, and do not lie within its own boxes.
func (d *draw) mayHaveClearings() bool {
	return d.pass == solid && d.mesh.faceted && d.snug
}

// findClearings marks those of up to batchSize visits that are in even light. It returns the greatest mark that it may have made.
func (p *painter) findClearings(r run) daylight {
	t, b, c, sun := &p.tile, &p.batch, &p.clearing, &p.stage.sun
	visits := r.end - r.first
	if visits < len(sun.boxes.left)/boxesPerVisit || !p.findBroad(r, clearedBreadth) {
		return dappled
	}
	if listTriangles(c, t, b, r.first, r.end); visits < leastVisits*b.triangleCount {
		return dappled
	}
	p.prepare(r.draw, false)
	frameTriangles(c, t, b, r.draw, &p.lens.sun)
	c.casters = resized(c.casters, len(sun.boxes.left)+lanes.Most)
	count := overlapping(c.casters, &sun.boxes.outlines, c.span.left, c.span.top, c.span.right, c.span.bottom)
	if count > mostCasters {
		return dappled
	}
	clear(c.casters[count:][:lanes.Most])
	raiseWalls(c, &sun.boxes, &p.lens.sun, count)
	if markBlocks(c, t, r.first, b.triangleCount, count) > 0 {
		return inShade
	}
	return inSun
}
