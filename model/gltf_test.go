package model

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

func TestEveryAccessorFormGivesTheSameTriangle(t *testing.T) {
	forms := map[string]func(*document) int{
		"floats": func(d *document) int { return d.accessor("VEC3", []float32{-1, 0, 0, 1, 0, 0, 0, 1, 0}) },
		"whole":  func(d *document) int { return d.accessor("VEC3", []int16{-1, 0, 0, 1, 0, 0, 0, 1, 0}) },
		"normalised shorts": func(d *document) int {
			return d.accessor("VEC3", []int16{-32768, 0, 0, 32767, 0, 0, 0, 32767, 0}, `"normalized":true`)
		},
		"padded bytes": func(d *document) int {
			view := d.view([]int8{-127, 0, 0, 9, 127, 0, 0, 9, 0, 127, 0}, `"byteStride":4`)
			return d.rawAccessor(fmt.Sprintf(`"bufferView":%d,"componentType":5120,"normalized":true,"type":"VEC3","count":3`, view))
		},
		"interleaved": func(d *document) int {
			view := d.view([]float32{9, -1, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0}, `"byteStride":16`)
			return d.rawAccessor(fmt.Sprintf(`"bufferView":%d,"byteOffset":4,"componentType":5126,"type":"VEC3","count":3`, view))
		},
		"sparse": func(d *document) int {
			return d.accessor("VEC3", []float32{-1, 0, 0, 9, 9, 9, 0, 1, 0}, sparse(d, []uint8{1}, []float32{1, 0, 0}))
		},
		"sparse over zeros": func(d *document) int {
			return d.rawAccessor(`"componentType":5120,"normalized":true,"type":"VEC3","count":3`,
				sparse(d, []uint8{0, 1, 2}, []int8{-127, 0, 0, 127, 0, 0, 0, 127, 0}))
		},
	}
	for name, form := range forms {
		d := new(document)
		form(d)
		for file, text := range map[string]string{"a.gltf": d.gltf(oneNode + "," + triangleMesh), "a.GLB": d.glb(oneNode + "," + triangleMesh)} {
			instance := pose(load(t, file, text))[0]
			if got := instance.Mesh.Positions; !slices.Equal(got, [][3]float32{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}) || instance.Material != Plain {
				t.Errorf("%s in %s: positions are %v, material %v", name, file, got, instance.Material)
			}
		}
	}
}

func TestWholeNumbersMayHavePointsAndExponents(t *testing.T) {
	file := strings.NewReplacer(`"mesh":0`, `"mesh":0.0`, "5126", "5.126e3").Replace(newTriangle().gltf(oneNode + "," + triangleMesh))
	wantNear(t, "the far corner", fromVector(load(t, "a.gltf", file).Bounds().Max), vec4{1, 1, 0})
}

func sparse(d *document, indices []uint8, values any) string {
	return fmt.Sprintf(`"sparse":{"count":%d,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%d}}`,
		len(indices), d.view(indices), d.view(values))
}

func TestStripsAndFansFaceOneWay(t *testing.T) {
	for mode, order := range map[int][]uint8{4: {0, 1, 2, 0, 2, 3}, 5: {0, 1, 3, 2}, 6: {0, 1, 2, 3}} {
		d := new(document)
		d.accessor("VEC3", []float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 99, 99, 99})
		m := load(t, "a.gltf", d.gltf(oneNode+`,"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":%d,"mode":%d}]}]`, d.accessor("SCALAR", order), mode))
		total, directed := area(pose(m)[0].Mesh)
		wantNear(t, fmt.Sprint("the area in mode ", mode), vec4{directed[0], directed[1], directed[2], total}, vec4{0, 0, 1, 1})
		wantNear(t, "the far corner, without the unused vertex,", fromVector(m.Bounds().Max), vec4{1, 1, 0})
	}
}

func TestWhatIsNotDrawnIsNamedOnce(t *testing.T) {
	m := load(t, "a.gltf", newTriangle().gltf(oneNode+`,"extensionsUsed":["KHR_materials_sheen","KHR_materials_unlit"],"meshes":[{"primitives":[%s]}]`,
		`{"attributes":{"POSITION":0},"mode":1},{"attributes":{"POSITION":0},"mode":3},{"attributes":{"POSITION":0},"mode":0},{"attributes":{"POSITION":0}}`))
	want := []string{"a.gltf: extension KHR_materials_sheen is ignored", "a.gltf: lines are not drawn", "a.gltf: points are not drawn"}
	if !slices.Equal(m.Warnings(), want) || m.Instances() != 1 {
		t.Errorf("%d instances, warnings %q", m.Instances(), m.Warnings())
	}
}

