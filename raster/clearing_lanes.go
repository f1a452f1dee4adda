//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// listTriangles gives the batch the triangles of the visits from first up to end.
//
//lanes:kernel
func listTriangles(c *clearing, t *tile, b *batch, first, end int) {
	found := lanes.Cursor(1)
	c.starts[0] = 0
	for i := range lanes.Range(end - first - 1) {
		if at := lanes.Index(first) + i; t.visits[at]>>blockBits != t.visits[at+1]>>blockBits {
			c.starts[found] = int32(i) + 1
			found++
		}
	}
	b.triangleCount, c.starts[int(found)] = int(found), int32(end-first)
	for k := range int(found) {
		triangle := int(t.visits[first+int(c.starts[k])]) >> blockBits
		b.triangles[k], c.blocks[k], c.state[k] = t.queue.source[triangle], t.queue.blocks[triangle], t.queue.broad[triangle]
	}
}

// blockBox is a rectangle of blocks, with its last column and row included.
type blockBox struct{ left, top, right, bottom float32 }

func unpackBlocks(blocks int32) blockBox {
	return blockBox{float32(blocks & 0xff), float32(blocks >> 8 & 0xff), float32(blocks >> 16 & 0xff), float32(blocks >> 24)}
}

// byBlocks turns a function of a pixel's (x, y, 1) into one of a block's (column, row, 1), at its middle.
func (t *tile) byBlocks(f vec3) vec3 {
	return vec3{f.x * blockSide, f.y * blockSide, f.x*float32(t.corner.X+blockSide/2) + f.y*float32(t.corner.Y+blockSide/2) + f.z}
}

func (a sunBox) union(b sunBox) sunBox {
	return sunBox{lanes.Min(b.left, a.left), lanes.Min(b.top, a.top), lanes.Max(b.right, a.right), lanes.Max(b.bottom, a.bottom)}
}

// frameTriangles finds where the batch's triangles lie in the sun's view.
//
//lanes:kernel
func frameTriangles(c *clearing, t *tile, b *batch, d *draw, view *sunView) {
	span := sunBox{endless, endless, -endless, -endless}
	for i := range lanes.Padded(b.triangleCount) {
		box := unpackBlocks(c.blocks[i])
		widest := c.project(i, t, b, box)
		own, least, most, sound := c.measure(i, widest, box)
		// A fragment is lifted by up to a little more than the filter reaches.
		margin := c.boundTexels(i, widest, box, least, most) * (2*filterReach + 1)

		normal, _, _ := vectorsAt(&b.normals, i)
		c.lift.set(i, view.liftOf(normal))
		state := lanes.Select(sound && int32(i) < int32(b.triangleCount), c.state[i], skipped)
		if view.axes.z.dot(normal) < 0 {
			// A normal map may turn it back to the sun, and then it matters that its fragments find no sunlight.
			state = lanes.Select(d.material.normalMap.mipmaps == nil, int32(averted), skipped)
		}
		if c.state[i] = state; state == searched {
			span = span.union(sunBox{own.left - margin, own.top - margin, own.right + margin, own.bottom + margin})
		}
	}
	origin := view.origin
	c.span.left, c.span.top = origin.x+lanes.Least(span.left), origin.y+lanes.Least(span.top)
	c.span.right, c.span.bottom = origin.x-lanes.Least(-span.right), origin.y-lanes.Least(-span.bottom)
}

// project sets a triangle's x, y, z and divisor, and returns the like function for the widest that a texel may be.
func (c *clearing) project(i lanes.Index, t *tile, b *batch, box blockBox) vec3 {
	divisor := t.byBlocks(b.divisor.at(i))
	scale := 1 / divisor.dot(vec3{box.left, box.top, 1})
	divisor = divisor.scale(scale)
	u, v := t.byBlocks(b.uPlane.at(i)).scale(scale), t.byBlocks(b.vPlane.at(i)).scale(scale)
	p, q, r := vectorsAt(&b.places, i)
	c.x.set(i, weigh(vec3{p.x, q.x, r.x}, divisor, u, v))
	c.y.set(i, weigh(vec3{p.y, q.y, r.y}, divisor, u, v))
	c.z.set(i, weigh(vec3{p.z, q.z, r.z}, divisor, u, v))
	c.divisor.set(i, divisor)
	return weigh(vec3{b.places[3].first[i], b.places[3].toSecond[i], b.places[3].toThird[i]}, divisor, u, v)
}

