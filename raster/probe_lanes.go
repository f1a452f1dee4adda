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

// measureProbes is levelShadows for probes. It also finds how far their blocks reach.
//
//lanes:kernel
func measureProbes(b *batch, view *sunView, o *optics, levelSlope float32) int {
	fading := 0
	for i := range lanes.Padded(b.count) {
		f := b.fragment(i)
		toSecond := vec3{f.of(&b.positions[0].toSecond), f.of(&b.positions[1].toSecond), f.of(&b.positions[2].toSecond)}
		toThird := vec3{f.of(&b.positions[0].toThird), f.of(&b.positions[1].toThird), f.of(&b.positions[2].toThird)}
		// The last pixel is 1.5 from the middle. The rest is for perspective.
		byX, byY := toSecond.scale(b.uByX[i]).add(toThird.scale(b.vByX[i])).scale(1.75), toSecond.scale(b.uByY[i]).add(toThird.scale(b.vByY[i])).scale(1.75)
		x, y := view.sunFromEye.direction(byX), view.sunFromEye.direction(byY)
		x.z, y.z = x.z-levelSlope*x.y, y.z-levelSlope*y.y
		distance, spread := b.position.at(i).dot(o.forward), lanes.Abs(byX.dot(o.forward))+lanes.Abs(byY.dot(o.forward))
		tooSteep := o.perspective && !(spread < distance/8)
		b.probe.reach.set(i, x.abs().add(y.abs()).add(gray(lanes.Select(tooSteep, float32(endless), 0))))

		level, _ := o.levelAt(distance - spread)
		last, fade := o.levelAt(distance + spread)
		fading += b.await(i, view, level, lanes.Select(last > level || fade > 0, float32(0.5), 0))
	}
	return fading
}

// readProbes is readShadows for probes. One that cannot speak for its block gets negative sunlight.
//
//lanes:kernel
func readProbes(b *batch, page *shadowPage, first lanes.Index) int {
	c, read, count := &b.shadow, 0, b.count-int(first)
	c.claim(page, first, count)
	perTexel, slope := powerOfTwo(-page.level), page.relief.slope*stepsPerTexel
	for step := range lanes.Padded(count) {
		i := first + step
		found := lanes.Count(c.share[i] > 0)
		if found == 0 {
			continue
		}
		read += found
		x, y := float32(c.texel[i]&(tileSide-1))+fraction(c.x[i]), float32(c.texel[i]>>tileShift)+fraction(c.y[i])
		reach := b.probe.reach.at(i).scale(perTexel)
		left, right, top, bottom := cellAt(x-reach.x), cellAt(x+reach.x+3), cellAt(y-reach.y), cellAt(y+reach.y+3)
		var bounds [2]int32
		for k := range 2 {
			cells := lanes.Quad(page.relief.cells[:], lanes.Select(k == 0, top, max(bottom-1, top))*pageCells+left)
			bounds[k] = join(cells[0], lanes.Select(right-left < 2, cells[0], lanes.Select(right-left == 2, cells[1], cells[2])))
		}
		both := join(bounds[0], bounds[1])
		covered := lanes.Min(x-reach.x, y-reach.y) >= 0 && lanes.Max(x+reach.x, y+reach.y) < pageStep && max(right-left, bottom-top) < 4
		// A fragment's texels lie up to two rows from its own.
		height := float32(c.depth[i]-page.slab) - slope*(y+1)
		doubt := reach.z*stepsPerTexel + (2*lanes.Abs(slope) + 1.5)
		lit, dark := float32(both>>16-slabSteps) <= height-doubt, float32(slabSteps-both&0xffff) > height+doubt
		b.sunlight[i] += lanes.Select(covered && lit, c.share[i], lanes.Select(covered && dark || c.share[i] == 0, float32(0), -2))
	}
	return read
}

// join returns the bounds of two parts of a relief together.
func join(a, b int32) int32 { return max(a, b)&^0xffff | max(a&0xffff, b&0xffff) }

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
			greatest, least := int32(-slabSteps), int32(slabSteps)
			for line := range cellSide {
				y := row*cellSide + line
				texel, ground := page.texels[lanes.Index(y*tileSide)+i], lanes.Round(r.slope*stepsPerTexel*float32(int32(y)))
				greatest, least = max(greatest, texel>>nearestShift-ground), min(least, farthestOf(texel)>>nearestShift-ground)
			}
			r.columns[i] = (inSlab(greatest)+slabSteps)<<16 | (inSlab(-least) + slabSteps)
		}
		for i := range lanes.Padded(pageCells) {
			here, next := lanes.Quad(r.columns[:], int32(i)*cellSide), lanes.Quad(r.columns[cellSide:], int32(i)*cellSide)
			r.cells[lanes.Index(row*pageCells)+i] = join(joinFour(here), joinFour(next))
		}
	}
	for i := range lanes.Padded((pageCells - 1) * pageCells) {
		r.cells[i] = join(r.cells[i], r.cells[i+pageCells])
	}
}

func joinFour(q [4]int32) int32 { return join(join(q[0], q[1]), join(q[2], q[3])) }
