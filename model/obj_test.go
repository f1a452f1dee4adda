package model

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fogleman/fauxgl"
	"golang.org/x/text/encoding/unicode"

	"github.com/splitframe/splitframe/world"
)

const (
	squareVertices = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n"
	squareOBJ      = squareVertices + "vt 0 0\nvt 1 0.25\nvn 0 0 1\nf 1/1/1 2/2/1 3/2/1\nf 1/1/1 3/2/1 4/1/1\n"
)

// savedForms are the ways that editors and exporters change a text file without changing its meaning.
var savedForms = map[string]func(string) string{
	"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
	"CR":              strings.NewReplacer("\n", "\r").Replace,
	"tabs":            strings.NewReplacer(" ", " \t").Replace,
	"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
	"blank lines":     strings.NewReplacer("\n", " \n\n  ").Replace,
	"decimal commas":  strings.NewReplacer("1.5", "1,5").Replace,
	"exponents":       strings.NewReplacer("1.5", "+.15E+001").Replace,
	"upper case":      strings.ToUpper,
	"no last newline": strings.TrimSpace,
	"byte-order mark": func(s string) string { return "\ufeff" + s },
	"UTF-16": func(s string) string {
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	},
}

func TestTextFormatsReadTheSameHoweverSaved(t *testing.T) {
	for name, clean := range map[string]string{"a.obj": squareOBJ, "a.stl": squareSTL, "a.ply": squarePLY} {
		want := pose(load(t, name, clean))
		if total, _ := area(want[0].Mesh); total != 1.5 {
			t.Errorf("%s has an area of %v", name, total)
		}
		for form, save := range savedForms {
			if got := load(t, name, save(clean)); !reflect.DeepEqual(pose(got), want) || len(got.Warnings()) > 0 {
				t.Errorf("%s with %s differs; warnings %q", name, form, got.Warnings())
			}
		}
	}
}

func TestOBJWeldsCornersAndKeepsTheirOrder(t *testing.T) {
	want := &world.Mesh{
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Positions: [][3]float32{{0, 0, 0}, {1.5, 0, 0}, {1.5, 1, 0}, {0, 1, 0}},
		Normals:   slices.Repeat([][3]float32{{0, 0, 1}}, 4),
		UVs:       [2][][2]float32{{{0, 1}, {1, 0.75}, {1, 0.75}, {0, 1}}},
	}
	attributes, _, _ := strings.Cut(squareOBJ, "f ")
	for name, text := range map[string]string{
		"triangles":   squareOBJ,
		"a quad":      attributes + "f 1/1/1 2/2/1 3/2/1 4/1/1 # comment",
		"relative":    attributes + "f -4/-2/-1 -3/-1/-1 -2/-1/-1 -1/-2/-1\nv 9 9 9",
		"continued":   attributes + "f 1/1/1 2/2/1\\\r\n3/2/1 \\ \n4/1/1",
		"faces first": "o name\ng a b\nf 1/1/1 2/2/1 3/2/1 4/1/1\n" + attributes,
	} {
		if got := pose(load(t, "a.obj", text))[0]; !reflect.DeepEqual(got.Mesh, want) || got.Material != Plain {
			t.Errorf("%s: mesh is %+v", name, got.Mesh)
		}
	}
}

func TestWelderOverflowsIntoItsMap(t *testing.T) {
	w := newWelder(1)
	for pass := range 2 {
		for use := range 3 * longestChain {
			if got := w.number(0, [4]int32{int32(use)}, use+100*pass); got != use {
				t.Fatalf("pass %d: use %d has number %d", pass, use, got)
			}
		}
	}
}

