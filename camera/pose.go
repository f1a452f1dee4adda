package camera

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/world"
)

// orbit is a camera's offset in cylindrical coordinates, so that an eased camera swings around
// its target and never rolls over the top of it.
type orbit struct{ yaw, radius, height float64 }

func orbitOf(offset vector) orbit {
	o := orbit{radius: math.Sqrt(offset.X*offset.X + offset.Z*offset.Z), height: offset.Y}
	if o.radius > 0 {
		o.yaw = math.Atan2(offset.X, offset.Z)
	}
	return o
}

func (o orbit) distance() float64 {
	return max(minLength, math.Sqrt(o.radius*o.radius+o.height*o.height))
}

func (o orbit) times(k float64) orbit { return orbit{o.yaw, o.radius * k, o.height * k} }

func (o orbit) mix(to orbit, u float64) orbit {
	turn := to.yaw - o.yaw
	if math.Abs(turn) > math.Pi+slack {
		turn = math.Remainder(turn, 2*math.Pi)
	}
	return orbit{o.yaw + turn*u, unfused.Lerp(o.radius, to.radius, u), unfused.Lerp(o.height, to.height, u)}
}

// axes are a camera's unit axes in the world.
type axes struct{ right, up, forward vector }

func (o orbit) axes() axes {
	sin, cos := math.Sincos(o.yaw)
	d := o.distance()
	level, rise := o.radius/d, o.height/d
	if d == minLength {
		level, rise = 1, 0
	}
	return axes{fauxgl.V(cos, 0, -sin), fauxgl.V(-sin*rise, level, -cos*rise), fauxgl.V(-sin*level, -rise, -cos*level)}
}

func (a *axes) fromWorld(v vector) vector {
	return fauxgl.V(v.Dot(a.right), v.Dot(a.up), v.Dot(a.forward))
}

func (a *axes) toWorld(v vector) vector {
	return a.right.MulScalar(v.X).Add(a.up.MulScalar(v.Y)).Add(a.forward.MulScalar(v.Z))
}

// pose is a camera in a form that can be blended.
type pose struct {
	target vector
	orbit
	// center is the pixel at which the target lands.
	center point
	// focal over the distance is the pixels that a unit spans at the target, with or without perspective.
	focal float64
	// flat goes from 0, perspective, to 1, orthographic.
	flat      float64
	near, far float64
}

// mix eases from one pose to another. Whatever both have in the frame stays in it, since the
// centre moves at the pace at which the zoom moves the picture.
func (p *pose) mix(to *pose, u float64) pose {
	if *p == *to {
		return *p
	}
	from, end := p.distance(), to.distance()
	unitsPerPixel := unfused.Lerp(from/p.focal, end/to.focal, u)
	return pose{
		target: p.target.Lerp(to.target, u),
		orbit:  p.orbit.mix(to.orbit, u),
		center: between(p.center, to.center, u*end/to.focal/unitsPerPixel),
		focal:  unfused.Lerp(from, end, u) / unitsPerPixel,
		flat:   unfused.Lerp(p.flat, to.flat, u),
		near:   unfused.Lerp(p.near, to.near, u),
		far:    unfused.Lerp(p.far, to.far, u),
	}
}

// pulledBack returns the pose from zoom times as far. The depths that it draws grow alike.
func (p pose) pulledBack(zoom float64) pose {
	p.orbit, p.near, p.far = p.times(zoom), p.near*zoom, p.far*zoom
	return p
}

// matches reports whether two poses draw the same picture.
func (p *pose) matches(q *pose) bool {
	world := p.target.Distance(q.target) + math.Abs(p.radius-q.radius) + math.Abs(p.height-q.height)
	other := length(sub(p.center, q.center))/p.focal + math.Abs(p.focal/q.focal-1) + math.Abs(p.flat-q.flat) + math.Abs(p.yaw-q.yaw)
	return world/p.distance()+other < slack/100
}

// flatEnough is where a camera that backs away to lose its perspective turns orthographic.
const flatEnough = 0.998

func (p *pose) camera() world.Camera {
	a, distance := p.axes(), p.distance()
	c := world.Camera{
		Target: p.target, Up: fauxgl.V(0, 1, 0),
		CenterX: p.center.X, CenterY: p.center.Y, Focal: p.focal, Near: p.near, Far: p.far,
	}
	if p.radius < 1e-3*distance {
		c.Up = a.up
	}
	back := 1.0
	if p.flat > flatEnough {
		c.Orthographic, c.Focal = true, p.focal/distance
	} else if p.flat > 0 {
		back = 1 / (1 - p.flat)
		c.Focal *= back
		c.Near += distance * (back - 1)
		c.Far += distance * (back - 1)
	}
	c.Eye = p.target.Add(fauxgl.V(-a.right.Z*p.radius, p.height, a.right.X*p.radius).MulScalar(back))
	return c
}

// project returns where a point lands. One behind the camera lands far out, on its own side.
func (p *pose) project(at vector) (pixel point, behind bool) {
	a, distance := p.axes(), p.distance()
	v := a.fromWorld(at.Sub(p.target))
	depth := distance
	if p.flat <= flatEnough {
		depth += v.Z * (1 - p.flat)
	}
	scale := p.focal / max(depth, distance/1000)
	return pt(p.center.X+v.X*scale, p.center.Y-v.Y*scale), depth <= 0
}

func (p *pose) pixel(at vector) point {
	pixel, _ := p.project(at)
	return pixel
}
