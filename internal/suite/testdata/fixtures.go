// Fixtures writes the models and the images that the suite's scenes use: go run fixtures.go
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

func main() {
	tiles := paint(32, func(x, y int) color.NRGBA {
		return color.NRGBA{uint8(90 + (x/8+y/8)%2*130), uint8(120 + x*4), uint8(80 + y*5), 255}
	})
	ring := paint(24, func(x, y int) color.NRGBA {
		r := math.Hypot(float64(x)-11.5, float64(y)-11.5)
		return color.NRGBA{255, uint8(10 * y), 60, uint8(255 * max(0, min(1, 2-math.Abs(r-8)/2)))}
	})
	ribs := paint(16, func(_, y int) color.NRGBA {
		slope := 0.7 * math.Sin(float64(y)*math.Pi/4)
		return color.NRGBA{128, uint8(128 + 127*slope), uint8(128 + 127*math.Sqrt(1-slope*slope)), 255}
	})
	check(os.WriteFile("scenes/tiles.png", tiles, 0o666))
	check(os.WriteFile("scenes/ring.png", ring, 0o666))
	check(gltf.SaveBinary(worm(tiles, ribs), "scenes/worm.glb"))
	check(gltf.SaveBinary(walker(), "scenes/walker.glb"))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func paint(side int, at func(x, y int) color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		img.SetNRGBA(i%side, i/side, at(i%side, i/side))
	}
	var file bytes.Buffer
	check(png.Encode(&file, img))
	return file.Bytes()
}

// worm is an upright spindle, 2 tall, with two joints and one morph target. The clip Bend turns
// the upper joint, Swell works the target, and Both does both.
func worm(colors, normalMap []byte) *gltf.Document {
	const rings, sides = 9, 9
	var positions, normals, swelling [][3]float32
	var uvs [][2]float32
	var joints [][4]uint8
	var weights [][4]float32
	var indices []uint16
	for i := range uint16(rings * sides) {
		u, v := float32(i%sides)/(sides-1), float32(i/sides)/(rings-1)
		sin, cos := math.Sincos(2 * math.Pi * float64(u))
		x, z, radius := float32(sin), float32(cos), 0.4*float32(math.Sqrt(math.Abs(math.Sin(math.Pi*float64(v)))))
		positions, normals = append(positions, [3]float32{radius * x, 2 * v, radius * z}), append(normals, [3]float32{x, 0, z})
		swelling = append(swelling, [3]float32{2 * radius * v * x, 0, 2 * radius * v * z})
		uvs, joints, weights = append(uvs, [2]float32{u, v}), append(joints, [4]uint8{0, 1}), append(weights, [4]float32{1 - v, v})
		if u < 1 && v < 1 {
			indices = append(indices, i, i+1, i+sides, i+1, i+sides+1, i+sides)
		}
	}

	doc := gltf.NewDocument()
	data := func(values any) int { return modeler.WriteAccessor(doc, gltf.TargetNone, values) }
	for _, file := range [][]byte{colors, normalMap} {
		source, err := modeler.WriteImage(doc, "", "image/png", bytes.NewReader(file))
		check(err)
		doc.Textures = append(doc.Textures, &gltf.Texture{Source: &source})
	}
	doc.Materials = []*gltf.Material{{
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorTexture: &gltf.TextureInfo{}, MetallicFactor: new(0.1), RoughnessFactor: new(0.4)},
		NormalTexture:        &gltf.NormalTexture{Index: new(1)},
	}}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{
		Attributes: gltf.PrimitiveAttributes{
			gltf.POSITION: modeler.WritePosition(doc, positions), gltf.NORMAL: modeler.WriteNormal(doc, normals),
			gltf.TEXCOORD_0: modeler.WriteTextureCoord(doc, uvs),
			gltf.JOINTS_0:   modeler.WriteJoints(doc, joints), gltf.WEIGHTS_0: modeler.WriteWeights(doc, weights),
		},
		Targets: []gltf.PrimitiveAttributes{{gltf.POSITION: modeler.WritePosition(doc, swelling)}},
		Indices: new(modeler.WriteIndices(doc, indices)), Material: new(0),
	}}}}
	doc.Nodes = []*gltf.Node{{Name: "skin", Mesh: new(0), Skin: new(0)}, {Name: "foot", Children: []int{2}}, {Name: "waist", Translation: [3]float64{0, 1, 0}}}
	doc.Scenes[0].Nodes = []int{0, 1}
	lowered := func(y float32) [4][4]float32 { return [4][4]float32{{1}, {0, 1, 0, -y}, {0, 0, 1}, {0, 0, 0, 1}} }
	doc.Skins = []*gltf.Skin{{Joints: []int{1, 2}, InverseBindMatrices: new(data([][4][4]float32{lowered(0), lowered(1)}))}}

	times := data([]float32{0, 1, 2})
	doc.Accessors[times].Min, doc.Accessors[times].Max = []float64{0}, []float64{2}
	samplers := []*gltf.AnimationSampler{
		{Input: times, Output: data([][4]float32{{0, 0, 0, 1}, {0, 0, 0.6, 0.8}, {0, 0, 0, 1}})},
		{Input: times, Output: data([]float32{0, 0, 0, 0, 1, 0, 0, 0, 0}), Interpolation: gltf.InterpolationCubicSpline},
	}
	bend := &gltf.AnimationChannel{Sampler: 0, Target: gltf.AnimationChannelTarget{Node: new(2), Path: gltf.TRSRotation}}
	swell := &gltf.AnimationChannel{Sampler: 1, Target: gltf.AnimationChannelTarget{Node: new(0), Path: gltf.TRSWeights}}
	doc.Animations = []*gltf.Animation{
		{Name: "Bend", Samplers: samplers, Channels: []*gltf.AnimationChannel{bend}},
		{Name: "Swell", Samplers: samplers, Channels: []*gltf.AnimationChannel{swell}},
		{Name: "Both", Samplers: samplers, Channels: []*gltf.AnimationChannel{bend, swell}},
	}
	return doc
}

