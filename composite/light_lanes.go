//go:build lanes

package composite

import (
	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/srgb"
)

// light is a colour in linear light, premultiplied by an alpha from 0 to 1.
type light struct{ r, g, b, a float32 }

// decode takes a pixel to linear light. Pixels are premultiplied after the sRGB curve, so the
// curve applies to the straight colour.
func decode(p uint32) light {
	alpha := float32(int32(p >> 24))
	gain, a := 1/lanes.Max(alpha, 1), alpha*(1.0/255)
	return light{linear(p, gain) * a, linear(p>>8, gain) * a, linear(p>>16, gain) * a, a}
}

// encode is the inverse of decode.
func encode(l light) uint32 {
	alpha := lanes.Round(lanes.Min(l.a, 1) * 255)
	gain, a := 1/lanes.Max(l.a, 1e-6), float32(alpha)
	return stored(l.r*gain, a) | stored(l.g*gain, a)<<8 | stored(l.b*gain, a)<<16 | uint32(alpha)<<24
}

// linear returns the light of the lowest byte of p times gain.
func linear(p uint32, gain float32) float32 {
	return srgb.Light(lanes.Min(float32(int32(p&255))*(gain*255), 255))
}

// stored returns the sRGB level, from 0 to alpha, of a straight light.
func stored(straight, alpha float32) uint32 {
	return uint32(lanes.Round(srgb.Level(straight) * (alpha * (1.0 / 255))))
}

// over lays top, at an opacity, on under.
func over(under, top light, opacity float32) light {
	keep := 1 - top.a*opacity
	return light{
		under.r*keep + top.r*opacity, under.g*keep + top.g*opacity,
		under.b*keep + top.b*opacity, under.a*keep + top.a*opacity,
	}
}

// paintRow lays opaque colours on pix at the given opacities, and zeroes the opacities.
//
//lanes:kernel
func paintRow(pix, colors []uint32, opacities []float32, n int) {
	for i := range lanes.Range(n) {
		opacity, color := opacities[i], colors[i]
		opacities[i] = 0
		if opacity > 0 {
			if opacity < 1 {
				top := light{linear(color, 1.0/255), linear(color>>8, 1.0/255), linear(color>>16, 1.0/255), 1}
				color = encode(over(decode(pix[i]), top, opacity))
			}
			pix[i] = color
		}
	}
}

// overRow lays src on dst at an opacity.
//
//lanes:kernel
func overRow(dst, src []uint32, n int, opacity float32) {
	for i := range lanes.Range(n) {
		top := src[i]
		if top>>24 != 0 {
			dst[i] = encode(over(decode(dst[i]), decode(top), opacity))
		}
	}
}

// gatherRow adds the light of pix, times weight, to planes of length n.
//
//lanes:kernel
func gatherRow(sum []float32, pix []uint32, n int, weight float32) {
	for i := range lanes.Range(n) {
		l := decode(pix[i])
		sum[i] += l.r * weight
		sum[i+lanes.Index(n)] += l.g * weight
		sum[i+lanes.Index(2*n)] += l.b * weight
		sum[i+lanes.Index(3*n)] += l.a * weight
	}
}

// developRow sets pix to planes of length n, times weight.
//
//lanes:kernel
func developRow(pix []uint32, sum []float32, n int, weight float32) {
	for i := range lanes.Range(n) {
		r, g, b, a := sum[i], sum[i+lanes.Index(n)], sum[i+lanes.Index(2*n)], sum[i+lanes.Index(3*n)]
		pix[i] = encode(light{r * weight, g * weight, b * weight, a * weight})
	}
}