func TestOBJMakesMissingNormals(t *testing.T) {
	// Two faces that meet at a right angle, with normals +Z and +X, and share vertex 1.
	const fold = "v 0 0 0\nv 0 1 0\nv -1 0 0\nv 0 0 -1\n"
	for text, want := range map[string][]vec4{
		"f 1 2 3\nf 1 4 2":                              nil,
		"f 1//1 2//2 3//3\nf 1 4 2":                     nil,
		"vn -1.#IND00 nan 0\nf 1//1 2//1 3//1\nf 1 4 2": nil,
		"s 1\nf 1 2 3\nf 1 4 2":                         {vec4{1, 0, 1}.unit(), vec4{1, 0, 1}.unit()},
		"s 1\nf 1 2 3\ns 2\nf 1 4 2":                    {{0, 0, 1}, {1, 0, 0}},
		"s 1\nf 1 2 3\ns off\nf 1 4 2":                  {{0, 0, 1}, {1, 0, 0}},
		"vn 0 1 0\nf 1//1 2//1 3//1\nf 1 4 2":           {{0, 1, 0}, {1, 0, 0}},
	} {
		mesh := pose(load(t, "a.obj", fold+text))[0].Mesh
		if (mesh.Normals == nil) != (want == nil) {
			t.Fatalf("%q: normals are %v", text, mesh.Normals)
		}
		for face, normal := range want {
			wantNear(t, strconv.Quote(text), widen(mesh.Normals[mesh.Indices[3*face]]), normal)
		}
	}
}

func TestOBJVertexColors(t *testing.T) {
	for _, colors := range []string{"1 0.2 0", "255 51 0"} {
		mesh := pose(load(t, "a.obj", "v 0 0 0\nv 1 0 0 "+colors+"\nv 0 1 0 1\nf 1 2 3"))[0].Mesh
		wantNear(t, colors, widen([3]float32(mesh.Colors[1][:])), vec4{1, 0.0331048, 0})
		if mesh.Colors[0] != white || mesh.Colors[2] != white {
			t.Errorf("colours are %v", mesh.Colors)
		}
	}
}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 5000 {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(12)-4), "fe"[random.IntN(2)], random.IntN(22), 64)
		want, _ := strconv.ParseFloat(text, 64)
		if got, err := newScanner([]byte(text)).number(); got != want || err != nil {
			t.Fatalf("%s reads as %v, %v", text, got, err)
		}
	}
}

func TestMTL(t *testing.T) {
	half := color.NRGBA{128, 128, 128, 255}
	material := func(statements string) *world.Material {
		return load(t, "a.obj", "mtllib my lib.mtl\nusemtl Material #25\n"+squareOBJ,
			"my lib.mtl", strings.Replace(statements, "*", "\nnewmtl unused\nmap_Kd gone.png\nnewmtl Material #25\n", 1),
			"Textures/Red One.PNG", pngOf(red), "grey.png", pngOf(half), "holes.png", pngOf(color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}),
			"normal.png", pngOf(color.NRGBA{128, 128, 255, 255})).Materials()[0]
	}
	grey := func(m *world.Material, want float64) bool { return math.Abs(m.Color.G-want) < 1e-4 }
	for statements, right := range map[string]func(m *world.Material) bool{
		"*Kd 0.5 0.5 0.5":                 func(m *world.Material) bool { return grey(m, 0.214) && m.Shading == world.Matte },
		"# Blender 4.2 MTL File*Kd 0.5":   func(m *world.Material) bool { return grey(m, 0.5) },
		"# Blender*Ks 0.5\nNs 250":        func(m *world.Material) bool { return m.Shading == world.Physical && m.Roughness == 0.5 },
		"*Ks 1 1 1\nNs 30":                func(m *world.Material) bool { return m.Roughness == 0.5 },
		"*Ks 1 1 1\nillum 1":              func(m *world.Material) bool { return m.Shading == world.Matte },
		"*Pm 1\nPr 0.25\nKe 2 0 0":        func(m *world.Material) bool { return m.Metallic == 1 && m.Roughness == 0.25 && m.Emissive.R == 2 },
		"*d 0.25\nTr 0.1":                 func(m *world.Material) bool { return m.Alpha == world.Blend && m.Color.A == 0.25 },
		"*Tr 0.25":                        func(m *world.Material) bool { return m.Color.A == 0.75 },
		"*Tr 1":                           func(m *world.Material) bool { return m.Alpha == world.Opaque },
		"*Kd 0 0 0\nmap_Kd grey.png # so": func(m *world.Material) bool { return m.Color == fauxgl.White },
		"*map_Bump -bm 2 normal.png":      func(m *world.Material) bool { return m.NormalMap != nil && m.NormalScale == 2 },
		"*bump grey.png":                  func(m *world.Material) bool { return m.NormalMap == nil },
		"*map_d holes.png":                func(m *world.Material) bool { return m.Alpha == world.Mask && m.DoubleSided },
		"*map_Kd red one.png\nmap_d grey.png": func(m *world.Material) bool {
			return m.Alpha == world.Blend && m.ColorMap.Image.NRGBAAt(0, 0) == color.NRGBA{255, 0, 0, 128}
		},
		`*map_Kd -s 2 4 -clamp on -o 0.5 0.25 0 C:\Users\me\red one.png`: func(m *world.Material) bool {
			// The file's v of 0, which is 1 here, goes to 0.25, which is 0.75 here.
			return m.ColorMap.Image.NRGBAAt(0, 0) == red && m.ColorMap.WrapV == world.Clamp && *m.ColorMap.Transform == [6]float64{2, 0, 0.5, 0, 4, -3.25}
		},
	} {
		if got := material(statements); got == Plain || !right(got) {
			t.Errorf("%q gives %+v", statements, got)
		}
	}
}

