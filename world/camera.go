package world

import (
	"math"

	"github.com/fogleman/fauxgl"
)

// Camera maps the world to a frame's pixels. Pixel coordinates have Y down, and pixel (0, 0)
// spans 0 to 1 on each axis.
type Camera struct {
	Eye, Target, Up fauxgl.Vector
	// CenterX and CenterY are where the target lands, in pixels.
	CenterX, CenterY float64
	// Focal is the number of pixels that one unit spans at a depth of one, or at any depth if Orthographic.
	Focal        float64
	Orthographic bool
	// Near and Far are the depths between which things are drawn.
	Near, Far float64
}

// FocalLength returns the Focal with which a vertical angle, in degrees, spans height pixels.
func FocalLength(fov, height float64) float64 {
	return height / 2 / math.Tan(fauxgl.Radians(fov)/2)
}

// Axes returns the camera's unit axes. One that looks along Up has -Z at the top of its picture.
func (c Camera) Axes() (right, up, forward fauxgl.Vector) {
	forward = c.Target.Sub(c.Eye).Normalize()
	right = forward.Cross(c.Up)
	if right.LengthSquared() < 1e-18 {
		right = forward.Cross(fauxgl.V(0, 0, -1))
	}
	right = right.Normalize()
	return right, right.Cross(forward), forward
}

// Project returns the pixel at which a point lands, and its depth along the camera's axis.
// With perspective, the pixel means nothing unless the depth is positive.
func (c Camera) Project(p fauxgl.Vector) (x, y, depth float64) {
	right, up, forward := c.Axes()
	p = p.Sub(c.Eye)
	depth = p.Dot(forward)
	scale := c.Focal
	if !c.Orthographic {
		scale /= depth
	}
	return c.CenterX + scale*p.Dot(right), c.CenterY - scale*p.Dot(up), depth
}