// measure bounds a triangle's blocks in the sun's view, and in the widest that their texels may be. That is
// not sound within a block of its horizon, where fragments may be shaded as if they were elsewhere.
func (c *clearing) measure(i lanes.Index, widest vec3, box blockBox) (own sunBox, least, most float32, sound bool) {
	divisor := c.divisor.at(i)
	own, least, most, sound = sunBox{endless, endless, -endless, -endless}, endless, 0, true
	for k := range 4 {
		corner := vec3{lanes.Select(k&1 == 0, box.left-0.5, box.right+0.5), lanes.Select(k < 2, box.top-0.5, box.bottom+0.5), 1}
		sound = sound && divisor.dot(corner) > lanes.Abs(divisor.x)+lanes.Abs(divisor.y)
		corner = corner.scale(1 / divisor.dot(corner))
		x, y, width := c.x.at(i).dot(corner), c.y.at(i).dot(corner), widest.dot(corner)
		own, least, most = own.union(sunBox{x, y, x, y}), lanes.Min(least, width), lanes.Max(most, width)
	}
	return own, least, most, sound
}

// boundTexels sets a triangle's texel and narrowest, and returns its widest texel. Over a few
// levels that is the tighter bound, and over many, one that grows with the distance.
func (c *clearing) boundTexels(i lanes.Index, widest vec3, box blockBox, least, most float32) float32 {
	coarsest := coarsestTexel(grainOf(most))
	texel, narrowest := c.divisor.at(i).scale(coarsest), texelOf(grainOf(least))/coarsest
	// A level is first read where its texel is 1/early of the width that is wanted, and last where it is half.
	const early = 1 - fadeShare/2
	growing, middle := widest.scale(1/early), vec3{box.left + box.right, box.top + box.bottom, 2}
	if growing.dot(middle) < texel.dot(middle) {
		texel, narrowest = growing, early/2
	}
	c.texel.set(i, texel)
	c.narrowest[i] = narrowest
	return coarsest
}

// raiseWalls finds the walls of the listed casters.
//
//lanes:kernel
func raiseWalls(c *clearing, boxes *sunBoxes, view *sunView, count int) {
	for i := range lanes.Padded(count) {
		var edges, ways [3]vec3
		var middle [3]float32
		for k := range 3 {
			quad := lanes.Quad(boxes.shapes[4*k:], c.casters[i]*boxSize)
			edges[k], middle[k] = vec3{quad[0], quad[1], quad[2]}, quad[3]
			ways[k] = edges[k].unit()
		}
		center := vec3{middle[0], middle[1], middle[2]}
		rounding := center.abs().add(edges[0].abs()).add(edges[1].abs()).add(edges[2].abs()).sum() * 1e-6
		center, c.rounding[i], c.solid[i] = center.sub(view.origin), rounding, boxes.solid[c.casters[i]]
		for k := range 3 {
			side, face := vec3{ways[k].y, -ways[k].x, 0}, ways[(k+1)%3].cross(ways[(k+2)%3])
			normals := [3]vec3{side, side.scale(-1), face.scale(lanes.Select(face.z < 0, float32(-1), 1))}
			for j := range 3 {
				n, wall := normals[j], &c.walls[3*j+k]
				wall.x[i], wall.y[i], wall.z[i], wall.slant[i] = n.x, n.y, n.z, lanes.Sqrt(n.x*n.x+n.y*n.y)
				wall.offset[i] = n.dot(center) + vec3{n.dot(edges[0]), n.dot(edges[1]), n.dot(edges[2])}.abs().sum()
			}
		}
	}
}

