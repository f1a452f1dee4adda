package raster

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/splitframe/splitframe/internal/lanes"
)

// painter draws the clusters of one tile.
type painter struct {
	tile
	_ [64 - unsafe.Sizeof(tile{})%64]byte // puts each part's columns on cache lines
	shader
	_        [64 - unsafe.Sizeof(shader{})%64]byte
	clearing clearing
	clock    stopwatch
	drawn    int

	// runs divides the queue, and visited the list of visits, among draws.
	runs, visited []run
	layers        []layer
}

// run is the part of a list, from first up to end, that belongs to one draw.
type run struct {
	draw       *draw
	first, end int
}

// layer is a translucent triangle that waits to be sorted.
type layer struct {
	corners  [3]corner
	source   int32
	nearness float32
}

// paintClusters draws a tile's clusters, of which those that blend or veil come last.
func (p *painter) paintClusters(draws []draw, entries []binEntry, sky bool) {
	background := p.stage.light.background
	if sky {
		background = idTag | skyID
	}
	first, end := p.blockRows()
	clearTile(&p.tile, first, end, background, !p.alphaOnly)
	p.clock.lap(rasterStage)
	for last := solid; len(entries) > 0 && draws[entries[0].draw].pass <= cutout; {
		next := draws[entries[0].draw].pass
		if last == cutout || next == cutout {
			p.flush()
		}
		entries, last = p.queueDraw(draws, entries), next
	}
	p.flush()
	if sky {
		p.paintBackground()
	}
	for len(entries) > 0 {
		entries = p.queueDraw(draws, entries)
		p.flush()
	}
}

// queueDraw queues the entries at the front that share a draw, and returns the rest.
func (p *painter) queueDraw(draws []draw, entries []binEntry) []binEntry {
	number, q := entries[0].draw, &p.queue
	d := &draws[number]
	first := q.count
	for ; len(entries) > 0 && entries[0].draw == number; entries = entries[1:] {
		if q.count > queueSize-clusterTriangles*(mostClipped-2) {
			p.endRun(d, first)
			p.flush()
			first = 0
		}
		c := &d.mesh.clusters[entries[0].cluster]
		clipped := project(&p.tile, d, c)
		assemble(&p.tile, d, c)
		if clipped > 0 {
			p.queueClipped(d, c)
		}
	}
	p.endRun(d, first)
	if d.pass == translucent {
		p.paintLayers(d)
	}
	return entries
}

// endRun closes a draw's part of the queue. Translucent triangles leave it until all of them are known.
func (p *painter) endRun(d *draw, first int) {
	q := &p.queue
	if d.pass != translucent {
		if q.count > first {
			p.runs = append(p.runs, run{d, first, q.count})
		}
		return
	}
	for i := first; i < q.count; i++ {
		l := layer{source: q.source[i], nearness: d.nearness(q.source[i])}
		for k := range l.corners {
			l.corners[k] = corner{q.x[k][i], q.y[k][i], q.z[k][i]}
		}
		p.layers = append(p.layers, l)
	}
	q.count = first
}

func (p *painter) paintLayers(d *draw) {
	slices.SortFunc(p.layers, func(a, b layer) int {
		return cmp.Or(cmp.Compare(a.nearness, b.nearness), cmp.Compare(a.source, b.source))
	})
	for chunk := range slices.Chunk(p.layers, queueSize) {
		for i, l := range chunk {
			p.queue.put(lanes.Cursor(i), l.corners[0], l.corners[1], l.corners[2], 1, l.source)
		}
		p.queue.count, p.runs = len(chunk), append(p.runs, run{d, 0, len(chunk)})
		p.flush()
	}
	p.layers = p.layers[:0]
}

// flush draws the queue, whose runs are all of one pass.
func (p *painter) flush() {
	if len(p.runs) == 0 {
		return
	}
	setUp(&p.tile)
	p.clock.lap(geometryStage)
	for _, r := range p.runs {
		what := p.paintAhead(r)
		marked := what == ids && p.isFlatInEvenLight(r.draw) && r.draw.mayHaveClearings()
		for next := r.first; next < r.end; {
			first := p.visitCount
			next = cover(&p.tile, next, r.end)
			if marked {
				p.fillClearings(run{r.draw, first, p.visitCount})
			} else if r.draw.pass == solid {
				fill(&p.tile, first, what)
			}
			if p.visitCount > first {
				p.visited = append(p.visited, run{r.draw, first, p.visitCount})
			}
			if next < r.end {
				p.visit()
			}
		}
	}
	p.visit()
	p.drawn += p.queue.count
	p.queue.count, p.runs = 0, p.runs[:0]
}

// paintAhead finds those colours of a run that need no pixels, and returns how it is to be filled.
func (p *painter) paintAhead(r run) filling {
	switch {
	case p.alphaOnly:
		return depthsAlone
	case !p.isFlatInEvenLight(r.draw) || p.takesShadows(r.draw):
		return ids
	}
	p.clock.lap(rasterStage)
	b := &p.batch
	for first := r.first; first < r.end; first += b.count {
		b.triangleCount = copy(b.triangles[:batchSize], p.queue.source[first:r.end])
		p.prepare(r.draw, false)
		copy(p.queue.paint[first:], p.shadeFlat(r.draw))
	}
	p.clock.lap(shadeStage)
	return flatColors
}

// visit shades the list of visits, and empties it.
func (p *painter) visit() {
	p.clock.lap(rasterStage)
	for _, r := range p.visited {
		switch flat := p.isFlatInEvenLight(r.draw); {
		case flat && r.end-r.first >= leastProbes:
			r.end = dropHidden(&p.tile, r.first, r.end)
			r.eachBatch(p.shadeProbed)
		case !flat && p.takesShadows(r.draw) && r.draw.mayHaveClearings():
			r.eachBatch(p.shadeClearings)
		default:
			p.shadeVisits(r)
		}
	}
	p.clock.lap(shadeStage)
	p.visitCount, p.visited = 0, p.visited[:0]
}

func (p *painter) shadeVisits(r run) {
	pick := pickInFront
	if r.draw.pass == solid {
		pick = pickVisible
	}
	for next := r.first; next < r.end; {
		if next = pick(&p.tile, &p.batch, next, r.end); p.count > 0 {
			p.shade(r.draw)
			deliver(&p.tile, &p.batch, r.draw.pass, r.draw.marksVoid)
		}
	}
}

// trianglesOf returns the part of the queue that a run of visits comes from.
func (p *painter) trianglesOf(r run) run {
	return run{r.draw, int(p.visits[r.first] >> blockBits), int(p.visits[r.end-1]>>blockBits) + 1}
}

// paintBackground shades the sky where no solid triangle came.
func (p *painter) paintBackground() {
	first, end := p.blockRows()
	first, end = first*blocksAcross, end*blocksAcross
	for block := first; block < end; block++ {
		p.visits[block] = int32(skyID<<blockBits | block)
	}
	for first < end {
		first = pickVisible(&p.tile, &p.batch, first, end)
		p.shadeSky()
		deliver(&p.tile, &p.batch, solid, false)
	}
	p.clock.lap(shadeStage)
}
