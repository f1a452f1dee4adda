package raster

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

// sameAsByPixel draws a world as usual, and again with a shadow looked up for every pixel. It returns the fragments that each shaded.
func sameAsByPixel(t *testing.T, w *world.World, camera world.Camera, size image.Point, multisample bool) (shaded [2]int) {
	t.Helper()
	var frames [2]*image.RGBA
	for i := range frames {
		e := &tiledEngine{options: Options{Multisample: multisample}}
		for _, it := range w.Instances {
			m := e.assets.meshes.Get(it.Mesh, newMesh)
			m.faceted = m.faceted && i == 0
		}
		frames[i] = image.NewRGBA(image.Rectangle{Max: size})
		shaded[i] = e.Draw(w, View{Dst: frames[i], Camera: camera, Region: region.Whole()}).Fragments
	}
	for i := range size.X * size.Y {
		if got, want := frames[0].RGBAAt(i%size.X, i/size.X), frames[1].RGBAAt(i%size.X, i/size.X); got != want {
			t.Fatalf("pixel (%d, %d) is %v, want %v", i%size.X, i/size.X, got, want)
		}
	}
	return shaded
}

// inOneMesh returns instances as a level that was exported whole.
func inOneMesh(instances []world.Instance) world.Instance {
	m := &world.Mesh{}
	for _, it := range instances {
		for _, index := range it.Mesh.Indices {
			m.Indices = append(m.Indices, uint32(len(m.Positions))+index)
		}
		for _, position := range it.Mesh.Positions {
			p := narrow(it.WorldFromModel.MulPosition(world.Vector(position)))
			m.Positions = append(m.Positions, [3]float32{p.x, p.y, p.z})
		}
	}
	return put(m, instances[0].Material)
}

func TestALevelInOneMeshIsSearchedLikeItsParts(t *testing.T) {
	w, camera := boxYard(rand.New(rand.NewPCG(9, 0)))
	for i := range w.Instances {
		w.Instances[i].NoShadow = false
	}
	size := image.Pt(960, 540)
	camera = perspective(camera.Eye, camera.Target, size.X, size.Y)
	apart := sameAsByPixel(t, w, camera, size, false)[0]
	w.Instances = []world.Instance{inOneMesh(w.Instances)}
	if whole := sameAsByPixel(t, w, camera, size, false)[0]; whole > apart*11/10 {
		t.Errorf("%d fragments were shaded, and %d when the parts were apart", whole, apart)
	}
	// Copies that are too many to take apart keep their shadows.
	first := w.Instances[0]
	w.Instances[0].WorldFromModel = fauxgl.Translate(fauxgl.V(1000, 0, 0))
	w.Instances = append(slices.Repeat(w.Instances, mostPiecedCopies), first, put(floor(1, 9, 0.01), first.Material))
	sameAsByPixel(t, w, camera, size, false)
}

// welded returns a floor of cells, some of which are raised on walls, as one surface that is moved by up to jitter.
func welded(random *rand.Rand, jitter float32) *world.Mesh {
	m := &world.Mesh{}
	quad := func(corners ...[3]float32) {
		first := uint32(len(m.Positions))
		for _, c := range corners {
			m.Positions = append(m.Positions, [3]float32{c[0], c[1] + jitter*float32(int(c[0]*7+c[2]*13)%5), c[2]})
		}
		m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	for cell := range 100 {
		x, y, z := float32(cell%10*2-10), float32(0), float32(cell/10*2-10)
		around := [4][2]float32{{x, z}, {x, z + 2}, {x + 2, z + 2}, {x + 2, z}}
		at := func(k int, y float32) [3]float32 { return [3]float32{around[k%4][0], y, around[k%4][1]} }
		if random.IntN(8) == 0 {
			y = 0.2 + 2*random.Float32()
			for k := range 4 {
				quad(at(k, 0), at(k+1, 0), at(k+1, y), at(k, y))
			}
		}
		quad(at(0, y), at(1, y), at(2, y), at(3, y))
	}
	return m
}

func TestAWeldedLevelIsSearchedByItsParts(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 11))
		w, camera := boxYard(random)
		level := put(welded(random, float32(seed%2)*3e-4), w.Instances[0].Material)
		level.WorldFromModel = fauxgl.Rotate(fauxgl.V(0.1*float64(seed%3), 1, 0), float64(seed))
		w.Instances = []world.Instance{level}
		// Jitter leaves no part a box, and so gives each face a piece.
		least := []int{5, 20}[seed%2]
		if pieces := len(newMesh(level.Mesh).boxing().pieces); pieces < least {
			t.Errorf("level %d has %d pieces", seed, pieces)
		}
		sameAsByPixel(t, w, camera, image.Pt(480, 270), seed%4 < 2)
	}
}

