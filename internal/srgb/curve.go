package srgb

import "math"

//go:generate go run ../lanes/lanegen

// Curve is sixteen parabolas, which kernels choose among without a gather.
type Curve struct{ constant, linear, square [16]float32 }

// fit makes piece i follow f from lo to hi. Meeting it at the Chebyshev nodes spreads the error evenly.
func (c *Curve) fit(i int, lo, hi float64, f func(float64) float64) {
	x1, reach := (lo+hi)/2, float64((hi-lo)*0.433)
	x0, x2 := x1-reach, x1+reach
	y0, y1, y2 := f(x0), f(x1), f(x2)
	slope := (y1 - y0) / reach
	bend := ((y2-y1)/reach - slope) / (x2 - x0)
	c.square[i] = float32(bend)
	c.linear[i] = float32(slope - float64(bend*(x0+x1)))
	c.constant[i] = float32(y0 - float64(slope*x0) + float64(bend*x0*x1))
}

// Encoding takes linear light to an sRGB level, to within 0.1. Each piece spans half an octave
// from 2⁻⁸ up, and its number is the low bits of a float's exponent with the top bit of its fraction.
var Encoding = func() (c Curve) {
	for half := range 16 {
		octave := math.Ldexp(1, half/2-8)
		lo := octave * (1 + float64(half%2)/2)
		c.fit(int(math.Float32bits(float32(lo))>>22&15), lo, lo+octave/2, func(v float64) float64 { return float64(255 * Encode(v)) })
	}
	return c
}()

// Decoding takes an sRGB level to linear light, to within 0.3 of a level. Each piece spans sixteen levels.
var Decoding = func() (c Curve) {
	for i := range 16 {
		c.fit(i, float64(16*i), float64(16*i+15), func(level float64) float64 { return Decode(level / 255) })
	}
	return c
}()