// walker is a biped of seven blocks, with hips at 0.9. Its Walk swings the legs by sines, so
// its feet slide and sink unless they are held.
func walker() *gltf.Document {
	const keys = 24
	doc := gltf.NewDocument()
	block := func(half, low, high, back, front float32) *int {
		var corners [][3]float32
		for i := range 8 {
			corners = append(corners, [3]float32{[]float32{-half, half}[i&1], []float32{low, high}[i>>1&1], []float32{back, front}[i>>2]})
		}
		faces := []uint16{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}
		doc.Meshes = append(doc.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{{
			Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, corners)}, Indices: new(modeler.WriteIndices(doc, faces)),
		}}})
		return new(len(doc.Meshes) - 1)
	}
	bone, foot := block(0.06, -0.4, 0, -0.06, 0.06), block(0.07, -0.1, 0, -0.07, 0.18)
	doc.Nodes = []*gltf.Node{{Mesh: block(0.22, 0, 0.7, -0.12, 0.12), Translation: [3]float64{0, 0.9, 0}, Children: []int{1, 4}}}
	doc.Scenes[0].Nodes = []int{0}

	var times []float32
	for i := range keys + 1 {
		times = append(times, float32(i)/keys)
	}
	input := modeler.WriteAccessor(doc, gltf.TargetNone, times)
	doc.Accessors[input].Min, doc.Accessors[input].Max = []float64{0}, []float64{1}
	walk := &gltf.Animation{Name: "Walk"}
	for _, side := range []float64{1, -1} {
		hip, down := len(doc.Nodes), [3]float64{0, -0.4, 0}
		doc.Nodes = append(doc.Nodes, &gltf.Node{Mesh: bone, Translation: [3]float64{0.14 * side, 0, 0}, Children: []int{hip + 1}},
			&gltf.Node{Mesh: bone, Translation: down, Children: []int{hip + 2}}, &gltf.Node{Mesh: foot, Translation: down})
		var turns [3][][4]float32
		for _, time := range times {
			sin, cos := math.Sincos(2 * math.Pi * float64(time))
			knee := 0.15 + max(0, -side*cos)
			thigh := 0.3*side*sin - knee/2
			for joint, angle := range []float64{thigh, knee, -thigh - knee} {
				turns[joint] = append(turns[joint], [4]float32{float32(math.Sin(angle / 2)), 0, 0, float32(math.Cos(angle / 2))})
			}
		}
		for joint, turn := range turns {
			target := gltf.AnimationChannelTarget{Node: new(hip + joint), Path: gltf.TRSRotation}
			walk.Channels = append(walk.Channels, &gltf.AnimationChannel{Sampler: len(walk.Samplers), Target: target})
			walk.Samplers = append(walk.Samplers, &gltf.AnimationSampler{Input: input, Output: modeler.WriteAccessor(doc, gltf.TargetNone, turn)})
		}
	}
	doc.Animations = []*gltf.Animation{walk}
	return doc
}
