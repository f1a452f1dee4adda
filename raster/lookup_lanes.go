//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

func padded(count int) int { return (count + lanes.Most - 1) &^ (lanes.Most - 1) }

// await makes a fragment wait for its level and, if it is fading, lists it at end for the next.
// It returns the new end, and how many fragments now wait.
func (b *batch) await(i lanes.Index, end lanes.Cursor, place, shift vec3, grain int32) (lanes.Cursor, int) {
	c, lit := &b.shadow, shift.z > -endless && int32(i) < int32(b.count)
	own, fade := spotOf(place, shift, texelOf(grain)), lanes.Select(lit, grain&fractionMask, 0)
	c.x[i], c.y[i], c.layer[i] = own.x, own.y, lanes.Select(lit, own.layer, settledLayer)
	c.fade[i], b.sunlight[i] = fade, 0
	if fading := fade > fadeStart; lanes.Count(fading) > 0 {
		next := spotOf(place, shift, 2*texelOf(grain))
		if fading {
			c.x[end], c.y[end], c.layer[end] = next.x, next.y, next.layer
			end++
		}
	}
	return end, lanes.Count(lit)
}

func (b *batch) endLookups(end lanes.Cursor) {
	for i := range lanes.Padded(lanes.Most) {
		b.shadow.layer[lanes.Index(end)+i] = settledLayer
	}
	b.fading = int(end) - padded(b.count)
}

// placeShadows lists the batch's lookups, and returns how many wait for a page.
//
//lanes:kernel
func placeShadows(b *batch, d *draw, view *sunView, leastFacing float32) int {
	end, waiting := lanes.Cursor(padded(b.count)), 0
	if d.mesh.faceted {
		b.shiftFacets(view, leastFacing)
		for i := range lanes.Padded(b.count) {
			f, lit := b.fragment(i), 0
			end, lit = b.await(i, end, f.vector(&b.places), f.ofEach(&b.shadow.shift), grainOf(f.value(&b.places[3])))
			waiting += lit
		}
	} else {
		for i := range lanes.Padded(b.count) {
			b.shadow.shift.set(i, view.shiftOf(b.normal.at(i), leastFacing))
		}
		for i := range lanes.Padded(b.count) {
			f, lit := b.fragment(i), 0
			end, lit = b.await(i, end, f.vector(&b.places), b.shadow.shift.at(i), grainOf(f.value(&b.places[3])))
			waiting += lit
		}
	}
	b.endLookups(end)
	return waiting
}

// shiftFacets finds the shift of each triangle of a faceted mesh.
func (b *batch) shiftFacets(view *sunView, leastFacing float32) {
	for i := range lanes.Padded(b.triangleCount) {
		normal, _, _ := vectorsAt(&b.normals, i)
		b.shadow.shift.set(i, view.shiftOf(normal, leastFacing))
	}
}

// fadeShadows mixes in the sunlight of the next level.
//
//lanes:kernel
func fadeShadows(b *batch) {
	next := lanes.Cursor(padded(b.count))
	for i := range lanes.Padded(b.count) {
		if fade := b.shadow.fade[i]; fade > fadeStart {
			b.sunlight[i] = mix(b.sunlight[i], b.sunlight[next], float32(fade-fadeStart)*(1/fadeShare/(1<<fractionBits)))
			next++
		}
	}
}

// nextWaiting returns the first group of Most lookups, from first on, in which one waits for a page. There must be one.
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

// claim settles the lookups from first up to end that wait for a page, and lists their groups. It returns how many there are of each.
func (c *shadowColumns) claim(page *shadowPage, first lanes.Index, end int) (groups, lookups int) {
	const part = texelParts - 1
	left, top, floor := page.x*(pageStep*texelParts), page.y*(pageStep*texelParts), layerOf(powerOfTwo(page.level), page.slab+slabBottom)
	for ; int(first) < end; first += lanes.Most {
		found := 0
		for step := range lanes.Padded(lanes.Most) {
			i, to := first+step, lanes.Index(groups*lanes.Most)+step
			x, y, layer := c.x[i]-left, c.y[i]-top, c.layer[i]
			here := max(uint32(x), uint32(y)) < pageStep*texelParts && uint32(layer-floor) < slabSteps
			c.layer[i] = lanes.Select(here, settledLayer, layer)
			c.claimed.texel[to] = lanes.Select(here, y>>partBits*tileSide+x>>partBits, unclaimed)
			c.claimed.point[to] = (layer-(floor-slabBottom))<<nearestShift | y&part<<partBits | x&part
			found += lanes.Count(here)
		}
		// The next group takes the place of one with nothing claimed. No branch here could be predicted.
		c.groups[groups] = int(first)
		groups, lookups = groups+padded(found)>>4, lookups+found
	}
	return groups, lookups
}

// partsOf returns how far a point lies past its first texel.
func partsOf(point int32) (x, y float32) {
	const part = texelParts - 1
	return float32(point&part) * (1.0 / texelParts), float32(point&(part<<partBits)) * (1.0 / texelParts / texelParts)
}
