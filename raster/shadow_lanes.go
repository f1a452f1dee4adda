//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// fadeShare is the part of each level's range of distances over which it fades to the next.
const fadeShare = 0.125

// levelShadows finds each fragment's level, and how far it has faded to the next.
// It returns how many fragments have begun to fade.
//
//lanes:kernel
func levelShadows(b *batch, view *sunView, o *optics) int {
	c, fading := &b.shadow, 0
	for i := range lanes.Padded(b.count) {
		position, normal := b.position.at(i), b.normal.at(i)
		wanted := o.unitsByPixel * (2 * pixelsPerTexel)
		if o.perspective {
			wanted *= position.dot(o.forward)
		}
		// A float's exponent is the level, and its fraction the way to the next.
		bits := lanes.Bits(clamp(wanted, 1e-9, 1e9))
		fade := lanes.Max((float32(bits&(1<<23-1))-(1-fadeShare)*(1<<23))*(1/fadeShare/(1<<23)), 0)
		// A normal map can turn a surface a little way towards the sun.
		facing := normal.dot(view.sunFromEye.z.vec3)
		lit := facing > -0.1 && int32(i) < int32(b.count)
		c.level[i], c.weight[i], c.fade[i], b.sunlight[i] = bits>>23-127, lanes.Select(lit, 1-fade, 0), lanes.Select(lit, fade, 0), 0
		// Lifting the fragment off its surface by the filter's reach stops the surface from shading itself.
		c.lift[i] = 0.4 + 2.5*lanes.Sqrt(lanes.Max(1-facing*facing, 0))
		fading += lanes.Count(lit && fade > 0)
	}
	return fading
}

// placeShadows finds each fragment's texels at its own level, or at the next coarser. It returns how many need a page.
//
//lanes:kernel
func placeShadows(b *batch, view *sunView, coarser bool) int {
	c, waiting := &b.shadow, 0
	for i := range lanes.Padded(b.count) {
		if coarser {
			c.level[i], c.weight[i] = c.level[i]+1, c.fade[i]
		}
		if count := lanes.Count(c.weight[i] > 0); count > 0 {
			waiting += count
			texel, perTexel := powerOfTwo(c.level[i]), powerOfTwo(-c.level[i])
			place := view.sunFromEye.point(b.position.at(i).add(b.normal.at(i).scale(c.lift[i] * texel)))
			c.x[i], c.y[i] = clamp(place.x*perTexel-1.5, -1<<29, 1<<29), clamp(place.y*perTexel-1.5, -1<<29, 1<<29)
			c.depth[i] = place.z + 0.5*texel
		}
	}
	return waiting
}

func powerOfTwo(exponent int32) float32 { return lanes.Float((127 + exponent) << 23) }

func fraction(v float32) float32 { return v - lanes.Floor(v) }

// nextWaiting returns the first group of Most fragments, from first on, in which one waits for a page. There must be one.
//
//lanes:kernel
func nextWaiting(b *batch, first lanes.Index) int {
	for found := 0; found == 0; first += lanes.Most {
		for i := range lanes.Padded(lanes.Most) {
			found += lanes.Count(b.shadow.weight[first+i] > 0)
		}
	}
	return int(first) - lanes.Most
}

// spline returns the weights of four texels for a point between the middle two. It is a cubic
// B-spline, which leaves no trace of the grid.
func spline(t float32) [4]float32 {
	s := 1 - t
	first, last := s*s*s*(1.0/6), t*t*t*(1.0/6)
	second := 2.0/3 - t*t + 3*last
	return [4]float32{first, second, 1 - first - second - last, last}
}

// claim finds the texels of the fragments that wait for a page, and moves their weights to c.edge.
// In a loop of its own, it spares the loads of the next from waiting for their addresses.
func (c *shadowColumns) claim(page *shadowPage, first lanes.Index, count int) {
	left, top := page.x*pageStep, page.y*pageStep
	for step := range lanes.Padded(count) {
		i := first + step
		x, y, weight := int32(lanes.Floor(c.x[i]))-left, int32(lanes.Floor(c.y[i]))-top, c.weight[i]
		here := weight > 0 && c.level[i] == page.level && max(uint32(x), uint32(y)) < pageStep
		c.texel[i], c.weight[i], c.edge.weight[i] = lanes.Select(here, y*tileSide+x, 0), lanes.Select(here, 0, weight), lanes.Select(here, weight, 0)
	}
}

