package raster

import "github.com/splitframe/splitframe/internal/lanes"

// A probe stands for a block of a broad triangle. It sets the block's height against those that the sun
// sees all over its footprint. On floors, that leaves only the blocks near the edge of a shadow.

const (
	// probedBreadth is the width in pixels that keeps the middles of a triangle's blocks within overshoot.
	probedBreadth = 8
	// leastProbes is the number of a draw's blocks in a tile from which probing pays.
	leastProbes = 256

	// A page's relief is in cells of texels.
	cellShift = 2
	cellSide  = 1 << cellShift
	pageCells = tileSide / cellSide
)

// probeColumns says how far each probe's block reaches from its middle: along the sun's first two axes, and in height.
type probeColumns struct{ reach vectors }

// relief bounds the heights that the sun sees in each cell of a page. A height is a depth, less
// what level ground would gain on the way down the page, so the bounds are tight on floors.
type relief struct {
	// A word bounds 2×2 cells, from its own on. It has their greatest height in its high half,
	// and minus their least in the low, both plus slabSteps.
	cells [pageCells*pageCells + lanes.Most]int32
	// columns is working memory: the same, for each column of texels in a row of cells.
	columns [tileSide + cellSide]int32
	// slope is the sun's levelSlope.
	slope float32
}

// probeShadows sets the sunlight of a batch of probes: 1 or 0 if that holds for the whole block.
func (s *shader) probeShadows(d *draw) {
	b := &s.batch
	s.locate(d, true, true)
	interpolatePositions(b)
	interpolateNormals(b)
	s.castShadows(readSurveyed, measureProbes(b, &s.lens.sun, &s.lens.optics, s.stage.sun.levelSlope))
}

// readSurveyed surveys a page when a probe first comes to it, since many scenes have none.
func readSurveyed(b *batch, page *shadowPage, first lanes.Index) int {
	page.surveyed.Do(func() { survey(page) })
	return readProbes(b, page, first)
}
