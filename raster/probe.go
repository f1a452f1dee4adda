package raster

import "github.com/splitframe/splitframe/internal/lanes"

// A flat triangle has one colour in the sun and one in the shade, and most of it is far from any edge
// between them. So a broad one is first probed once a block. Where the sun sees one smooth surface all
// over the block's footprint, the block takes one of the two colours, and its pixels are not shaded.
// Other triangles are shaded once a pixel anyway, and for them probes cost as much as they save.

// daylight is what is known of the sunlight on some fragments before they are shaded.
type daylight int

const (
	dappled daylight = iota // to be looked up for each
	inSun
	inShade
	daylights
)

const (
	// leastBreadth is the width in pixels, at its narrowest, from which a triangle is probed.
	leastBreadth = 8
	// steepest is the slope, in the sun's view, from which a probe cannot tell a surface from one just above it.
	steepest = 8

	// A survey divides a page into cells.
	cellShift = 2
	cellSide  = 1 << cellShift
	pageCells = tileSide / cellSide
	// roughBend is the change of slope, from one texel to the next, that counts as a crease.
	roughBend = 0.25

	// sortedRoom is the size of the list of visits for each kind of daylight.
	sortedRoom = batchSize + lanes.Most
)

// probeColumns says how each probe's block lies in the sun's view: its middle, half its size, and the slope of its depth.
type probeColumns struct {
	place, reach   vectors
	slopeX, slopeY column
}

// pageSurvey is what probes read of a page.
type pageSurvey struct {
	// planes has four values for each cell. The first three are nearest at its first texel, and how
	// that changes to the right and downwards.
	planes [4 * pageCells * pageCells]float32
	// A column of texels, or of cells, has a bit for each row of cells in which it has a step, a crease or a hole.
	roughTexels [tileSide]int32
	roughCells  [pageCells]int32
}

// sorted returns the visits that probes have found to be in one kind of daylight.
func (t *tile) sorted(d *draw, light daylight) run {
	first := unsortedRoom + int(light)*sortedRoom
	return run{d, first, first + t.sortedCounts[light]}
}

// visitByDaylight shades a flat run that takes shadows.
func (p *painter) visitByDaylight(r run) {
	t, b := &p.tile, &p.batch
	for first := r.first; first < r.end; first += batchSize {
		if pickProbes(t, b, first, min(first+batchSize, r.end)); b.count > 0 {
			p.probeShadows(r.draw)
		}
		sortProbes(t, b)
		for _, light := range [...]daylight{inSun, inShade} {
			if even := t.sorted(r.draw, light); even.first < even.end {
				p.daylight = light
				p.paintFlat(p.trianglesOf(even))
				stamp(t, even.first, even.end)
			}
		}
		p.daylight = dappled
		p.shadeVisits(t.sorted(r.draw, dappled))
	}
}

func (p *painter) hasBroad(visits run) bool {
	r := p.trianglesOf(visits)
	return findBroad(&p.queue, lanes.Index(r.first), r.end) > 0
}

// probeShadows sets the sunlight of a batch of probes: 1 or 0 if that holds for the whole block.
func (s *shader) probeShadows(d *draw) {
	b := &s.batch
	s.locate(d, true, true)
	interpolatePositions(b)
	interpolateNormals(b)
	measureProbes(b, &s.lens.sun)
	s.castShadows(readSurveyed)
}

// readSurveyed surveys a page when a probe first comes to it, since many scenes have none.
func readSurveyed(b *batch, page *shadowPage, first lanes.Index) int {
	page.surveyed.Do(func() { survey(page) })
	return readProbes(b, page, first)
}
