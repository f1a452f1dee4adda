package raster

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

var (
	red   = fauxgl.Color{R: 1, A: 1}
	green = fauxgl.Color{G: 1, A: 1}
	blue  = fauxgl.Color{B: 1, A: 1}
)

func TestTopAndLeftEdgesOwnTheirSamples(t *testing.T) {
	// Every edge of the square, and its diagonal, runs through pixel centres.
	lower, upper := card(0.5, 0.5, 4.5, 4.5, 0), card(0.5, 0.5, 4.5, 4.5, 0)
	lower.Indices, upper.Indices = lower.Indices[:3], upper.Indices[3:]
	want := strings.Fields(`
		gggg.
		rggg.
		rrgg.
		rrrg.
		.....`)
	for name, newEngine := range newEngines {
		img := picture(newEngine(Options{}), onBlack(put(lower, unlit(red)), put(upper, unlit(green))), pixelCamera, 5, 5)
		letters := map[color.RGBA]byte{{255, 0, 0, 255}: 'r', {0, 255, 0, 255}: 'g', {0, 0, 0, 255}: '.'}
		for i := range 25 {
			if x, y := i%5, i/5; letters[img.RGBAAt(x, y)] != want[y][x] {
				t.Errorf("%s: pixel (%d, %d) is %v, want %c", name, x, y, img.RGBAAt(x, y), want[y][x])
			}
		}
	}
}

func TestFourSamplesLieWhereDocumented(t *testing.T) {
	for name, newEngine := range newEngines {
		e := newEngine(Options{Multisample: true})
		for i := range 64 {
			x, y, want := float64(i%8*2), float64(i/8*2), 0.0
			for _, sample := range [][2]float64{{6, 2}, {14, 6}, {2, 10}, {10, 14}} {
				if sample == [2]float64{x, y} {
					want = 0.25
				}
			}
			speck := card((x-0.5)/16, (y-0.5)/16, (x+0.5)/16, (y+0.5)/16, 0)
			if got := picture(e, onBlack(put(speck, unlit(red))), pixelCamera, 1, 1).Pix[0]; got != level(want) {
				t.Errorf("%s: a speck at (%v, %v) sixteenths gives %d, want %d", name, x, y, got, level(want))
			}
		}
	}
}

// A half-transparent surface shows a crack as black, and a double hit as too bright.
func TestSharedEdgesHaveNoCracksOrDoubleHits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 40 {
		cells, side := 2+random.IntN(60), []float64{30, 300, 1e4}[trial%3]
		ground := sheet(cells, func(u, v float64) (_, _ fauxgl.Vector) {
			shake := func(at float64) float64 { return (at - 0.5 + (random.Float64()-0.5)*0.4/float64(cells)) * side }
			return fauxgl.V(shake(u), 0, shake(v)), fauxgl.V(0, 1, 0)
		})
		// The ground fills the picture, and passes behind the camera and far outside the guard band.
		camera := perspective(fauxgl.V(random.Float64(), 0.3+random.Float64()*2, 0), fauxgl.V(0, -1, -random.Float64()), 301, 157)
		img := picture(NewTiled(Options{Multisample: trial%2 == 0}), onBlack(put(ground, unlit(red.Alpha(0.5)))), camera, 301, 157)
		for i := range 301 * 157 {
			wantLight(t, img, i%301, i/301, 0.5, 0, 0)
		}
	}
}

func TestNearestWinsAndTiesGoToTheLater(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, onBlack(
			put(card(0, 0, 8, 4, 0), unlit(red)), put(card(0, 0, 8, 4, 0), unlit(green)), put(card(4, 0, 8, 4, 1), unlit(blue)),
			put(card(0, 0, 8, 4, -1), unlit(fauxgl.White)), put(card(0, 0, 8, 4, 60), unlit(fauxgl.White)), put(card(8, 0, 12, 4, -60), unlit(fauxgl.White)),
		), pixelCamera, 12, 4)
		wantLight(t, img, 1, 2, 0, 1, 0)
		wantLight(t, img, 6, 2, 0, 0, 1)
		wantLight(t, img, 10, 2, 0, 0, 0)
	})
}

