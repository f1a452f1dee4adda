package raster

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// sunSpace is a stage as the sun sees it.
type sunSpace struct {
	// across and down are the axes of the shadow pages, and up points at the sun.
	across, down, up fauxgl.Vector
	// levelSlope is the depth that level ground gains along down.
	levelSlope float32
	hash       uint64
	// For each item: a hash of all that its shadow depends on, and its box in the sun's view, or NaN if it casts none.
	hashes                   []uint64
	left, top, right, bottom []float32
	// boxes has the mesh's box for each item: half of each of its three edges, followed by one coordinate of its centre.
	boxes []float32
	// solid is 1 for each item that fills its box, and lets no light through.
	solid []int32
}

const boxSize = 12

func (s *sunSpace) reset(direction fauxgl.Vector, items int) {
	right, up, forward := world.Camera{Target: direction, Up: fauxgl.V(0, 1, 0)}.Axes()
	// Rounded axes are the same ones for the pages and for the kernels that read them.
	s.across, s.down, s.up = narrow(right).widen(), narrow(up.Negate()).widen(), narrow(forward.Negate()).widen()
	s.levelSlope = clamp(float32(-s.down.Y/s.up.Y), -8, 8)
	s.hash, s.hashes = hashOf(0, direction.X, direction.Y, direction.Z), resized(s.hashes, items)
	s.boxes, s.solid = resized(s.boxes, items*boxSize), resized(s.solid, items)
	s.left, s.top, s.right, s.bottom = resized(s.left, items), resized(s.top, items), resized(s.right, items), resized(s.bottom, items)
}

// lensOf returns the lens through which a page is drawn.
func (s *sunSpace) lensOf(key pageKey) lens {
	texelsPerUnit := math.Ldexp(1, -int(key.level))
	left, top := key.corner()
	return lens{
		x: plane{s.across.MulScalar(texelsPerUnit), -left * texelsPerUnit},
		y: plane{s.down.MulScalar(texelsPerUnit), -top * texelsPerUnit},
		z: plane{s.up, -key.anchor.on(2)}, w: plane{offset: 1}, near: endless, far: -endless,
	}
}

func (s *sunSpace) place(from *stage, i int) {
	it := &from.items[i]
	own, m := &it.mesh.bounds, &it.WorldFromModel
	across, down, up := plane{normal: s.across}.after(m), plane{normal: s.down}.after(m), plane{normal: s.up}.after(m)
	// One stray vertex can make a box so long that rounding would cut off the end at which the mesh is.
	const spare = 1 + 1e-12
	x, y, width, height := across.at(own.center), down.at(own.center), own.spread(&across)*spare, own.spread(&down)*spare
	a, b, c := narrow(across.normal.Mul(own.reach)), narrow(down.normal.Mul(own.reach)), narrow(up.normal.Mul(own.reach))
	*(*[boxSize]float32)(s.boxes[i*boxSize:]) = [...]float32{
		a.x, b.x, c.x, float32(x), a.y, b.y, c.y, float32(y), a.z, b.z, c.z, float32(up.at(own.center)),
	}
	s.solid[i] = bit(it.Material.Alpha == world.Opaque && it.mesh.isSolidBox(), 0)
	if it.NoShadow {
		x = math.NaN()
	}
	s.left[i], s.top[i], s.right[i], s.bottom[i] = float32(x-width), float32(y-height), float32(x+width), float32(y+height)
	s.hashes[i] = it.hash(from)
}

var samplerSeed = maphash.MakeSeed()

func (it *item) hash(s *stage) uint64 {
	hash := hashMatrix(stir(0, it.mesh.serial), &it.WorldFromModel)
	if source := it.Material; source.Alpha != world.Opaque {
		hash = hashOf(hash, float64(source.Alpha), source.Color.A, source.Cutoff)
		if a := &s.material(it).alphaMap; a.mipmaps != nil {
			hash = stir(hash, maphash.Comparable(samplerSeed, *a))
		}
	}
	for i := range it.Joints {
		hash = hashMatrix(hash, &it.Joints[i])
	}
	return hashOf(hash, it.MorphWeights...)
}

func hashMatrix(hash uint64, m *fauxgl.Matrix) uint64 {
	entries := entriesOf(m)
	return hashOf(hash, entries[:]...)
}

func hashOf(hash uint64, values ...float64) uint64 {
	for _, v := range values {
		hash = stir(hash, math.Float64bits(v))
	}
	return hash
}

func stir(hash, word uint64) uint64 {
	high, low := bits.Mul64(hash^word^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	return high ^ low
}
