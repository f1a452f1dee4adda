//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// pickProbes fills the batch with the middles of broad triangles' blocks. The other visits count as dappled.
//
//lanes:kernel
func pickProbes(t *tile, b *batch, first, end int) {
	probes, others := lanes.Cursor(lanes.Most), lanes.Cursor(dappledList)
	for i := range lanes.Range(end - first) {
		if visit := t.visits[lanes.Index(first)+i]; t.queue.broad[visit>>blockBits] != 0 {
			t.pixels[probes] = visit * blockPixels
			probes++
		} else {
			t.visits[others] = visit
			others++
		}
	}
	b.count, t.sortedCounts[dappled] = int(probes)-lanes.Most, int(others)-dappledList
	t.unpackPixels(b, blockSide/2)
}

// measureProbes is placeShadows for probes. It also finds how far their blocks reach.
//
//lanes:kernel
func measureProbes(b *batch, view *sunView, leastFacing, levelSlope float32) int {
	end, waiting, reach := lanes.Cursor(padded(b.count)), 0, &b.probe
	b.shiftFacets(view, leastFacing)
	for i := range lanes.Padded(b.count) {
		f := b.fragment(i)
		var middle, byX, byY [4]float32
		for k := range 4 {
			first, toSecond, toThird := f.corners(&b.places[k])
			middle[k], byX[k], byY[k] = first+f.u*toSecond+f.v*toThird, toSecond*b.uByX[i]+toThird*b.vByX[i], toSecond*b.uByY[i]+toThird*b.vByY[i]
		}
		x, y := vec3{byX[0], byX[1], byX[2] - levelSlope*byX[1]}, vec3{byY[0], byY[1], byY[2] - levelSlope*byY[1]}
		// The last pixel is 1.5 from the middle. The rest is for perspective.
		spread := (lanes.Abs(byX[3]) + lanes.Abs(byY[3])) * 1.75
		own := x.abs().add(y.abs()).scale(1.51 + 1.5*spread/middle[3]).add(gray(lanes.Select(spread < middle[3]/8, 0, float32(endless))))
		reach.x[i], reach.y[i], reach.height[i] = own.x, own.y, own.z

		finest := texelOf(grainOf(middle[3] - spread))
		halfway := lanes.Select(coarsestTexel(grainOf(middle[3]+spread)) > finest, int32((fadeStart+1<<fractionBits)/2), 0)
		next, lit := end, 0
		end, lit = b.awaitIfLit(i, end, vec3{middle[0], middle[1], middle[2]}, f.ofEach(&b.shadow.shift), lanes.Bits(finest)|halfway)
		if waiting += lit; b.shadow.fade[i] > 0 {
			reach.x[next], reach.y[next], reach.height[next] = own.x, own.y, own.z
		}
	}
	b.endLookups(end)
	return waiting
}

// prefetchRelief asks for the cells that some claimed groups of probes are likely to start from.
//
//lanes:kernel
func prefetchRelief(b *batch, page *shadowPage, first, end int) {
	cells, count := &b.probe.cell, (end-first)*lanes.Most
	for i := range lanes.Padded(count) {
		x, y := windowPlace(b.shadow.window[lanes.Index(first*lanes.Most)+i])
		cells[i] = max(y-1, 0)>>cellShift*pageCells + max(x-1, 0)>>cellShift
	}
	prefetch(page.relief.cells[:], cells[:], count, 1)
}

// readProbes is readShadows for probes. One that cannot speak for its block gets half of the sunlight.
//
//lanes:kernel
func readProbes(b *batch, page *shadowPage, first, end int) {
	c := &b.shadow
	perTexel, slope := powerOfTwo(-page.level), page.relief.slope*stepsPerTexel
	for group := first; group < end; group++ {
		for step := range lanes.Padded(lanes.Most) {
			i, from := c.placesOf(group, step)
			point := c.pointOf(i, from)
			column, row := windowPlace(c.window[i])
			x, y := partsOf(point)
			x, y = x+float32(column), y+float32(row)
			reach := vec3{b.probe.x[from], b.probe.y[from], b.probe.height[from]}.scale(perTexel)
			left, right, top, bottom := cellAt(x-reach.x), cellAt(x+reach.x+(filterSide-1)), cellAt(y-reach.y), cellAt(y+reach.y+(filterSide-1))
			bounds := lanes.MaxHalves(page.relief.across(top, left, right), page.relief.across(max(bottom-(wordCells-1), top), left, right))
			covered := lanes.Min(x-reach.x, y-reach.y) >= 0 && lanes.Max(x+reach.x, y+reach.y) < pageStep && max(right-left, bottom-top) < 2*wordCells
			// A fragment's texels lie up to a row and a half from it.
			depth := float32(point >> nearestShift)
			height, doubt := depth-slope*(y+0.5), reach.z*stepsPerTexel+(1.5*lanes.Abs(slope)+2)
			// The page knows nothing of depths outside its slab.
			covered = covered && lanes.Abs(depth)+doubt+reach.y*lanes.Abs(slope) < slabBottom+slabSteps
			lit, dark := float32(bounds>>16) <= height-doubt, float32(-(bounds<<16>>16)) > height+doubt
			light := lanes.Select(covered && lit, float32(1), lanes.Select(covered && dark, float32(0), 0.5))
			b.sunlight[from] = lanes.Select(c.window[i] != unclaimed, light, b.sunlight[from])
		}
	}
}