func TestNearPlaneCutsWhereItShould(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		camera := perspective(fauxgl.V(0, 1, 0), fauxgl.V(0, 1, -1), 64, 200)
		camera.Near, camera.Far = 3, 20
		img := picture(e, onBlack(put(floor(1, 1000, 0), unlit(red))), camera, 64, 200)
		nearRow, farRow := int(100+camera.Focal/3), int(100+camera.Focal/20)
		for y, want := range map[int]float64{farRow - 1: 0, farRow + 1: 1, nearRow - 1: 1, nearRow + 1: 0} {
			wantLight(t, img, 10, y, want, 0, 0)
		}
	})
}

func TestBackFacesAndMirrors(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		away, mirrored := put(card(4, 0, 0, 4, 0), unlit(red)), put(card(-8, 0, -4, 4, 0), unlit(red))
		mirrored.WorldFromModel = fauxgl.Scale(fauxgl.V(-1, 1, 1))
		turned := put(card(-12, 0, -8, 4, 0), &world.Material{Color: red, DoubleSided: true})
		turned.WorldFromModel = fauxgl.Scale(fauxgl.V(-1, 1, -1))
		w := onBlack(away, mirrored, turned)
		w.Environment.Sun = world.Sun{Direction: fauxgl.V(0, 0, -1), Color: fauxgl.White}
		img := picture(e, w, pixelCamera, 12, 4)
		for i, want := range []float64{0, 1, 1} {
			wantLight(t, img, 4*i+1, 2, want, 0, 0)
		}
	})
}

func TestTranslucencyBlendsBackToFrontInLinearLight(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		// One mesh with a green layer before a red one, and a nearer blue object that comes first.
		layers, lower := card(0, 0, 4, 4, 2), card(0, 0, 4, 4, 1)
		layers = &world.Mesh{Positions: append(layers.Positions, lower.Positions...), Indices: append(layers.Indices, 4, 6, 7, 4, 7, 5)}
		for i := range 8 {
			layers.Colors = append(layers.Colors, [4]float32{float32(i / 4), float32(1 - i/4), 0, 1})
		}
		faded := put(card(0, 0, 4, 4, 3), unlit(blue))
		faded.Object = 7
		dst := image.NewRGBA(image.Rect(0, 0, 4, 4))
		e.Draw(onBlack(faded, put(layers, unlit(fauxgl.White.Alpha(0.5)))),
			View{Dst: dst, Camera: pixelCamera, Region: region.Whole(), Fades: []Fade{{Object: 7, Opacity: 0.25}}})
		wantLight(t, dst, 2, 1, 0.25*0.75, 0.5*0.75, 0.25)
	})
}

func TestCutoutsShowWhatIsBehindTheirHoles(t *testing.T) {
	holed := unlit(green)
	holed.Alpha, holed.Cutoff = world.Mask, 0.5
	holed.ColorMap = texture(8, 1, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(x / 4 * 200)} })
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, onBlack(put(card(0, 0, 8, 4, 2), holed), put(card(0, 0, 8, 4, 1), unlit(red.Alpha(0.5)))), pixelCamera, 8, 4)
		wantLight(t, img, 1, 1, 0.5, 0, 0)
		wantLight(t, img, 6, 1, 0, 1, 0)
	})
}

func TestTransparentBackgroundIsPremultiplied(t *testing.T) {
	for name, newEngine := range newEngines {
		w := &world.World{Instances: []world.Instance{put(card(0, 0, 1.5, 1, 0), unlit(red)), put(card(3, 0, 4, 1, 0), unlit(green.Alpha(0.2)))}}
		img := picture(newEngine(Options{Multisample: true}), w, pixelCamera, 4, 1)
		for x, want := range []color.RGBA{{255, 0, 0, 255}, {128, 0, 0, 128}, {}, {0, 51, 0, 51}} {
			if got := img.RGBAAt(x, 0); got != want {
				t.Errorf("%s: pixel %d is %v, want %v", name, x, got, want)
			}
		}
	}
}

func TestSkinAndMorphsMoveVertices(t *testing.T) {
	mesh := card(0, 0, 4, 4, 0)
	mesh.Skin = []world.Influences{{Joints: [][4]uint16{{0}, {0, 1}, {0}, {0, 1}}, Weights: [][4]float32{{1}, {0.5, 0.5}, {1}, {0.5, 0.5}}}}
	mesh.Morphs = []world.Morph{{Positions: [][3]float32{{4}, {}, {4}, {}}}}
	instance := put(mesh, unlit(red))
	instance.MorphWeights, instance.Joints = []float64{0.5}, []fauxgl.Matrix{fauxgl.Identity(), fauxgl.Translate(fauxgl.V(12, 0, 0))}
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, onBlack(instance), pixelCamera, 12, 4)
		for x, want := range map[int]float64{1: 0, 2: 1, 9: 1, 10: 0} {
			wantLight(t, img, x, 1, want, 0, 0)
		}
	})
}

