package raster

import (
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
)

// Shadows come from pages: small depth maps, drawn from the sun when a fragment first needs one.
// Pages are fixed to the world and their texels are a power of two wide, so shadows do not crawl
// as a camera moves, and views that coincide agree. A page is kept until one of its casters changes.
const (
	// A fragment reads 4×4 texels, so pages overlap by three.
	pageStep = tileSide - 3
	pageSize = tileSide*(tileSide+3) + lanes.Most
	// pixelsPerTexel is the least that a texel spans on screen. More is softer, and needs fewer pages.
	pixelsPerTexel = 1.5
)

// pageKey names a page. Its texels are 2^level wide.
type pageKey struct{ level, x, y int32 }

// shadowPage is drawn with four samples a texel, which smooths the steps out of edges. Depth grows towards the sun.
type shadowPage struct {
	// nearest and farthest are among a texel's samples. The low two bits of nearest count the other samples near it.
	nearest, farthest [pageSize]float32
	// window bounds the 4×4 texels from each one on, in two halves: above the nearest depth, and
	// below the farthest. It spares the filter where there is no edge. Both are in steps from floor.
	window              [pageSize]int32
	floor, stepsPerUnit float32

	pageKey
	pageState
}

// shadowColumns holds each fragment's place among the pages.
type shadowColumns struct {
	// x and y are the first texel to read, and right and down how far past it the fragment is.
	level, x, y        intColumn
	right, down, depth column
	// weight is the share of the fragment's sunlight that this level decides, or 0 once it has.
	weight column
	// fade is the share that the next level decides, and lift is in texels.
	fade, lift column
	edge       edgeColumns
}

// edgeColumns lists the fragments that lie on the edge of a shadow. Only weight is not packed.
type edgeColumns struct {
	at                                intColumn
	depth, right, down, light, weight column
}

// sunView is what kernels need to place a fragment among the pages.
type sunView struct {
	sunFromEye affine
	optics     *optics
}

// castShadows sets the sunlight of the batch. A fragment near the end of its level fades to the next.
func (s *shader) castShadows() {
	b, sun, eye := &s.batch, &s.stage.sun, s.lens.eye
	view := sunView{optics: &s.lens.optics, sunFromEye: affine{
		plane{sun.across, sun.across.Dot(eye)}.narrow(), plane{sun.down, sun.down.Dot(eye)}.narrow(), plane{sun.up, sun.up.Dot(eye)}.narrow(),
	}}
	fading := levelShadows(b, &view)
	s.readPages(placeShadows(b, &view, false))
	if fading > 0 {
		s.readPages(placeShadows(b, &view, true))
	}
}

// readPages gives the waiting fragments their sunlight, a page at a time.
func (s *shader) readPages(waiting int) {
	b, c := &s.batch, &s.shadow
	for first := lanes.Index(0); waiting > 0; {
		first = lanes.Index(nextWaiting(b, first))
		i := first
		for c.weight[i] <= 0 {
			i++
		}
		waiting -= readShadows(b, s.pages.get(s.stage, pageKey{c.level[i], pageOf(c.x[i]), pageOf(c.y[i])}, c.depth[i]), first)
	}
}

func pageOf(texel int32) int32 { return int32(math.Floor(float64(texel) / pageStep)) }
