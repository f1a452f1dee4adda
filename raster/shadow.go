package raster

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/world"
)

// Shadows come from pages: small depth maps, drawn from the sun when a fragment first needs one.
// Pages are fixed to the world and their texels are a power of two wide, so shadows do not crawl
// as a camera moves, and views that coincide agree. When a caster changes, only its part of a page is drawn again.
const (
	// A fragment reads 4×4 texels, so pages overlap by three.
	filterSide = 4
	pageStep   = tileSide - (filterSide - 1)
	// Depths are whole steps, of which a page serves a slab. What lies well above or below that is clamped.
	stepsPerTexel = 8
	slabSteps     = 1 << 14
	// pixelsPerTexel is the least that a texel spans on screen. More is softer, and needs fewer pages.
	pixelsPerTexel = 1.5
)

// pageKey names a page. Its texels are 2^level wide, and slab is the depth at the middle of those that it serves.
type pageKey struct {
	level, x, y, slab int32
	anchor            anchor
}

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
	// A texel has the nearest depth among its samples in the top 15 bits, and the farthest in the next 15.
	// Both are from the middle of the slab. The last two bits count the samples that go with the farthest.
	texels [tileSide*tileSide + lanes.Most]int32
	// windows bounds the 4×4 texels from each one on, in the same form. It spares the filter where there is no edge.
	windows [tileSide * tileSide]int32
	relief  relief

	pageKey
	pageState
	record pageRecord
}

// shadowColumns holds each fragment's place among the pages.
type shadowColumns struct {
	level intColumn
	// The whole parts of x and y are the first texel to read.
	x, y column
	// depth is in steps.
	depth intColumn
	// texel is where x and y lie in the page that is being read, and share is the weight of those that it holds.
	texel intColumn
	share column
	// weight is the share of the fragment's sunlight that this level decides, or 0 once it has.
	weight column
	// fade is the share that the next level decides, and lift is in texels.
	fade, lift column
	edge       edgeColumns
}

// edgeColumns lists the fragments that lie on the edge of a shadow.
type edgeColumns struct {
	at, depth   intColumn
	x, y, light column
}

// sunView is what it takes to place a view's fragments among the pages.
type sunView struct {
	sunFromEye affine
	anchor     anchor
	origin     vec3 // where the anchor is
}

func (s *sunSpace) viewFrom(c *world.Camera) (v sunView) {
	pixel := 1 / c.Focal
	if !c.Orthographic {
		pixel *= c.Target.Distance(c.Eye)
	}
	_, shift := math.Frexp(float64(float32(pixel)))
	shift += anchorShift
	rows := [...]*row{&v.sunFromEye.x, &v.sunFromEye.y, &v.sunFromEye.z}
	for i, axis := range [...]fauxgl.Vector{s.across, s.down, s.up} {
		if steps := lanes.Round(clamp(float32(math.Ldexp(axis.Dot(c.Target), -shift)), -1<<30, 1<<30)); steps != 0 {
			v.anchor.steps[i], v.anchor.shift = steps, int32(shift)
		}
		*rows[i] = plane{axis, axis.Dot(c.Eye) - v.anchor.on(i)}.narrow()
	}
	v.origin = narrow(fauxgl.V(v.anchor.on(0), v.anchor.on(1), v.anchor.on(2)))
	return v
}

// pageReader adds the sunlight of the fragments from first on that wait for a page, and returns how many they were.
type pageReader func(b *batch, page *shadowPage, first lanes.Index) int

// castShadows sets the sunlight of the batch, of which some fragments are fading from their level to the next.
func (s *shader) castShadows(read pageReader, fading int) {
	b, view := &s.batch, &s.lens.sun
	s.readPages(read, placeShadows(b, view, false))
	if fading > 0 {
		s.readPages(read, placeShadows(b, view, true))
	}
}

// readPages gives the waiting fragments their sunlight, a page at a time.
func (s *shader) readPages(read pageReader, waiting int) {
	b, c := &s.batch, &s.shadow
	for first := lanes.Index(0); waiting > 0; {
		first = lanes.Index(nextWaiting(b, first))
		i := first
		for c.weight[i] <= 0 {
			i++
		}
		key := pageKey{c.level[i], pageOf(c.x[i]), pageOf(c.y[i]), slabOf(c.depth[i]), s.lens.sun.anchor}
		waiting -= read(b, s.pages.get(s.stage, key), first)
	}
}

func pageOf(texel float32) int32 { return int32(math.Floor(float64(texel) / pageStep)) }

func slabOf(depth int32) int32 { return (depth + slabSteps/2) &^ (slabSteps - 1) }