// More triangles than the queue holds, and more blocks than the list of visits does, in one tile.
func TestCrowdedTile(t *testing.T) {
	w := onBlack()
	for i := range 100 {
		w.Instances = append(w.Instances, put(card(0, 0, 100, 128, float64(i)/10), &world.Material{Shading: world.Unlit, Color: red, ColorMap: noise(1, 1, 1)}))
	}
	fine := sheet(128, func(u, v float64) (_, _ fauxgl.Vector) { return fauxgl.V(128*u, -128*v, 20), fauxgl.V(0, 0, 1) })
	w.Instances = append(w.Instances, put(card(0, 0, 64, 128, 15), unlit(green)), put(card(64, 0, 128, 128, 15), unlit(blue)), put(fine, unlit(red.Alpha(0.5))))
	img := picture(NewTiled(Options{Multisample: true}), w, pixelCamera, 128, 128)
	for i := range 128 * 128 {
		right := float64(i % 128 / 64)
		wantLight(t, img, i%128, i/128, 0.5, 0.5*(1-right), 0.5*right)
	}
}

func TestLevelSurfacesDoNotFight(t *testing.T) {
	road := put(floor(37, 700, 0), unlit(green))
	road.WorldFromModel = fauxgl.Rotate(fauxgl.V(0, 1, 0), 0.4)
	forEngines(t, func(t *testing.T, e Engine) {
		for _, height := range []float64{2, 10, 60} {
			camera := perspective(fauxgl.V(0.3, height, 0), fauxgl.V(0, 0, -height), 300, 200)
			img := picture(e, onBlack(put(floor(1, 1000, 0), unlit(red)), road), camera, 300, 200)
			for i := range 300 * 200 {
				wantLight(t, img, i%300, i/300, 0, 1, 0)
			}
		}
	})
}

func TestFadedObjectBlendsOnlyItsNearestSurface(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		behind := put(card(0, 0, 4, 4, 0), unlit(blue.Alpha(0.5)))
		behind.Object = 1
		dst := image.NewRGBA(image.Rect(0, 0, 4, 4))
		e.Draw(onBlack(put(card(0, 0, 4, 4, 2), unlit(green)), put(card(0, 0, 4, 4, 3), unlit(red)), put(card(0, 0, 4, 4, 1), unlit(green)), behind),
			View{Dst: dst, Camera: pixelCamera, Region: region.Whole(), Fades: []Fade{{Opacity: 0.25}}})
		wantLight(t, dst, 2, 1, 0.25, 0, 0.5*0.75)
	})
}

// The object's first part is behind the glass, and its second in front.
func TestFadedObjectKeepsItsPlaceWhenAPartLeavesTheView(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		glass := put(card(0, 0, 4, 4, 2), unlit(blue.Alpha(0.5)))
		glass.Object = 1
		w := onBlack(put(card(20, 0, 24, 4, 1), unlit(red)), put(card(0, 0, 4, 4, 3), unlit(red)), glass)
		var seen []color.RGBA
		for _, width := range []int{4, 24} {
			dst := image.NewRGBA(image.Rect(0, 0, width, 4))
			e.Draw(w, View{Dst: dst, Camera: pixelCamera, Region: region.Whole(), Fades: []Fade{{Opacity: 0.25}}})
			seen = append(seen, dst.RGBAAt(2, 1))
		}
		if seen[0] != seen[1] {
			t.Errorf("%v in the narrow view, and %v in the wide", seen[0], seen[1])
		}
	})
}

// cube adds a box to a mesh. A negative reach turns it inside out.
func cube(m *world.Mesh, center, reach [3]float32) *world.Mesh {
	first := uint32(len(m.Positions))
	for i := range 8 {
		var p [3]float32
		for axis := range p {
			p[axis] = center[axis] + reach[axis]*float32(i>>axis&1*2-1)
		}
		m.Positions = append(m.Positions, p)
	}
	for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		m.Indices = append(m.Indices, first+q[0], first+q[1], first+q[2], first+q[0], first+q[2], first+q[3])
	}
	return m
}

