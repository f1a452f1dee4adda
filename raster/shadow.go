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
	pageStep = tileSide - 3
	pageSize = tileSide*(tileSide+3) + lanes.Most
	// pixelsPerTexel is the least that a texel spans on screen. More is softer, and needs fewer pages.
	pixelsPerTexel = 1.5
)

// pageKey names a page. Its texels are 2^level wide.
type pageKey struct {
	level, x, y int32
	anchor      anchor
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
	// nearest and farthest are among a texel's samples. The low two bits of nearest count the other samples near it.
	nearest, farthest [pageSize]float32
	// window bounds the 4×4 texels from each one on, in two halves: above the nearest depth, and
	// below the farthest. It spares the filter where there is no edge. Both are in steps from floor.
	window [pageSize]int32
	pageSurvey
	floor, stepsPerUnit float32

	pageKey
	pageState
	record pageRecord
}

// shadowColumns holds each fragment's place among the pages.
type shadowColumns struct {
	level intColumn
	// The whole parts of x and y are the first texel to read.
	x, y, depth column
	// texel is where x and y lie in the page that is being read.
	texel intColumn
	// weight is the share of the fragment's sunlight that this level decides, or 0 once it has.
	weight column
	// fade is the share that the next level decides, and lift is in texels.
	fade, lift column
	edge       edgeColumns
}

// edgeColumns lists the fragments that lie on the edge of a shadow. Only weight is not packed.
type edgeColumns struct {
	at                         intColumn
	depth, x, y, light, weight column
}

// sunView is what it takes to place a view's fragments among the pages.
type sunView struct {
	sunFromEye affine
	anchor     anchor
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
	return v
}

// pageReader adds the sunlight of the fragments from first on that wait for a page, and returns how many they were.
type pageReader func(b *batch, page *shadowPage, first lanes.Index) int

// castShadows sets the sunlight of the batch. A fragment near the end of its level fades to the next.
func (s *shader) castShadows(read pageReader) {
	b, view := &s.batch, &s.lens.sun
	fading := levelShadows(b, view, &s.lens.optics)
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
		key := pageKey{c.level[i], pageOf(c.x[i]), pageOf(c.y[i]), s.lens.sun.anchor}
		waiting -= read(b, s.pages.get(s.stage, key, c.depth[i]), first)
	}
}

func pageOf(texel float32) int32 { return int32(math.Floor(float64(texel) / pageStep)) }