func TestOBJHasOneMeshForEachMaterial(t *testing.T) {
	faces := squareVertices + "usemtl a\nf 1 2 3\nusemtl B\nf 1 3 4\nusemtl a\nf 3 2 1\nusemtl c\nf 1 2 4\n"
	m := load(t, "x.obj", "mtllib a.mtl b.mtl\n"+faces, "a.mtl", "newmtl a\nKd 1 0 0", "b.mtl", "newmtl b\nKd 0 1 0")
	got := pose(m)
	if len(got) != 3 || !slices.Equal(got[0].Mesh.Indices, []uint32{0, 1, 2, 2, 1, 0}) || got[1].Material.Color.G != 1 || got[2].Material != Plain {
		t.Errorf("instances are %+v", got)
	}
	if len(m.Warnings()) != 1 || !slices.Equal(m.Files(), []string{"a.mtl", "b.mtl", "x.obj"}) {
		t.Errorf("warnings %q, files %q", m.Warnings(), m.Files())
	}

	if m := load(t, "new.obj", "mtllib old.mtl\n"+faces, "new.mtl", "newmtl a"); m.Materials()[0] == Plain {
		t.Error("a library that was renamed with its OBJ was not found")
	}
	if m := load(t, "x.obj", "mtllib gone.mtl\n"+faces); len(m.Materials()) != 1 || !strings.Contains(fmt.Sprint(m.Warnings()), "gone.mtl") {
		t.Errorf("without its library: warnings %q", m.Warnings())
	}
}

func TestBadOBJIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"v 0 0\n":                                      "a.obj:1: a number is missing",
		"# a\r\nv 0 x 0\n":                             `a.obj:2: "x" is not a number`,
		"v 0 \\\n0 nan\n":                              "a.obj:2: a position is NaN",
		"v 0 0 1e99\n":                                 "a.obj:1: a position is NaN or too large",
		squareVertices:                                 "a.obj: the file has no triangles",
		squareVertices + "f 1 2 5\nf 1 2 3":            "a.obj:5: a face names vertex 5, but there are only 4",
		squareVertices + "f 0 1 2":                     `a.obj:5: "0" is not a corner`,
		squareVertices + "f 1 2 -5":                    `a.obj:5: "-5" is not a corner`,
		squareVertices + "f 1 2 99999999999999999999":  "a.obj:5:",
		squareVertices + "f 1 2 3\nf 1 2":              "a.obj:6: the file is cut short",
		"mtllib bad.mtl\n" + squareOBJ:                 `a.obj: bad.mtl:2: "red" is not a number`,
		"mtllib m.mtl\nusemtl gone\n" + squareOBJ:      "a.obj: m.mtl:2: texture gone.png: file does not exist",
		"mtllib m.mtl\nusemtl other\n" + squareOBJ:     "a.obj: m.mtl:4: texture a.dds: not a PNG",
		"mtllib m.mtl\nusemtl short\n" + squareOBJ:     "a.obj: short.png: the image is damaged or cut short",
		"mtllib ftp://example.invalid/a\n" + squareOBJ: "is a URL",
	} {
		_, err := tryLoad("a.obj", text, "bad.mtl", "newmtl a\nKd red", "a.dds", "DDS ", "short.png", pngOf(red)[:45],
			"m.mtl", "newmtl gone\nmap_Kd gone.png\nnewmtl other\nmap_Kd a.dds\nnewmtl short\nmap_Kd short.png")
		wantError(t, err, want)
	}
}