func TestVertexColorsAreLinearAndClamped(t *testing.T) {
	for kind, values := range map[string]any{
		"VEC3": []float32{0.2, 7, -1, 0, 0, 0, 0, 0, 0},
		"VEC4": []uint16{13107, 65535, 0, 65535, 0, 0, 0, 0, 0, 0, 0, 0},
	} {
		d := newTriangle()
		m := load(t, "a.gltf", d.gltf(oneNode+`,"meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":%d}}]}]`, d.accessor(kind, values, `"normalized":true`)))
		if got := pose(m)[0].Mesh.Colors[0]; got != [4]float32{0.2, 1, 0, 1} {
			t.Errorf("%s: colour is %v", kind, got)
		}
	}
}

func TestNodesPlaceAndShareMeshes(t *testing.T) {
	m := load(t, "a.gltf", newTriangle().gltf(triangleMesh+`,"scenes":[{"nodes":[2]}],"nodes":[
		{"name":"turned","mesh":0,"rotation":[0,0,0.70710678,0.70710678],"scale":[2,2,2]},
		{"mesh":0,"scale":[0,0,0]},
		{"name":"top","matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1],"children":[0,1]},
		{"mesh":0}]`))
	got := m.Pose(nil, nil, fauxgl.Translate(fauxgl.V(0, 0, 5)))
	if len(got) != 2 || got[0].Mesh != got[1].Mesh || m.Triangles() != 2 {
		t.Fatalf("%d instances of %d triangles", len(got), m.Triangles())
	}
	wantNear(t, "a turned vertex", posedVertex(&got[0], 1), vec4{10, 2, 5})
	wantNear(t, "a vertex scaled by 0", posedVertex(&got[1], 1), vec4{10, 0, 5})

	if parts := m.Parts(); !slices.Equal(parts, []string{"top", "turned"}) {
		t.Errorf("parts are %q", parts)
	}
	for part, left := range map[string]int{"turned": 1, "top": 0} {
		if kept, err := m.Without(part); err != nil || len(pose(kept)) != left || m.Instances() != 2 {
			t.Errorf("without %s: %v, want %d instances left", part, err, left)
		}
	}
	_, err := m.Without("tail")
	wantError(t, err, `"tail"`)
}

func TestGPUInstancing(t *testing.T) {
	d := newTriangle()
	m := load(t, "a.gltf", d.gltf(triangleMesh+`,"extensionsRequired":["EXT_mesh_gpu_instancing"],"nodes":[{"mesh":0,"scale":[2,2,2],
		"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":%d,"ROTATION":%d}}}}]`,
		d.accessor("VEC3", []float32{0, 0, 0, 5, 0, 0}), d.accessor("VEC4", []int8{0, 0, 0, 127, 0, 0, 127, 0}, `"normalized":true`)))
	got := pose(m)
	if len(got) != 2 || got[0].Mesh != got[1].Mesh {
		t.Fatalf("%d instances", len(got))
	}
	wantNear(t, "a vertex of the second copy", posedVertex(&got[1], 1), vec4{8, 0, 0})
}

// A negative scale must reach the engine in the instance's own matrix, whose sign picks the front faces.
func TestNegativeScaleIsNotInsideOut(t *testing.T) {
	for name, skin := range map[string]string{"rigid": "", "skinned": `,"skin":0`} {
		d := newTriangle()
		m := load(t, "a.gltf", d.gltf(`"nodes":[{"scale":[1,1,-1],"translation":[3,0,0],"children":[1]},{"mesh":0%s}],"skins":[{"joints":[0]}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":%d,"WEIGHTS_0":%d}}]}]`,
			skin, d.accessor("VEC4", make([]uint8, 12)), d.accessor("VEC4", slices.Repeat([]float32{1, 0, 0, 0}, 3))))
		instance := &pose(m)[0]
		a := posedVertex(instance, 0)
		front := posedVertex(instance, 1).sub(a).cross(posedVertex(instance, 2).sub(a))
		wantNear(t, name+": the first vertex", a, vec4{3, 0, 0})
		wantNear(t, name+": the front", vec4{}.addScaled(front, instance.WorldFromModel.Determinant()), vec4{0, 0, -1})
	}
}

