package model

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

func oneFace(points [][3]float32) *polygons {
	p := &polygons{positions: points}
	for i := range points {
		p.corners = append(p.corners, corner{int32(i), absent, absent, absent})
	}
	p.addFace(len(points), 0, 0)
	return p
}

// checkCovers checks that a face's triangles all face its way and have its area, so that none overlap or stick out.
func checkCovers(t *testing.T, name string, points [][3]float32) {
	t.Helper()
	p := oneFace(points)
	want := areaNormal(p.positions, p.corners).length() / 2
	m, err := p.model([]*world.Material{Plain})
	if err != nil {
		t.Fatal(name, err)
	}
	total, directed := area(pose(m)[0].Mesh)
	if m.Triangles() != len(points)-2 || math.Abs(total-want) > 1e-4*want || directed.dot(areaNormal(p.positions, p.corners)) < 0 {
		t.Fatalf("%s: %d triangles with an area of %v, want %d with %v", name, m.Triangles(), total, len(points)-2, want)
	}
}

func star(random *rand.Rand, corners int) (points [][3]float32) {
	turn := fauxgl.Rotate(fauxgl.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()), 7*random.Float64())
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.8*random.Float64()) / float64(corners))
		points = append(points, fromVector(turn.MulPosition(fauxgl.V(cos, sin, 0).MulScalar(0.1+random.Float64()))).narrow())
	}
	return points
}

