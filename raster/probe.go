package raster

import "github.com/splitframe/splitframe/internal/lanes"

// A probe stands for a block of a broad triangle. It sets the block's height against those that the sun
// sees all over its footprint. On floors, that leaves only the blocks near the edge of a shadow.

const (
	// probedBreadth is the width in pixels that keeps the middles of a triangle's blocks within overshoot.
	probedBreadth = 8
	// leastProbes is the number of a draw's blocks in a tile from which probing pays.
	leastProbes = 208

	// A page's relief is in cells of texels.
	cellShift = 1
	cellSide  = 1 << cellShift
	pageCells = tileSide / cellSide
	// wordCells is the side of the square of cells that one word bounds.
	wordCells = 3
)

// probeColumns says how far each probe's block reaches from its middle: along the sun's first two axes, and in height.
type probeColumns struct{ x, y, height lookupColumn[float32] }

// relief bounds the heights that the sun sees in each cell of a page. A height is a depth, less
// what level ground would gain on the way down the page, so the bounds are tight on floors.
type relief struct {
	// A word bounds a square of cells, from its own on. It has their greatest height in its high half,
	// and minus their least in the low. Past the page's edges, heights count as 0, which only loosens the bounds.
	cells [(pageCells + wordCells - 1) * pageCells]int32
	// columns is working memory: the same, for each column of texels in a row of cells.
	columns [tileSide + wordCells*cellSide]int32
	// slope is the sun's levelSlope.
	slope float32
}

// probeShadows sets the sunlight of a batch of probes: 1 or 0 if that holds for the whole block.
func (s *shader) probeShadows(d *draw) {
	b := &s.batch
	s.locate(d, false, true)
	s.castShadows(readSurveyed, measureProbes(b, &s.lens.sun, d.material.leastFacing(), s.stage.sun.levelSlope))
}

// readSurveyed surveys a page when a probe first comes to it, since many scenes have none.
func readSurveyed(b *batch, page *shadowPage, first lanes.Index, end int) int {
	page.surveyed.Do(func() { survey(page) })
	return readProbes(b, page, first, end)
}
