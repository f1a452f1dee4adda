//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

func padded(count int) int { return (count + lanes.Most - 1) &^ (lanes.Most - 1) }

// await makes a lit fragment wait for its level and, if it is fading, lists it at end for the next. It returns the new end.
func (b *batch) await(i lanes.Index, end lanes.Cursor, place, shift vec3, grain int32, lit bool) lanes.Cursor {
	c, fade := &b.shadow, lanes.Select(lit, grain&fractionMask, 0)
	own := spotOf(place, shift, texelOf(grain))
	c.put(i, spot{own.x, own.y, lanes.Select(lit, own.layer, settledLayer)}, fade)
	if fading := fade > fadeStart; lanes.Count(fading) > 0 {
		next := spotOf(place, shift, 2*texelOf(grain))
		if fading {
			c.x[end], c.y[end], c.layer[end] = next.x, next.y, next.layer
			end++
		}
	}
	return end
}

func (c *shadowColumns) put(i lanes.Index, s spot, fade int32) {
	c.x[i], c.y[i], c.layer[i], c.fade[i] = s.x, s.y, s.layer, fade
}

// awaitIfLit is await for lanes of which some may need no lookup. It also returns how many now wait.
func (b *batch) awaitIfLit(i lanes.Index, end lanes.Cursor, place, shift vec3, grain int32) (lanes.Cursor, int) {
	lit := shift.z > -endless && b.has(i)
	b.sunlight[i] = 0
	return b.await(i, end, place, shift, grain, lit), lanes.Count(lit)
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
		end, waiting = b.awaitFacets(end)
	} else {
		for i := range lanes.Padded(b.count) {
			b.shadow.shift.set(i, view.shiftOf(b.normal.at(i), leastFacing))
		}
		for i := range lanes.Padded(b.count) {
			f, lit := b.fragment(i), 0
			end, lit = b.awaitIfLit(i, end, f.vector(&b.places), b.shadow.shift.at(i), grainOf(f.value(&b.places[3])))
			waiting += lit
		}
	}
	b.endLookups(end)
	return waiting
}

// shiftFacets finds the shift and the texel of each triangle of a faceted mesh.
func (b *batch) shiftFacets(view *sunView, leastFacing float32) {
	c, widest := &b.shadow, &b.places[3]
	for i := range lanes.Padded(b.triangleCount) {
		normal, _, _ := vectorsAt(&b.normals, i)
		shift := view.shiftOf(normal, leastFacing)
		c.shift.set(i, shift)

		own := ramp{widest.first[i], widest.toSecond[i], widest.toThird[i]}
		middle := own.at(0.5, 0.5)
		spread := (lanes.Abs(own.toSecond)+lanes.Abs(own.toThird))*(0.501+overshoot) + middle*1e-6 // with room for rounding
		finest := texelOf(grainOf(middle - spread))
		kind := lanes.Select(finest == coarsestTexel(grainOf(middle+spread)), int32(steady), varied)
		c.kind[i], c.texel[i] = lanes.Select(shift.z > -endless, kind, sunless), finest
	}
}

// awaitFacets places the lookups of a faceted mesh. Most of their groups lie on one triangle, which is cheaper.
func (b *batch) awaitFacets(end lanes.Cursor) (_ lanes.Cursor, waiting int) {
	// Until this returns, the first group that is not whole ends on no triangle, so that none fills it.
	stop := b.count | (lanes.Most - 1)
	b.slot[stop] = int32(b.triangleCount)
	for first := 0; first < b.count; {
		if slot, start := int(b.slot[first]), first; b.fills(slot, first) {
			// Each kind is compiled as a loop of its own.
			if kind := int(b.shadow.kind[slot]); kind == sunless {
				first, end = b.awaitFacet(slot, first, end, sunless)
				start = first
			} else if kind == varied {
				first, end = b.awaitFacet(slot, first, end, varied)
			} else {
				first, end = b.awaitFacet(slot, first, end, steady)
			}
			waiting += first - start
		} else {
			for step := range lanes.Padded(lanes.Most) {
				i, lit := lanes.Index(first)+step, 0
				f := b.fragment(i)
				end, lit = b.awaitIfLit(i, end, f.vector(&b.places), f.ofEach(&b.shadow.shift), grainOf(f.value(&b.places[3])))
				waiting += lit
			}
			first += lanes.Most
		}
	}
	b.slot[stop] = max(int32(b.triangleCount)-1, 0)
	return end, waiting
}

// fills reports whether the group from first on ends on a triangle.
func (b *batch) fills(slot, first int) bool { return int(b.slot[first+lanes.Most-1]) == slot }

// awaitFacet places the groups from first on that one triangle fills, and returns where they and the second lookups end.
func (b *batch) awaitFacet(slot, first int, end lanes.Cursor, kind int) (int, lanes.Cursor) {
	c := &b.shadow
	x, y, z, widest, shift := b.places[0].of(slot), b.places[1].of(slot), b.places[2].of(slot), b.places[3].of(slot), c.shift.of(slot)
	layer := layerOf(c.texel[slot], 0)
	if kind == steady {
		perUnit := partsPerUnit(c.texel[slot])
		x, y, z = x.scale(perUnit), y.scale(perUnit), z.scale(perUnit)
	}
	for ; b.fills(slot, first); first += lanes.Most {
		for step := range lanes.Padded(lanes.Most) {
			i := lanes.Index(first) + step
			if u, v := b.u[i], b.v[i]; kind == sunless {
				c.layer[i], c.fade[i], b.sunlight[i] = settledLayer, 0, 0
			} else if place := (vec3{x.at(u, v), y.at(u, v), z.at(u, v)}); kind == varied {
				end = b.await(i, end, place, shift, grainOf(widest.at(u, v)), true)
			} else {
				c.put(i, spotAt(place.add(shift), layer), 0)
			}
		}
	}
	return first, end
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
