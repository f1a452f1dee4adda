//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// nextWaiting returns the first group, from first on, in which a lookup waits for a page. There must be one.
//
//lanes:kernel
func nextWaiting(c *shadowColumns, first lanes.Index) int {
	for found := 0; found == 0; first += lanes.Most {
		for i := range lanes.Padded(lanes.Most) {
			found += lanes.Count(c.layer[first+i] != settledLayer)
		}
	}
	return int(first) - lanes.Most
}

// claimForPage settles those of the lookups from first up to end that wait for a page.
// It lists their groups, and returns how many lookups they are.
//
//lanes:kernel
func claimForPage(c *shadowColumns, page *site, first lanes.Index, end int) int {
	left, top, floor := page.x*(pageStep*texelParts), page.y*(pageStep*texelParts), layerOf(powerOfTwo(page.level), page.slab+slabBottom)
	toDepth, groups, claimed := levelWith((slabBottom-floor)<<nearestShift), c.groupCount, 0
	for ; int(first) < end; first += lanes.Most {
		found := 0
		for step := range lanes.Padded(lanes.Most) {
			i, to := first+step, lanes.Index(groups*lanes.Most)+step
			x, y, layer := c.x[i]-left, c.y[i]-top, c.layer[i]
			here := max(uint32(x), uint32(y)) < pageStep*texelParts && uint32(layer-floor) < slabSteps
			c.layer[i] = lanes.Select(here, settledLayer, layer)
			c.window[to], c.depth[to] = lanes.Select(here, windowAt(x, y), unclaimed), layer<<nearestShift+toDepth
			found += lanes.Count(here)
		}
		groups, claimed = c.groups.add(groups, int(first), found), claimed+found
	}
	c.groupCount = groups
	return claimed
}

// add puts a group at the end of a list of so many, and counts it if any lookups were found in it. No branch on that could be predicted.
func (list *groupList) add(count, group, found int) int {
	list[count] = group
	return count + (found+lanes.Most-1)>>4
}

// placesOf returns where a claimed group's lookups are among the claimed, and where they come from.
func (c *shadowColumns) placesOf(group int, step lanes.Index) (i, from lanes.Index) {
	return lanes.Index(group*lanes.Most) + step, lanes.Index(c.groups[group]) + step
}

// pointOf returns a claimed lookup's depth with the parts of its spot.
func (c *shadowColumns) pointOf(i, from lanes.Index) int32 {
	const part = texelParts - 1
	return c.depth[i]&^0xffff | c.y[from]&part<<partBits | c.x[from]&part
}

// partsOf returns how far a point lies past its first texel.
func partsOf(point int32) (x, y float32) {
	const part = texelParts - 1
	return float32(point&part) * (1.0 / texelParts), float32(point&(part<<partBits)) * (1.0 / texelParts / texelParts)
}
