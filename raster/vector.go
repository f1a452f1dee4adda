package raster

import (
	"math"

	"github.com/fogleman/fauxgl"
)

//go:generate go run ../internal/lanes/lanegen

// endless stands for infinity where it may be multiplied by zero.
const endless = 1e30

// vec3 is a point, a direction or a colour in linear light, as kernels hold it.
type vec3 struct{ x, y, z float32 }

// row is one row of an affine transform.
type row struct {
	vec3
	offset float32
}

// affine is a transform of points and directions.
type affine struct{ x, y, z row }

func narrow(v fauxgl.Vector) vec3 { return vec3{float32(v.X), float32(v.Y), float32(v.Z)} }
func rgb(c fauxgl.Color) vec3     { return vec3{float32(c.R), float32(c.G), float32(c.B)} }
func stored(v [3]float32) vec3    { return vec3{v[0], v[1], v[2]} }

func (v vec3) widen() fauxgl.Vector { return fauxgl.V(float64(v.x), float64(v.y), float64(v.z)) }

// plane is a row in full precision. Work that is done once an object uses it, and rounds at the end.
type plane struct {
	normal fauxgl.Vector
	offset float64
}

func (p plane) at(v fauxgl.Vector) float64 { return p.normal.Dot(v) + p.offset }
func (p plane) times(k float64) plane      { return plane{p.normal.MulScalar(k), p.offset * k} }
func (p plane) plus(q plane) plane         { return plane{p.normal.Add(q.normal), p.offset + q.offset} }
func (p plane) narrow() row                { return row{narrow(p.normal), float32(p.offset)} }

// after returns the plane that gives, for a point, what p gives once m has moved it.
func (p plane) after(m *fauxgl.Matrix) plane {
	n := p.normal
	return plane{
		fauxgl.V(n.X*m.X00+n.Y*m.X10+n.Z*m.X20, n.X*m.X01+n.Y*m.X11+n.Z*m.X21, n.X*m.X02+n.Y*m.X12+n.Z*m.X22),
		n.X*m.X03 + n.Y*m.X13 + n.Z*m.X23 + p.offset,
	}
}

func rowsOf(m *fauxgl.Matrix) (x, y, z plane) {
	return plane{fauxgl.V(m.X00, m.X01, m.X02), m.X03}, plane{fauxgl.V(m.X10, m.X11, m.X12), m.X13},
		plane{fauxgl.V(m.X20, m.X21, m.X22), m.X23}
}

// entriesOf lists the top three rows of a matrix.
func entriesOf(m *fauxgl.Matrix) [12]float64 {
	return [...]float64{m.X00, m.X01, m.X02, m.X03, m.X10, m.X11, m.X12, m.X13, m.X20, m.X21, m.X22, m.X23}
}

// box is a centre, and the distance from it to the faces.
type box struct{ center, reach fauxgl.Vector }

func boxBetween(lo, hi vec3) box {
	a, b := lo.widen(), hi.widen()
	return box{a.Add(b).MulScalar(0.5), b.Sub(a).MulScalar(0.5)}
}

// spread is the most by which the plane's value in the box differs from that at its centre.
func (b *box) spread(p *plane) float64 {
	return math.Abs(p.normal.X)*b.reach.X + math.Abs(p.normal.Y)*b.reach.Y + math.Abs(p.normal.Z)*b.reach.Z
}

// reaches reports whether the box reaches the positive side of every plane. One with a NaN does not.
func (b *box) reaches(planes []plane) bool {
	for i := range planes {
		if p := &planes[i]; !(p.at(b.center)+b.spread(p) >= 0) {
			return false
		}
	}
	return true
}

func (b *box) moved(m *fauxgl.Matrix) box {
	x, y, z := rowsOf(m)
	return box{fauxgl.V(x.at(b.center), y.at(b.center), z.at(b.center)), fauxgl.V(b.spread(&x), b.spread(&y), b.spread(&z))}
}
