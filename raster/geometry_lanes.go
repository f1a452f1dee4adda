//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// project places a cluster's vertices in the tile, and returns how many need clipping.
// They are snapped before the tile's corner is taken off, so that all tiles agree.
//
//lanes:kernel
func project(t *tile, d *draw, c *cluster) int {
	left, top := int32(t.corner.X), int32(t.corner.Y)
	// Clipping is a little more lenient than this, and so never moves a vertex that passes here.
	const guard = guardBand - 8
	near := t.near - lanes.Abs(t.near)*1e-4
	clipped := 0
	for i := range lanes.Padded(c.vertexCount) {
		p := vec3{c.x[i], c.y[i], c.z[i]}
		clip := d.clipFromModel.point(p)
		scale := 1 / clip.z
		x, y, z := clip.x*scale, clip.y*scale, d.depthFromModel.at(p)*scale
		fits := scale > 0 && z <= near && lanes.Abs(x-float32(left)) < guard && lanes.Abs(y-float32(top)) < guard
		t.vertices.x[i] = lanes.Select(fits, lanes.Round(x*subpixels)-(left*subpixels+t.gridOffset), unprojected)
		t.vertices.y[i] = lanes.Round(y*subpixels) - (top*subpixels + t.gridOffset)
		t.vertices.z[i] = z
		clipped += lanes.Count(!fits && int32(i) < int32(c.vertexCount))
	}
	return clipped
}

// area returns twice a triangle's area, with an exact sign: the integer product is right whenever it fits.
func area(a, b, c corner) float32 {
	x1, y1, x2, y2 := b.x-a.x, b.y-a.y, c.x-a.x, c.y-a.y
	rough := float32(x1)*float32(y2) - float32(x2)*float32(y1)
	return lanes.Select(lanes.Abs(rough) < 1<<30, float32(x1*y2-x2*y1), rough)
}

// pixelsBetween returns the first and last pixel along an axis that has a sample among three coordinates.
func (t *tile) pixelsBetween(axis int, a, b, c int32) (first, last int32) {
	first = (min(a, b, c) + (subpixels - 1) - t.gridReach) >> subpixelBits
	return max(first, t.clampLo[axis]), min(max(a, b, c)>>subpixelBits, t.clampHi[axis])
}

// facing is the sign of the area, on screen, at which a triangle is dropped. It is 0 if both sides show.
func (d *draw) facing(triangle lanes.Index) float32 {
	facing := d.handedness
	if len(d.closed) > 0 {
		facing *= d.closed[triangle]
	} else if d.twoSided {
		facing = 0
	}
	return facing
}

// mayShow reports whether a triangle with the given area faces the right way, and has a sample in its box.
func (t *tile) mayShow(a, b, c corner, size, facing float32) bool {
	left, right := t.pixelsBetween(0, a.x, b.x, c.x)
	top, bottom := t.pixelsBetween(1, a.y, b.y, c.y)
	return (right-left)|(bottom-top) >= 0 && size != 0 && size*facing <= 0
}

func (q *queue) put(at lanes.Cursor, a, b, c corner, size float32, source int32) {
	swap := size < 0
	q.x[0][at], q.x[1][at], q.x[2][at] = a.x, lanes.Select(swap, c.x, b.x), lanes.Select(swap, b.x, c.x)
	q.y[0][at], q.y[1][at], q.y[2][at] = a.y, lanes.Select(swap, c.y, b.y), lanes.Select(swap, b.y, c.y)
	q.z[0][at], q.z[1][at], q.z[2][at] = a.z, lanes.Select(swap, c.z, b.z), lanes.Select(swap, b.z, c.z)
	q.source[at] = source
}

// assemble queues those of a projected cluster's triangles that may show and need no clipping.
//
//lanes:kernel
func assemble(t *tile, d *draw, c *cluster) {
	v, at := &t.vertices, lanes.Cursor(t.queue.count)
	for i := range lanes.Padded(c.triangleCount) {
		first, second, third := unpackCorners(c.corners[i])
		p, q, r := corner{x: v.x[first], y: v.y[first]}, corner{x: v.x[second], y: v.y[second]}, corner{x: v.x[third], y: v.y[third]}
		facing := d.facing(lanes.Index(c.firstTriangle) + i)
		// Unused corners are all 0, so they have no area.
		if size := area(p, q, r); t.mayShow(p, q, r, size, facing) && min(p.x, q.x, r.x) != unprojected {
			p.z, q.z, r.z = v.z[first], v.z[second], v.z[third]
			t.queue.put(at, p, q, r, size, int32(i)+int32(c.firstTriangle))
			at++
		}
	}
	t.queue.count = int(at)
}

