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
		end, lit = b.await(i, end, vec3{middle[0], middle[1], middle[2]}, f.ofEach(&b.shadow.shift), lanes.Bits(finest)|halfway)
		if waiting += lit; b.shadow.fade[i] > 0 {
			reach.x[next], reach.y[next], reach.height[next] = own.x, own.y, own.z
		}
	}
	b.endLookups(end)
	return waiting
}

// readProbes is readShadows for probes. One that cannot speak for its block gets half of the sunlight.
//
//lanes:kernel
func readProbes(b *batch, page *shadowPage, first lanes.Index, end int) int {
	c := &b.shadow
	groups, read := c.claim(page, first, end)
	perTexel, slope := powerOfTwo(-page.level), page.relief.slope*stepsPerTexel
	for group := range groups {
		for step := range lanes.Padded(lanes.Most) {
			i, from := lanes.Index(group*lanes.Most)+step, lanes.Index(c.groups[group])+step
			texel, point := c.claimed.texel[i], c.claimed.point[i]
			x, y := partsOf(point)
			x, y = x+float32(texel&(tileSide-1)), y+float32(texel>>tileShift)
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
			b.sunlight[from] = lanes.Select(texel != unclaimed, light, b.sunlight[from])
		}
	}
	return read
}

// across bounds the words of a row that hold the cells from left to right, which are at most two words wide.
func (r *relief) across(row, left, right int32) int32 {
	words, last := lanes.Quad(r.cells[:], row*pageCells+left), right-left-(wordCells-1)
	return lanes.MaxHalves(words[0], lanes.Select(last <= 0, words[0], lanes.Select(last == 1, words[1], lanes.Select(last == 2, words[2], words[3]))))
}

func cellAt(texel float32) int32 { return int32(clamp(texel, 0, tileSide-1)) >> cellShift }

// sortProbes appends each probe's visit to the list for its daylight.
//
//lanes:kernel
func sortProbes(t *tile, b *batch) {
	mixed, lit, dark := lanes.Cursor(dappledList+t.sortedCounts[dappled]), lanes.Cursor(sunList), lanes.Cursor(shadeList)
	for i := range lanes.Range(b.count) {
		mixed, lit, dark = t.sort(t.pixels[i+lanes.Most]>>4, b.sunlight[i] == 1, b.sunlight[i] == 0, mixed, lit, dark)
	}
	t.countSorted(mixed, lit, dark)
}

// survey fills in a page's relief.
//
//lanes:kernel
func survey(page *shadowPage) {
	r := &page.relief
	for row := range pageCells {
		for i := range lanes.Padded(tileSide) {
			greatest, least := int32(-1<<30), int32(1<<30)
			for line := range cellSide {
				y := row*cellSide + line
				texel, ground := page.texels[lanes.Index(y*tileSide)+i], lanes.Round(r.slope*stepsPerTexel*float32(int32(y)))
				greatest, least = max(greatest, texel>>nearestShift-ground), min(least, farthestOf(texel)>>nearestShift-ground)
			}
			r.columns[i] = halves(greatest, -least)
		}
		for i := range lanes.Padded(pageCells) {
			first := int32(i) * cellSide
			here := lanes.Quad(r.columns[:], first)
			fifth, sixth := lanes.Pair(r.columns[4:], first)
			r.cells[lanes.Index(row*pageCells)+i] = joinThree(joinThree(here[0], here[1], here[2]), here[3], lanes.MaxHalves(fifth, sixth))
		}
	}
	for i := range lanes.Padded(pageCells * pageCells) {
		r.cells[i] = joinThree(r.cells[i], r.cells[i+pageCells], r.cells[i+2*pageCells])
	}
}
