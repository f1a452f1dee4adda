package occlusion

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

func shapeAt(name string, m fauxgl.Matrix) []world.Instance {
	return model.Shape(name).Pose(nil, nil, m)
}

func blocked(instances []world.Instance, from, to fauxgl.Vector) bool {
	return len(new(Finder).AppendHits(nil, instances, []Sight{{From: from, To: to}}, func(int) bool { return true })) > 0
}

func TestRaysMeetTrianglesAndNotBounds(t *testing.T) {
	v := fauxgl.V
	sphere := shapeAt("sphere", fauxgl.Scale(v(2, 2, 2)))
	skinned := slices.Clone(shapeAt("box", fauxgl.Identity()))
	mesh := *skinned[0].Mesh
	count := len(mesh.Positions)
	mesh.Skin = []world.Influences{{Joints: make([][4]uint16, count), Weights: slices.Repeat([][4]float32{{1}}, count)}}
	skinned[0].Mesh, skinned[0].Joints = &mesh, []fauxgl.Matrix{fauxgl.Translate(v(10, 0, 0))}

	for _, c := range []struct {
		name      string
		instances []world.Instance
		from, to  fauxgl.Vector
		want      bool
	}{
		{"through the middle, along shared edges", sphere, v(0, 0, 5), v(0, 0, -5), true},
		{"through a corner of the bounds", sphere, v(0.9, 0.9, 5), v(0.9, 0.9, -5), false},
		{"ending short", sphere, v(0, 0, 5), v(0, 0, 1.1), false},
		{"behind the camera", sphere, v(0, 0, 5), v(0, 0, 9), false},
		{"from inside, where no face is drawn", sphere, v(0, 0, 0), v(0, 0, 5), false},
		{"ending inside", sphere, v(0, 0, 5), v(0, 0, 0), true},
		{"a mirrored roof", shapeAt("plane", fauxgl.Scale(v(-1, 1, 1))), v(0, 1, 0), v(0, -1, 0), true},
		{"a roof scaled flat", shapeAt("plane", fauxgl.Scale(v(1, 0, 1))), v(0, 1, 0), v(0, -1, 0), true},
		{"where a joint puts the mesh", skinned, v(10, 0, 5), v(10, 0, -5), true},
		{"where a joint takes it from", skinned, v(0, 0, 5), v(0, 0, -5), false},
	} {
		if got := blocked(c.instances, c.from, c.to); got != c.want {
			t.Errorf("%s: blocked = %v", c.name, got)
		}
	}
}

func TestALevelIsUnderItsPlayerOrFarAround(t *testing.T) {
	v := fauxgl.V
	box := func(size, at fauxgl.Vector, object int) []world.Instance {
		parts := slices.Clone(shapeAt("box", fauxgl.Scale(size).Translate(at)))
		parts[0].Object = object
		return parts
	}
	wall := box(v(4, 9, 1), v(0, 4, 3), 0)
	for _, c := range []struct {
		name  string
		other []world.Instance
		want  bool
	}{
		{"a wall on another object's floor", box(v(9, 1, 9), v(0, -0.5, 0), 1), false},
		{"a wall on its own floor", box(v(9, 1, 9), v(0, -0.5, 0), 0), true},
		{"with that floor far below", box(v(9, 1, 9), v(0, -50, 0), 0), true},
		{"with a floor that ends short", box(v(9, 1, 4), v(0, -0.5, 3), 0), false},
		{"with a gap to jump", slices.Concat(box(v(3, 1, 4), v(-2, -0.5, 0), 0), box(v(3, 1, 4), v(6, -0.5, 0), 0)), true},
		{"with a ledge to one side", box(v(3, 1, 4), v(-2, -0.5, 0), 0), false},
		{"with walls to both sides", slices.Concat(box(v(3, 9, 4), v(-2, 4, 0), 0), box(v(3, 9, 4), v(6, 4, 0), 0)), false},
		{"with a roof", box(v(9, 1, 9), v(0, 20, 0), 0), false},
		{"around the player", box(v(3, 3, 3), v(0, 1, 0), 0), false},
		{"a long wall", box(v(400, 9, 1), v(0, 4, 3), 0), false},
		{"walls far and wide", box(v(1, 9, 1), v(50, 4, -50), 0), true},
	} {
		hits := new(Finder).AppendHits(nil, slices.Concat(wall, c.other), []Sight{{From: v(0, 10, 10), To: v(0, 1, 0)}}, func(int) bool { return true })
		if !slices.Equal(hits, []Hit{{Level: c.want}}) {
			t.Errorf("%s: %v", c.name, hits)
		}
	}
}

func TestTreeAgreesWithTryingEveryTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() fauxgl.Vector {
		return fauxgl.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
	}
	hits := 0
	for range 400 {
		m := fauxgl.Rotate(point(), 1).Scale(point()).Translate(point().MulScalar(0.2))
		instances := shapeAt("capsule", m)
		from, to := point(), point()
		want := blocksPosed(&instances[0], ray{origin: from, span: to.Sub(from)}, m.Determinant() < 0)
		if got := blocked(instances, from, to); got != want {
			t.Fatalf("%v to %v: blocked = %v", from, to, got)
		}
		if want {
			hits++
		}
	}
	if hits < 20 {
		t.Errorf("only %d rays hit, which proves little", hits)
	}
}

// between is in the way from one time to another.
type between struct {
	from, to float64
	probes   int
}

func (b *between) Probe(hits []Hit, t float64) []Hit {
	b.probes++
	if t >= b.from && t < b.to {
		hits = append(hits, Hit{Object: 7})
	}
	return hits
}

func TestCoversEaseOverTheWindow(t *testing.T) {
	for _, c := range []struct{ t, since, want float64 }{
		{0.99, 0, 0}, {1.15, 0, 0.5}, {1.3, 0, 1}, {2, 0, 1}, {2.15, 0, 0.5}, {2.31, 0, 0},
		{1.05, 1.05, 1}, {2.01, 2.01, 0},
	} {
		got := 0.0
		for _, cover := range new(History).Covers(nil, c.t, c.since, &between{from: 1, to: 2}) {
			got += cover.Amount
		}
		if math.Abs(got-c.want) > 1e-9 {
			t.Errorf("at %v after a cut at %v: %v, want %v", c.t, c.since, got, c.want)
		}
	}
}

func TestARunProbesEachTickOnce(t *testing.T) {
	var history History
	var prober between
	for frame := range 600 {
		history.Covers(nil, float64(frame)/60, 0, &prober)
	}
	if prober.probes != 10*tickRate {
		t.Errorf("%d probes in 10 s", prober.probes)
	}
}