// readShadows adds the sunlight of the fragments that wait for a page, and returns how many they were.
// Those on the edge of a shadow are packed together for the filter.
//
//lanes:kernel
func readShadows(b *batch, page *shadowPage, first lanes.Index) int {
	c, edge, read, count := &b.shadow, &b.shadow.edge, 0, b.count-int(first)
	c.claim(page, first, count)
	prefetch(page.window[:], c.texel[int(first):], count)
	var edges lanes.Cursor
	for step := range lanes.Padded(count) {
		i := first + step
		weight := edge.weight[i]
		if found := lanes.Count(weight > 0); found > 0 {
			read += found
			window := page.window[c.texel[i]]
			steps := page.steps(c.depth[i])
			unsure := weight > 0 && steps <= window>>16 && steps >= window&0xffff
			b.sunlight[i] += lanes.Select(steps > window>>16, weight, 0)
			edge.weight[i] = lanes.Select(unsure, weight, 0)
		}
	}
	for step := range lanes.Padded(count) {
		i := first + step
		if unsure := edge.weight[i] > 0; lanes.Count(unsure) > 0 {
			if unsure {
				edge.at[edges], edge.depth[edges], edge.x[edges], edge.y[edges] = c.texel[i], c.depth[i], c.x[i], c.y[i]
				edges++
			}
		}
	}
	if edges == 0 {
		return read
	}
	for i := range lanes.Padded(lanes.Most) {
		edge.at[lanes.Index(edges)+i] = 0
	}
	for line := range 4 {
		prefetch(page.nearest[line*tileSide:], edge.at[:], int(edges))
		prefetch(page.farthest[line*tileSide:], edge.at[:], int(edges))
	}
	for i := range lanes.Padded(int(edges)) {
		edge.light[i] = page.filter(edge, i)
	}
	edges = 0
	for i := range lanes.Padded(count) {
		if weight := edge.weight[first+i]; weight > 0 {
			b.sunlight[first+i] += weight * edge.light[edges]
			edges++
		}
	}
	return read
}

// steps keeps the order of depths, but not every difference.
func (page *shadowPage) steps(depth float32) int32 {
	return int32(clamp((depth-page.floor)*page.stepsPerUnit, 0, 1<<15-1))
}

// filter returns the share of light that passes a fragment's 4×4 texels.
func (page *shadowPage) filter(edge *edgeColumns, i lanes.Index) float32 {
	across, along, depth := spline(fraction(edge.x[i])), spline(fraction(edge.y[i])), edge.depth[i]
	var shade float32
	for line := range 4 {
		nearest, farthest := lanes.Quad(page.nearest[line*tileSide:], edge.at[i]), lanes.Quad(page.farthest[line*tileSide:], edge.at[i])
		var sum float32
		for k := range 4 {
			samples := lanes.Select(farthest[k] > depth, 4, lanes.Select(nearest[k] > depth, lanes.Bits(nearest[k])&3+1, 0))
			sum += float32(samples) * across[k]
		}
		shade += sum * along[line]
	}
	// Rounding must not leave full shade other than 0, which is what the windows give.
	return lanes.Max(1-shade*(1.0001/4), 0)
}

// storeTexels reduces the samples within a tile's bounds to texels.
//
//lanes:kernel
func storeTexels(page *shadowPage, t *tile) {
	left := t.bounds.Min.X
	for y := t.bounds.Min.Y; y < t.bounds.Max.Y; y++ {
		for i := range lanes.Padded(t.bounds.Max.X - left) {
			var samples [4]float32
			for s := range samples {
				samples[s] = lanes.Fours(t.depth[s][rowOffset(y)+left*blockSide:], blockPixels, i)
			}
			nearest := lanes.Max(lanes.Max(samples[0], samples[1]), lanes.Max(samples[2], samples[3]))
			farthest := lanes.Min(lanes.Min(samples[0], samples[1]), lanes.Min(samples[2], samples[3]))
			others := int32(-1)
			for s := range samples {
				others += lanes.Select(samples[s]-farthest >= nearest-samples[s], int32(1), 0)
			}
			at := lanes.Index(y*tileSide+left) + i
			page.nearest[at], page.farthest[at] = lanes.Float(lanes.Bits(nearest)&^3|others&3), farthest
		}
	}
}

// findWindows sets the windows that start in the rows from top up to bottom. It works in the tile's paint.
//
//lanes:kernel
func findWindows(page *shadowPage, t *tile, top, bottom int) {
	first, narrow := lanes.Index(top*tileSide), &t.paint[0]
	for i := range lanes.Padded((bottom - top + 3) * tileSide) {
		nearest, farthest := page.nearest[first+i], page.farthest[first+i]
		narrow[i] = uint32(page.steps(lanes.Max(nearest, farthest))<<16 | page.steps(farthest))
	}
	for i := range lanes.Padded((bottom - top + 3) * tileSide) {
		narrow[i] = uint32(widen(narrow, i, 1))
	}
	for i := range lanes.Padded((bottom - top) * tileSide) {
		page.window[first+i] = widen(narrow, i, tileSide)
	}
}

// widen joins four windows that lie step apart.
func widen(windows *[planeSize]uint32, i, step lanes.Index) int32 {
	a, b, c, d := int32(windows[i]), int32(windows[i+step]), int32(windows[i+2*step]), int32(windows[i+3*step])
	return max(a, b, c, d)&^0xffff | min(a&0xffff, b&0xffff, c&0xffff, d&0xffff)
}

// overlapping lists the casters whose boxes reach into a rectangle, and returns how many they are.
//
//lanes:kernel
func overlapping(found []int32, sun *sunSpace, left, top, right, bottom float32) int {
	var count lanes.Cursor
	for i := range lanes.Range(len(sun.left)) {
		if sun.right[i] >= left && sun.left[i] <= right && sun.bottom[i] >= top && sun.top[i] <= bottom {
			found[count] = int32(i)
			count++
		}
	}
	return int(count)
}
