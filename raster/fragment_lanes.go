//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// pickVisible fills the batch with the pixels in which triangles kept a sample, from the visits
// between first and end. It returns the visit at which it stopped.
//
//lanes:kernel
func pickVisible(t *tile, b *batch, first, end int) int {
	if t.multisample {
		return t.pick(b, first, end, 4, true)
	}
	return t.pick(b, first, end, 1, true)
}

// pickInFront is pickVisible for triangles that have not been filled: it takes the samples that they would win.
//
//lanes:kernel
func pickInFront(t *tile, b *batch, first, end int) int {
	if t.multisample {
		return t.pick(b, first, end, 4, false)
	}
	return t.pick(b, first, end, 1, false)
}

// pick has no branch on what it finds, since none could be predicted.
func (t *tile) pick(b *batch, first, end, samples int, filled bool) int {
	at, k, picked := lanes.Cursor(lanes.Most), first, 0
	for ; k < end && at <= batchSize; k++ {
		before := at
		for i := range lanes.Padded(blockPixels) {
			bits := t.samplesWon(k, i, samples, filled)
			t.pickedBits[lanes.Index(picked*blockPixels)+i] = bits
			if bits != 0 {
				t.pixels[at] = t.visits[k]*blockPixels | int32(i)
				at++
			}
		}
		t.picked[picked] = t.visits[k]
		picked += (int(at-before) + blockPixels - 1) >> 4
	}
	b.count, t.pickedCount = int(at)-lanes.Most, picked
	t.unpackPixels(b, 0.5)
	return k
}

func (t *tile) samplesWon(k int, i lanes.Index, samples int, filled bool) (bits int32) {
	visit := int(t.visits[k])
	at := offsetOf(visit) + i
	if filled {
		for s := range samples {
			bits |= bit(t.holdsID(k, i, s), s)
		}
	} else {
		x, y := pixelOf(t.visits[k], i)
		signs, depths := t.queue.probe(visit>>blockBits, x, y, samples)
		for s := range samples {
			bits |= bit(signs[s] >= 0 && t.queue.beats(visit>>blockBits, depths[s], t.depth[s][at]), s)
		}
	}
	return bits
}

// holdsID reports whether a sample of visit k's block still belongs to its triangle.
func (t *tile) holdsID(k int, i lanes.Index, sample int) bool {
	return t.paint[sample][offsetOf(int(t.visits[k]))+i] == idOf(t.visits[k])
}

func idOf(visit int32) uint32 { return uint32(visit>>blockBits) | idTag }

// unpackPixels turns the picked pixels into the fragments and triangles of a batch. Each lies inset from its pixel's corner.
func (t *tile) unpackPixels(b *batch, inset float32) {
	left, top := float32(t.corner.X)+inset, float32(t.corner.Y)+inset
	t.pixels[lanes.Most-1] = -1
	var slots lanes.Cursor
	for i := range lanes.Padded(b.count) {
		pixel := t.pixels[i+lanes.Most]
		b.x[i] = float32(pixel>>2&(tileSide-blockSide)|pixel&3) + left
		b.y[i] = float32(pixel>>(2+blockRowShift)&(tileSide-blockSide)|pixel>>2&3) + top
		triangle := pixel >> (2 * tileShift)
		fresh := triangle != t.pixels[i+lanes.Most-1]>>(2*tileShift) && b.has(i)
		b.slot[i] = int32(slots-1) + lanes.Rank(fresh)
		if fresh {
			b.triangles[slots] = triangle
			slots++
		}
	}
	b.triangleCount = int(slots)
	for k := range int(slots) {
		b.triangles[k] = t.queue.source[int(b.triangles[k])]
	}
}

// deliver returns a shaded batch to the samples that it was picked from.
//
//lanes:kernel
func deliver(t *tile, b *batch, how pass, marksVoid bool) {
	if how == solid && t.multisample {
		t.deliverSamples(b, solid, 4, false)
	} else if how == solid {
		t.deliverSamples(b, solid, 1, false)
	} else if t.multisample {
		t.deliverSamples(b, how, 4, marksVoid)
	} else {
		t.deliverSamples(b, how, 1, marksVoid)
	}
}

func (t *tile) deliverSamples(b *batch, how pass, samples int, marksVoid bool) {
	var from lanes.Cursor
	for k := range t.pickedCount {
		visit := int(t.picked[k])
		for i := range lanes.Padded(blockPixels) {
			bits, at := t.pickedBits[lanes.Index(k*blockPixels)+i], offsetOf(visit)+i
			var packed uint32
			var color vec3
			var alpha float32
			if bits != 0 {
				packed = b.packed[from]
				if how != solid {
					color, alpha = vec3{b.color.x[from], b.color.y[from], b.color.z[from]}, b.alpha[from]
				}
				from++
			}
			if how == solid {
				for s := range samples {
					t.paint[s][at] = lanes.Select(bits&(1<<s) != 0, packed, t.paint[s][at])
				}
			} else if how != translucent {
				// An earlier fragment of this batch may have come in front since the picking.
				x, y := pixelOf(t.picked[k], i)
				_, depths := t.queue.probe(visit>>blockBits, x, y, samples)
				for s := range samples {
					if bits&(1<<s) != 0 && alpha > 0 && t.queue.beats(visit>>blockBits, depths[s], t.depth[s][at]) {
						behind := lanes.Select(marksVoid && t.depth[s][at] == t.far, voidMark, t.paint[s][at])
						t.depth[s][at], t.paint[s][at] = depths[s], lanes.Select(how == cutout, packed, behind)
					}
				}
			} else {
				t.blend(at, bits, color, alpha, samples)
			}
		}
	}
}

// blend works out each different result once, since the samples of most pixels are equal.
func (t *tile) blend(at lanes.Index, bits int32, color vec3, alpha float32, samples int) {
	if alpha > 0 {
		under := t.paint[0][at]
		blended := over(color, alpha, under)
		for s := range samples {
			if sample := t.paint[s][at]; bits&(1<<s) != 0 {
				if s > 0 && sample != under {
					under, blended = sample, over(color, alpha, sample)
				}
				t.paint[s][at] = blended
			}
		}
	}
}