// findClipped lists the triangles of a projected cluster that need clipping and may reach the tile.
//
//lanes:kernel
func findClipped(t *tile, d *draw, c *cluster) int {
	v, left, top := &t.vertices, float32(t.corner.X-1), float32(t.corner.Y-1)
	for i := range lanes.Padded(c.vertexCount) {
		p := vec3{c.x[i], c.y[i], c.z[i]}
		clip := d.clipFromModel.point(p)
		x, y, side := clip.x-left*clip.z, clip.y-top*clip.z, (tileSide+2)*clip.z
		v.beyond[i] = bit(x < 0, 0) | bit(y < 0, 1) | bit(x > side, 2) | bit(y > side, 3) | bit(d.depthFromModel.at(p) > t.near*clip.z, 4)
	}
	var count lanes.Cursor
	for i := range lanes.Range(c.triangleCount) {
		first, second, third := unpackCorners(c.corners[i])
		if v.beyond[first]&v.beyond[second]&v.beyond[third] == 0 && min(v.x[first], v.x[second], v.x[third]) == unprojected {
			t.clipped[count] = int32(i)
			count++
		}
	}
	return int(count)
}

func bit(set bool, place int) int32 { return lanes.Select(set, int32(1<<place), 0) }

// setEdge stores the edge from one corner to the next. Left and top edges own the samples on them.
func (q *queue) setEdge(edge int, i lanes.Index, from, to corner, blockReach int32) {
	a, b := from.y-to.y, to.x-from.x
	bias := lanes.Select(a > 0 || a == 0 && b > 0, int32(0), 1)
	const fraction = 1<<gridShift - 1
	wholeX, wholeY := from.x>>gridShift, from.y>>gridShift
	c := (-bias-a*(from.x&fraction)-b*(from.y&fraction))>>gridShift - a*wholeX - b*wholeY
	// An edge whose c would overflow is so far away that the whole tile is on one side of it.
	if rough := float32(a)*float32(wholeX) + float32(b)*float32(wholeY); lanes.Abs(rough) > 1<<30 {
		a, b, c = 0, 0, lanes.Select(rough > 0, int32(-1), 0)
	}
	q.a[edge][i], q.b[edge][i], q.c[edge][i] = a, b, c
	q.best[edge][i] = c + (max(a, 0)+max(b, 0))*blockReach
}

// missedPixels returns, for 2×2 pixels by row, a number that is negative if a triangle holds none of that pixel's samples.
func (q *queue) missedPixels(i lanes.Index, left, top int32, multisample bool) (missed [2][2]int32) {
	var a, b, e [3]int32
	for edge := range 3 {
		a[edge], b[edge] = q.a[edge][i], q.b[edge][i]
		e[edge] = (a[edge]*left+b[edge]*top)*4 + q.c[edge][i]
	}
	for y := range 2 {
		for x := range 2 {
			var one, four [4]int32
			for edge := range 3 {
				here := e[edge] + (a[edge]*int32(x)+b[edge]*int32(y))*4
				one, four = withEdge(one, a[edge], b[edge], here, 1), withEdge(four, a[edge], b[edge], here, 4)
			}
			missed[y][x] = lanes.Select(multisample, four[0]&four[1]&four[2]&four[3], one[0])
		}
	}
	return missed
}

// setUp finds the edges, depth plane and box of every queued triangle.
//
//lanes:kernel
func setUp(t *tile) {
	q := &t.queue
	blockReach := 4*(blockSide-1) + t.gridReach>>gridShift
	for i := range lanes.Padded(q.count) {
		a, b, c := corner{q.x[0][i], q.y[0][i], q.z[0][i]}, corner{q.x[1][i], q.y[1][i], q.z[1][i]}, corner{q.x[2][i], q.y[2][i], q.z[2][i]}
		q.setEdge(0, i, a, b, blockReach)
		q.setEdge(1, i, b, c, blockReach)
		q.setEdge(2, i, c, a, blockReach)

		scale := (1 << gridShift) / area(a, b, c)
		zByX := ((b.z-a.z)*float32(c.y-a.y) - (c.z-a.z)*float32(b.y-a.y)) * scale
		zByY := ((c.z-a.z)*float32(b.x-a.x) - (b.z-a.z)*float32(c.x-a.x)) * scale
		q.zByX[i], q.zByY[i] = zByX, zByY
		q.zAt0[i] = a.z - (zByX*float32(a.x)+zByY*float32(a.y))*(1.0/(1<<gridShift))
		// Snapping moves a plane by up to its slope over a subpixel or two.
		z := lanes.Max(lanes.Abs(a.z), lanes.Max(lanes.Abs(b.z), lanes.Abs(c.z)))
		q.slack[i] = lanes.Min((lanes.Abs(zByX)+lanes.Abs(zByY))*(2.0/(1<<gridShift)), z*1e-4) + z*depthNoise

		left, right := t.pixelsBetween(0, a.x, b.x, c.x)
		top, bottom := t.pixelsBetween(1, a.y, b.y, c.y)
		if right-left < 2 && bottom-top < 2 {
			// Many of the smallest triangles hold no sample, or hold none on one side of their box.
			missed := q.missedPixels(i, left, top, t.multisample)
			left, right = left-(missed[0][0]&missed[1][0])>>31, min(right, left+1+(missed[0][1]&missed[1][1])>>31)
			top, bottom = top-(missed[0][0]&missed[0][1])>>31, min(bottom, top+1+(missed[1][0]&missed[1][1])>>31)
			if left > right || top > bottom {
				left, right, top, bottom, q.best[0][i] = 0, 0, 0, 0, -1
			}
		}
		q.blocks[i] = left>>2 | top>>2<<8 | right>>2<<16 | bottom>>2<<24
		q.paint[i] = uint32(i) | idTag
	}
}
