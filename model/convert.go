package model

import (
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

// FromMesh makes a model of one mesh, which must not change afterwards. A nil material means Plain.
func FromMesh(mesh *world.Mesh, material *world.Material) *Model {
	if material == nil {
		material = Plain
	}
	return rigidModel(surface{mesh: withTangents(mesh, material), material: material})
}

// FromFauxgl copies the triangles of a fauxgl mesh into a model with the Plain material.
//
// It keeps fauxgl's conventions: texture coordinates start at the bottom left, vertex colours are
// sRGB, and a colour or a normal that is all zero is not set.
func FromFauxgl(source *fauxgl.Mesh) *Model {
	type vertex struct {
		position, normal, texture fauxgl.Vector
		color                     fauxgl.Color
	}
	mesh := &world.Mesh{Indices: make([]uint32, 0, 3*len(source.Triangles))}
	numbers := make(map[vertex]uint32, len(source.Triangles))
	colored := false
	for _, t := range source.Triangles {
		corners := [3]*fauxgl.Vertex{&t.V1, &t.V2, &t.V3}
		for _, corner := range corners {
			v := vertex{corner.Position, corner.Normal, corner.Texture, corner.Color}
			if v.normal == (fauxgl.Vector{}) {
				a := fromVector(t.V1.Position)
				n := fromVector(t.V2.Position).sub(a).cross(fromVector(t.V3.Position).sub(a)).unit()
				v.normal = fauxgl.V(n[0], n[1], n[2])
			}
			number, known := numbers[v]
			if !known {
				number = uint32(len(mesh.Positions))
				numbers[v] = number
				addVertex(mesh, fromVector(v.position), fromVector(v.normal), v.texture.X, 1-v.texture.Y)
				color := white
				if v.color != (fauxgl.Color{}) {
					color, colored = linearColor(v.color.R, v.color.G, v.color.B, v.color.A), true
				}
				mesh.Colors = append(mesh.Colors, color)
			}
			mesh.Indices = append(mesh.Indices, number)
		}
	}
	if !colored {
		mesh.Colors = nil
	}
	return FromMesh(mesh, nil)
}

func fromVector(v fauxgl.Vector) vec4 { return vec4{v.X, v.Y, v.Z} }

var white = [4]float32{1, 1, 1, 1}

// linearColor takes an sRGB colour, from 0 to 1, to a vertex colour.
func linearColor(r, g, b, alpha float64) [4]float32 {
	return [4]float32{float32(srgb.Decode(clamp01(r))), float32(srgb.Decode(clamp01(g))), float32(srgb.Decode(clamp01(b))), float32(clamp01(alpha))}
}

// linearColors converts a file's sRGB vertex colours. They go up to 255 if any is well over 1.
func linearColors(raw [][4]float32) [][4]float32 {
	full := 1.0
	if slices.ContainsFunc(raw, func(c [4]float32) bool { return max(c[0], c[1], c[2]) >= 2 }) {
		full = 255
	}
	colors := make([][4]float32, len(raw))
	for i, c := range raw {
		colors[i] = linearColor(float64(c[0])/full, float64(c[1])/full, float64(c[2])/full, 1)
	}
	return colors
}

func clamp01(v float64) float64 { return min(max(v, 0), 1) }
