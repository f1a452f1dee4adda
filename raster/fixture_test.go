package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

var newEngines = map[string]func(Options) Engine{
	"tiled":  NewTiled,
	"fauxgl": func(o Options) Engine { return NewFauxgl(o, nil) },
}

// forEngines runs a test on both engines, with one sample and with four.
func forEngines(t *testing.T, test func(t *testing.T, e Engine)) {
	for name, newEngine := range newEngines {
		t.Run(name+"/1", func(t *testing.T) { test(t, newEngine(Options{})) })
		t.Run(name+"/4", func(t *testing.T) { test(t, newEngine(Options{Multisample: true})) })
	}
}

func picture(e Engine, w *world.World, c world.Camera, width, height int) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, width, height))
	e.Draw(w, View{Dst: dst, Camera: c, Region: region.Whole()})
	return dst
}

// pixelCamera shows the point (x, -y, 0) at pixel position (x, y).
var pixelCamera = world.Camera{Eye: fauxgl.V(0, 0, 50), Up: fauxgl.V(0, 1, 0), Focal: 1, Orthographic: true, Near: 0.1, Far: 100}

func perspective(eye, target fauxgl.Vector, width, height int) world.Camera {
	return world.Camera{
		Eye: eye, Target: target, Up: fauxgl.V(0, 1, 0), CenterX: float64(width) / 2, CenterY: float64(height) / 2,
		Focal: world.FocalLength(60, float64(height)), Near: 0.1, Far: 1000,
	}
}

// sheet makes a grid of quads whose fronts face the side from which u runs right and v runs down.
func sheet(cells int, at func(u, v float64) (position, normal fauxgl.Vector)) *world.Mesh {
	m := &world.Mesh{}
	store := func(v fauxgl.Vector) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }
	for i := range (cells + 1) * (cells + 1) {
		u, v := float64(i%(cells+1))/float64(cells), float64(i/(cells+1))/float64(cells)
		position, normal := at(u, v)
		m.Positions, m.Normals = append(m.Positions, store(position)), append(m.Normals, store(normal))
		m.UVs[0], m.Tangents = append(m.UVs[0], [2]float32{float32(u), float32(v)}), append(m.Tangents, [4]float32{1, 0, 0, 1})
		if a, below := uint32(i), uint32(i+cells+1); u < 1 && v < 1 {
			m.Indices = append(m.Indices, a, below, below+1, a, below+1, a+1)
		}
	}
	return m
}

// card is a rectangle in pixelCamera's pixels, at height z.
func card(left, top, right, bottom, z float64) *world.Mesh {
	return sheet(1, func(u, v float64) (_, _ fauxgl.Vector) {
		return fauxgl.V(left+u*(right-left), -top-v*(bottom-top), z), fauxgl.V(0, 0, 1)
	})
}

func floor(cells int, side, y float64) *world.Mesh {
	return sheet(cells, func(u, v float64) (_, _ fauxgl.Vector) {
		return fauxgl.V((u-0.5)*side, y, (v-0.5)*side), fauxgl.V(0, 1, 0)
	})
}

func ball(cells int) *world.Mesh {
	return sheet(cells, func(u, v float64) (_, _ fauxgl.Vector) {
		p := fauxgl.V(math.Sin(2*math.Pi*u)*math.Sin(math.Pi*v), math.Cos(math.Pi*v), math.Cos(2*math.Pi*u)*math.Sin(math.Pi*v))
		return p, p
	})
}

func unlit(c fauxgl.Color) *world.Material {
	m := &world.Material{Shading: world.Unlit, Color: c}
	if c.A < 1 {
		m.Alpha = world.Blend
	}
	return m
}

func put(mesh *world.Mesh, material *world.Material) world.Instance {
	return world.Instance{Mesh: mesh, Material: material, WorldFromModel: fauxgl.Identity()}
}

func onBlack(instances ...world.Instance) *world.World {
	return &world.World{Instances: instances, Environment: world.Environment{Background: fauxgl.Black}}
}

func texture(width, height int, at func(x, y int) color.NRGBA) *world.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return &world.Texture{Image: img}
}

func noise(width, height int, seed uint64) *world.Texture {
	random := rand.New(rand.NewPCG(seed, 0))
	return texture(width, height, func(_, _ int) color.NRGBA {
		n := random.Uint32()
		return color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), uint8(n >> 24)}
	})
}

func level(linear float64) uint8 { return uint8(math.Round(255 * srgb.Encode(min(linear, 1)))) }

func distance(a, b color.RGBA) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

// wantLight checks that a pixel is within one level of an opaque colour in linear light.
func wantLight(t *testing.T, img *image.RGBA, x, y int, r, g, b float64) {
	t.Helper()
	if got, want := img.RGBAAt(x, y), (color.RGBA{level(r), level(g), level(b), 255}); distance(got, want) > 1 {
		t.Fatalf("pixel (%d, %d) is %v, want %v", x, y, got, want)
	}
}

// garden uses every feature of the engines.
func garden() *world.World {
	w := &world.World{Environment: world.Environment{
		Background: fauxgl.Black, ToneMap: true, Exposure: 0.25,
		Sky: &world.Sky{Zenith: fauxgl.Color{R: 0.1, G: 0.3, B: 0.8}, Horizon: fauxgl.Gray(0.7), Ground: fauxgl.Gray(0.2), Light: 0.6},
		Sun: world.Sun{Direction: fauxgl.V(-0.5, -1, -0.3), Color: fauxgl.Gray(0.9), Shadows: true},
		Fog: world.Fog{Color: fauxgl.Gray(0.7), Start: 8, End: 60},
	}}
	spots, mirrored := noise(16, 11, 1), noise(8, 8, 2)
	mirrored.WrapU, mirrored.WrapV, mirrored.Transform = world.Mirror, world.Clamp, &[6]float64{3, 0, 0, 0, 1.5, -0.2}
	painted := ball(20)
	for _, p := range painted.Positions {
		painted.Colors = append(painted.Colors, [4]float32{p[0] * p[0], p[1] * p[1], 1, 0.7})
	}
	w.Instances = append(w.Instances, put(floor(3, 200, -1), &world.Material{Color: fauxgl.White, ColorMap: noise(64, 64, 3)}))
	for i, material := range []*world.Material{
		{Color: fauxgl.White, ColorMap: mirrored},
		{Shading: world.Physical, Color: fauxgl.White, Metallic: 1, Roughness: 0.6, MetalRoughMap: spots, NormalMap: spots, NormalScale: 0.3},
		{Color: fauxgl.White, ColorMap: spots, Alpha: world.Mask, Cutoff: 0.5, DoubleSided: true},
		{Color: fauxgl.Color{R: 1, G: 0.3, A: 0.6}, Alpha: world.Blend, DoubleSided: true},
		{Color: fauxgl.Gray(0.3), Emissive: fauxgl.Gray(2), EmissiveMap: spots, OcclusionMap: spots, OcclusionStrength: 1},
		unlit(fauxgl.White),
	} {
		instance := put([]*world.Mesh{ball(40), painted}[i%2], material)
		instance.WorldFromModel = fauxgl.Scale(fauxgl.V(float64(1-i%3*2%4), 1, 1)).Translate(fauxgl.V(float64(i)*1.7-4.2, 0, float64(i%3)))
		w.Instances = append(w.Instances, instance)
	}
	return w
}

func gardenCamera(width, height int) world.Camera {
	return perspective(fauxgl.V(1, 2, 7.5), fauxgl.Vector{}, width, height)
}
