//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// mapTexture finds where each fragment lies in a texture, from 0 to 1, and the level that it needs.
//
//lanes:kernel
func mapTexture(b *batch, s *sampler, uv *[2]attribute) {
	width, height, lastLevel := s.width[0], s.height[0], s.lastLevel
	for i := range lanes.Padded(b.count) {
		f := b.fragment(i)
		u0, u1, u2 := f.corners(&uv[0])
		v0, v1, v2 := f.corners(&uv[1])
		ux, vx := (b.uByX[i]*u1+b.vByX[i]*u2)*width, (b.uByX[i]*v1+b.vByX[i]*v2)*height
		uy, vy := (b.uByY[i]*u1+b.vByY[i]*u2)*width, (b.uByY[i]*v1+b.vByY[i]*v2)*height
		b.level[i] = lanes.Min(0.5*roughLog2(lanes.Max(lanes.Max(ux*ux+vx*vx, uy*uy+vy*vy), 1)), lastLevel)
		b.s[i], b.t[i] = wrap(u0+f.u*u1+f.v*u2, s.wrapU), wrap(v0+f.u*v1+f.v*v2, s.wrapV)
	}
}

func wrap(v float32, mode wrapMode) float32 {
	if mode == repeat {
		return lanes.Max(v-lanes.Floor(v), 0)
	}
	if mode == mirror {
		v = lanes.Abs(v - 2*lanes.Floor(v*0.5+0.5))
	}
	return clamp(v, 0, 1)
}

// findTexels finds the texels of the finer and the coarser level. It returns how many fragments need both.
// It is apart from filterTexels so that the loads there need not wait for their addresses.
//
//lanes:kernel
func findTexels(b *batch, m *mipmaps, nearest bool) int {
	between := 0
	for i := range lanes.Padded(b.count) {
		level := b.level[i]
		finer := int32(level)
		m.find(&b.footprints[0], i, b.s[i], b.t[i], finer)
		if nearest {
			if f := &b.footprints[0]; level == 0 {
				f.right[i], f.down[i] = lanes.Floor(f.right[i]+0.5), lanes.Floor(f.down[i]+0.5)
			}
		}
		between += lanes.Count(level > float32(finer))
	}
	if between > 0 {
		for i := range lanes.Padded(b.count) {
			level := b.level[i]
			finer := int32(level)
			m.find(&b.footprints[1], i, b.s[i], b.t[i], int32(lanes.Min(level+1, m.lastLevel)))
			b.level[i] = level - float32(finer)
		}
	}
	return between
}

func (m *mipmaps) find(f *footprint, i lanes.Index, u, v float32, level int32) {
	// Half a texel back to the centres, and one on past the border.
	x, y := u*m.width[level]+0.5, v*m.height[level]+0.5
	column, line := int32(x), int32(y)
	f.texel[i] = m.start[level] + column>>stripShift*m.stride[level] + line*stripRow + column&(stripWidth-1)
	f.right[i], f.down[i] = x-float32(column), y-float32(line)
}

// filterTexels filters bilinearly, in linear light. The coarser level is mixed into the finer.
//
//lanes:kernel
func filterTexels(b *batch, texels []int32, out *vectors, coarser bool) {
	const unit = 1.0 / texelMost / texelMost
	scale := vec3{unit, unit / (1 << 20), unit / (1 << 40)}
	if !coarser {
		prefetch(texels, b.footprints[0].texel[:], b.count, 4)
		for i := range lanes.Padded(b.count) {
			out.set(i, b.footprints[0].filter(texels, i).mul(scale))
		}
		return
	}
	prefetch(texels, b.footprints[1].texel[:], b.count, 4)
	for i := range lanes.Padded(b.count) {
		if share := b.level[i]; lanes.Count(share > 0) > 0 {
			out.set(i, out.at(i).mix(b.footprints[1].filter(texels, i).mul(scale), share))
		}
	}
}

func (f *footprint) filter(texels []int32, i lanes.Index) vec3 {
	a, b := lanes.Pair(texels, f.texel[i])
	c, d := lanes.Pair(texels[stripRow:], f.texel[i])
	right, down := f.right[i], f.down[i]
	both := right * down
	return squares(a).scale(1 - right - down + both).add(squares(b).scale(right - both)).add(squares(c).scale(down - both).add(squares(d).scale(both)))
}

// squares decodes a texel, but leaves each channel scaled by the square of its place in the word.
func squares(texel int32) vec3 {
	roots := vec3{float32(texel & texelMost), float32(texel & (texelMost << 10)), float32(texel & (texelMost << 20))}
	return roots.mul(roots)
}

// prefetch asks for what some of a list's indexes reach. Their neighbours mostly share its cache lines.
func prefetch(table, indexes []int32, count, step int) {
	for k := 0; k < count; k += step {
		lanes.Prefetch(table, lanes.Index(indexes[k]))
	}
}