// drawLines finds the lines of every caster on a triangle, and returns how many casters are near it.
// Outer lines hold every block that a caster may shade at all, and inner ones only those that a solid box shades wholly.
func (c *clearing) drawLines(triangle, casters int, inner bool) int {
	x, y, z, lift := c.x.of(triangle), c.y.of(triangle), c.z.of(triangle), c.lift.of(triangle)
	texel, divisor, box := c.texel.of(triangle), c.divisor.of(triangle), unpackBlocks(c.blocks[triangle])
	var near lanes.Cursor
	for i := range lanes.Padded(casters) {
		reaches, way := int32(i) < int32(casters) && (!inner || c.solid[i] != 0), lanes.Select(inner, float32(-1), 1)
		for group := 2; group >= 0 && lanes.Count(reaches) > 0; group-- {
			for j := range 3 {
				wall, out := &c.walls[3*group+j], &c.lines[3*group+j]
				n := vec3{wall.x[i], wall.y[i], wall.z[i]}
				// The wall moves by what the filter reaches, less the lift, which keeps a box's own face outside.
				margin := wall.slant[i]*(filterReach*way) - n.dot(lift)
				if inner {
					margin -= n.z * (2.0 / stepsPerTexel) // Depths are rounded.
					margin = lanes.Min(margin, margin*c.narrowest[triangle])
				} else {
					margin = lanes.Max(margin, margin*c.narrowest[triangle])
				}
				line := divisor.scale(wall.offset[i] + c.rounding[i]*way).add(texel.scale(margin)).sub(weigh(n, x, y, z))
				// A block's outer pixels are 3/8 of a block from its middle.
				line.z += (lanes.Abs(line.x) + lanes.Abs(line.y)) * (0.375 * way)
				reaches = reaches && !(lanes.Max(line.x*box.left, line.x*box.right)+lanes.Max(line.y*box.top, line.y*box.bottom)+line.z < 0)
				scale := 1 / lanes.Max(lanes.Abs(line.x), (lanes.Abs(line.y)+lanes.Abs(line.z))*1e-6)
				out.a[i], out.b[i], out.c[i] = line.x, line.y*scale, line.z*scale
			}
		}
		if reaches {
			c.near[near] = int32(i)
			near++
		}
	}
	return int(near)
}

// shadeRow returns, for a row of blocks, a bit for each that is within a caster's lines.
// The left end is held negated, so that both ends narrow by a minimum, which passes over a NaN.
func (c *clearing) shadeRow(caster int, row float32) int32 {
	minusLeft, right := float32(0), float32(blocksAcross-1)
	for group := range 3 {
		for j := range 3 {
			line := &c.lines[3*group+j]
			bound, onLeft := line.b[caster]*row+line.c[caster], line.a[caster] > 0
			minusLeft, right = lanes.Select(onLeft, lanes.Min(bound, minusLeft), minusLeft), lanes.Select(onLeft, right, lanes.Min(bound, right))
		}
	}
	first, last := int32(lanes.Min(-lanes.Floor(minusLeft), blocksAcross-1)), int32(lanes.Max(right, 0))
	return lanes.Select(minusLeft+right >= 0, int32(-1)<<first&(2<<last-1), 0)
}

// markBlocks marks those of the visits from first on that are in even light. It returns 0 if none is in the shade.
//
//lanes:kernel
func markBlocks(c *clearing, t *tile, first, triangles, casters int) int {
	dark := 0
	for triangle := range triangles {
		start, state, near := int(c.starts[triangle]), int(c.state[triangle]), 0
		visits := int(c.starts[triangle+1]) - start
		if state == skipped || state == searched && visits < casters {
			continue
		}
		if state == searched {
			near = c.drawLines(triangle, casters, false)
		}
		c.shadeRows(&c.touched, near)
		if near > 0 && visits >= leastCovered {
			near = c.drawLines(triangle, casters, true)
		} else {
			near = 0
		}
		c.shadeRows(&c.covered, near)
		dark += near
		for step := range lanes.Range(visits) {
			i := lanes.Index(first+start) + step
			visit := t.visits[i]
			across, down := visit&(blocksAcross-1), visit>>blockRowShift&(blocksAcross-1)
			t.visits[i] = visit | (^c.touched[down]>>across&1)*(int32(inSun)<<markShift) | (c.covered[down]>>across&1)*(int32(inShade)<<markShift)
		}
	}
	return dark
}

// shadeRows sets a bit for each block that is within the lines of any near caster.
func (c *clearing) shadeRows(rows *[blocksAcross]int32, near int) {
	for i := range lanes.Padded(blocksAcross) {
		var shaded int32
		for k := range near {
			shaded |= c.shadeRow(int(c.near[k]), float32(int32(i)))
		}
		rows[i] = shaded
	}
}