func texturedTriangle() string {
	d := newTriangle()
	return d.gltf(oneNode+`,"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":%d,"TEXCOORD_2":%d},"material":0}]}],
		"images":[{"uri":"my%%20maps/a.png"},{"bufferView":%d},{"uri":"unused.png"}],
		"samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728,"minFilter":9729}],
		"textures":[{"source":0,"sampler":0},{"source":2,"extensions":{"EXT_texture_webp":{"source":1}}}],
		"materials":[{"alphaMode":"MASK","doubleSided":true,"emissiveFactor":[1,0.5,0],"normalTexture":{"index":1,"scale":2},
			"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}},
			"pbrMetallicRoughness":{"roughnessFactor":0.25,"baseColorFactor":[0.5,1,1,1],"baseColorTexture":{"index":0,
				"extensions":{"KHR_texture_transform":{"offset":[0.5,0],"rotation":%v,"scale":[2,3],"texCoord":2}}}}}]`,
		d.accessor("VEC2", []float32{0, 1, 1, 1, 0, 0}), d.accessor("VEC2", []float32{7, 7, 7, 7, 7, 7}), d.view([]byte(pngOf(red))), math.Pi/2)
}

func TestMaterials(t *testing.T) {
	m := load(t, "dir/a.gltf", texturedTriangle(), "dir/my maps/a.png", pngOf(red))
	instance := pose(m)[0]
	got := *instance.Material
	colorMap, normalMap := *got.ColorMap, got.NormalMap
	got.ColorMap, got.NormalMap = nil, nil
	if want := (world.Material{
		Shading: world.Physical, Color: fauxgl.Color{R: 0.5, G: 1, B: 1, A: 1}, Alpha: world.Mask, Cutoff: 0.5, DoubleSided: true,
		Emissive: fauxgl.Color{R: 4, G: 2, A: 1}, NormalScale: 2, Metallic: 1, Roughness: 0.25,
	}); got != want {
		t.Errorf("material is %+v, want %+v", got, want)
	}
	// A quarter turn takes +u to -v, which is up the image.
	if *colorMap.Transform != [6]float64{0, 3, 0.5, -2, 0, 0} {
		t.Errorf("transform is %v", *colorMap.Transform)
	}
	if colorMap.WrapU != world.Clamp || colorMap.WrapV != world.Mirror || !colorMap.Nearest || !colorMap.NoMipmaps {
		t.Errorf("sampler is %+v", colorMap)
	}
	if instance.Mesh.UVs[colorMap.UVSet][0] != [2]float32{7, 7} || instance.Mesh.UVs[normalMap.UVSet][0] != [2]float32{0, 1} {
		t.Errorf("texture coordinates are %v", instance.Mesh.UVs)
	}
	if colorMap.Image != normalMap.Image {
		t.Error("an embedded image and a file with the same bytes are not shared")
	}
	if got := instance.Mesh.Tangents[0]; got != [4]float32{1, 0, 0, 1} {
		t.Errorf("tangent is %v", got)
	}
	if got := m.Files(); !slices.Equal(got, []string{"dir/a.gltf", "dir/my maps/a.png"}) {
		t.Errorf("files are %q", got)
	}

	unlit := strings.Replace(texturedTriangle(), extEmissiveStrength, extUnlit, 1)
	if got := load(t, "a.gltf", unlit, "my maps/a.png", pngOf(red)).Materials()[0]; got.Shading != world.Unlit || got.NormalMap != nil {
		t.Errorf("unlit material is %+v", got)
	}
}

