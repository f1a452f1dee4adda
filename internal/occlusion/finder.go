// Package occlusion finds the objects that stand between a camera and its player, and eases
// their fading over a fixed window of past time.
package occlusion

import (
	"slices"
	"sync"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// Sight is the line from a camera to a player.
type Sight struct {
	Player   int
	From, To fauxgl.Vector
}

// Hit says that an object, numbered as in world.Instance, is in the way of a player's Sight.
type Hit struct {
	Player, Object int
	// Level says that the object is the player's surroundings, of which only a part should fade.
	Level bool
}

// Finder casts sights against triangles. It keeps what it learns of each mesh.
// The zero value is ready, and it is safe for concurrent use.
type Finder struct {
	shapes sync.Map // *world.Mesh to *shape
}

// shape is what is known of a mesh. Its tree waits until a ray comes near.
type shape struct {
	bounds fauxgl.Box
	center fauxgl.Vector
	radius float64
	// morphReach is the longest offset of each morph target.
	morphReach []float64
	tree       func() *tree
}

// AppendHits appends, once each, the objects that block each sight and that fades accepts.
func (f *Finder) AppendHits(hits []Hit, instances []world.Instance, sights []Sight, fades func(object int) bool) []Hit {
	start := len(hits)
	var mesh *world.Mesh
	var s *shape
	for i := range instances {
		instance := &instances[i]
		if instance.Mesh != mesh {
			mesh, s = instance.Mesh, f.shapeOf(instance.Mesh)
		}
		center, radiusSquared := s.sphere(instance)
		for _, sight := range sights {
			r := ray{sight.From, sight.To.Sub(sight.From), instance.Material.DoubleSided}
			known := func(h Hit) bool { return h.Player == sight.Player && h.Object == instance.Object }
			if r.meetsSphere(center, radiusSquared) && fades(instance.Object) && !slices.ContainsFunc(hits[start:], known) && s.blocks(instance, r) {
				hits = append(hits, Hit{sight.Player, instance.Object, f.isLevel(instances, instance.Object, sight)})
			}
		}
	}
	return hits
}

const (
	// levelSpan is the width and depth, in lengths of a sight, from which an object counts as a level.
	levelSpan = 3
	// The sides of a gap are sought in gapSteps steps, up to gapReach lengths of a sight away.
	gapSteps, gapReach = 8, 0.5
)

// isLevel reports whether an object has ground under a player or on both sides of a gap, or reaches far around.
func (f *Finder) isLevel(instances []world.Instance, object int, sight Sight) bool {
	var bounds fauxgl.Box
	first, end := len(instances), 0
	for i := range instances {
		if instance := &instances[i]; instance.Object == object {
			bounds = bounds.Extend(instance.WorldFromModel.MulBox(f.shapeOf(instance.Mesh).bounds))
			first, end = min(first, i), i+1
		}
	}
	parts, at, length := instances[first:end], sight.To, sight.To.Distance(sight.From)
	if min(bounds.Size().X, bounds.Size().Z) > levelSpan*length || f.isUnder(parts, object, at) {
		return true
	}
	if !bounds.Contains(fauxgl.V(at.X, bounds.Min.Y, at.Z)) {
		return false
	}
	isToward := func(way fauxgl.Vector) bool {
		for step := 1.0; step <= gapSteps; step++ {
			if f.isUnder(parts, object, at.Add(way.Normalize().MulScalar(step/gapSteps*gapReach*length))) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc([]fauxgl.Vector{{X: 1}, {Z: 1}, {X: 1, Z: 1}, {X: 1, Z: -1}}, func(way fauxgl.Vector) bool {
		return isToward(way) && isToward(way.Negate())
	})
}

// isUnder reports whether an object has a surface that faces up, anywhere below a point.
func (f *Finder) isUnder(instances []world.Instance, object int, point fauxgl.Vector) bool {
	for i := range instances {
		if instance := &instances[i]; instance.Object == object {
			s := f.shapeOf(instance.Mesh)
			drop := point.Y - instance.WorldFromModel.MulBox(s.bounds).Min.Y
			if drop > 0 && s.blocks(instance, ray{origin: point, span: fauxgl.V(0, -2*drop, 0)}) {
				return true
			}
		}
	}
	return false
}

func (f *Finder) shapeOf(mesh *world.Mesh) *shape {
	if known, ok := f.shapes.Load(mesh); ok {
		return known.(*shape)
	}
	bounds := mesh.Bounds()
	s := &shape{bounds: bounds, center: bounds.Center(), radius: bounds.Size().Length() / 2}
	s.tree = sync.OnceValue(func() *tree { return newTree(mesh, bounds) })
	for _, morph := range mesh.Morphs {
		reach := 0.0
		for _, offset := range morph.Positions {
			reach = max(reach, world.Vector(offset).Length())
		}
		s.morphReach = append(s.morphReach, reach)
	}
	known, _ := f.shapes.LoadOrStore(mesh, s)
	return known.(*shape)
}

// sphere returns a sphere, in the world, around the posed instance.
func (s *shape) sphere(instance *world.Instance) (center fauxgl.Vector, radiusSquared float64) {
	center, radius := s.center, s.radius
	for i, weight := range instance.MorphWeights {
		radius += max(weight, -weight) * s.morphReach[i]
	}
	if len(instance.Joints) > 0 {
		// A skinned vertex is an average of the places to which its joints carry it.
		around := fauxgl.Box{Min: center, Max: center}.Offset(radius)
		all := instance.Joints[0].MulBox(around)
		for i := range instance.Joints[1:] {
			all = all.Extend(instance.Joints[i+1].MulBox(around))
		}
		center, radius = all.Center(), all.Size().Length()/2
	}
	m := &instance.WorldFromModel
	// The sum of squares bounds the stretch of any matrix, sheared ones too.
	stretchSquared := m.X00*m.X00 + m.X01*m.X01 + m.X02*m.X02 + m.X10*m.X10 + m.X11*m.X11 + m.X12*m.X12 + m.X20*m.X20 + m.X21*m.X21 + m.X22*m.X22
	return m.MulPosition(center), radius * radius * stretchSquared
}

// blocks reports whether the instance stops a ray that is given in the world.
func (s *shape) blocks(instance *world.Instance, r ray) bool {
	determinant := instance.WorldFromModel.Determinant()
	if len(instance.Joints) > 0 || len(instance.MorphWeights) > 0 || determinant == 0 {
		return blocksPosed(instance, r, determinant < 0)
	}
	modelFromWorld := instance.WorldFromModel.Inverse()
	end := modelFromWorld.MulPosition(r.origin.Add(r.span))
	r.origin = modelFromWorld.MulPosition(r.origin)
	r.span = end.Sub(r.origin)
	return instance.Mesh.Triangles() > 0 && r.meetsBox(s.bounds.Min, s.bounds.Max) && s.tree().blocks(&r)
}

// blocksPosed tries every triangle, for instances that no stored tree describes.
func blocksPosed(instance *world.Instance, r ray, mirrored bool) bool {
	scratch := posedPositions.Get().(*[]fauxgl.Vector)
	defer posedPositions.Put(scratch)
	positions := (*scratch)[:0]
	for vertex := range instance.Mesh.Positions {
		positions = append(positions, model.Position(instance, vertex))
	}
	*scratch = positions
	for at := range slices.Chunk(instance.Mesh.Indices, 3) {
		a, b, c := positions[at[0]], positions[at[1]], positions[at[2]]
		if mirrored {
			b, c = c, b
		}
		if r.meetsTriangle(a, b, c) {
			return true
		}
	}
	return false
}

var posedPositions = sync.Pool{New: func() any { return new([]fauxgl.Vector) }}
