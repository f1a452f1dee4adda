package raster

import "math"

// outlines has rectangles in the sun's view. What casts no shadow has a NaN for its left side.
type outlines struct{ left, top, right, bottom []float32 }

var noOutline = float32(math.NaN())

func (o *outlines) resize(n int) {
	o.left, o.top, o.right, o.bottom = resized(o.left, n), resized(o.top, n), resized(o.right, n), resized(o.bottom, n)
}

// sunBoxes has boxes around all that casts a shadow, in the sun's view.
type sunBoxes struct {
	outlines
	// shapes has, for each box, half of each of its three edges, followed by one coordinate of its centre.
	shapes []float32
	// solid is 1 for each box that lets no light through.
	solid []int32
}

const boxSize = 12

func (b *sunBoxes) resize(n int) {
	b.outlines.resize(n)
	b.shapes, b.solid = resized(b.shapes, n*boxSize), resized(b.solid, n)
}

// set takes a box as its centre and half of each edge.
func (b *sunBoxes) set(i int, c vec3, e *[3]vec3, solid bool) {
	*(*[boxSize]float32)(b.shapes[i*boxSize:]) = [...]float32{e[0].x, e[0].y, e[0].z, c.x, e[1].x, e[1].y, e[1].z, c.y, e[2].x, e[2].y, e[2].z, c.z}
	// One stray vertex can make a box so long that rounding would cut off the end at which the mesh is.
	// Far from the origin, so can the rounding of the centre.
	reach := e[0].abs().add(e[1].abs()).add(e[2].abs()).scale(1 + 1e-6).add(c.abs().scale(1e-7))
	b.left[i], b.top[i], b.right[i], b.bottom[i] = c.x-reach.x, c.y-reach.y, c.x+reach.x, c.y+reach.y
	// A box whose size float32 cannot square has no walls, and would shade everything.
	size := reach.dot(reach)
	b.solid[i] = bit(solid && size > 0 && size <= math.MaxFloat32, 0)
}
