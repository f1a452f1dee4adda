//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// Where a texel's depths lie in its word.
const (
	countBits    = 2
	nearestShift = 16 + countBits
)

// farthestOf moves a texel's farthest depth to where its nearest was.
func farthestOf(texel int32) int32 { return texel << 16 }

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
			var deep int32
			for s := range samples {
				deep += bit(samples[s]-farthest < nearest-samples[s], 0)
			}
			// Of four that are level, one counts as deep, so that each half has from one to three.
			deep = max(deep, 1)
			page.texels[lanes.Index(y*tileSide+left)+i] = halves(page.stepsOf(nearest)<<countBits|(deep-1), page.stepsOf(farthest)<<countBits|(3-deep))
		}
	}
}

// stepsOf returns a depth in the page's own steps.
func (page *shadowPage) stepsOf(depth float32) int32 {
	steps := lanes.Round(clamp(depth*powerOfTwo(stepBits-page.level), -1<<29, 1<<29))
	return min(max(steps-page.slab, slabBottom), slabBottom+slabSteps)
}

func halves(high, low int32) int32 { return high<<16 | low&0xffff }

// findWindows sets the windows that start in the rows from top up to bottom. It works in the tile's paint.
//
//lanes:kernel
func findWindows(page *shadowPage, t *tile, top, bottom int) {
	// A vector holds four rows of a band.
	top, bottom = top&^3, (bottom+3)&^3
	first, count, rows := lanes.Index(top*tileSide), min(bottom, pageStep)-top, &t.paint[0]
	for i := range lanes.Padded((count + filterSide - 1) * tileSide) {
		at := first + i
		rows[i] = uint32(widen(page.texels[at], page.texels[at+1], page.texels[at+2]))
	}
	for i := range lanes.Padded(count * tileSide) {
		rows[i] = uint32(widen(int32(rows[i]), int32(rows[i+tileSide]), int32(rows[i+2*tileSide])))
	}
	for x := 0; x < tileSide; x += bandWidth {
		for i := range lanes.Padded((bottom - top) * bandWidth) {
			page.windows[lanes.Index(x*tileSide+top*bandWidth)+i] = int32(lanes.Fours(rows[x:], tileSide, i))
		}
	}
}

// windowAt returns the window of a spot within a page, and windowPlace the texel at which a window starts.
func windowAt(x, y int32) int32 {
	const rows = (tileSide - 1) * bandWidth
	// The product has the column twice: once for its band, and once for its place in the band.
	return int32(lanes.MulHalves(uint32(x>>partBits), tileSide+1))&^rows | y>>(partBits-bandShift)&rows
}

func windowPlace(window int32) (x, y int32) {
	return window>>tileShift&^(bandWidth-1) | window&(bandWidth-1), window >> bandShift & (tileSide - 1)
}

// widen returns a texel with the nearest and the farthest depths of three.
func widen(a, b, c int32) int32 {
	const reversed = 0xffff
	return joinThree(a^reversed, b^reversed, c^reversed) ^ reversed
}

func joinThree(a, b, c int32) int32 { return lanes.MaxHalves(a, lanes.MaxHalves(b, c)) }
