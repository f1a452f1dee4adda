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
			texel, perTexel := lanes.Float((127+c.level[i])<<23), lanes.Float((127-c.level[i])<<23)
			place := view.sunFromEye.point(b.position.at(i).add(b.normal.at(i).scale(c.lift[i] * texel)))
			x, y := clamp(place.x*perTexel-1.5, -1<<29, 1<<29), clamp(place.y*perTexel-1.5, -1<<29, 1<<29)
			left, top := lanes.Floor(x), lanes.Floor(y)
			c.x[i], c.y[i], c.right[i], c.down[i], c.depth[i] = int32(left), int32(top), x-left, y-top, place.z+0.5*texel
		}
	}
	return waiting
}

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

// readShadows adds the sunlight of the fragments that wait for a page, and returns how many they were.
// Those on the edge of a shadow are packed together for the filter.
//
//lanes:kernel
func readShadows(b *batch, page *shadowPage, first lanes.Index) int {
	c, edge, read, count := &b.shadow, &b.shadow.edge, 0, b.count-int(first)
	left, top := page.x*pageStep, page.y*pageStep
	// Texels are found in a loop of their own, so that the loads in the next need not wait for their addresses.
	for step := range lanes.Padded(count) {
		i := first + step
		x, y, weight := c.x[i]-left, c.y[i]-top, c.weight[i]
		here := weight > 0 && c.level[i] == page.level && max(uint32(x), uint32(y)) < pageStep
		c.texel[i], c.weight[i], edge.weight[i] = lanes.Select(here, y*tileSide+x, 0), lanes.Select(here, 0, weight), lanes.Select(here, weight, 0)
	}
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
			if unsure {
				edge.at[edges], edge.depth[edges], edge.right[edges], edge.down[edges] = c.texel[i], c.depth[i], c.right[i], c.down[i]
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
	across, along, depth := spline(edge.right[i]), spline(edge.down[i]), edge.depth[i]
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

// storePage reduces a tile's samples to texels, and finds the windows.
//
//lanes:kernel
func storePage(page *shadowPage, t *tile) {
	for y := range tileSide {
		for i := range lanes.Padded(tileSide) {
			var samples [4]float32
			for s := range samples {
				samples[s] = lanes.Fours(t.depth[s][rowOffset(y):], blockPixels, i)
			}
			nearest := lanes.Max(lanes.Max(samples[0], samples[1]), lanes.Max(samples[2], samples[3]))
			farthest := lanes.Min(lanes.Min(samples[0], samples[1]), lanes.Min(samples[2], samples[3]))
			others := int32(-1)
			for s := range samples {
				others += lanes.Select(samples[s]-farthest >= nearest-samples[s], int32(1), 0)
			}
			nearest = lanes.Float(lanes.Bits(nearest)&^3 | others&3)
			at := lanes.Index(y*tileSide) + i
			page.nearest[at], page.farthest[at] = nearest, farthest
			page.window[at] = page.steps(lanes.Max(nearest, farthest))<<16 | page.steps(farthest)
		}
	}
	page.widenWindows(1)
	page.widenWindows(tileSide)
}

func (page *shadowPage) widenWindows(step lanes.Index) {
	for i := range lanes.Padded(tileSide * tileSide) {
		a, b, c, d := page.window[i], page.window[i+step], page.window[i+2*step], page.window[i+3*step]
		page.window[i] = max(a, b, c, d)&^0xffff | min(a&0xffff, b&0xffff, c&0xffff, d&0xffff)
	}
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
