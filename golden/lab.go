package golden

import (
	"math"
	"sync"
)

// Every product here is converted, so that no CPU fuses it with a sum and reaches another verdict.

// looksAlike reports whether two colours are within a CIE76 distance, over black and over white.
func looksAlike(one, two [4]uint8, most float64) bool {
	near := func(background float32) bool {
		p, q := lab(one, background), lab(two, background)
		gap := [3]float32{p[0] - q[0], p[1] - q[1], p[2] - q[2]}
		return float64(dot(gap, gap)) <= most*most
	}
	return near(0) && (one[3]&two[3] == 255 || near(1))
}

// lab returns the CIELAB coordinates, under D65, of an sRGB colour over a grey given in linear light.
func lab(c [4]uint8, background float32) [3]float32 {
	alpha := float32(c[3]) / 255
	linear := linearLight()
	var light [3]float32
	for i := range light {
		light[i] = float32(linear[c[i]]*alpha) + float32(background*(1-alpha))
	}
	curve := labCurve()
	x := curve.at(dot(light, [3]float32{0.4124564 / 0.95047, 0.3575761 / 0.95047, 0.1804375 / 0.95047}))
	y := curve.at(dot(light, [3]float32{0.2126729, 0.7151522, 0.0721750}))
	z := curve.at(dot(light, [3]float32{0.0193339 / 1.08883, 0.1191920 / 1.08883, 0.9503041 / 1.08883}))
	return [3]float32{float32(116*y) - 16, float32(500 * (x - y)), float32(200 * (y - z))}
}

func dot(p, q [3]float32) float32 {
	return float32(p[0]*q[0]) + float32(p[1]*q[1]) + float32(p[2]*q[2])
}

// linearLight decodes sRGB. The renderer has such a table too, but to import it would make
// everyone who uses this package download a 3D library.
var linearLight = sync.OnceValue(func() *[256]float32 {
	var table [256]float32
	for level := range table {
		if v := float64(level) / 255; v > 0.04045 {
			table[level] = float32(math.Pow((v+0.055)/1.055, 2.4))
		} else {
			table[level] = float32(v / 12.92)
		}
	}
	return &table
})

// curveSteps keeps the error of interpolation under 0.01 ΔE.
const curveSteps = 4096

type curve [curveSteps + 2]float32

// labCurve tabulates CIELAB's cube root, which has a straight foot.
var labCurve = sync.OnceValue(func() *curve {
	const knee = 6.0 / 29
	var c curve
	for i := range c {
		if t := float64(i) / curveSteps; t > knee*knee*knee {
			c[i] = float32(math.Cbrt(t))
		} else {
			c[i] = float32(t/(3*knee*knee) + 4.0/29)
		}
	}
	return &c
})

func (c *curve) at(t float32) float32 {
	place := float32(t * curveSteps)
	i := int(place)
	return c[i] + float32((c[i+1]-c[i])*(place-float32(i)))
}
