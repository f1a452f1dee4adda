//go:build lanes

package composite

import "github.com/splitframe/splitframe/internal/lanes"

// light is a colour in linear light, premultiplied by an alpha from 0 to 1.
type light struct{ r, g, b, a float32 }

// decode takes a pixel to linear light. Pixels are premultiplied after the sRGB curve, so the
// curve applies to the straight colour.
func decode(p uint32, c *curves) light {
	r, g, b, alpha := int32(p&255), int32(p>>8&255), int32(p>>16&255), int32(p>>24)
	a := float32(1)
	if alpha < 255 {
		a = float32(alpha) / 255
		gain := 255 / lanes.Max(float32(alpha), 1)
		r = min(lanes.Round(float32(r)*gain), 255)
		g = min(lanes.Round(float32(g)*gain), 255)
		b = min(lanes.Round(float32(b)*gain), 255)
	}
	return light{c.linear[r] * a, c.linear[g] * a, c.linear[b] * a, a}
}

// encode is the inverse of decode.
func encode(l light, c *curves) uint32 {
	alpha := lanes.Round(lanes.Min(l.a, 1) * 255)
	gain, a := 1/lanes.Max(l.a, 1e-6), float32(alpha)/255
	return encodeChannel(l.r*gain, a, c) | encodeChannel(l.g*gain, a, c)<<8 | encodeChannel(l.b*gain, a, c)<<16 | uint32(alpha)<<24
}

func encodeChannel(straight, a float32, c *curves) uint32 {
	step := lanes.Round(lanes.Sqrt(lanes.Min(lanes.Max(straight, 0), 1)) * rootSteps)
	return uint32(lanes.Round(c.level[step] * a))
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
func paintRow(pix, colors []uint32, opacities []float32, n int, c *curves) {
	for i := range lanes.Range(n) {
		opacity, color := opacities[i], colors[i]
		opacities[i] = 0
		if opacity > 0 {
			if opacity < 1 {
				top := light{c.linear[color&255], c.linear[color>>8&255], c.linear[color>>16&255], 1}
				color = encode(over(decode(pix[i], c), top, opacity), c)
			}
			pix[i] = color
		}
	}
}

// overRow lays src on dst.
//
//lanes:kernel
func overRow(dst, src []uint32, n int, s *stamp, c *curves) {
	for i := range lanes.Range(n) {
		top := src[i]
		if top>>24 != 0 {
			dst[i] = encode(over(decode(dst[i], c), decode(top, c), s.opacity), c)
		}
	}
}

// gatherRow adds the light of pix, times the first of weights, to planes of length n.
//
//lanes:kernel
func gatherRow(sum []float32, pix []uint32, n int, weights []float32, c *curves) {
	weight := weights[0]
	for i := range lanes.Range(n) {
		l := decode(pix[i], c)
		sum[i] += l.r * weight
		sum[i+lanes.Index(n)] += l.g * weight
		sum[i+lanes.Index(2*n)] += l.b * weight
		sum[i+lanes.Index(3*n)] += l.a * weight
	}
}

// developRow sets pix to planes of length n, times the first of weights.
//
//lanes:kernel
func developRow(pix []uint32, sum []float32, n int, weights []float32, c *curves) {
	weight := weights[0]
	for i := range lanes.Range(n) {
		r, g, b, a := sum[i], sum[i+lanes.Index(n)], sum[i+lanes.Index(2*n)], sum[i+lanes.Index(3*n)]
		pix[i] = encode(light{r * weight, g * weight, b * weight, a * weight}, c)
	}
}
