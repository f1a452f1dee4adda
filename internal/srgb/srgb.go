// Package srgb converts between sRGB and linear light, with the same bits on every CPU.
package srgb

import (
	"image/color"
	"math"

	"github.com/fogleman/fauxgl"
)

// Linear maps an 8-bit sRGB level to linear light. Do not change it.
var Linear = func() (table [256]float32) {
	for level := range table {
		table[level] = float32(Decode(float64(level) / 255))
	}
	return table
}()

// Decode takes an sRGB value, from 0 to 1, to linear light.
func Decode(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return settle(math.Pow((v+0.055)/1.055, 2.4))
}

// Encode takes linear light, from 0 to 1, to an sRGB value.
func Encode(v float64) float64 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return settle(float64(1.055*math.Pow(v, 1/2.4)) - 0.055)
}

// Color takes an sRGB colour to linear light. Alpha stays straight.
func Color(c color.NRGBA) fauxgl.Color {
	return fauxgl.Color{R: float64(Linear[c.R]), G: float64(Linear[c.G]), B: float64(Linear[c.B]), A: float64(c.A) / 255}
}

// settle drops the last bits of math.Pow, which differ between architectures.
func settle(v float64) float64 { return float64(float32(v)) }
