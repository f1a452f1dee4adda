package occlusion

import (
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// fanOut is the number of triangles in a leaf, and of children in any other box of a tree.
const fanOut = 8

// tree is a hierarchy of boxes over a mesh's triangles, which are sorted along a Z-order curve.
type tree struct {
	mesh *world.Mesh
	// order lists the triangles, each in the low half of its sort key.
	order []uint64
	// levels[0] has the leaves, and the last level has one box.
	levels [][]box
}

type box struct{ lo, hi [3]float32 }

func (b *box) include(other box) {
	for axis := range 3 {
		b.lo[axis], b.hi[axis] = min(b.lo[axis], other.lo[axis]), max(b.hi[axis], other.hi[axis])
	}
}

func newTree(mesh *world.Mesh, bounds fauxgl.Box) *tree {
	t := &tree{mesh: mesh, order: make([]uint64, mesh.Triangles())}
	scale := 1023 / max(bounds.Size().MaxComponent(), math.SmallestNonzeroFloat32)
	for i := range t.order {
		p := world.Vector(mesh.Positions[mesh.Indices[3*i]]).Sub(bounds.Min).MulScalar(scale)
		t.order[i] = (spread(p.X)<<2|spread(p.Y)<<1|spread(p.Z))<<32 | uint64(i)
	}
	slices.Sort(t.order)

	level := enclose(len(t.order), func(i int) box {
		corners := t.corners(i)
		b := box{corners[0], corners[0]}
		b.include(box{corners[1], corners[1]})
		b.include(box{corners[2], corners[2]})
		return b
	})
	for t.levels = append(t.levels, level); len(level) > 1; t.levels = append(t.levels, level) {
		children := level
		level = enclose(len(children), func(i int) box { return children[i] })
	}
	return t
}

// enclose returns one box around each run of fanOut children.
func enclose(children int, child func(int) box) []box {
	boxes := make([]box, (children+fanOut-1)/fanOut)
	for i := range children {
		if i%fanOut == 0 {
			boxes[i/fanOut] = child(i)
		} else {
			boxes[i/fanOut].include(child(i))
		}
	}
	return boxes
}

// spread moves the ten bits of a coordinate three places apart.
func spread(v float64) uint64 {
	x := uint64(v) & 0x3ff
	x = (x | x<<16) & 0x030000ff
	x = (x | x<<8) & 0x0300f00f
	x = (x | x<<4) & 0x030c30c3
	return (x | x<<2) & 0x09249249
}

func (t *tree) corners(rank int) [3][3]float32 {
	at := t.mesh.Indices[3*int(uint32(t.order[rank])):]
	return [3][3]float32{t.mesh.Positions[at[0]], t.mesh.Positions[at[1]], t.mesh.Positions[at[2]]}
}

// blocks reports whether a triangle of the mesh stops r.
func (t *tree) blocks(r *ray) bool { return t.search(r, len(t.levels)-1, 0) }

func (t *tree) search(r *ray, level, node int) bool {
	if b := &t.levels[level][node]; !r.meetsBox(world.Vector(b.lo), world.Vector(b.hi)) {
		return false
	}
	if level == 0 {
		for i := node * fanOut; i < min((node+1)*fanOut, len(t.order)); i++ {
			if c := t.corners(i); r.meetsTriangle(world.Vector(c[0]), world.Vector(c[1]), world.Vector(c[2])) {
				return true
			}
		}
		return false
	}
	for i := node * fanOut; i < min((node+1)*fanOut, len(t.levels[level-1])); i++ {
		if t.search(r, level-1, i) {
			return true
		}
	}
	return false
}
