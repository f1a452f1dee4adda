//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// mapTexture finds where each fragment lies in a texture, from 0 to 1, and the level that it needs.
//
//lanes:kernel
func mapTexture(b *batch, s *sampler, uv *[2]attribute) {
	for i := range lanes.Padded(b.count) {
		f := b.fragment(i)
		u0, u1, u2 := f.corners(&uv[0])
		v0, v1, v2 := f.corners(&uv[1])
		b.s[i], b.t[i] = wrap(u0+f.u*u1+f.v*u2, s.wrapU), wrap(v0+f.u*v1+f.v*v2, s.wrapV)

		width, height := s.width[0], s.height[0]
		ux, vx := (b.uByX[i]*u1+b.vByX[i]*u2)*width, (b.uByX[i]*v1+b.vByX[i]*v2)*height
		uy, vy := (b.uByY[i]*u1+b.vByY[i]*u2)*width, (b.uByY[i]*v1+b.vByY[i]*v2)*height
		b.level[i] = clamp(0.5*roughLog2(lanes.Max(lanes.Max(ux*ux+vx*vx, uy*uy+vy*vy), 1)), 0, s.lastLevel)
	}
}

func wrap(v float32, mode wrapMode) float32 {
	if mode == repeat {
		return lanes.Max(v-lanes.Floor(v), 0)
	}
	if mode == mirror {
		return lanes.Max(lanes.Abs(v-2*lanes.Floor(v*0.5+0.5)), 0)
	}
	return v
}

// sampleTexture filters trilinearly, in linear light, where mapTexture said.
//
//lanes:kernel
func sampleTexture(b *batch, s *sampler, out *vectors) {
	for i := range lanes.Padded(b.count) {
		u, v, level := clamp(b.s[i], 0, 1), clamp(b.t[i], 0, 1), b.level[i]
		finer := int32(level)
		color := s.bilinear(u, v, finer, s.nearest && level == 0)
		if share := level - float32(finer); share > 0 {
			color = color.mix(s.bilinear(u, v, finer+1, false), share)
		}
		out.set(i, color.mul(vec3{1.0 / texelMost / texelMost, 1.0 / texelMost / texelMost / (1 << 20), 1.0 / texelMost / texelMost / (1 << 40)}))
	}
}

func (m *mipmaps) bilinear(u, v float32, level int32, snap bool) vec3 {
	// Half a texel back to the centres, and one on past the border.
	x, y := u*m.width[level]+0.5, v*m.height[level]+0.5
	column, line := int32(x), int32(y)
	right, down := x-float32(column), y-float32(line)
	if snap {
		right, down = lanes.Floor(right+0.5), lanes.Floor(down+0.5)
	}
	stride := m.stride[level]
	at := m.start[level] + line*stride + column
	a, b := lanes.Pair(m.texels, at)
	c, d := lanes.Pair(m.texels, at+stride)
	return squares(a).mix(squares(b), right).mix(squares(c).mix(squares(d), right), down)
}

// squares decodes a texel, but leaves each channel scaled by the square of its place in the word.
func squares(texel int32) vec3 {
	roots := vec3{float32(texel & texelMost), float32(texel & (texelMost << 10)), float32(texel & (texelMost << 20))}
	return roots.mul(roots)
}