// The backs of closed meshes are skipped, which must never show. Each case has a cube around a green card.
func TestDoubleSidedSolidsHideWhatIsInside(t *testing.T) {
	center := [3]float32{4, -4, 0}
	plain := func() *world.Mesh { return cube(&world.Mesh{}, center, [3]float32{3, 3, 3}) }
	material := unlit(red)
	material.DoubleSided = true
	cases := map[string]world.Instance{
		"plain":               put(plain(), material),
		"one part inside out": put(cube(cube(&world.Mesh{}, center, [3]float32{-3, 3, 3}), [3]float32{40}, [3]float32{9, 9, 9}), material),
	}
	skinned, morphed := put(plain(), material), put(plain(), material)
	skinned.Mesh.Skin = []world.Influences{{Joints: make([][4]uint16, 8), Weights: slices.Repeat([][4]float32{{1}}, 8)}}
	skinned.Joints = []fauxgl.Matrix{fauxgl.Scale(fauxgl.V(1, 1, -1))}
	morphed.Mesh.Morphs = []world.Morph{{Positions: slices.Concat(slices.Repeat([][3]float32{{2: 6}}, 4), slices.Repeat([][3]float32{{2: -6}}, 4))}}
	morphed.MorphWeights = []float64{1}
	cases["mirrored by a joint"], cases["morphed inside out"] = skinned, morphed
	for name, instance := range cases {
		t.Run(name, func(t *testing.T) {
			wantLight(t, picture(NewTiled(Options{}), onBlack(instance, put(card(3, 3, 5, 5, 0), unlit(green))), pixelCamera, 8, 8), 4, 4, 1, 0, 0)
		})
	}
	if !newMesh(plain()).closure().whole || !newMesh(cube(plain(), [3]float32{1e6, 1e6, 1e6}, [3]float32{1, 1, 1})).closure().whole {
		t.Error("cubes are not found to be closed")
	}
}

func TestOnlyTheClosedPartsOfAMeshLoseTheirBacks(t *testing.T) {
	material := unlit(red)
	material.DoubleSided = true
	boxes := cube(cube(&world.Mesh{}, [3]float32{4, -4, 0}, [3]float32{3, 3, 3}), [3]float32{12, -4, 0}, [3]float32{3, 3, 3})
	boxes.Indices = slices.Delete(boxes.Indices, 6, 12) // the first one's face towards the camera
	frame := image.NewRGBA(image.Rect(0, 0, 16, 8))
	stats := NewTiled(Options{}).Draw(onBlack(put(boxes, material)), View{Dst: frame, Camera: pixelCamera, Region: region.Whole()})
	wantLight(t, frame, 4, 4, 1, 0, 0)
	wantLight(t, frame, 12, 4, 1, 0, 0)
	if stats.TrianglesDrawn != 4 {
		t.Errorf("%d triangles were drawn, want the back of one box and the front of the other", stats.TrianglesDrawn)
	}
}

func TestJointsCanOpenAClosedMesh(t *testing.T) {
	material := unlit(red)
	material.DoubleSided = true
	box := cube(&world.Mesh{}, [3]float32{4, -4, 0}, [3]float32{3, 3, 3})
	// The face towards the camera has vertices of its own, which a second joint takes away.
	box.Positions = append(box.Positions, box.Positions[4:]...)
	for i := 6; i < 12; i++ {
		box.Indices[i] += 4
	}
	box.Skin = []world.Influences{{Joints: append(make([][4]uint16, 8), slices.Repeat([][4]uint16{{1}}, 4)...), Weights: slices.Repeat([][4]float32{{1}}, 12)}}
	instance := put(box, material)
	instance.Joints = []fauxgl.Matrix{fauxgl.Identity(), fauxgl.Translate(fauxgl.V(20, 0, 0))}
	wantLight(t, picture(NewTiled(Options{}), onBlack(instance), pixelCamera, 8, 8), 4, 4, 1, 0, 0)
}

func TestNoBackgroundIsTakenForATriangle(t *testing.T) {
	for _, background := range []fauxgl.Color{{A: 1.0 / 255}, {B: 0.0003}} {
		w := &world.World{Instances: []world.Instance{put(card(0, 0, 2, 2, 0), textured(noise(1, 1, 1)))}}
		w.Environment.Background = background
		if img := picture(NewTiled(Options{}), w, pixelCamera, 8, 4); img.RGBAAt(3, 3) != img.RGBAAt(7, 3) {
			t.Errorf("%v shows as %v beside a triangle", background, img.RGBAAt(3, 3))
		}
	}
}