func TestBlocksInEvenLightLookAsTheirPixelsWould(t *testing.T) {
	white := texture(1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, 255} })
	changes := map[string]func(*world.World, *world.Camera){
		"flat":         func(*world.World, *world.Camera) {},
		"textured":     func(w *world.World, _ *world.Camera) { w.Instances[0].Material.ColorMap = white },
		"low eye":      func(_ *world.World, c *world.Camera) { c.Eye.Y /= 12 },
		"low sun":      func(w *world.World, _ *world.Camera) { w.Environment.Sun.Direction.Y /= 8 },
		"orthographic": func(_ *world.World, c *world.Camera) { c.Orthographic, c.Focal = true, 10+5*c.Eye.Y },
		"roofed": func(w *world.World, _ *world.Camera) {
			w.Instances = append(w.Instances, put(floor(1, 6, 10), w.Instances[0].Material))
		},
		"tall, under a box": func(w *world.World, _ *world.Camera) {
			for i := 1; i < len(w.Instances); i++ {
				w.Instances[i].WorldFromModel = w.Instances[i].WorldFromModel.Scale(fauxgl.V(1, 3, 1))
			}
			w.Instances[1].WorldFromModel = fauxgl.Scale(fauxgl.V(5, 0.1, 4)).Translate(fauxgl.V(0, 10, 0))
		},
		"textured, with open and clear boxes": func(w *world.World, _ *world.Camera) {
			w.Instances[0].Material.ColorMap = white
			open := *w.Instances[1].Mesh
			open.Indices = slices.Concat(open.Indices[:18], open.Indices[:18])
			for i := 1; i+1 < len(w.Instances); i += 3 {
				w.Instances[i].Mesh, w.Instances[i+1].Material = &open, &world.Material{Color: fauxgl.White.Alpha(0.3), Alpha: world.Blend}
			}
		},
		"in one mesh": func(w *world.World, _ *world.Camera) { w.Instances = []world.Instance{inOneMesh(w.Instances)} },
		"in one mesh that is mirrored, with boxes that are open or clear": func(w *world.World, _ *world.Camera) {
			glass := inOneMesh(w.Instances[10:])
			glass.Material = &world.Material{Color: fauxgl.White.Alpha(0.3), Alpha: world.Blend}
			rest := inOneMesh(w.Instances[:10])
			rest.WorldFromModel = fauxgl.Matrix{X00: -1, X01: 0.4, X11: 1, X22: 1.5, X33: 1}
			for end := len(rest.Mesh.Indices); end > len(rest.Mesh.Indices)-4*36; end -= 36 {
				copy(rest.Mesh.Indices[end-18:end], rest.Mesh.Indices[end-36:])
			}
			w.Instances = []world.Instance{rest, glass}
		},
		"standing on the floor": func(w *world.World, _ *world.Camera) {
			for i := 1; i < len(w.Instances); i++ {
				m := &w.Instances[i].WorldFromModel
				m.X10, m.X12, m.X13 = 0, 0, m.X11
			}
		},
		"balls": func(w *world.World, _ *world.Camera) {
			for i := 1; i < len(w.Instances); i += 2 {
				w.Instances[i].Mesh = ball(6)
			}
		},
		"sheared, mirrored and far away": func(w *world.World, c *world.Camera) {
			away := fauxgl.V(3000, -500, 9000)
			shear := fauxgl.Matrix{X00: -1, X01: 0.4, X10: 0.1, X11: 1, X22: 1, X33: 1}.Translate(away)
			for i := range w.Instances {
				w.Instances[i].WorldFromModel = shear.Mul(w.Instances[i].WorldFromModel)
			}
			c.Eye, c.Target = c.Eye.Add(away), c.Target.Add(away)
		},
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(5, uint64(len(name))))
			for trial := range 12 {
				w, camera := boxYard(random)
				change(w, &camera)
				sameAsByPixel(t, w, camera, image.Pt(480, 270), trial%2 == 0)
			}
		})
	}
}

// With the build tag "lanes" this checks the bounds of the searches' buffers.
func TestSearchesHoldWhenTheirListsAreFull(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	w, camera := boxYard(random)
	within := func(reach float32) float32 { return (2*random.Float32() - 1) * reach }
	heap, box := &world.Mesh{}, w.Instances[1]
	for range 1500 {
		cube(heap, [3]float32{within(0.5), within(0.5), within(0.5)}, [3]float32{0.5, 0.5, 0.5})
	}
	w.Instances = append(w.Instances, put(heap, box.Material))
	w.Instances[len(w.Instances)-1].NoShadow = true
	for range 3 * mostCasters {
		box.WorldFromModel = fauxgl.Scale(fauxgl.V(0.05, 0.05, 0.05)).Translate(vec3{within(3), 2 + within(1), within(3)}.widen())
		box.NoShadow = false
		w.Instances = append(w.Instances, box)
	}
	sameAsByPixel(t, w, camera, image.Pt(480, 270), false)
}

