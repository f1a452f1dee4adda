//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// clearTile empties the rows of blocks from first up to end. A pixel that is not drawn gets a depth that nothing beats.
// A shadow page is not painted.
//
//lanes:kernel
func clearTile(t *tile, first, end int, background uint32, painted bool) {
	for line := first; line < end; line++ {
		for i := range lanes.Padded(blockPixels) {
			y := int32(line*blockSide) + blockY[i]>>2
			start, stop, x := t.rowStart[y], t.rowEnd[y], blockX[i]
			for block := range blocksAcross {
				at := i + lanes.Index((line*blocksAcross+block)*blockPixels)
				drawn := x >= start && x < stop
				depth, paint := lanes.Select(drawn, t.far, lanes.Float(0x7f800000)), lanes.Select(drawn, background, opaqueAlpha)
				for s := range 4 {
					if s == 0 || t.multisample {
						if t.depth[s][at] = depth; painted {
							t.paint[s][at] = paint
						}
					}
				}
				x += 4 * blockSide
			}
		}
	}
}

// cover lists the blocks that the queued triangles from first up to end may touch, sixteen at a time.
// It returns the triangle at which it stopped, which is before end if the list filled up.
//
//lanes:kernel
func cover(t *tile, first, end int) int {
	q, at, triangle := &t.queue, lanes.Cursor(t.visitCount), first
	for ; triangle < end && int(at) <= visitsSize; triangle++ {
		box := int(q.blocks[triangle])
		left, right, bottom := box&0xff, box>>16&0xff, box>>24
		for top := box >> 8 & 0xff; top <= bottom; top += blockSide {
			for start := left; start <= right; start += blockSide {
				for i := range lanes.Padded(blockPixels) {
					across, down := int32(start)+blockX[i]>>2, int32(top)+blockY[i]>>2
					x, y := across*(4*blockSide), down*(4*blockSide)
					signs := (int32(right) - across) | (int32(bottom) - down)
					for edge := range 3 {
						signs |= q.a[edge][triangle]*x + q.b[edge][triangle]*y + q.best[edge][triangle]
					}
					if signs >= 0 {
						t.visits[at] = int32(triangle<<blockBits) | down<<blockRowShift | across
						at++
					}
				}
			}
		}
	}
	t.visitCount = int(at)
	return triangle
}

// pixelOf returns where a pixel of a visit's block lies, in quarter pixels.
func pixelOf(visit int32, i lanes.Index) (x, y int32) {
	return visit&(blocksAcross-1)*(4*blockSide) + blockX[i], visit>>blockRowShift&(blocksAcross-1)*(4*blockSide) + blockY[i]
}

// offsetOf returns where a visit's block starts in a plane.
func offsetOf(visit int) lanes.Index { return lanes.Index(visit & (tileBlocks - 1) * blockPixels) }

// withEdge makes negative the signs of a pixel's samples that are outside an edge, whose value at the pixel is e.
func withEdge(signs [4]int32, a, b, e int32, samples int) [4]int32 {
	if samples == 1 {
		signs[0] |= e
	} else {
		// The four samples are the corners of a square, at (1, 0), (3, 1), (0, 2) and (2, 3).
		along, first, third := a+a+b, e+a, e+b+b
		signs = [4]int32{signs[0] | first, signs[1] | (first + along), signs[2] | third, signs[3] | (third + along)}
	}
	return signs
}

// probe returns, for the first few samples of a pixel, a triangle's depth and a number that is negative outside it.
func (q *queue) probe(triangle int, x, y int32, samples int) (signs [4]int32, depths [4]float32) {
	zByX, zByY := q.zByX[triangle], q.zByY[triangle]
	z := zByX*float32(x) + zByY*float32(y) + q.zAt0[triangle]
	for edge := range 3 {
		a, b := q.a[edge][triangle], q.b[edge][triangle]
		signs = withEdge(signs, a, b, a*x+b*y+q.c[edge][triangle], samples)
	}
	if samples == 1 {
		depths[0] = z
	} else {
		along, first, third := zByX+zByX+zByY, z+zByX, z+(zByY+zByY)
		depths = [4]float32{first, first + along, third, third + along}
	}
	return signs, depths
}

func (q *queue) beats(triangle int, z, depth float32) bool { return z+q.slack[triangle] > depth }

// fill gives each sample of the visits from first on to the nearest triangle, and a tie to the later.
// It keeps the visits that are still to be shaded.
//
//lanes:kernel
func fill(t *tile, first int, what filling) {
	if what == depthsAlone {
		t.fillSamples(first, 4, depthsAlone)
	} else if t.multisample {
		t.fillSamples(first, 4, what)
	} else {
		t.fillSamples(first, 1, what)
	}
}

func (t *tile) fillSamples(first, samples int, what filling) {
	kept, end := first, t.visitCount
	if what == ids {
		for k := first; k < end; k++ {
			kept = t.keep(kept, k, t.fillBlock(k, samples, true))
		}
	} else {
		for k := first; k < end; k++ {
			t.fillBlock(k, samples, what != depthsAlone)
		}
	}
	t.visitCount = kept
}

// keep moves visit k up to follow those that are kept, and counts it if it won any pixel.
func (t *tile) keep(kept, k, won int) int {
	t.visits[kept] = t.visits[k]
	return kept + (won+blockPixels-1)>>4
}

// fillBlock returns the number of pixels in which a visit's triangle won a sample.
func (t *tile) fillBlock(k, samples int, painted bool) (won int) {
	visit := int(t.visits[k])
	triangle, offset := visit>>blockBits&(queueSize-1), offsetOf(visit)
	for i := range lanes.Padded(blockPixels) {
		x, y := pixelOf(t.visits[k], i)
		signs, depths := t.queue.probe(triangle, x, y, samples)
		some := false
		for s := range samples {
			wins := signs[s] >= 0 && t.queue.beats(triangle, depths[s], t.depth[s][offset+i])
			if wins {
				t.depth[s][offset+i] = depths[s]
				if painted {
					t.paint[s][offset+i] = t.queue.paint[visit>>blockBits]
				}
			}
			some = some || wins
		}
		won += lanes.Count(some)
	}
	return won
}

// rowOffset returns where a row of pixels starts in a plane. Its pixels follow in fours, a block apart.
func rowOffset(y int) int { return y>>2*(blocksAcross*blockPixels) + y&3*blockSide }

// unblock copies a row of pixels out of its blocks.
//
//lanes:kernel
func unblock(dst, row []uint32) {
	for i := range lanes.Range(len(dst)) {
		dst[i] = lanes.Fours(row, blockPixels, i)
	}
}
