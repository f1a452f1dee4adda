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
	hash             uint64
	// For each item: a hash of all that its shadow depends on, and its box in the sun's view, or NaN if it casts none.
	hashes                   []uint64
	left, top, right, bottom []float32
}

func (s *sunSpace) reset(direction fauxgl.Vector, items int) {
	right, up, forward := world.Camera{Target: direction, Up: fauxgl.V(0, 1, 0)}.Axes()
	// Rounded axes are the same ones for the pages and for the kernels that read them.
	s.across, s.down, s.up = narrow(right).widen(), narrow(up.Negate()).widen(), narrow(forward.Negate()).widen()
	s.hash, s.hashes = hashOf(0, direction.X, direction.Y, direction.Z), resized(s.hashes, items)
	s.left, s.top, s.right, s.bottom = resized(s.left, items), resized(s.top, items), resized(s.right, items), resized(s.bottom, items)
}

// lensOf returns the lens through which a page is drawn.
func (s *sunSpace) lensOf(key pageKey) lens {
	const endless = 1e30
	texelsPerUnit := math.Ldexp(1, -int(key.level))
	left, top := key.corner()
	return lens{
		x: plane{s.across.MulScalar(texelsPerUnit), -left * texelsPerUnit},
		y: plane{s.down.MulScalar(texelsPerUnit), -top * texelsPerUnit},
		z: plane{s.up, -key.anchor.on(2)}, w: plane{offset: 1}, near: endless, far: -endless,
	}
}

func (s *sunSpace) place(from *stage, i int) {
	it, across, down := &from.items[i], plane{normal: s.across}, plane{normal: s.down}
	x, y, width, height := across.at(it.bounds.center), down.at(it.bounds.center), it.bounds.spread(&across), it.bounds.spread(&down)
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
