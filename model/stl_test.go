package model

import (
	"reflect"
	"strings"
	"testing"
)

const squareSTL = `solid vertex
facet normal 0 0 0
outer loop
vertex 0 0 0
vertex 1.5 0 0
vertex 1.5 1 0
endloop
endfacet
endsolid vertex
solid
facet normal nan nan nan
outer loop
vertex 0 0 0
vertex 1.5 1 0
vertex 0 1 0
endloop
endfacet
endsolid
`

func TestBinarySTL(t *testing.T) {
	want := pose(load(t, "a.stl", squareSTL))
	if n := len(want[0].Mesh.Positions); n != 4 {
		t.Errorf("%d vertices, want 4", n)
	}
	file := string(writeSTL(want[0].Mesh))
	for name, data := range map[string]string{
		`starting with "solid"`: file,
		"padded":                file + "\x00\x00\n",
		"with no count":         file[:80] + "\x00\x00\x00\x00" + file[84:],
	} {
		if got := pose(load(t, "a.STL", data)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: mesh is %+v", name, got[0].Mesh)
		}
	}

	colored := pose(load(t, "a.stl", "COLOR="+file[6:132]+"\x1f\x00"+file[134:182]+"\x00\x80"))[0].Mesh
	if first, second := colored.Colors[colored.Indices[0]], colored.Colors[colored.Indices[3]]; first != [4]float32{1, 0, 0, 1} || second != white {
		t.Errorf("the facets' colours are %v and %v", first, second)
	}
}

func TestBadSTLIsRefused(t *testing.T) {
	file := string(writeSTL(plane()))
	for data, want := range map[string]string{
		file[:len(file)-1]:                         "states 2 triangles and holds 1",
		file[:80] + "\xff\xff\xff\x00" + file[84:]: "states 16777215 triangles",
		file[:82]: "cut short in its header",
		file[:96] + "\x00\x00\xc0\x7f" + file[100:]:         "triangle 1: a position is NaN",
		strings.TrimSuffix(squareSTL, "endsolid\n"):         "cut short",
		strings.Replace(squareSTL, "vertex 0 0 0\n", "", 1): "a.stl:6: a facet has 2 vertices",
		strings.Replace(squareSTL, "1.5 0 0", "1.5 0", 1):   "a.stl:5: a number is missing",
		"solid\nendsolid": "no triangles",
	} {
		_, err := tryLoad("a.stl", data)
		wantError(t, err, want)
	}
}