func TestAMeshWithAStrayVertexKeepsItsShadow(t *testing.T) {
	white, caster := &world.Material{Color: fauxgl.White}, card(200, 150, 260, 190, 40)
	caster.Positions, caster.Indices = append(caster.Positions, [3]float32{200, 1e30, 40}), append(caster.Indices, 0, 1, 4)
	w := sunny(put(card(0, 0, 400, 200, 0), white), put(caster, white))
	w.Environment.Sun.Shadows = true
	wantLight(t, picture(NewTiled(Options{}), w, pixelCamera, 400, 200), 185, 170, 0.2, 0.2, 0.2)
}

// The map tilts the normals towards a sun that is behind the card, and that must not shine through it.
func TestANormalMapLetsNoSunThroughFromBehind(t *testing.T) {
	tilted := texture(1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{255, 128, 160, 255} })
	w := sunny(put(card(0, 0, 200, 100, 0), &world.Material{Color: fauxgl.White, NormalMap: tilted, NormalScale: 1}))
	w.Environment.Sun.Direction, w.Environment.Sun.Shadows = fauxgl.V(-4, 0, 3), true
	w.Instances[0].NoShadow = true
	forEngines(t, func(t *testing.T, e Engine) {
		wantLight(t, picture(e, w, pixelCamera, 200, 100), 100, 50, 0.2, 0.2, 0.2)
	})
}

// Slats that are finer than a texel leave the nearest depths as smooth as a roof's.
func TestAFineGratingCastsOnlyPartOfAShadow(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	for _, spacing := range []float64{0.7, 1, 1.3, 2, 2.5} {
		w := sunny(put(card(0, 0, 200, 100, 0), white))
		w.Environment.Sun.Shadows = true
		for y := 0.1; y < 100; y += spacing {
			w.Instances = append(w.Instances, put(card(100, y, 200, y+spacing/2, 40), white))
		}
		sameAsByPixel(t, w, pixelCamera, image.Pt(200, 100), false)
	}
}

func TestEvenLightSparesPagesAndPixels(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	w := sunny(put(card(0, 0, 400, 100, 0), white))
	w.Environment.Sun.Shadows = true
	pagesFor := func(light float64) int {
		e := &tiledEngine{}
		wantLight(t, picture(e, w, pixelCamera, 400, 100), 200, 50, light, light, light)
		return len(e.assets.atlas.pages)
	}
	bare := pagesFor(0.6)
	// The roofs are behind the camera.
	w.Instances = append(w.Instances, put(cube(&world.Mesh{}, [3]float32{0, 0, 5000}, [3]float32{9000, 9000, 1}), white))
	underBox := pagesFor(0.2)
	w.Instances[1].Mesh = card(-9000, -9000, 9000, 9000, 5000)
	if underSheet := pagesFor(0.2); bare > 0 || underBox >= underSheet {
		t.Errorf("the ground needs %d pages when bare, %d under a box and %d under a sheet", bare, underBox, underSheet)
	}
	if shaded := sameAsByPixel(t, w, pixelCamera, image.Pt(400, 100), false); shaded[0] > shaded[1]/2 {
		t.Errorf("under a sheet, %d of %d fragments were shaded", shaded[0], shaded[1])
	}
}

// The ground passes from one slab of depths to the next at a shadow's edge.
func TestProbesHoldAtTheEndOfASlab(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	w := sunny(put(floor(1, 900, 0), white), put(ball(12), white))
	w.Environment.Sun.Direction, w.Environment.Sun.Shadows = fauxgl.V(0, -1, 1), true
	toSun := w.Environment.Sun.Direction.Normalize().Negate()
	for step := range 30 {
		// Texels are 2 wide.
		at := toSun.MulScalar(-2*slabBottom/stepsPerTexel + 2*float64(step))
		w.Instances[0].WorldFromModel = fauxgl.Translate(at)
		w.Instances[1].WorldFromModel = fauxgl.Scale(fauxgl.V(50, 20, 20)).Translate(at.Add(toSun.MulScalar(300)))
		camera := perspective(at.Add(fauxgl.V(0, 200, 600)), at, 128, 128)
		camera.Orthographic, camera.Focal = true, 1
		sameAsByPixel(t, w, camera, image.Pt(128, 128), false)
	}
}