// across bounds the words of a row that hold the cells from left to right, which are at most two words wide.
func (r *relief) across(row, left, right int32) int32 {
	words, last := lanes.Quad(r.cells[:], row*pageCells+left), right-left-(wordCells-1)
	return lanes.MaxHalves(words[0], lanes.Select(last <= 0, words[0], lanes.Select(last == 1, words[1], lanes.Select(last == 2, words[2], words[3]))))
}

func cellAt(texel float32) int32 { return int32(clamp(texel, 0, tileSide-1)) >> cellShift }

// sortProbes lists as dappled the visits whose probes found no even light, and gives the others their triangles' ids.
//
//lanes:kernel
func sortProbes(t *tile, b *batch) {
	mixed := lanes.Cursor(dappledList + t.sortedCounts[dappled])
	for i := range lanes.Range(b.count) {
		visit, even := t.pixels[i+lanes.Most]>>4, b.sunlight[i] == 1 || b.sunlight[i] == 0
		b.probe.id[i] = lanes.Select(even, idOf(visit), noID)
		if !even {
			t.visits[mixed] = visit
			mixed++
		}
	}
	t.sortedCounts[dappled] = int(mixed) - dappledList
}

// stamp puts each probe's colour in the samples of its block that hold its id.
//
//lanes:kernel
func stamp(t *tile, b *batch) {
	if t.multisample {
		t.stampSamples(b, 4)
	} else {
		t.stampSamples(b, 1)
	}
}

func (t *tile) stampSamples(b *batch, samples int) {
	for k := range b.count {
		for i := range lanes.Padded(blockPixels) {
			at := offsetOf(int(t.pixels[k+lanes.Most])>>4) + i
			for s := range samples {
				t.paint[s][at] = lanes.Select(t.paint[s][at] == b.probe.id[k], b.packed[k], t.paint[s][at])
			}
		}
	}
}

// survey fills in a page's relief.
//
//lanes:kernel
func survey(page *shadowPage) {
	r := &page.relief
	for row := range pageCells {
		var grounds [cellSide]int32
		for line := range cellSide {
			grounds[line] = lanes.Round(r.slope * stepsPerTexel * float32(int32(row*cellSide+line)))
		}
		for first := 0; first < tileSide; first += len(r.columns) {
			for i := range lanes.Padded(len(r.columns)) {
				upper, lower := page.texels[lanes.Index(row*cellSide*tileSide+first)+i], page.texels[lanes.Index((row*cellSide+1)*tileSide+first)+i]
				greatest := max(upper>>nearestShift-grounds[0], lower>>nearestShift-grounds[1])
				r.columns[i] = halves(greatest, max(grounds[0]-farthestOf(upper)>>nearestShift, grounds[1]-farthestOf(lower)>>nearestShift))
			}
			for i := range lanes.Padded(len(r.columns) / cellSide) {
				r.cells[lanes.Index(row*pageCells+first>>cellShift)+i] = lanes.MaxHalves(r.columns[int32(i)*cellSide], r.columns[int32(i)*cellSide+1])
			}
		}
	}
	for i := range lanes.Padded(pageCells * pageCells) {
		r.cells[i] = joinThree(r.cells[i], r.cells[i+1], r.cells[i+2])
	}
	for i := range lanes.Padded(pageCells * pageCells) {
		r.cells[i] = joinThree(r.cells[i], r.cells[i+pageCells], r.cells[i+2*pageCells])
	}
}
