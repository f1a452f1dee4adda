//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// levelWith returns the greatest texel that is not above a point.
func levelWith(point int32) int32 { return point | (1<<nearestShift - 1) }

// onEdge stands for the sunlight of a lookup that waits for the filter. It is never left in a batch.
const onEdge = -1

// prefetchShadows asks for the windows of some claimed groups. A few lookups of each reach most of their cache lines.
//
//lanes:kernel
func prefetchShadows(b *batch, page *shadowPage, first, end int) {
	for k := first * lanes.Most; k < end*lanes.Most; k += lanes.Most {
		for lookup := range 4 {
			lanes.Prefetch(page.windows[:], lanes.Index(b.shadow.window[k+5*lookup]))
		}
	}
}

// readShadows sets the sunlight of the lookups that a page has claimed, in the groups from first up to end.
//
//lanes:kernel
func readShadows(b *batch, page *shadowPage, first, end int) {
	if edgeGroups := b.readWindows(page, first, end); edgeGroups > 0 {
		b.filterEdges(page, edgeGroups)
	}
}

// readWindows sets the sunlight that windows give, and returns how many groups reach an edge.
func (b *batch) readWindows(page *shadowPage, first, end int) (edgeGroups int) {
	c := &b.shadow
	for group := first; group < end; group++ {
		found := 0
		for step := range lanes.Padded(lanes.Most) {
			i, from := c.placesOf(group, step)
			window, depth := page.windows[c.window[i]], c.depth[i]
			here := c.window[i] != unclaimed
			under := here && window > depth
			unsure := under && farthestOf(window) <= depth
			if here {
				b.sunlight[from] = lanes.Select(under, lanes.Select(unsure, float32(onEdge), 0), 1)
			}
			found += lanes.Count(unsure)
		}
		edgeGroups = c.edgeGroups.add(edgeGroups, group, found)
	}
	return edgeGroups
}

// filterEdges packs together the lookups that wait for the filter, and gives them their sunlight.
func (b *batch) filterEdges(page *shadowPage, edgeGroups int) {
	c, edge := &b.shadow, &b.shadow.edge
	var edges lanes.Cursor
	for k := range edgeGroups {
		before := int(edges)
		for step := range lanes.Padded(lanes.Most) {
			if i, from := c.placesOf(c.edgeGroups[k], step); b.sunlight[from] == onEdge {
				x, y := windowPlace(c.window[i])
				edge.texel[edges], edge.point[edges] = y*tileSide+x, c.pointOf(i, from)
				edges++
			}
		}
		// Every listed group has an edge, and its first and last reach most of its cache lines.
		for line := range filterSide {
			lanes.Prefetch(page.texels[line*tileSide:], lanes.Index(edge.texel[before]))
			lanes.Prefetch(page.texels[line*tileSide:], lanes.Index(edge.texel[int(edges)-1]))
		}
	}
	for i := range lanes.Padded(lanes.Most) {
		edge.texel[lanes.Index(edges)+i] = 0
	}
	for i := range lanes.Padded(int(edges)) {
		edge.light[i] = page.filter(edge, i)
	}
	edges = 0
	for k := range edgeGroups {
		for step := range lanes.Padded(lanes.Most) {
			if _, from := c.placesOf(c.edgeGroups[k], step); b.sunlight[from] == onEdge {
				b.sunlight[from] = edge.light[edges]
				edges++
			}
		}
	}
}

// spline returns the weights, out of a total, of three texels for a point in the middle one. It is a quadratic B-spline.
func spline(t, total float32) [filterSide]float32 {
	s := 1 - t
	first, last := s*s*(total*0.5), t*t*(total*0.5)
	return [filterSide]float32{first, total - first - last, last}
}

// faintest is the shade that counts as none. It is more than can come from beyond filterReach.
const faintest = 1.0 / 256

// filter returns the share of light that passes a lookup's 3×3 texels.
func (page *shadowPage) filter(edge *edgeColumns, i lanes.Index) float32 {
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
