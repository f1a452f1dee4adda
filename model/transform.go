package model

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// Every product here that feeds a sum is wrapped in a conversion. That stops Go from fusing the
// two, which would make the bits depend on the CPU.

// vec4 is a translation or a scale with a spare element, or a quaternion as x, y, z, w.
type vec4 [4]float64

// transform holds a node's translation, rotation and scale, indexed by property.
type transform [3]vec4

var noTransform = transform{rotation: {0, 0, 0, 1}, scale: {1, 1, 1}}

// addScaled returns a + b × k.
func (a vec4) addScaled(b vec4, k float64) vec4 {
	return vec4{a[0] + float64(b[0]*k), a[1] + float64(b[1]*k), a[2] + float64(b[2]*k), a[3] + float64(b[3]*k)}
}

func (a vec4) dot(b vec4) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) + float64(a[3]*b[3])
}

// cross ignores the last elements.
func (a vec4) cross(b vec4) vec4 {
	return vec4{
		float64(a[1]*b[2]) - float64(a[2]*b[1]),
		float64(a[2]*b[0]) - float64(a[0]*b[2]),
		float64(a[0]*b[1]) - float64(a[1]*b[0]),
	}
}

func (a vec4) sub(b vec4) vec4 { return vec4{a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]} }

func (a vec4) length() float64 { return math.Sqrt(a.dot(a)) }

// unit returns a at length 1, or zero if it has no direction.
func (a vec4) unit() vec4 {
	length := a.length()
	if length == 0 {
		return vec4{}
	}
	return vec4{a[0] / length, a[1] / length, a[2] / length, a[3] / length}
}

