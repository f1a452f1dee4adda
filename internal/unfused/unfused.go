// Package unfused is arithmetic that gives the same bits on every CPU. Products that feed a sum are
// wrapped in float64(), which stops the compiler fusing the two on some.
package unfused

import "github.com/fogleman/fauxgl"

// Lerp goes evenly from a to b as u goes from 0 to 1.
func Lerp(a, b, u float64) float64 { return a + float64((b-a)*u) }

// EaseIn goes from 0 to 1 as u does, and starts at rest.
func EaseIn(u float64) float64 { return u * u }

// EaseOut ends at rest.
func EaseOut(u float64) float64 { return u * (2 - u) }

// Smoothstep starts and ends at rest, and holds its ends.
func Smoothstep(u float64) float64 {
	u = max(0, min(1, u))
	return u * u * (3 - float64(2*u))
}

// Dot is the dot product of (a0, a1, a2) and (b0, b1, b2).
func Dot(a0, a1, a2, b0, b1, b2 float64) float64 {
	return float64(a0*b0) + float64(a1*b1) + float64(a2*b2)
}

// Multiply returns a × b for matrices whose last row is 0, 0, 0, 1.
func Multiply(a, b *fauxgl.Matrix) fauxgl.Matrix {
	return fauxgl.Matrix{
		X00: Dot(a.X00, a.X01, a.X02, b.X00, b.X10, b.X20),
		X01: Dot(a.X00, a.X01, a.X02, b.X01, b.X11, b.X21),
		X02: Dot(a.X00, a.X01, a.X02, b.X02, b.X12, b.X22),
		X03: Dot(a.X00, a.X01, a.X02, b.X03, b.X13, b.X23) + a.X03,
		X10: Dot(a.X10, a.X11, a.X12, b.X00, b.X10, b.X20),
		X11: Dot(a.X10, a.X11, a.X12, b.X01, b.X11, b.X21),
		X12: Dot(a.X10, a.X11, a.X12, b.X02, b.X12, b.X22),
		X13: Dot(a.X10, a.X11, a.X12, b.X03, b.X13, b.X23) + a.X13,
		X20: Dot(a.X20, a.X21, a.X22, b.X00, b.X10, b.X20),
		X21: Dot(a.X20, a.X21, a.X22, b.X01, b.X11, b.X21),
		X22: Dot(a.X20, a.X21, a.X22, b.X02, b.X12, b.X22),
		X23: Dot(a.X20, a.X21, a.X22, b.X03, b.X13, b.X23) + a.X23,
		X33: 1,
	}
}
