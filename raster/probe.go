package raster

import "github.com/splitframe/splitframe/internal/lanes"

// A probe stands for a block of a broad triangle. It sets the block's height against those that the sun
// sees all over its footprint. On floors, that leaves only the blocks near the edge of a shadow.

const (
	// probedBreadth is the width in pixels that keeps the middles of a triangle's blocks within overshoot.
	probedBreadth = 8
	// leastProbes is the number of a draw's blocks in a tile from which probing pays.
	leastProbes = 128

	// A page's relief is in cells of texels.
	cellShift = 1
	cellSide  = 1 << cellShift
	pageCells = tileSide / cellSide
	// wordCells is the side of the square of cells that one word bounds.
	wordCells = 3
)

// probeColumns holds a batch's probes.
type probeColumns struct {
	// x, y and height say how far a block reaches from its middle: along the sun's first two axes, and in height.
	x, y, height lookupColumn[float32]
	// cell is working memory for prefetching.
	cell intColumn
	// id is what the samples hold that take a probe's colour.
	id [batchSize + lanes.Most]uint32
}

// relief bounds the heights that the sun sees in each cell of a page. A height is a depth, less
// what level ground would gain on the way down the page, so the bounds are tight on floors.
type relief struct {
	// A word bounds a square of cells, from its own on. It has their greatest height in its high half,
	// and minus their least in the low. What it takes in from past the page's edges only loosens the bounds.
	cells [(pageCells + wordCells - 1) * pageCells]int32
	// columns is working memory: the same, for some columns of texels in a row of cells. So few are quick to gather from.
	columns [32]int32
	// slope is the sun's levelSlope.
	slope float32
}

// probeShadows sets the sunlight of a batch of probes: 1 or 0 if that holds for the whole block.
func (s *shader) probeShadows(d *draw) {
	b := &s.batch
	s.locate(d, false, true)
	s.claimLookups(&probeReader, measureProbes(b, &s.lens.sun, d.material.leastFacing(), s.stage.sun.levelSlope))
	s.readLookups(&probeReader)
}

// probeReader surveys a page when a probe first comes to it, since many scenes have none.
var probeReader = pageReader{
	prepare: func(b *batch, page *shadowPage, first, end int) {
		page.surveyed.Do(func() { survey(page) })
		prefetchRelief(b, page, first, end)
	},
	read: readProbes,
}
