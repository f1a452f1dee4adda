package raster

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/world"
)

// spot is a place among the shadow pages.
type spot struct {
	// x and y are in parts of a texel. The whole texels are the first to read.
	x, y int32
	// layer has a level and a depth, so that one comparison tells whether a page serves both.
	layer int32
}

const (
	partBits   = 8
	texelParts = 1 << partBits
	// A spot is no deeper than this many texels from its anchor. Further off, float32 could not place it to half a texel.
	farthestSpot = 1<<22 - slabSteps
	// A layer has its depth in the low bits, and its level above. Both count from the middle of their ranges.
	depthBits   = 26
	layerMiddle = -1<<31 + 1<<(depthBits-1)
	// settledLayer is at a level that no spot has. It marks a lookup that waits for no page.
	settledLayer = 0
)

// site returns the place of the page that serves a spot.
func (s spot) site() site {
	level := (s.layer ^ -1<<31) >> depthBits
	depth := s.layer - layerOf(powerOfTwo(level), 0)
	return site{level, stretchOf(s.x, pageStep*texelParts), stretchOf(s.y, pageStep*texelParts), stretchOf(depth-slabBottom, slabSteps) * slabSteps}
}

// stretchOf divides, and rounds down.
func stretchOf(v, length int32) int32 {
	return int32((int64(v) - int64((length-1)&(v>>31))) / int64(length))
}

// sunView is what it takes to place a view's fragments among the pages.
type sunView struct {
	// planes give a point's place from the anchor, and axes turn a direction likewise.
	planes [3]plane
	axes   affine
	// widest gives the widest that a texel may be at a point.
	widest plane
	anchor anchor
	origin vec3 // where the anchor is
}

func (s *sunSpace) viewFrom(c *world.Camera, l *lens) (v sunView) {
	v.widest = l.w.times(2 * pixelsPerTexel / c.Focal)
	pixel := 1 / c.Focal
	if !c.Orthographic {
		pixel *= c.Target.Distance(c.Eye)
	}
	_, shift := math.Frexp(float64(float32(pixel)))
	shift += anchorShift
	rows := [...]*row{&v.axes.x, &v.axes.y, &v.axes.z}
	for i, axis := range [...]fauxgl.Vector{s.across, s.down, s.up} {
		if steps := lanes.Round(clamp(float32(math.Ldexp(axis.Dot(c.Target), -shift)), -1<<30, 1<<30)); steps != 0 {
			v.anchor.steps[i], v.anchor.shift = steps, int32(shift)
		}
		v.planes[i], rows[i].vec3 = plane{axis, -v.anchor.on(i)}, narrow(axis)
	}
	v.origin = narrow(fauxgl.V(v.anchor.on(0), v.anchor.on(1), v.anchor.on(2)))
	return v
}
