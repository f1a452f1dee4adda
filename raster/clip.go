package raster

import (
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
)

// mostClipped is the most corners of a triangle that five planes have cut.
const mostClipped = 8

// clipVertex is a vertex in clip space, with x and y measured from the tile's corner.
type clipVertex struct {
	x, y, z, w float64
	// snapped is where project put the vertex. Neighbours that need no clipping use that, so this must too.
	snapped corner
}

// inside returns how far within one of the five clipping planes v lies.
func (t *tile) inside(plane int, v *clipVertex) float64 {
	if plane == 0 {
		return float64(float64(t.near)*v.w) - v.z
	}
	return float64(guardBand*v.w) + [...]float64{v.x, -v.x, v.y, -v.y}[plane-1]
}

func (t *tile) clipVertex(d *draw, c *cluster, i int32) clipVertex {
	p := c.vertex(i)
	clip := d.clipFromModel.point(p).widen()
	return clipVertex{
		x: clip.X - float64(float64(t.corner.X)*clip.Z), y: clip.Y - float64(float64(t.corner.Y)*clip.Z),
		z: float64(d.depthFromModel.at(p)), w: clip.Z, snapped: corner{t.vertices.x[i], t.vertices.y[i], t.vertices.z[i]},
	}
}

// queueClipped queues the triangles of a projected cluster that assemble left out.
func (t *tile) queueClipped(d *draw, c *cluster) {
	for _, i := range t.clipped[:findClipped(t, d, c)] {
		first, second, third := unpackCorners(c.corners[i])
		var storage [2][2 * mostClipped]clipVertex
		polygon := append(storage[1][:0], t.clipVertex(d, c, first), t.clipVertex(d, c, second), t.clipVertex(d, c, third))
		for plane := range 5 {
			polygon = t.cut(storage[plane%2][:0], polygon, plane)
		}
		t.queueFan(polygon[:min(len(polygon), mostClipped)], d.facing(lanes.Index(c.firstTriangle+int(i))), int32(c.firstTriangle)+i)
	}
}

// cut appends the part of a polygon that is inside a plane.
func (t *tile) cut(kept, polygon []clipVertex, plane int) []clipVertex {
	for i := range polygon {
		from, to := &polygon[i], &polygon[(i+1)%len(polygon)]
		a, b := t.inside(plane, from), t.inside(plane, to)
		if a >= 0 {
			kept = append(kept, *from)
		}
		if (a >= 0) == (b >= 0) {
			continue
		}
		// Going from the inside out gives both triangles of an edge the same point.
		if b >= 0 {
			from, to, a, b = to, from, b, a
		}
		between := func(u, v float64) float64 { return u + float64((v-u)*(a/(a-b))) }
		kept = append(kept, clipVertex{
			between(from.x, to.x), between(from.y, to.y), between(from.z, to.z), between(from.w, to.w), corner{x: unprojected},
		})
	}
	return kept
}

func (t *tile) queueFan(polygon []clipVertex, facing float32, source int32) {
	for i := range polygon {
		v := &polygon[i]
		if v.snapped.x != unprojected {
			continue
		}
		x, y := v.x/v.w, v.y/v.w
		if !(math.Abs(x) < guardBand+1 && math.Abs(y) < guardBand+1) {
			return // not finite
		}
		v.snapped = corner{int32(math.Round(x*subpixels)) - t.gridOffset, int32(math.Round(y*subpixels)) - t.gridOffset, float32(v.z / v.w)}
	}
	for i := 2; i < len(polygon); i++ {
		a, b, c := polygon[0].snapped, polygon[i-1].snapped, polygon[i].snapped
		// A cut near a corner of the guard band leaves a needle. From its point, its depths would cancel to noise.
		if b.stepsTo(c) < b.stepsTo(a)/needleLength {
			a, b, c = b, c, a
		}
		if size := area(a, b, c); t.mayShow(a, b, c, size, facing) {
			t.queue.put(lanes.Cursor(t.queue.count), a, b, c, size, source)
			t.queue.count++
		}
	}
}

// needleLength is how many times as long as wide a triangle must be to count as a needle.
const needleLength = 256

// stepsTo returns the greater of the distances along the two axes.
func (c corner) stepsTo(other corner) int32 {
	return max(c.x-other.x, other.x-c.x, c.y-other.y, other.y-c.y)
}
