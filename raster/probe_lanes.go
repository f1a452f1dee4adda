//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// isBroad reports whether a triangle is wide enough to be worth probing, and to keep its probes within overshoot.
func (q *queue) isBroad(i lanes.Index) bool {
	a, b, c := corner{x: q.x[0][i], y: q.y[0][i]}, corner{x: q.x[1][i], y: q.y[1][i]}, corner{x: q.x[2][i], y: q.y[2][i]}
	longest := max(max(a.x, b.x, c.x)-min(a.x, b.x, c.x), max(a.y, b.y, c.y)-min(a.y, b.y, c.y))
	return area(a, b, c) > float32(longest)*(leastBreadth*subpixels)
}

// findBroad marks the broad triangles among those from first up to end, and returns how many they are.
//
//lanes:kernel
func findBroad(q *queue, first lanes.Index, end int) int {
	found := 0
	for i := range lanes.Range(end - int(first)) {
		broad := q.isBroad(first + i)
		q.broad[first+i] = bit(broad, 0)
		found += lanes.Count(broad)
	}
	return found
}

// pickProbes fills the batch with the middles of broad triangles' blocks. The other visits count as dappled.
//
//lanes:kernel
func pickProbes(t *tile, b *batch, first, end int) {
	probes, others := lanes.Cursor(lanes.Most), lanes.Cursor(unsortedRoom)
	for i := range lanes.Range(end - first) {
		if visit := t.visits[lanes.Index(first)+i]; t.queue.broad[visit>>blockBits] != 0 {
			t.pixels[probes] = visit * blockPixels
			probes++
		} else {
			t.visits[others] = visit
			others++
		}
	}
	b.count, t.sortedCounts[dappled] = int(probes)-lanes.Most, int(others)-unsortedRoom
	t.unpackPixels(b, blockSide/2)
}

// measureProbes finds how each probe's block lies in the sun's view.
//
//lanes:kernel
func measureProbes(b *batch, view *sunView) {
	p := &b.probe
	for i := range lanes.Padded(b.count) {
		f := b.fragment(i)
		toSecond := view.sunFromEye.direction(vec3{f.of(&b.positions[0].toSecond), f.of(&b.positions[1].toSecond), f.of(&b.positions[2].toSecond)})
		toThird := view.sunFromEye.direction(vec3{f.of(&b.positions[0].toThird), f.of(&b.positions[1].toThird), f.of(&b.positions[2].toThird)})
		byX, byY := toSecond.scale(b.uByX[i]).add(toThird.scale(b.vByX[i])), toSecond.scale(b.uByY[i]).add(toThird.scale(b.vByY[i]))
		// The last pixel is 1.5 from the middle. The rest is for perspective.
		p.reach.set(i, byX.abs().add(byY.abs()).scale(1.75))
		p.place.set(i, view.sunFromEye.point(b.position.at(i)))
		normal := toSecond.unit().cross(toThird.unit())
		scale := -1 / normal.z
		p.slopeX[i], p.slopeY[i] = normal.x*scale, normal.y*scale
	}
}

// readProbes is readShadows for probes. One that cannot speak for its block gets negative sunlight.
//
//lanes:kernel
func readProbes(b *batch, page *shadowPage, first lanes.Index) int {
	c, p, read, count := &b.shadow, &b.probe, 0, b.count-int(first)
	c.claim(page, first, count)
	texel, perTexel := powerOfTwo(page.level), powerOfTwo(-page.level)
	for step := range lanes.Padded(count) {
		i := first + step
		weight := c.edge.weight[i]
		if found := lanes.Count(weight > 0); found > 0 {
			read += found
			x, y, reach := c.texel[i]&(tileSide-1), c.texel[i]>>tileShift, p.reach.at(i).scale(perTexel)
			smooth := page.isSmooth(float32(x)+fraction(c.x[i]), float32(y)+fraction(c.y[i]), reach)

			// The surface that the sun sees is set against the triangle's plane, at the first texel of a cell in the window.
			x, y = (x+2)&^(cellSide-1), (y+2)&^(cellSide-1)
			across, down := (float32(page.x*pageStep+x)+0.5)*texel-p.place.x[i], (float32(page.y*pageStep+y)+0.5)*texel-p.place.y[i]
			seen := lanes.Quad(page.planes[:], y*pageCells+x)
			above := (seen[0] - (p.place.z[i] + across*p.slopeX[i] + down*p.slopeY[i])) * perTexel
			doubt := lanes.Abs(seen[1]*perTexel-p.slopeX[i])*(reach.x+cellSide) + lanes.Abs(seen[2]*perTexel-p.slopeY[i])*(reach.y+cellSide)
			slope := lanes.Abs(p.slopeX[i]) + lanes.Abs(p.slopeY[i])
			// The bounds lie within and beyond how far placeShadows lifts a fragment.
			lit, dark := above+doubt <= 0.75+0.5*slope && slope < steepest, above-doubt > 2+4*slope
			b.sunlight[i] += lanes.Select(smooth && lit, weight, lanes.Select(smooth && dark || weight == 0, float32(0), -2))
		}
	}
	return read
}

