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
	// For each item: a hash of all that its shadow depends on, and its outline.
	hashes []uint64
	items  outlines
	// boxes has each item's box. One that is in pieces has no outline there, and the pieces follow.
	boxes sunBoxes
	// copies counts the items that are in pieces, by their mesh's serial.
	copies map[uint64]int
}

func (s *sunSpace) reset(direction fauxgl.Vector, items int) {
	right, up, forward := world.Camera{Target: direction, Up: fauxgl.V(0, 1, 0)}.Axes()
	// Rounded axes are the same ones for the pages and for the kernels that read them.
	s.across, s.down, s.up = narrow(right).widen(), narrow(up.Negate()).widen(), narrow(forward.Negate()).widen()
	s.levelSlope = clamp(float32(-s.down.Y/s.up.Y), -8, 8)
	s.hash, s.hashes = hashOf(0, direction.X, direction.Y, direction.Z), resized(s.hashes, items)
	s.items.resize(items)
	s.boxes.resize(items)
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

// axesFor returns the sun's axes in an item's own space.
func (s *sunSpace) axesFor(it *item) (across, down, up plane) {
	m := &it.WorldFromModel
	return plane{normal: s.across}.after(m), plane{normal: s.down}.after(m), plane{normal: s.up}.after(m)
}

// rayOf returns the direction in which only the last of the sun's axes grows.
func rayOf(across, down, up plane) fauxgl.Vector {
	ray := across.normal.Cross(down.normal)
	return ray.MulScalar(math.Copysign(1, ray.Dot(up.normal)))
}

// place records an item. Several goroutines call it, each for other items.
func (s *sunSpace) place(from *stage, i int) {
	it, b := &from.items[i], &s.boxes
	own, boxing := &it.mesh.bounds, it.mesh.boxing()
	across, down, up := s.axesFor(it)
	x, y, z := narrow(across.normal.Mul(own.reach)), narrow(down.normal.Mul(own.reach)), narrow(up.normal.Mul(own.reach))
	center, edges := narrow(fauxgl.V(across.at(own.center), down.at(own.center), up.at(own.center))), [3]vec3{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}
	b.set(i, center, &edges, it.Material.Alpha == world.Opaque && boxing.whole.stopsLight(rayOf(across, down, up)))
	if it.NoShadow {
		b.left[i] = noOutline
	}
	s.items.left[i], s.items.top[i], s.items.right[i], s.items.bottom[i] = b.left[i], b.top[i], b.right[i], b.bottom[i]
	it.snug, it.inPieces, s.hashes[i] = boxing.snug, len(boxing.pieces) > 0 && !it.NoShadow, it.hash(from)
}

// dropFloors takes out of the casters what lies flat under everything else, and so has nothing to shade.
// The filter would find it at the foot of every wall, where no search could then spare the lookups.
func (s *sunSpace) dropFloors(items []item) {
	if s.up.Y <= 0 {
		return
	}
	lowest, bottom := math.Inf(1), math.Inf(1)
	for i := range items {
		// Rounding may put what stands on a floor a little way into it.
		b := &items[i].bounds
		foot := b.center.Y - b.reach.Y
		lowest, bottom = min(lowest, foot), min(bottom, foot+b.reach.Y*1e-5+min(b.reach.X, b.reach.Z)*1e-12)
	}
	for i := range items {
		// That must be little for the floor too, since a stray vertex can make either one vast.
		if b := &items[i].bounds; b.center.Y+b.reach.Y <= min(bottom, lowest+min(b.reach.X, b.reach.Z)*1e-5) {
			s.items.left[i], s.boxes.left[i], items[i].inPieces = noOutline, noOutline, false
		}
	}
}

// Pieces pay for a level, and not for each tuft of its grass. So only meshes with few copies are taken apart.
const mostPieces, mostPiecedCopies = 4096, 4

// addPieces puts pieces in the place of their items' boxes, as far as they pay.
func (s *sunSpace) addPieces(items []item) {
	if clear(s.copies); s.copies == nil {
		s.copies = map[uint64]int{}
	}
	for i := range items {
		if it := &items[i]; it.inPieces {
			s.copies[it.mesh.serial]++
		}
	}
	if len(s.copies) == 0 {
		return
	}
	for i := range items {
		if it := &items[i]; it.inPieces {
			pieces, first := it.mesh.boxing().pieces, len(s.boxes.left)
			if s.copies[it.mesh.serial] <= mostPiecedCopies && first+len(pieces) <= len(items)+mostPieces {
				it.snug = true
				s.boxes.resize(first + len(pieces))
				s.boxes.left[i] = noOutline
				s.placePieces(it, pieces, first)
			}
		}
	}
}

func (s *sunSpace) placePieces(it *item, pieces []piece, first int) {
	across, down, up := s.axesFor(it)
	turn, toSun := affine{across.narrow(), down.narrow(), up.narrow()}, rayOf(across, down, up)
	for k, p := range pieces {
		own := p.center.widen()
		center, edges := narrow(fauxgl.V(across.at(own), down.at(own), up.at(own))), [3]vec3{turn.direction(p.edges[0]), turn.direction(p.edges[1]), turn.direction(p.edges[2])}
		s.boxes.set(first+k, center, &edges, it.Material.Alpha == world.Opaque && p.stopsLight(toSun))
	}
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

// hashMatrix takes each row on its own, so that their multiplications overlap.
func hashMatrix(hash uint64, m *fauxgl.Matrix) uint64 {
	x, y, z := hashOf(hash, m.X00, m.X01, m.X02, m.X03), hashOf(1, m.X10, m.X11, m.X12, m.X13), hashOf(2, m.X20, m.X21, m.X22, m.X23)
	return stir(stir(x, y), z)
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
