package model

import (
	"math"
	"sync"

	"github.com/splitframe/splitframe/world"
)

const (
	// roundSides is the number of faces around a round shape. At 48 an outline strays from a circle
	// by 0.2% of its radius.
	roundSides = 48

	capsuleHeight, capsuleRadius = 1.8, 0.4
)

var shapes = []struct {
	name  string
	model func() *Model
}{
	{"box", shared(box)},
	{"capsule", shared(capsule)},
	{"cone", shared(cone)},
	{"cylinder", shared(cylinder)},
	{"plane", shared(plane)},
	{"sphere", shared(sphere)},
}

// shared makes a shape when it is first wanted.
func shared(mesh func() *world.Mesh) func() *Model {
	return sync.OnceValue(func() *Model { return rigidModel(surface{mesh: mesh(), material: Plain}) })
}

// ShapeNames returns the names that Shape accepts.
func ShapeNames() []string {
	names := make([]string, len(shapes))
	for i, s := range shapes {
		names[i] = s.name
	}
	return names
}

// Shape returns a built-in shape, or nil if there is none of that name. Every call for one name gives
// the same model, which has normals, texture coordinates and the Plain material.
//
// Shapes fill the unit cube around the origin, except that "plane" is flat and faces +Y, and
// "capsule" stands on the origin, 1.8 tall and 0.8 wide.
func Shape(name string) *Model {
	for _, s := range shapes {
		if s.name == name {
			return s.model()
		}
	}
	return nil
}

func plane() *world.Mesh {
	mesh := new(world.Mesh)
	addSquare(mesh, vec4{1, 0, 0}, vec4{0, 0, -1}, 0)
	return mesh
}

func box() *world.Mesh {
	mesh := new(world.Mesh)
	for _, right := range []vec4{{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}} {
		addSquare(mesh, right, vec4{0, 1, 0}, 0.5)
	}
	addSquare(mesh, vec4{1, 0, 0}, vec4{0, 0, -1}, 0.5)
	addSquare(mesh, vec4{1, 0, 0}, vec4{0, 0, 1}, 0.5)
	return mesh
}

// addSquare adds a unit square that shows the whole texture, at a distance along its normal.
func addSquare(mesh *world.Mesh, right, up vec4, distance float64) {
	normal := right.cross(up)
	n := uint32(len(mesh.Positions))
	for _, uv := range [][2]float64{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		position := vec4{}.addScaled(normal, distance).addScaled(right, uv[0]-0.5).addScaled(up, 0.5-uv[1])
		addVertex(mesh, position, normal, uv[0], uv[1])
	}
	mesh.Indices = append(mesh.Indices, n, n+1, n+2, n, n+2, n+3)
}

func addVertex(mesh *world.Mesh, position, normal vec4, u, v float64) {
	mesh.Positions = append(mesh.Positions, position.narrow())
	mesh.Normals = append(mesh.Normals, normal.narrow())
	mesh.UVs[0] = append(mesh.UVs[0], [2]float32{float32(u), float32(v)})
}

// ring is a circle around the Y axis, on the surface of a round shape.
type ring struct {
	radius, y float64
	// normalOut and normalUp are the normal's parts away from the axis and along it.
	normalOut, normalUp float64
	v                   float64
}

func sphere() *world.Mesh {
	rings := make([]ring, roundSides/2+1)
	for i := range rings {
		v := float64(i) / (roundSides / 2)
		out, up := sinCos(v * math.Pi)
		rings[i] = ring{out / 2, up / 2, out, up, v}
	}
	return addLathe(new(world.Mesh), rings)
}

func capsule() *world.Mesh {
	const steps = roundSides / 4
	var rings []ring
	for end, center := range []float64{capsuleHeight - capsuleRadius, capsuleRadius} {
		for i := range steps + 1 {
			out, up := sinCos(float64(end*steps+i) / (2 * steps) * math.Pi)
			y := center + float64(capsuleRadius*up)
			rings = append(rings, ring{capsuleRadius * out, y, out, up, 1 - y/capsuleHeight})
		}
	}
	return addLathe(new(world.Mesh), rings)
}

func cylinder() *world.Mesh {
	mesh := addLathe(new(world.Mesh), []ring{{0.5, 0.5, 1, 0, 0}, {0.5, -0.5, 1, 0, 1}})
	return addDisc(addDisc(mesh, 1), -1)
}

func cone() *world.Mesh {
	// A tip has no one normal. Rings that crowd towards it keep the streaks from that small.
	normal := vec4{1, 0.5}.unit()
	var rings []ring
	for _, v := range []float64{0, 1.0 / 16, 1.0 / 4, 1} {
		rings = append(rings, ring{v / 2, 0.5 - v, normal[0], normal[1], v})
	}
	return addDisc(addLathe(new(world.Mesh), rings), -1)
}

// addDisc closes the top (facing 1) or the bottom (facing -1) with a disc cut from the middle of the texture.
func addDisc(mesh *world.Mesh, facing float64) *world.Mesh {
	rings := []ring{{y: facing / 2, normalUp: facing}, {radius: 0.5, y: facing / 2, normalUp: facing}}
	if facing < 0 {
		rings[0], rings[1] = rings[1], rings[0]
	}
	first := len(mesh.Positions)
	addLathe(mesh, rings)
	for i := first; i < len(mesh.Positions); i++ {
		p := mesh.Positions[i]
		mesh.UVs[0][i] = [2]float32{0.5 + p[0], 0.5 + float32(float32(facing)*p[2])}
	}
	return mesh
}

// addLathe joins rings, listed from the top down. The texture goes once around, with its middle facing +Z.
func addLathe(mesh *world.Mesh, rings []ring) *world.Mesh {
	const row = roundSides + 1
	for r, at := range rings {
		for side := range row {
			sin, cos := sinCos(float64(side%roundSides) / roundSides * 2 * math.Pi)
			here := uint32(len(mesh.Positions))
			addVertex(mesh, vec4{-sin * at.radius, at.y, -cos * at.radius},
				vec4{-sin * at.normalOut, at.normalUp, -cos * at.normalOut}, float64(side)/roundSides, at.v)
			if r == 0 || side == roundSides {
				continue
			}
			if at.radius > 0 {
				mesh.Indices = append(mesh.Indices, here-row, here, here+1)
			}
			if rings[r-1].radius > 0 {
				mesh.Indices = append(mesh.Indices, here-row, here+1, here+1-row)
			}
		}
	}
	return mesh
}
