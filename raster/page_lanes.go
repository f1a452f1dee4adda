//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// Where a texel's depths lie in its word.
const nearestShift, farthestShift = 17, 2

// farthestOf moves a texel's farthest depth to where its nearest was.
func farthestOf(texel int32) int32 { return texel << (nearestShift - farthestShift) }

// levelWith returns the greatest texel that is not above a depth.
func (page *shadowPage) levelWith(depth int32) int32 {
	return (depth-page.slab)<<nearestShift | (1<<nearestShift - 1)
}

// readShadows adds the sunlight of the fragments that wait for a page, and returns how many they were.
// Those on the edge of a shadow are packed together for the filter.
//
//lanes:kernel
func readShadows(b *batch, page *shadowPage, first lanes.Index) int {
	c, edge, read, count := &b.shadow, &b.shadow.edge, 0, b.count-int(first)
	c.claim(page, first, count)
	prefetch(page.windows[:], c.texel[int(first):], count)
	for step := range lanes.Padded(count) {
		i := first + step
		share := c.share[i]
		if found := lanes.Count(share > 0); found > 0 {
			read += found
			window, depth := page.windows[c.texel[i]], page.levelWith(c.depth[i])
			b.sunlight[i] += lanes.Select(window > depth, 0, share)
			c.share[i] = lanes.Select(window > depth && farthestOf(window) <= depth, share, 0)
		}
	}
	var edges lanes.Cursor
	for step := range lanes.Padded(count) {
		i := first + step
		if unsure := c.share[i] > 0; lanes.Count(unsure) > 0 {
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
	for line := range filterSide {
		prefetch(page.texels[line*tileSide:], edge.at[:], int(edges))
	}
	for i := range lanes.Padded(int(edges)) {
		edge.light[i] = page.filter(edge, i)
	}
	edges = 0
	for i := range lanes.Padded(count) {
		if share := c.share[first+i]; share > 0 {
			b.sunlight[first+i] += share * edge.light[edges]
			edges++
		}
	}
	return read
}

// spline returns the weights of four texels for a point between the middle two. It is a cubic
// B-spline, which leaves no trace of the grid.
func spline(t float32) [4]float32 {
	s := 1 - t
	first, last := s*s*s*(1.0/6), t*t*t*(1.0/6)
	second := 2.0/3 - t*t + 3*last
	return [4]float32{first, second, 1 - first - second - last, last}
}

// faintest is the shade that counts as none. It is more than can come from beyond filterReach.
const faintest = 1.0 / 256

// filter returns the share of light that passes a fragment's 4×4 texels.
func (page *shadowPage) filter(edge *edgeColumns, i lanes.Index) float32 {
	across, along, depth := spline(fraction(edge.x[i])), spline(fraction(edge.y[i])), page.levelWith(edge.depth[i])
	var minusShade float32
	for line := range filterSide {
		texels := lanes.Quad(page.texels[line*tileSide:], edge.at[i])
		var sum float32
		for k := range 4 {
			texel := texels[k]
			minusSamples := lanes.Select(farthestOf(texel) > depth, -4, lanes.Select(texel > depth, texel|-4, 0))
			sum += float32(minusSamples) * across[k]
		}
		minusShade += sum * along[line]
	}
	// Full shade must be 0 in spite of rounding, as it is from a window.
	return clamp((1+faintest)+minusShade*((1+2*faintest)/4), 0, 1)
}

// storeTexels reduces the samples within a tile's bounds to texels.
//
//lanes:kernel
func storeTexels(page *shadowPage, t *tile) {
	left, perTexel := t.bounds.Min.X, powerOfTwo(-page.level)
	for y := t.bounds.Min.Y; y < t.bounds.Max.Y; y++ {
		for i := range lanes.Padded(t.bounds.Max.X - left) {
			var samples [4]float32
			for s := range samples {
				samples[s] = lanes.Fours(t.depth[s][rowOffset(y)+left*blockSide:], blockPixels, i)
			}
			nearest := lanes.Max(lanes.Max(samples[0], samples[1]), lanes.Max(samples[2], samples[3]))
			farthest := lanes.Min(lanes.Min(samples[0], samples[1]), lanes.Min(samples[2], samples[3]))
			var deep int32
			for s := range samples {
				deep += bit(samples[s]-farthest < nearest-samples[s], 0)
			}
			page.texels[lanes.Index(y*tileSide+left)+i] = inSlab(stepsOf(nearest*perTexel)-page.slab)<<nearestShift |
				inSlab(stepsOf(farthest*perTexel)-page.slab)<<farthestShift&(1<<nearestShift-1) | deep
		}
	}
}

func inSlab(steps int32) int32 { return min(max(steps, -slabSteps), slabSteps-1) }

// findWindows sets the windows that start in the rows from top up to bottom. It works in the tile's paint.
//
//lanes:kernel
func findWindows(page *shadowPage, t *tile, top, bottom int) {
	first, rows := lanes.Index(top*tileSide), &t.paint[0]
	for i := range lanes.Padded((bottom - top + filterSide - 1) * tileSide) {
		at := first + i
		rows[i] = uint32(widen(page.texels[at], page.texels[at+1], page.texels[at+2], page.texels[at+3]))
	}
	for i := range lanes.Padded((bottom - top) * tileSide) {
		page.windows[first+i] = widen(int32(rows[i]), int32(rows[i+tileSide]), int32(rows[i+2*tileSide]), int32(rows[i+3*tileSide]))
	}
}

// widen returns a texel with the nearest and the farthest depths of four.
func widen(a, b, c, d int32) int32 {
	farthest := min(farthestOf(a), farthestOf(b), farthestOf(c), farthestOf(d))
	return max(a, b, c, d)&^(1<<nearestShift-1) | int32(uint32(farthest)>>(nearestShift-farthestShift))
}
