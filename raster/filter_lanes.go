//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// levelWith returns the greatest texel that is not above a point.
func levelWith(point int32) int32 { return point | (1<<nearestShift - 1) }

// readShadows sets the sunlight of the lookups that wait for a page, and returns how many they were.
// Those on the edge of a shadow are packed together for the filter.
//
//lanes:kernel
func readShadows(b *batch, page *shadowPage, first lanes.Index, end int) int {
	c := &b.shadow
	groups, read := c.claim(page, first, end)
	prefetch(page.windows[:], c.claimed.texel[:], groups*lanes.Most, 8)
	// In a loop of their own, many of these loads wait for memory at once.
	for i := range lanes.Padded(groups * lanes.Most) {
		c.window[i] = page.windows[c.claimed.texel[i]]
	}
	var edges lanes.Cursor
	for group := range groups {
		for step := range lanes.Padded(lanes.Most) {
			i, from := lanes.Index(group*lanes.Most)+step, lanes.Index(c.groups[group])+step
			window, texel, point := c.window[i], c.claimed.texel[i], c.claimed.point[i]
			here, under := texel != unclaimed, window > levelWith(point)
			unsure := here && under && farthestOf(window) <= levelWith(point)
			b.sunlight[from] = lanes.Select(here, lanes.Select(under, float32(0), 1), b.sunlight[from])
			c.claimed.texel[i] = lanes.Select(unsure, texel, unclaimed)
			if unsure {
				c.edge.texel[edges], c.edge.point[edges] = texel, point
				edges++
			}
		}
	}
	if edges == 0 {
		return read
	}
	for i := range lanes.Padded(lanes.Most) {
		c.edge.texel[lanes.Index(edges)+i] = 0
	}
	for line := range filterSide {
		prefetch(page.texels[line*tileSide:], c.edge.texel[:], int(edges), 4)
	}
	for i := range lanes.Padded(int(edges)) {
		c.edgeLight[i] = page.filter(&c.edge, i)
	}
	edges = 0
	for group := range groups {
		for step := range lanes.Padded(lanes.Most) {
			if c.claimed.texel[lanes.Index(group*lanes.Most)+step] != unclaimed {
				b.sunlight[lanes.Index(c.groups[group])+step] = c.edgeLight[edges]
				edges++
			}
		}
	}
	return read
}

// spline returns the weights, out of a total, of three texels for a point in the middle one. It is a quadratic B-spline.
func spline(t, total float32) [filterSide]float32 {
	s := 1 - t
	first, last := s*s*(total/2), t*t*(total/2)
	return [filterSide]float32{first, total - first - last, last}
}

// faintest is the shade that counts as none. It is more than can come from beyond filterReach.
const faintest = 1.0 / 256

// filter returns the share of light that passes a lookup's 3×3 texels.
func (page *shadowPage) filter(edge *pageColumns, i lanes.Index) float32 {
	const total, counts = 1 << 12, 3<<16 | 3
	x, y := partsOf(edge.point[i])
	across, along := spline(x, total), spline(y, 1)
	var weights [filterSide]uint32
	for k := range filterSide {
		weights[k] = inBothHalves(uint32(lanes.Round(across[k])))
	}
	depth := int32(inBothHalves(uint32(levelWith(edge.point[i])) >> 16))
	var light float32
	for line := range filterSide {
		texels := lanes.Quad(page.texels[line*tileSide:], edge.texel[i])
		var sums uint32
		for k := range filterSide {
			// A half that is not above the depth gives way to it, and so counts 3.
			sums += lanes.MulHalves(uint32(lanes.MaxHalves(texels[k], depth)&counts), weights[k])
		}
		// This adds the halves, in the high one. The low one is too small to matter.
		light += float32(int32(sums+sums<<16)) * along[line]
	}
	// The halves count 2 in full shade, which must be 0 in spite of rounding, as it is from a window.
	const stretch = 1 + 2*faintest
	return clamp(light*(stretch/4/(total<<16))-(stretch/2+faintest), 0, 1)
}

func inBothHalves(v uint32) uint32 { return v | v<<16 }