func cellAt(texel float32) int32 { return int32(clamp(texel, 0, tileSide-1)) >> cellShift }

// isSmooth reports whether no window that starts within reach of a place holds a rough texel.
func (page *shadowPage) isSmooth(x, y float32, reach vec3) bool {
	left, right, top, bottom := cellAt(x-reach.x), cellAt(x+reach.x+2), cellAt(y-reach.y), cellAt(y+reach.y+2)
	var rough int32
	for k := range 4 {
		rough |= page.roughCells[min(left+int32(k), right)]
	}
	onPage := lanes.Min(x-reach.x, y-reach.y) >= 0 && lanes.Max(x+reach.x, y+reach.y) < pageStep
	return onPage && right-left < 4 && rough&(2<<bottom-1<<top) == 0
}

// sortProbes appends each probe's visit to the list for its daylight.
//
//lanes:kernel
func sortProbes(t *tile, b *batch) {
	const sun, shade = unsortedRoom + int(inSun)*sortedRoom, unsortedRoom + int(inShade)*sortedRoom
	mixed, lit, dark := lanes.Cursor(unsortedRoom+t.sortedCounts[dappled]), lanes.Cursor(sun), lanes.Cursor(shade)
	for i := range lanes.Range(b.count) {
		if visit := t.pixels[i+lanes.Most] >> 4; b.sunlight[i] == 1 {
			t.visits[lit] = visit
			lit++
		} else if b.sunlight[i] == 0 {
			t.visits[dark] = visit
			dark++
		} else {
			t.visits[mixed] = visit
			mixed++
		}
	}
	t.sortedCounts[dappled], t.sortedCounts[inSun], t.sortedCounts[inShade] = int(mixed)-unsortedRoom, int(lit)-sun, int(dark)-shade
}

// stamp puts each triangle's colour in the samples that hold its id, for the visits from first up to end.
//
//lanes:kernel
func stamp(t *tile, first, end int) {
	if t.multisample {
		t.stampSamples(first, end, 4)
	} else {
		t.stampSamples(first, end, 1)
	}
}

func (t *tile) stampSamples(first, end, samples int) {
	for k := first; k < end; k++ {
		visit := int(t.visits[k])
		for i := range lanes.Padded(blockPixels) {
			id, at := uint32(t.visits[k]>>blockBits)|idTag, offsetOf(visit)+i
			for s := range samples {
				t.paint[s][at] = lanes.Select(t.paint[s][at] == id, t.queue.paint[visit>>blockBits], t.paint[s][at])
			}
		}
	}
}

// survey fills in a page's pageSurvey.
//
//lanes:kernel
func survey(page *shadowPage) {
	limit := powerOfTwo(page.level) * roughBend
	for i := range lanes.Padded(tileSide) {
		var rough int32
		for cell := range pageCells {
			var bend float32
			for line := range cellSide {
				y := cell*cellSide + line
				at := lanes.Index(y*tileSide) + i
				here, right, below := page.nearest[at], page.nearest[at+1], page.nearest[at+tileSide]
				across := lanes.Abs(here - right - (right - page.nearest[at+2]))
				down := lanes.Abs(here - below - (below - page.nearest[at+2*tileSide]))
				// A sample that lies deeper than the slope explains has gone through a hole, as in a fine grating.
				hole := here - page.farthest[at] - lanes.Abs(here-right) - lanes.Abs(here-below)
				bend = lanes.Max(lanes.Max(bend, hole), lanes.Max(lanes.Select(int32(i) < tileSide-2, across, 0), lanes.Select(int32(y) < tileSide-2, down, 0)))
			}
			top := lanes.Index(cell*cellSide*tileSide) + i
			part := int32(i) & (cellSide - 1)
			downward := page.nearest[top+tileSide] - page.nearest[top]
			page.planes[lanes.Index(cell*tileSide)+i] = lanes.Select(part == 0, page.nearest[top], lanes.Select(part == 1, page.nearest[top+1]-page.nearest[top], downward))
			rough |= lanes.Select(bend > limit, int32(1<<cell), 0)
		}
		page.roughTexels[i] = rough
	}
	for i := range lanes.Padded(pageCells) {
		columns := lanes.Quad(page.roughTexels[:], int32(i)*cellSide)
		page.roughCells[i] = columns[0] | columns[1] | columns[2] | columns[3]
	}
}