func TestBadGLTFIsRefusedWithItsCause(t *testing.T) {
	const shown = oneNode + "," + triangleMesh
	good := newTriangle().gltf(shown)
	change := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	with := func(add func(*document) string) string { d := newTriangle(); return d.gltf("%s", add(d)) }
	primitive := func(members string, args ...any) string {
		return oneNode + `,"meshes":[{"primitives":[{` + fmt.Sprintf(members, args...) + `}]}]`
	}
	glb := newTriangle().glb(shown)
	for _, c := range []struct{ want, file string }{
		{"a.gltf: the file is empty", ""},
		{"a.gltf:3: not valid glTF", "{\n\n,"},
		{"cut short", good[:len(good)/2]},
		{"cut short: it states", glb[:len(glb)-1]},
		{"git lfs pull", "version https://git-lfs.github.com/spec/v1\n"},
		{"version 1.0", `{"asset":{"version":"1.0"},"nodes":{}}`},
		{"KHR_draco_mesh_compression, which is not supported; export it without", change(`"nodes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"nodes"`)},
		{"JSON objects, which is the limit", change(`{"mesh":0}`, strings.Repeat("{},", maxJSONObjects)+"{}")},
		{"ACME_thing", change(`"nodes"`, `"extensionsRequired":["ACME_thing"],"nodes"`)},
		{"run past the end", change(`"count":3`, `"count":2000000000`)},
		{"run past the end", change(`"count":3`, `"count":3,"byteOffset":9223372036854775807`)},
		{"negative", change(`"count":3`, `"count":-3`)},
		{"which is the limit", change(`"bufferView":0,"componentType":5126,"type":"VEC3","count":3`, `"componentType":5126,"type":"VEC3","count":2000000000`)},
		{"stride of -4", change(`"byteOffset":0`, `"byteStride":-4`)},
		{"buffer view 0 runs past", change(`"byteOffset":0`, `"byteOffset":8`)},
		{"should have 24000000000 bytes", change(`"byteLength":36`, `"byteLength":24000000000`)},
		{"should have 3", change(`"VEC3"`, `"VEC2"`)},
		{"mesh 7 does not exist", change(`"mesh":0`, `"mesh":7`)},
		{"node 0 does not exist", change(`{"mesh":0}`, `null`)},
		{"cycle", change(`{"mesh":0}`, `{"mesh":0,"children":[1]},{"children":[0]}`)},
		{"child of both", change(`{"mesh":0}`, `{"mesh":0},{"children":[0]},{"children":[0]}`)},
		{"too large", change(`"mesh":0`, `"mesh":0,"scale":[1e300,1,1]`)},
		{"no triangles to draw; points are not drawn", change(`"attributes"`, `"mode":0,"attributes"`)},
		{"is a URL", change(`"uri":"`, `"uri":"https://example.invalid/a.bin","name":"`)},
		{"gone.bin: file does not exist", change(`"uri":"`, `"uri":"gone.bin","name":"`)},
		{"my maps/a.png: file does not exist", texturedTriangle()},
		{"names vertex 3", with(func(d *document) string {
			return primitive(`"attributes":{"POSITION":0},"indices":%d`, d.accessor("SCALAR", []uint8{0, 1, 3}))
		})},
		{"NORMAL: accessor 1 has 1 elements", with(func(d *document) string {
			return primitive(`"attributes":{"POSITION":0,"NORMAL":%d}`, d.accessor("VEC3", []float32{0, 0, 1}))
		})},
		{"holds NaN", with(func(d *document) string {
			return primitive(`"attributes":{"POSITION":%d}`, d.accessor("VEC3", slices.Repeat([]float32{float32(math.NaN())}, 9)))
		})},
		{"sparse index 3", with(func(d *document) string {
			return primitive(`"attributes":{"POSITION":%d}`, d.accessor("VEC3", make([]float32, 9), sparse(d, []uint8{3}, []float32{0, 0, 0})))
		})},
		{"more than 1000000 instances", with(func(d *document) string {
			return triangleMesh + fmt.Sprintf(`,"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":%d}}}}]`,
				d.rawAccessor(`"componentType":5126,"type":"VEC3","count":1000001`))
		})},
		{"more than 200000000 triangles", with(func(d *document) string {
			return fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":%d}]}],"nodes":[%s{}]`,
				d.rawAccessor(`"componentType":5121,"type":"SCALAR","count":300000`), strings.Repeat(`{"mesh":0},`, 2001))
		})},
	} {
		_, err := tryLoad("a.gltf", c.file)
		wantError(t, err, "a.gltf:", c.want)
	}
}

func TestSpecularGlossinessIsConverted(t *testing.T) {
	convert := func(members string) *Model {
		return load(t, "a.gltf", newTriangle().gltf(oneNode+`,"extensionsRequired":[%q],"images":[{"uri":"a.png"}],"textures":[{"source":0}],
			"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],"materials":[{"extensions":{%[1]q:{%s}}}]`,
			extSpecularGloss, members), "a.png", pngOf(red))
	}
	gold := convert(`"diffuseFactor":[0,0,0,1],"specularFactor":[1,0.75,0.25],"glossinessFactor":0.75`).Materials()[0]
	if gold.Color != (fauxgl.Color{R: 1, G: 0.75, B: 0.25, A: 1}) || gold.Metallic != 1 || gold.Roughness != 0.25 {
		t.Errorf("gold is %+v", gold)
	}
	mapped := convert(`"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":0}`)
	if m := mapped.Materials()[0]; m.ColorMap == nil || m.Metallic != 0 || m.Roughness != 1 || len(mapped.Warnings()) != 1 {
		t.Errorf("a mapped material is %+v, with warnings %q", m, mapped.Warnings())
	}
}
