package raster

import "github.com/splitframe/splitframe/internal/lanes"

// Looking up a shadow for each pixel is dear, and most of a faceted surface is far from the edge of any.
// Two searches find the blocks that are all in the sun or all in the shade: one among the casters' boxes
// (clearing.go), and one in the pages (probe.go). Each gives only what the block's pixels would find,
// so either can be left out wherever it would not pay. That holds while float32 places a fragment to
// well within a texel. On a triangle that is millions of texels long, the lookups themselves are noise.

// daylight is what is known of the sunlight on some fragments before they are shaded.
type daylight int

const (
	dappled daylight = iota // to be looked up for each
	inSun
	inShade
	daylights
	// lookedUp is not a kind by which visits are sorted: it says that a batch has its sunlight.
	lookedUp
)

// sortedRoom is the size of the list of visits for each kind of daylight.
const sortedRoom = batchSize + lanes.Most

// sorted returns the visits that have been found to be in one kind of daylight.
func (t *tile) sorted(d *draw, light daylight) run {
	first := unsortedRoom + int(light)*sortedRoom
	return run{d, first, first + t.sortedCounts[light]}
}

// eachBatch visits a run in parts of up to batchSize.
func (r run) eachBatch(visit func(run)) {
	for first := r.first; first < r.end; first += batchSize {
		visit(run{r.draw, first, min(first+batchSize, r.end)})
	}
}

// fillClearings fills the last visits, of a flat draw. Those in even light take their colours at once, and leave the list.
func (p *painter) fillClearings(r run) {
	p.clock.lap(rasterStage)
	r.eachBatch(p.paintClearings)
	p.clock.lap(shadeStage)
	fill(&p.tile, r.first, flatColors)
	keepUnmarked(&p.tile, r.first, r.end)
}

// paintClearings marks up to batchSize visits of a flat draw, and finds the colours that the marks lead to.
func (p *painter) paintClearings(r run) {
	for light := p.findClearings(r); light > dappled; light-- {
		p.daylight = light
		// The search leaves the triangles prepared.
		for k, color := range p.shadeFlat(r.draw) {
			triangle := p.visits[r.first+int(p.clearing.starts[k])] >> blockBits & (queueSize - 1)
			p.queue.paint[int32(light)*queueSize+triangle] = color
		}
	}
	p.daylight = dappled
}

// shadeClearings shades up to batchSize visits, and looks up no shadows in their clearings.
func (p *painter) shadeClearings(r run) {
	if p.findClearings(r) != dappled {
		sortMarked(&p.tile, r.first, r.end)
		for _, light := range [...]daylight{inSun, inShade} {
			p.daylight = light
			p.shadeVisits(p.sorted(r.draw, light))
		}
		p.daylight, r = dappled, p.sorted(r.draw, dappled)
	}
	p.shadeVisits(r)
}

// shadeProbed shades up to batchSize visits of a flat draw. A block in even light takes its probe's colour.
func (p *painter) shadeProbed(r run) {
	t, b := &p.tile, &p.batch
	if r.end-r.first >= leastProbes && p.findBroad(r, probedBreadth) {
		pickProbes(t, b, r.first, r.end)
		p.probeShadows(r.draw)
		sortProbes(t, b)
		p.shadeStreaks(r.draw)
		stamp(t, b)
		r = t.sorted(r.draw, dappled)
	}
	p.shadeVisits(r)
}

// findBroad marks the triangles of some visits that are at least so many pixels wide, and reports whether any is.
func (p *painter) findBroad(visits run, breadth float32) bool {
	r := p.trianglesOf(visits)
	return markBroad(&p.queue, lanes.Index(r.first), r.end, breadth) > 0
}
