package model

import (
	"encoding/binary"
	"reflect"
	"strings"
	"testing"
)

const squarePLY = `ply
format ascii 1.0
comment a square
element vertex 4
property double x
property float32 y
property short z
property uchar red
property uchar green
property uchar blue
element extra 1
property list uchar float things
element face 1
property list uchar int vertex_index
end_header
0 0 -2 255 51 0
1.5 0 -2 0 0 0
1.5 1 -2 0 0 0
0 1 -2 0 0 0
2 7 7
4 0 1 2 3
`

func binarySquarePLY(format string, order binary.ByteOrder) string {
	header, _, _ := strings.Cut(strings.Replace(squarePLY, "ascii", format, 1), "0 0 -2")
	return string(pack([]byte(header), order,
		0.0, float32(0), int16(-2), []uint8{255, 51, 0}, 1.5, float32(0), int16(-2), []uint8{0, 0, 0},
		1.5, float32(1), int16(-2), []uint8{0, 0, 0}, 0.0, float32(1), int16(-2), []uint8{0, 0, 0},
		uint8(2), []float32{7, 7}, uint8(4), []int32{0, 1, 2, 3}))
}

func TestPLYEncodingsAgree(t *testing.T) {
	want := pose(load(t, "a.ply", squarePLY))
	wantNear(t, "the first colour", widen([3]float32(want[0].Mesh.Colors[0][:])), vec4{1, 0.0331048, 0})
	for format, order := range map[string]binary.ByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian} {
		if got := pose(load(t, "a.ply", binarySquarePLY(format, order))); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: mesh is %+v", format, got[0].Mesh)
		}
	}
}

const plyVertices = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"

const texturedPLY = plyVertices + `comment TextureFile a.png
element face 2
property list uchar int vertex_indices
property list uchar float texcoord
property uchar red
property uchar green
property uchar blue
end_header
0 0 0
1 0 0
1 1 0
0 1 0
3 0 1 2 6 0 0 1 0 1 1 255 0 0
3 0 2 3 6 0.5 0.25 1 1 0 1 0 255 0
`

func TestPLYAttributesOfFaces(t *testing.T) {
	instance := pose(load(t, "a.ply", texturedPLY, "a.png", pngOf(red)))[0]
	mesh := instance.Mesh
	if at := mesh.Indices[3]; mesh.UVs[0][at] != [2]float32{0.5, 0.75} || mesh.Colors[at] != [4]float32{0, 1, 0, 1} || instance.Material.ColorMap == nil {
		t.Errorf("mesh is %+v, material %+v", mesh, instance.Material)
	}
}

func TestPLYStrips(t *testing.T) {
	m := load(t, "a.ply", plyVertices+"element tristrips 1\nproperty list int int vertex_indices\nend_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n8 0 1 3 2 -1 0 1 2\n")
	_, directed := area(pose(m)[0].Mesh)
	wantNear(t, "the area of three triangles", directed, vec4{0, 0, 1.5})
}

func TestBadPLYIsRefused(t *testing.T) {
	change := func(from, to string) string { return strings.Replace(squarePLY, from, to, 1) }
	packed := binarySquarePLY("binary_little_endian", binary.LittleEndian)
	for data, want := range map[string]string{
		"hello":                                   "not a PLY file",
		squarePLY[:60]:                            "a.ply:",
		plyVertices:                               `no "end_header"`,
		packed[:len(packed)-1]:                    "a.ply: face 1 of 1: the file is cut short",
		change("4 0 1 2 3\n", ""):                 "face 1 of 1: the file is cut short",
		change("vertex 4", "vertex 4000000000"):   "cut short: it states 4000000000",
		change("4 0 1 2 3", "4 0 1 2 4"):          "a.ply:21: face 1 of 1: it names vertex 4",
		change("4 0 1 2 3", "4000000000 0"):       "a list has a length",
		change("1.5 0 -2 0 0 0", "1.5 0 -2"):      "a.ply:17: a number is missing",
		change("1.5 0", "nan 0"):                  "a.ply:17: vertex 2 of 4: a position is NaN",
		change("short", "small"):                  `a.ply:7: unknown type "small"`,
		change("double x", "double w"):            "x, y and z",
		change("vertex_index", "other"):           "vertex_indices",
		squarePLY + "3 0 1 2\n":                   "a.ply:22: the file has more rows",
		plyVertices + "end_header\n" + fourPoints: "no triangles to draw; points are not drawn",
	} {
		_, err := tryLoad("a.ply", data)
		wantError(t, err, want)
	}
}

const fourPoints = "0 0 0\n0 0 0\n0 0 0\n0 0 0\n"