func widen(v [3]float32) vec4 { return vec4{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vec4) narrow() [3]float32 { return [3]float32{float32(a[0]), float32(a[1]), float32(a[2])} }

// slerp turns from a to b at a steady rate, the short way round.
func slerp(a, b vec4, t float64) vec4 {
	cos := a.dot(b)
	if cos < 0 {
		b, cos = vec4{}.sub(b), -cos
	}
	return vec4{}.addScaled(a, sineRatio(1-t, cos)).addScaled(b, sineRatio(t, cos))
}

// sineRatio returns sin(tθ) / sin θ, given cos θ between 0 and 1. It sums the ratio's series in
// cos θ - 1, since the math package's sines differ between CPUs. Each term is at most half the last.
func sineRatio(t, cos float64) float64 {
	sum, term := t, t
	for i := 1.0; math.Abs(term) > 1e-12 && i < 48; i++ {
		term = float64(term * (float64(t*t) - float64(i*i)) / (i * (float64(2*i) + 1)) * (cos - 1))
		sum += term
	}
	return sum
}

// matrix scales, then turns, then moves. The rotation need not have unit length.
func (t *transform) matrix() fauxgl.Matrix {
	q, s, at := t[rotation], t[scale], t[translation]
	k := 0.0
	if squared := q.dot(q); squared > 0 {
		k = 2 / squared
	}
	x, y, z := q[0]*k, q[1]*k, q[2]*k
	xx, xy, xz, xw := float64(x*q[0]), float64(x*q[1]), float64(x*q[2]), float64(x*q[3])
	yy, yz, yw := float64(y*q[1]), float64(y*q[2]), float64(y*q[3])
	zz, zw := float64(z*q[2]), float64(z*q[3])
	return fauxgl.Matrix{
		X00: (1 - yy - zz) * s[0], X01: (xy - zw) * s[1], X02: (xz + yw) * s[2], X03: at[0],
		X10: (xy + zw) * s[0], X11: (1 - xx - zz) * s[1], X12: (yz - xw) * s[2], X13: at[1],
		X20: (xz - yw) * s[0], X21: (yz + xw) * s[1], X22: (1 - xx - yy) * s[2], X23: at[2],
		X33: 1,
	}
}

// decompose splits a matrix without shear into a transform.
func decompose(m *fauxgl.Matrix) transform {
	x, y, z := vec4{m.X00, m.X10, m.X20}, vec4{m.X01, m.X11, m.X21}, vec4{m.X02, m.X12, m.X22}
	size := vec4{x.length(), y.length(), z.length()}
	if mirrors(m) {
		x, size[0] = vec4{}.sub(x), -size[0]
	}
	x, y, z = x.unit(), y.unit(), z.unit()
	// Each row is the quaternion times one of its own elements. The longest is the most exact.
	var turn vec4
	for _, q := range []vec4{
		{y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
		{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
		{x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
		{z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
	} {
		if q.dot(q) > turn.dot(turn) {
			turn = q
		}
	}
	return transform{translation: {m.X03, m.X13, m.X23}, rotation: turn.unit(), scale: size}
}

// mirrors reports whether a matrix turns things inside out.
func mirrors(m *fauxgl.Matrix) bool {
	return vec4{m.X00, m.X10, m.X20}.cross(vec4{m.X01, m.X11, m.X21}).dot(vec4{m.X02, m.X12, m.X22}) < 0
}

// place returns where a matrix takes a point.
func place(m *fauxgl.Matrix, p vec4) vec4 {
	x, y, z := placeXYZ(m, p[0], p[1], p[2])
	return vec4{x, y, z}
}

// placeXYZ is place for long loops: Go keeps plain numbers in registers, but not arrays.
func placeXYZ(m *fauxgl.Matrix, x, y, z float64) (_, _, _ float64) {
	return unfused.Dot(m.X00, m.X01, m.X02, x, y, z) + m.X03,
		unfused.Dot(m.X10, m.X11, m.X12, x, y, z) + m.X13,
		unfused.Dot(m.X20, m.X21, m.X22, x, y, z) + m.X23
}

// columnMajor reads an affine matrix as glTF stores it.
func columnMajor[T float32 | float64](c [16]T) fauxgl.Matrix {
	return fauxgl.Matrix{
		X00: float64(c[0]), X01: float64(c[4]), X02: float64(c[8]), X03: float64(c[12]),
		X10: float64(c[1]), X11: float64(c[5]), X12: float64(c[9]), X13: float64(c[13]),
		X20: float64(c[2]), X21: float64(c[6]), X22: float64(c[10]), X23: float64(c[14]),
		X33: 1,
	}
}

// sinCos returns the sine and cosine of an angle in radians, rounded to float32 so as to drop the
// last bits, which differ between CPUs.
func sinCos(angle float64) (sin, cos float64) {
	const grid = 1 << 30 // also makes the sine of a half turn exactly 0
	sin, cos = math.Sincos(angle)
	return float64(float32(math.Round(sin*grid) / grid)), float64(float32(math.Round(cos*grid) / grid))
}

func (a vec4) vector() fauxgl.Vector { return fauxgl.V(a[0], a[1], a[2]) }

func origin(m *fauxgl.Matrix) vec4 { return vec4{m.X03, m.X13, m.X23} }

// across returns the part of a that is at right angles to a unit vector.
func (a vec4) across(axis vec4) vec4 { return a.addScaled(axis, -a.dot(axis)) }

// otherSide returns the third side of a right-angled triangle.
func otherSide(hypotenuse, side float64) float64 {
	return math.Sqrt(max(0, float64(hypotenuse*hypotenuse)-float64(side*side)))
}

// arc returns the least rotation that takes one direction to another.
func arc(from, to vec4) vec4 {
	q := from.cross(to)
	q[3] = float64(from.length()*to.length()) + from.dot(to)
	return q.unit()
}

// turn rotates a vector by the unit quaternion a.
func (a vec4) turn(v vec4) vec4 {
	side := a.cross(v)
	return v.addScaled(side, 2*a[3]).addScaled(a.cross(side), 2)
}

// after returns the rotation b followed by a.
func (a vec4) after(b vec4) vec4 {
	q := a.cross(b).addScaled(a, b[3]).addScaled(b, a[3])
	q[3] = float64(a[3]*b[3]) - unfused.Dot(a[0], a[1], a[2], b[0], b[1], b[2])
	return q
}

// carry returns the matrix that rotates about one point and takes it to another.
func carry(from, turn, to vec4) fauxgl.Matrix {
	m := (&transform{rotation: turn, scale: {1, 1, 1}}).matrix()
	at := to.sub(place(&m, from))
	m.X03, m.X13, m.X23 = at[0], at[1], at[2]
	return m
}
