//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// fadeShare is the part of each level's range of distances over which it fades to the next.
const fadeShare = 0.25

// placeShadows finds each sunlit fragment's texels at its own level, or at the next coarser.
// It returns how many need a page, plus fadingUnit for each that will need the coarser level too.
//
//lanes:kernel
func placeShadows(b *batch, view *sunView, coarser bool) int {
	c, o, counts := &b.shadow, view.optics, 0
	for i := range lanes.Padded(b.count) {
		position, normal := b.position.at(i), b.normal.at(i)
		wanted := o.unitsByPixel * (2 * pixelsPerTexel)
		if o.perspective {
			wanted *= position.dot(o.forward)
		}
		exact := clamp(roughLog2(lanes.Max(wanted, 1e-9)), -30, 30)
		level := int32(lanes.Floor(exact))
		fade := lanes.Max((exact-float32(level)-(1-fadeShare))*(1/fadeShare), 0)
		facing := normal.dot(view.sunFromEye.z.vec3)
		// A normal map can turn a surface a little way towards the sun.
		lit := facing > -0.1 && int32(i) < int32(b.count)
		weight := lanes.Select(lit, 1-fade, 0)
		if coarser {
			level, weight = level+1, lanes.Select(lit, fade, 0)
		} else {
			b.sunlight[i] = 0
			counts += lanes.Count(lit && fade > 0) * fadingUnit
		}
		counts += lanes.Count(weight > 0)

		// Lifting the fragment off its surface by the filter's reach stops the surface from shading itself.
		texel := lanes.Float((127 + level) << 23)
		lift := texel * (0.4 + 2.2*lanes.Sqrt(lanes.Max(1-facing*facing, 0)))
		place := view.sunFromEye.point(position.add(normal.scale(lift)))
		perTexel := lanes.Float((127 - level) << 23)
		x, y := clamp(place.x*perTexel-1.5, -1<<29, 1<<29), clamp(place.y*perTexel-1.5, -1<<29, 1<<29)
		left, top := lanes.Floor(x), lanes.Floor(y)
		c.level[i], c.x[i], c.y[i], c.right[i], c.down[i] = level, int32(left), int32(top), x-left, y-top
		c.depth[i], c.weight[i] = place.z+0.5*texel, weight
	}
	return counts
}

// spline returns the weights of four texels for a point between the middle two. It is a cubic
// B-spline, which leaves no trace of the grid.
func spline(t float32) [4]float32 {
	s := 1 - t
	first, last := s*s*s*(1.0/6), t*t*t*(1.0/6)
	second := 2.0/3 - t*t + 3*last
	return [4]float32{first, second, 1 - first - second - last, last}
}

// readShadows adds the sunlight of the fragments that wait for a page, and returns how many they were.
//
//lanes:kernel
func readShadows(b *batch, page *shadowPage) int {
	c, read := &b.shadow, 0
	for i := range lanes.Padded(b.count) {
		x, y, weight := c.x[i]-page.x*pageStep, c.y[i]-page.y*pageStep, c.weight[i]
		if weight > 0 && c.level[i] == page.level && max(uint32(x), uint32(y)) < pageStep {
			at, depth, shade := y*tileSide+x, c.depth[i], float32(0)
			if page.nearest[at] > depth {
				across, down := spline(c.right[i]), spline(c.down[i])
				for line := range 4 {
					texels := lanes.Quad(page.depth[line*tileSide:], at)
					var sum float32
					for k := range texels {
						sum += lanes.Select(texels[k] > depth, across[k], 0)
					}
					shade += sum * down[line]
				}
			}
			b.sunlight[i] += weight * lanes.Max(1-shade, 0)
			c.weight[i] = 0
			read += lanes.Count(true)
		}
	}
	return read
}

// storePage copies a tile's depths out of their blocks, and finds the nearest of each 4×4.
//
//lanes:kernel
func storePage(page *shadowPage, t *tile) {
	for y := range tileSide {
		blocks := t.depth[0][y>>2*(blocksAcross*blockPixels)+y&3*blockSide:]
		for i := range lanes.Padded(tileSide) {
			page.depth[lanes.Index(y*tileSide)+i] = lanes.Fours(blocks, blockPixels, i)
		}
	}
	spreadNearest(page.nearest[:], page.depth[:], 1)
	spreadNearest(page.nearest[:], page.nearest[:], tileSide)
}

func spreadNearest(dst, src []float32, step int) {
	for i := range lanes.Padded(tileSide * tileSide) {
		next := lanes.Index(step)
		dst[i] = lanes.Max(lanes.Max(src[i], src[i+next]), lanes.Max(src[i+2*next], src[i+3*next]))
	}
}
