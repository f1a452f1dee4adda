package raster

import (
	"image"
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

// lens takes the world to clip space. A point lands at origin + (x, y)/w, and its depth is z/w,
// which is greater for nearer points: 1/distance has the best precision that a float can give.
type lens struct {
	x, y, z, w plane
	origin     image.Point
	near, far  float64 // as depths
	eye        fauxgl.Vector
	optics
	peepholes []peephole
	sun       sunView // if there are shadows
}

// depthNoise is the share of a depth that rounding may change. Surfaces that are closer than that
// are level, and the later one shows: a road can lie on the ground without the two fighting.
const depthNoise = 2e-6

// optics is what shading needs to know of a camera.
type optics struct {
	// rays takes (x, y, 1), in pixels from the origin, to the direction seen there.
	rays        affine
	forward     vec3
	perspective bool
}

func lensOf(c *world.Camera) lens {
	right, up, forward := c.Axes()
	through := func(axis fauxgl.Vector) plane { return plane{axis, -axis.Dot(c.Eye)} }
	nearby := func(v float64) int { return int(math.Round(float64(clamp(float32(v), -MaxSide, 2*MaxSide)))) }
	l := lens{
		origin: image.Pt(nearby(c.CenterX), nearby(c.CenterY)), eye: c.Eye,
		z: plane{offset: 1}, w: through(forward), near: 1 / max(c.Near, 1e-9), far: 1 / c.Far,
	}
	if c.Orthographic {
		l.z, l.w, l.near, l.far = l.w.times(-1), l.z, -c.Near, -c.Far
	}
	dx, dy := c.CenterX-float64(l.origin.X), c.CenterY-float64(l.origin.Y)
	l.x = through(right).times(c.Focal).plus(l.w.times(dx))
	l.y = through(up).times(-c.Focal).plus(l.w.times(dy))

	l.optics = optics{forward: narrow(forward), perspective: !c.Orthographic}
	var across, down fauxgl.Vector
	if l.perspective {
		across, down = right.DivScalar(c.Focal), up.DivScalar(-c.Focal)
	}
	x, y, z := narrow(across), narrow(down), narrow(forward.Sub(across.MulScalar(dx)).Sub(down.MulScalar(dy)))
	l.rays = affine{row{vec3: vec3{x.x, y.x, z.x}}, row{vec3: vec3{x.y, y.y, z.y}}, row{vec3: vec3{x.z, y.z, z.z}}}
	return l
}

// distanceTo returns how far ahead of the eye a point is.
func (l *lens) distanceTo(point fauxgl.Vector) float64 {
	return point.Sub(l.eye).Dot(l.forward.widen())
}

// side returns the plane through the eye on which a·x + b·y + c is zero, for a place (x, y) in the frame.
func (l *lens) side(a, b, c float64) plane {
	return l.x.times(a).plus(l.y.times(b)).plus(l.w.times(c + a*float64(l.origin.X) + b*float64(l.origin.Y)))
}

// nearPlane is the place of that plane in a frustum.
const nearPlane = 4

// frustum returns the planes around all that can be seen in r, with a pixel to spare.
func (l *lens) frustum(r image.Rectangle) [6]plane {
	r = r.Inset(-1)
	return [...]plane{
		l.side(1, 0, -float64(r.Min.X)), l.side(-1, 0, float64(r.Max.X)),
		l.side(0, -1, float64(r.Max.Y)), l.side(0, 1, -float64(r.Min.Y)),
		l.w.times(l.near).plus(l.z.times(-1)), l.z.plus(l.w.times(-l.far)),
	}
}

// appendLimits appends the planes around all that can be seen in the part of r that a region owns.
func (l *lens) appendLimits(planes []plane, r image.Rectangle, owned region.Region) []plane {
	frustum := l.frustum(r)
	planes = append(planes, frustum[:]...)
	if len(owned) == 1 {
		for _, e := range owned[0] {
			a, b := float64(e.A), float64(e.B)
			planes = append(planes, l.side(a, b, float64(e.C)+2*(math.Abs(a)+math.Abs(b))))
		}
	}
	return planes
}
