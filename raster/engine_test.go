package raster

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

func TestEnginesAgree(t *testing.T) {
	for _, multisample := range []bool{false, true} {
		options, camera := Options{Multisample: multisample}, gardenCamera(333, 190)
		a, b := picture(NewTiled(options), garden(), camera, 333, 190), picture(NewFauxgl(options, nil), garden(), camera, 333, 190)
		different := 0
		for i := range 333 * 190 {
			if distance(a.RGBAAt(i%333, i/333), b.RGBAAt(i%333, i/333)) > 2 {
				different++
			}
		}
		// Only snapping to 256ths of a pixel parts them.
		if different > 333*190/300 {
			t.Errorf("multisample %v: %d pixels differ", multisample, different)
		}
	}
}

func TestSamePixelsOnEverySetAndWorkerCount(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	boxes, _ := boxYard(rand.New(rand.NewPCG(1, 0)))
	for i, w := range []*world.World{garden(), garden(), boxes, boxes} {
		var want []byte
		for lanes.Active = lanes.Portable; lanes.Active <= lanes.Best(); lanes.Active++ {
			for _, workers := range []int{1, 2, 7} {
				got := picture(NewTiled(Options{Multisample: i%2 == 1, Workers: workers}), w, gardenCamera(390, 201), 390, 201).Pix
				if want == nil {
					want = got
				}
				if !bytes.Equal(got, want) {
					t.Errorf("picture %d: %v with %d workers differs from portable Go", i, lanes.Active, workers)
				}
			}
		}
	}
}

func TestViewsSetTheirOwnPixelsAndNoOthers(t *testing.T) {
	hole := region.Rect(image.Rect(40, 20, 77, 61))
	owned := region.Region{{region.Through(region.Point{X: 150, Y: 70}, region.Point{X: -3, Y: -1})}}.Without(hole)
	untouched, w, camera := color.RGBA{1, 2, 3, 4}, garden(), gardenCamera(270, 140)
	for name, tolerance := range map[string]int{"tiled": 0, "fauxgl": 20} {
		e := newEngines[name](Options{})
		whole, part := picture(e, w, camera, 270, 140), image.NewRGBA(image.Rect(-5, -3, 280, 150))
		for i := range part.Pix {
			part.Pix[i] = uint8(i%4 + 1)
		}
		e.Draw(w, View{Dst: part.SubImage(whole.Rect).(*image.RGBA), Camera: camera, Region: owned})
		wrong := 0
		for i := range 285 * 153 {
			p := image.Pt(i%285-5, i/285-3)
			if got := part.RGBAAt(p.X, p.Y); !p.In(whole.Rect) || !owned.Owns(p.X, p.Y) {
				if got != untouched {
					t.Fatalf("%s: pixel %v was touched", name, p)
				}
			} else if got != whole.RGBAAt(p.X, p.Y) {
				wrong++
			}
		}
		if wrong > tolerance {
			t.Errorf("%s: %d pixels differ from the whole view", name, wrong)
		}
	}
}

func TestCustomShaderDrawsItsInstance(t *testing.T) {
	w := onBlack(put(card(0, 0, 4, 4, 0), unlit(red)), put(card(2, 0, 8, 4, -1), unlit(red)))
	e := NewFauxgl(Options{}, func(instance *world.Instance, clipFromModel fauxgl.Matrix) fauxgl.Shader {
		if instance != &w.Instances[1] {
			return nil
		}
		return fauxgl.NewSolidColorShader(clipFromModel, green)
	})
	img := picture(e, w, pixelCamera, 8, 4)
	wantLight(t, img, 3, 1, 1, 0, 0)
	wantLight(t, img, 5, 1, 0, 1, 0)

	w.Instances[1].Object = 1
	e.Draw(w, View{Dst: img, Camera: pixelCamera, Region: region.Whole(), Fades: []Fade{{Object: 1, Opacity: 0.25}}})
	wantLight(t, img, 5, 1, 0, 0.25, 0)
}

