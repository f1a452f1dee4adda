package raster

import (
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
)

// Shadows come from pages: small depth maps, drawn from the sun when a fragment first needs one.
// Pages are fixed to the world and their texels are a power of two wide, so shadows do not crawl
// as a camera moves, and views that coincide agree. When a caster changes, only its part of a page is drawn again.
const (
	// A lookup reads 3×3 texels, so pages overlap by two.
	filterSide = 3
	pageStep   = tileSide - (filterSide - 1)
	// Windows are stored in upright bands, so that a cache line holds a square of them.
	bandShift = 2
	bandWidth = 1 << bandShift
	// Depths are whole steps. A page serves a slab of them, and has one more for all that lies above it.
	stepBits      = 3
	stepsPerTexel = 1 << stepBits
	slabBottom    = -1 << 13
	slabSteps     = -2*slabBottom - 1
	// pixelsPerTexel is the least that a texel spans on screen. More is softer, and needs fewer pages.
	pixelsPerTexel = 1.75
)

// pageKey names a page.
type pageKey struct {
	site
	anchor anchor
}

// site is a page's place from its anchor. Its texels are 2^level wide, and slab is the depth at the middle of those that it serves.
type site struct{ level, x, y, slab int32 }

// anchor is a point near what a view looks at, from which its pages are measured, so that float32 is
// precise enough however far that is from the origin. Its place on each of the sun's axes is a step times 2^shift.
type anchor struct {
	steps [3]int32
	shift int32
}

// anchorShift puts anchors at least 2^15 pixels apart. Most worlds then need only the origin.
const anchorShift = 15

func (a anchor) on(axis int) float64 { return math.Ldexp(float64(a.steps[axis]), int(a.shift)) }

// corner returns where a page starts on the sun's first two axes.
func (k pageKey) corner() (left, top float64) {
	side := math.Ldexp(pageStep, int(k.level))
	return k.anchor.on(0) + float64(k.x)*side, k.anchor.on(1) + float64(k.y)*side
}

// shadowPage is drawn with four samples a texel, which smooths the steps out of edges. Depth grows towards the sun.
type shadowPage struct {
	// A texel's high half has the nearest depth among its samples, and its low half the farthest. Each is from
	// the middle of the slab, and is followed by two bits: 3 less the number of samples that go with it.
	texels [tileSide*tileSide + lanes.Most]int32
	// windows bounds the 3×3 texels from each one on, in the same form. It spares the filter where there is no edge.
	windows [tileSide * tileSide]int32
	relief  relief

	pageKey
	pageState
	record pageRecord
}
