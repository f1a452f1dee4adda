package model

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// files makes a file system of alternating names and contents.
func files(namesAndContents ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndContents, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

// tryLoad loads the first of some files.
func tryLoad(namesAndContents ...string) (*Model, error) {
	return (&Loader{FS: files(namesAndContents...)}).Model(namesAndContents[0])
}

func load(t testing.TB, namesAndContents ...string) *Model {
	t.Helper()
	m, err := tryLoad(namesAndContents...)
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, m)
	return m
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error is %v, want one with %q", err, part)
		}
	}
}

func wantNear(t testing.TB, what string, got, want vec4) {
	t.Helper()
	if !(got.sub(want).length() < 1e-5) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func pose(m *Model, playing ...Playback) []world.Instance {
	return m.Pose(nil, nil, fauxgl.Identity(), playing...)
}

// area returns the sum of the areas of a mesh's triangles, and the sum of their normals scaled by those.
func area(mesh *world.Mesh) (total float64, directed vec4) {
	for triangle := range slices.Chunk(mesh.Indices, 3) {
		normal := triangleNormal(mesh, triangle)
		total, directed = total+normal.length()/2, directed.addScaled(normal, 0.5)
	}
	return total, directed
}

func triangleNormal(mesh *world.Mesh, triangle []uint32) vec4 {
	a := widen(mesh.Positions[triangle[0]])
	return widen(mesh.Positions[triangle[1]]).sub(a).cross(widen(mesh.Positions[triangle[2]]).sub(a))
}

// checkSound checks what the world package promises to the engines, at rest and in each clip.
func checkSound(t testing.TB, m *Model) {
	t.Helper()
	for _, instance := range pose(m) {
		checkInstance(t, &instance)
	}
	for _, clip := range m.Clips() {
		if got := len(pose(m, Playback{clip, clip.Duration() / 3, 1})); got != m.Instances() {
			t.Fatalf("clip %s gives %d instances, want %d", clip.Name(), got, m.Instances())
		}
	}
}

func checkInstance(t testing.TB, instance *world.Instance) {
	t.Helper()
	mesh, material := instance.Mesh, instance.Material
	n := len(mesh.Positions)
	if len(mesh.Indices) == 0 || len(mesh.Indices)%3 != 0 || int(slices.Max(mesh.Indices)) >= n {
		t.Fatalf("bad indices for %d vertices", n)
	}
	lengths := []int{len(mesh.Normals), len(mesh.Tangents), len(mesh.UVs[0]), len(mesh.UVs[1]), len(mesh.Colors)}
	for _, target := range mesh.Morphs {
		lengths = append(lengths, len(target.Positions), len(target.Normals))
	}
	if slices.ContainsFunc(lengths, func(length int) bool { return length != 0 && length != n }) {
		t.Fatalf("attributes have lengths %v for %d vertices", lengths, n)
	}
	if len(instance.MorphWeights) != len(mesh.Morphs) {
		t.Fatalf("%d weights for %d targets", len(instance.MorphWeights), len(mesh.Morphs))
	}
	for vertex, position := range mesh.Positions {
		total := 0.0
		for _, set := range mesh.Skin {
			for i, weight := range set.Weights[vertex] {
				total += float64(weight)
				if instance.Joints != nil && int(set.Joints[vertex][i]) >= len(instance.Joints) {
					t.Fatalf("vertex %d names a joint that does not exist", vertex)
				}
			}
		}
		if !allFinite(position) || mesh.Skin != nil && !(math.Abs(total-1) < 1e-5) {
			t.Fatalf("vertex %d is at %v with a weight of %v", vertex, position, total)
		}
	}
	for _, texture := range []*world.Texture{material.ColorMap, material.EmissiveMap, material.NormalMap, material.OcclusionMap, material.MetalRoughMap} {
		if texture != nil && (texture.Image == nil || texture.Image.Rect.Empty()) {
			t.Fatal("a texture has no image")
		}
	}
	if material.NormalMap != nil && mesh.UVs[material.NormalMap.UVSet] != nil && mesh.Tangents == nil {
		t.Fatal("a normal map has no tangents")
	}
}