func TestWarmFrameAllocatesNothing(t *testing.T) {
	e, w := NewTiled(Options{Multisample: true, Workers: 1}), garden()
	views := []View{{Dst: image.NewRGBA(image.Rect(0, 0, 200, 100)), Camera: gardenCamera(200, 100), Region: region.Whole()}}
	if allocations := testing.AllocsPerRun(3, func() { e.Draw(w, views...) }); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

// FuzzDraw draws any triangle, with any attributes, from anywhere. No engine may fail, every pixel
// must be set, and the kernel sets must agree.
func FuzzDraw(f *testing.F) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for i, v := range []float32{0, 1, -3, 1e-30, 1e9, -1e20, 3e38, nan, inf} {
		f.Add(v, float32(0), float32(1), float32(-1), v, float32(0.5), float32(2), float32(1), float32(5), uint8(0), uint8(i))
		f.Add(float32(1), float32(0), float32(0), float32(0), float32(1), float32(0), v, float32(1), float32(2), uint8(40), uint8(37*i))
		f.Add(float32(1), float32(0), float32(0), float32(0), float32(1), float32(0), float32(1), v, float32(0.05), uint8(140), uint8(91*i))
		f.Add(float32(1), float32(0), float32(0), float32(0), float32(1), float32(0), float32(1), float32(1), v, uint8(7), uint8(53*i))
	}
	for _, scale := range []float32{1, 1e9, nan} {
		f.Add(float32(9), float32(-9), float32(0), float32(0), float32(9), float32(-1), float32(1), scale, float32(1), uint8(250), uint8(64+16+8))
	}
	// A sliver that fauxgl's clipping throws far outside the buffer.
	f.Add(float32(1), float32(0), float32(0), float32(0), float32(7), float32(0), float32(1), float32(1e9), float32(0.05), uint8(140), uint8(108))
	materials := garden()
	f.Fuzz(func(t *testing.T, ax, ay, az, bx, by, bz, attribute, scale, eye float32, side, choice uint8) {
		defer func() { lanes.Active = lanes.Best() }()
		mesh := &world.Mesh{
			Indices: []uint32{0, 1, 2, 2, 1, 0, 0, 0, 1, 0, 1, 9}, Positions: [][3]float32{{ax, ay, az}, {bx, by, bz}, {-1, -1, 0}},
			Normals: [][3]float32{{attribute}, {}, {0, 0, 1}}, UVs: [2][][2]float32{{{attribute}, {0, -attribute}, {}}},
			Colors: [][4]float32{{attribute, 1, 1, attribute}, {1, 1, 1, 1}, {}}, Tangents: make([][4]float32, 3),
		}
		w := onBlack(put(mesh, materials.Instances[int(choice)%len(materials.Instances)].Material))
		w.Instances[0].WorldFromModel = fauxgl.Scale(fauxgl.V(float64(scale), 1, float64(scale)))
		if choice&8 != 0 {
			w.Environment = materials.Environment
		}
		if choice&64 != 0 { // flat, so that its shadows are probed
			mesh.Normals, mesh.Colors, w.Instances[0].Material = nil, nil, &world.Material{Color: fauxgl.White, DoubleSided: true}
			w.Environment.Fog, w.Environment.Sun.Direction = world.Fog{}, fauxgl.V(-0.5, -0.3, -1)
		}
		width, height, options := int(side)+1, int(side)/9+1, Options{Multisample: choice&16 != 0}
		camera := perspective(fauxgl.V(0.1, 0.2, float64(eye)), fauxgl.Vector{}, width, height)
		camera.Orthographic = choice&32 != 0
		picture(NewFauxgl(options, nil), w, camera, width, height)
		want, e := []byte(nil), NewTiled(options)
		for lanes.Active = lanes.Portable; lanes.Active <= lanes.Best(); lanes.Active++ {
			got := picture(e, w, camera, width, height)
			if want == nil {
				want = got.Pix
			}
			if !got.Opaque() || !bytes.Equal(got.Pix, want) {
				t.Fatalf("%v leaves pixels unset, or differs from portable Go", lanes.Active)
			}
		}
	})
}

// Heaps of triangles around the camera overflow the queue, the visits and the batch in every pass, and
// most need clipping. With the build tag "lanes" this checks those buffers' bounds.
func TestHeapsOfTrianglesAreTheSameOnEverySet(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	random := rand.New(rand.NewPCG(3, 4))
	within := func(reach float32) float32 { return (2*random.Float32() - 1) * reach }
	heap := func(count int, size float32) *world.Mesh {
		m := &world.Mesh{}
		for range count {
			x, y, z := within(1), within(1), within(3)
			for range 3 {
				m.Indices = append(m.Indices, uint32(len(m.Positions)))
				m.Positions = append(m.Positions, [3]float32{x + within(size), y + within(size), z + within(size)})
				m.UVs[0] = append(m.UVs[0], [2]float32{within(size), within(size)})
			}
		}
		return m
	}
	for i, alpha := range []world.AlphaMode{world.Opaque, world.Mask, world.Blend} {
		w := garden()
		material := func(width, height int) *world.Material {
			return &world.Material{Color: fauxgl.White, ColorMap: noise(width, height, 1), Alpha: alpha, Cutoff: 0.9, DoubleSided: true}
		}
		w.Instances = []world.Instance{put(heap(9000, 0.1), material(7, 1)), put(heap(900, 30), material(1, 1025)), put(heap(50, 1), material(255, 9))}
		w.Instances[1].NoShadow, w.Instances[2].Object, w.Environment.Background.A = true, 1, float64(i%2)
		var want []byte
		for lanes.Active = lanes.Portable; lanes.Active <= lanes.Best(); lanes.Active++ {
			dst := image.NewRGBA(image.Rect(0, 0, 131, 77))
			NewTiled(Options{Multisample: i != 1}).Draw(w, View{
				Dst: dst, Camera: perspective(fauxgl.V(0, 0, 2.5), fauxgl.Vector{}, 131, 77), Region: region.Whole(), Fades: []Fade{{Object: 1, Opacity: 0.5}},
				Peepholes: []Peephole{{Center: fauxgl.V(0.5, 0, 0), Radius: 0.5, Floor: -0.2, Opacity: 0.3}},
			})
			if want == nil {
				want = dst.Pix
			}
			if !bytes.Equal(dst.Pix, want) {
				t.Errorf("alpha mode %d: %v differs from portable Go", alpha, lanes.Active)
			}
		}
	}
}

func TestCustomShaderBlendsInLinearLight(t *testing.T) {
	e := NewFauxgl(Options{}, func(_ *world.Instance, clipFromModel fauxgl.Matrix) fauxgl.Shader {
		return fauxgl.NewSolidColorShader(clipFromModel, green.Alpha(0.2))
	})
	w := onBlack(put(card(0, 0, 4, 4, 0), unlit(red)))
	wantLight(t, picture(e, w, pixelCamera, 4, 4), 2, 1, 0, 0.2, 0)
	w.Environment.Background.A = 0
	if got, want := picture(e, w, pixelCamera, 4, 4).RGBAAt(2, 1), (color.RGBA{0, 51, 0, 51}); got != want {
		t.Errorf("on a transparent background it is %v, want %v", got, want)
	}
}