func TestConcaveFaces(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 500 {
		checkCovers(t, fmt.Sprint("star ", i), star(random, 4+i%40))
	}
	checkCovers(t, "a long outline", star(random, 5000))
	for name, points := range map[string][][3]float32{
		"a hole on a bridge": {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
		"corners in line":    {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
		"repeated corners":   {{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}},
		"a comb":             {{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}},
		"no area":            {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}},
	} {
		for range 2 {
			for start := range points {
				checkCovers(t, fmt.Sprint(name, " from corner ", start), slices.Concat(points[start:], points[:start]))
			}
			slices.Reverse(points)
		}
	}
}

func TestClippingStopsAtItsAllowance(t *testing.T) {
	p := oneFace(star(rand.New(rand.NewPCG(9, 10)), 1000))
	if _, err := (&triangulator{steps: 1000}).split(p.positions, p.corners); !errors.Is(err, errTangled) {
		t.Errorf("error is %v", err)
	}
}

func TestTangentsSplitWhereATextureIsMirrored(t *testing.T) {
	// Two triangles that face +Z share the edge x = 0, about which u is mirrored.
	mesh := pose(FromMesh(&world.Mesh{
		Indices:   []uint32{0, 2, 1, 0, 1, 3},
		Positions: [][3]float32{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
		Normals:   slices.Repeat([][3]float32{{0, 0, 1}}, 4),
		UVs:       [2][][2]float32{{{0, 1}, {0, 0}, {1, 1}, {1, 1}}},
	}, &world.Material{NormalMap: new(world.Texture)}))[0].Mesh
	for i, vertex := range mesh.Indices {
		// Either way, normal × tangent × sign must point to the image's top, which is +Y.
		if want := [][4]float32{{1, 0, 0, 1}, {-1, 0, 0, -1}}[i/3]; mesh.Tangents[vertex] != want {
			t.Errorf("corner %d has tangent %v, want %v", i, mesh.Tangents[vertex], want)
		}
	}
}

func TestShapes(t *testing.T) {
	unit := fauxgl.Box{Min: fauxgl.V(-0.5, -0.5, -0.5), Max: fauxgl.V(0.5, 0.5, 0.5)}
	want := map[string]struct {
		bounds fauxgl.Box
		area   float64
	}{
		"box":      {unit, 6},
		"sphere":   {unit, math.Pi},
		"cylinder": {unit, 1.5 * math.Pi},
		"cone":     {unit, math.Pi / 2 * (0.5 + math.Sqrt(1.25))},
		"plane":    {fauxgl.Box{Min: fauxgl.V(-0.5, 0, -0.5), Max: fauxgl.V(0.5, 0, 0.5)}, 1},
		"capsule":  {fauxgl.Box{Min: fauxgl.V(-0.4, 0, -0.4), Max: fauxgl.V(0.4, 1.8, 0.4)}, 0.8 * math.Pi * 1.8},
	}
	if len(ShapeNames()) != len(want) || Shape("teapot") != nil {
		t.Errorf("shapes are %q", ShapeNames())
	}
	for name, want := range want {
		m := Shape(name)
		checkSound(t, m)
		wantNear(t, name+"'s low corner", fromVector(m.Bounds().Min), fromVector(want.bounds.Min))
		wantNear(t, name+"'s high corner", fromVector(m.Bounds().Max), fromVector(want.bounds.Max))
		mesh := pose(m)[0].Mesh
		if total, _ := area(mesh); math.Abs(total/want.area-1) > 0.005 || Shape(name) != m {
			t.Errorf("%s has an area of %v, want %v", name, total, want.area)
		}
		edges := map[[2][3]float32]int{}
		for triangle := range slices.Chunk(mesh.Indices, 3) {
			front := triangleNormal(mesh, triangle).unit()
			right, up := textureAxes(mesh.Positions, mesh.UVs[0], [3]uint32(triangle))
			for i, vertex := range triangle {
				if front.dot(widen(mesh.Normals[vertex])) < 0.99 || right.cross(up).dot(front) <= 0 {
					t.Fatalf("%s: triangle %v has a wrong normal or a mirrored texture", name, triangle)
				}
				from, to := mesh.Positions[vertex], mesh.Positions[triangle[(i+1)%3]]
				edges[[2][3]float32{from, to}]++
				edges[[2][3]float32{to, from}]--
			}
		}
		for edge, balance := range edges {
			if balance != 0 && name != "plane" {
				t.Fatalf("%s has a crack along %v", name, edge)
			}
		}
	}
}

func TestFromFauxgl(t *testing.T) {
	cube := fauxgl.NewCube()
	m := FromFauxgl(cube)
	checkSound(t, m)
	if mesh := pose(m)[0].Mesh; m.Bounds() != cube.BoundingBox() || m.Triangles() != 12 || len(mesh.Positions) != 24 || mesh.Colors != nil {
		t.Errorf("the cube has bounds %v and mesh %+v", m.Bounds(), mesh)
	}

	triangle := &fauxgl.Triangle{
		V1: fauxgl.Vertex{Color: fauxgl.Color{R: 1, G: 0.2, A: 1}, Texture: fauxgl.V(0.5, 0.25, 0)},
		V2: fauxgl.Vertex{Position: fauxgl.V(1, 0, 0)}, V3: fauxgl.Vertex{Position: fauxgl.V(0, 1, 0)},
	}
	mesh := pose(FromFauxgl(fauxgl.NewTriangleMesh([]*fauxgl.Triangle{triangle})))[0].Mesh
	wantNear(t, "the colour", widen([3]float32(mesh.Colors[0][:])), vec4{1, 0.0331048, 0})
	if mesh.UVs[0][0] != [2]float32{0.5, 0.75} || mesh.Normals[0] != [3]float32{0, 0, 1} || mesh.Colors[1] != white {
		t.Errorf("mesh is %+v", mesh)
	}
}

func TestBoundsOfManyCopiesAreTight(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	vector := func() fauxgl.Vector {
		return fauxgl.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
	}
	var instances []world.Instance
	for range 100 {
		instances = Shape("cone").Pose(instances, nil, fauxgl.Rotate(vector(), 7*random.Float64()).Translate(vector()))
	}
	first := Position(&instances[0], 0)
	want := fauxgl.Box{Min: first, Max: first}
	for _, instance := range instances {
		for _, p := range instance.Mesh.Positions {
			at := instance.WorldFromModel.MulPosition(world.Vector(p))
			want.Min, want.Max = want.Min.Min(at), want.Max.Max(at)
		}
	}
	got := Bounds(instances)
	wantNear(t, "the low corner", fromVector(got.Min), fromVector(want.Min))
	wantNear(t, "the high corner", fromVector(got.Max), fromVector(want.Max))
}
