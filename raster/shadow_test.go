package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

func TestShadowFallsAlongTheSunAndFollowsItsCaster(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	w := sunny(put(card(0, 0, 400, 100, 0), white), put(card(200, 30, 260, 70, 40), white))
	w.Environment.Sun.Shadows = true
	forEngines(t, func(t *testing.T, e Engine) {
		for _, moved := range []int{0, 100} {
			w.Instances[1].WorldFromModel = fauxgl.Translate(fauxgl.V(float64(moved), 0, 0))
			img := picture(e, w, pixelCamera, 400, 100)
			// The caster is 40 up, so its shadow starts 30 to its left. All else is evenly lit.
			for x := range 400 {
				if gap := x - moved; gap < 160 || gap >= 200 {
					wantLight(t, img, x, 50, 0.6, 0.6, 0.6)
				} else if gap > 180 {
					wantLight(t, img, x, 50, 0.2, 0.2, 0.2)
				}
			}
		}
	})
}

func TestNoSurfaceShadesItself(t *testing.T) {
	for _, height := range []float64{0.1, 0.5, 3} {
		// A floor casts no shadow unless something lies under it.
		white := &world.Material{Color: fauxgl.White}
		w := sunny(put(floor(4, 500, 0), white), put(floor(1, 1, -5), white))
		w.Environment.Sun = world.Sun{Direction: fauxgl.V(-0.6, -height, 0.8), Color: fauxgl.Gray(0.5), Shadows: true}
		img := picture(NewTiled(Options{}), w, perspective(fauxgl.V(0, 3, 0), fauxgl.V(0, 0, -4), 200, 150), 200, 150)
		want := 0.2 + 0.5*height/math.Hypot(1, height)
		for i := range 200 * 150 {
			wantLight(t, img, i%200, i/200, want, want, want)
		}
	}
}

func TestTheLowestFloorShadesOnlyWhatIsBeyondIt(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	pillar := put(cube(&world.Mesh{}, [3]float32{}, [3]float32{1, 1, 1}), white)
	for _, c := range []struct {
		name         string
		middle, sunY float64 // the height of the pillar's middle, and of the sun's direction
		want         float64
	}{
		{"standing on it", 1, -1, 0.2 + 0.5/math.Sqrt2},
		{"hanging under it", -1, -1, 0.2},
		{"standing on it, with the sun below", 1, 1, 0.2},
	} {
		pillar.WorldFromModel = fauxgl.Translate(fauxgl.V(0, c.middle, 0))
		w := sunny(put(floor(1, 20, 0), white), pillar)
		w.Environment.Sun = world.Sun{Direction: fauxgl.V(0, c.sunY, -1), Color: fauxgl.Gray(0.5), Shadows: true}
		// The pillar's front fills the picture from top to bottom.
		camera := perspective(fauxgl.V(0, c.middle, 5), fauxgl.V(0, c.middle, 0), 40, 100)
		camera.Orthographic, camera.Focal = true, 50
		t.Run(c.name, func(t *testing.T) {
			img := picture(NewTiled(Options{}), w, camera, 40, 100)
			for y := range 100 {
				// Lookups are lifted, so a little light gets past the floor.
				if lifted := c.want == 0.2 && (y < 10 || y >= 90); !lifted {
					wantLight(t, img, 20, y, c.want, c.want, c.want)
				}
			}
		})
	}
}

// The ground is so aslant that each row of pixels has pages of its own, and a batch more than a worker may hold.
func TestShadowsReachABatchOverManyPages(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	const half = 3e5
	w := sunny(put(floor(1, 2*half, 0), white), put(floor(1, half/2, 50), white))
	w.Environment.Sun = world.Sun{Direction: fauxgl.V(0, -1, 0), Color: fauxgl.Gray(0.5), Shadows: true}
	camera := perspective(fauxgl.V(0, 256, 2*half), fauxgl.Vector{}, 8, 256)
	camera.Orthographic, camera.Focal, camera.Far = true, 1, 4*half
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, w, camera, 8, 256)
		// The ground fills the 256 rows. The roof shades those from 96 to 160, and hides those from 46 to 110.
		for y := 2; y < 254; y++ {
			if y >= 112 && y < 158 {
				wantLight(t, img, 4, y, 0.2, 0.2, 0.2)
			} else if y < 108 || y >= 162 {
				wantLight(t, img, 4, y, 0.7, 0.7, 0.7)
			}
		}
	})
}

// yard is a ball that floats over a floor, around a given point.
func yard(at fauxgl.Vector, size float64) (*world.World, world.Camera) {
	white := &world.Material{Color: fauxgl.White}
	w := sunny(put(floor(2, 40, -1.5), white), put(ball(24), white))
	w.Environment.Sun = world.Sun{Direction: fauxgl.V(-0.5, -1, -0.3), Color: fauxgl.Gray(0.5), Shadows: true}
	for i := range w.Instances {
		w.Instances[i].WorldFromModel = fauxgl.Scale(fauxgl.V(size, size, size)).Translate(at)
	}
	camera := perspective(at.Add(fauxgl.V(0, 4, 3).MulScalar(size)), at, 320, 200)
	camera.Near, camera.Far = camera.Near*size, camera.Far*size
	return w, camera
}

func TestShadowsAreTheSameAnywhereAndAtAnyScale(t *testing.T) {
	draw := func(at fauxgl.Vector, size float64) *image.RGBA {
		w, camera := yard(at, size)
		return picture(NewTiled(Options{}), w, camera, 320, 200)
	}
	want := draw(fauxgl.Vector{}, 1)
	for at, size := range map[fauxgl.Vector]float64{{X: 3e5}: 1, {X: 5e6, Y: 900, Z: -4e6}: 1, {Z: 1e10}: 1, {X: 20}: 1.0 / 8192, {}: 1 << 20} {
		got, different := draw(at, size), 0
		for i := range 320 * 200 {
			// Texels fall elsewhere, which moves the edges a little.
			if distance(got.RGBAAt(i%320, i/320), want.RGBAAt(i%320, i/320)) > 14 {
				different++
			}
		}
		if different > 20 {
			t.Errorf("at %v and size %v, %d pixels differ", at, size, different)
		}
	}
}

// Frames with the ball in different places share an engine.
func TestSharedPagesAreNeverStale(t *testing.T) {
	shared := NewTiled(Options{Workers: 2})
	still, camera := yard(fauxgl.Vector{}, 1)
	var group sync.WaitGroup
	for worker := range 3 {
		group.Go(func() {
			for frame := range 11 {
				w, moved := *still, camera
				w.Instances = []world.Instance{still.Instances[0], still.Instances[1]}
				step := fauxgl.V(float64(frame/2), 0, 0)
				w.Instances[1].WorldFromModel = fauxgl.Translate(step.AddScalar(float64((frame + worker) % 3)))
				moved.Eye, moved.Target, moved.Focal = camera.Eye.Add(step), step, camera.Focal*float64(int(1)<<(frame%6))
				got := picture(shared, &w, moved, 320, 200)
				if frame%5 == 0 && !bytes.Equal(got.Pix, picture(NewTiled(Options{}), &w, moved, 320, 200).Pix) {
					t.Errorf("frame %d of worker %d differs from a new engine's", frame, worker)
				}
			}
		})
	}
	group.Wait()
}

// boxYard is a floor with flat boxes of all sizes, some of which float, lean or cast no shadow.
func boxYard(random *rand.Rand) (*world.World, world.Camera) {
	white, box := &world.Material{Color: fauxgl.White}, cube(&world.Mesh{}, [3]float32{}, [3]float32{1, 1, 1})
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	w := sunny(put(floor(2, 200, 0), white))
	w.Environment.Sun = world.Sun{Direction: fauxgl.V(between(-1, 1), -between(0.2, 1.5), between(-1, 1)), Color: fauxgl.Gray(0.7), Shadows: true}
	for range 14 {
		instance := put(box, white)
		instance.WorldFromModel = fauxgl.Scale(fauxgl.V(between(0.02, 2), between(0.02, 1), between(0.02, 2))).
			Rotate(fauxgl.V(between(-0.2, 0.2), 1, 0), between(0, 3)).Translate(fauxgl.V(between(-7, 7), between(0, 1.5), between(-9, 3)))
		instance.NoShadow = random.IntN(8) == 0
		w.Instances = append(w.Instances, instance)
	}
	return w, perspective(fauxgl.V(0, between(2, 9), 8), fauxgl.Vector{}, 480, 270)
}

func TestPagesThatAreBroughtUpToDateEqualNewOnes(t *testing.T) {
	random, kept := rand.New(rand.NewPCG(6, 0)), NewTiled(Options{})
	w, camera := boxYard(random)
	w.Instances[3].Material = &world.Material{Color: fauxgl.White, Alpha: world.Blend}
	for step := range 40 {
		i := 1 + random.IntN(len(w.Instances)-1)
		switch it := &w.Instances[i]; step % 8 {
		case 2:
			it.NoShadow = !it.NoShadow
		case 4:
			w.Instances = slices.Delete(w.Instances, i, i+1)
		case 6:
			w.Instances = slices.Insert(w.Instances, i, put(ball(8), it.Material))
		case 7:
			w.Environment.Sun.Direction.X += 0.01
		default:
			it.WorldFromModel = it.WorldFromModel.Translate(fauxgl.V(random.NormFloat64(), 0, random.NormFloat64()).MulScalar(math.Pow(0.1, float64(step%3))))
		}
		if !bytes.Equal(picture(kept, w, camera, 480, 270).Pix, picture(NewTiled(Options{}), w, camera, 480, 270).Pix) {
			t.Fatalf("step %d differs from a new engine's", step)
		}
	}
}

func TestAtlasReusesOnlyPagesThatNobodyHolds(t *testing.T) {
	var a atlas
	kept := a.hold(pageKey{site: site{x: -1}}, 1)
	for i := range int32(2 * mostPages) {
		page := a.hold(pageKey{site: site{x: i / 2}}, uint64(i))
		if page.holders--; page == kept {
			t.Fatal("a page that is held was reused")
		}
	}
	if other := a.hold(pageKey{site: site{x: -1}}, 2); other == kept || a.hold(pageKey{site: site{x: -1}}, 1) != kept {
		t.Error("the versions of a page are mixed up")
	}
	if len(a.pages) != mostPages || len(a.versions) > mostPages {
		t.Errorf("the atlas has %d pages under %d keys", len(a.pages), len(a.versions))
	}
}

// The caster is further above the ground than a page's depths reach, and the ground runs through many slabs.
func TestShadowsFallFromAnyHeightOnAnyDepth(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	for _, depth := range []float64{0, 1023, 2047, 2049, -6143, 9000} {
		w := sunny(put(card(0, 0, 400, 100, 0), white), put(card(170, 30, 230, 70, 0), white))
		w.Environment.Sun.Shadows = true
		toSun := w.Environment.Sun.Direction.Normalize().Negate()
		w.Instances[0].WorldFromModel = fauxgl.Translate(toSun.MulScalar(depth))
		w.Instances[1].WorldFromModel = fauxgl.Translate(toSun.MulScalar(depth + 30000))
		camera := pixelCamera
		camera.Eye, camera.Target = camera.Eye.Add(toSun.MulScalar(depth)), camera.Target.Add(toSun.MulScalar(depth))
		img := picture(NewTiled(Options{}), w, camera, 400, 100)
		for x := range 400 {
			if x < 160 || x >= 240 {
				wantLight(t, img, x, 50, 0.6, 0.6, 0.6)
			} else if x >= 180 && x < 220 {
				wantLight(t, img, x, 50, 0.2, 0.2, 0.2)
			}
		}
	}
}

// A lookup that its page did not claim would wait for ever.
func TestEverySpotIsClaimedByItsPage(t *testing.T) {
	random, c := rand.New(rand.NewPCG(10, 0)), new(shadowColumns)
	extremes := []float32{0, -1e-9, endless, -endless, float32(math.NaN()), pageStep, -pageStep, slabBottom / stepsPerTexel, -slabBottom/stepsPerTexel - 0.125}
	coordinate := func() float32 {
		if random.IntN(2) == 0 {
			return extremes[random.IntN(len(extremes))]
		}
		return float32(random.NormFloat64() * math.Pow(10, 24*random.Float64()-12))
	}
	for range 5000 {
		place, texel := vec3{coordinate(), coordinate(), coordinate()}, texelOf(grainOf(coordinate()))*float32(1+random.IntN(2))
		if random.IntN(2) == 0 {
			place = place.scale(texel)
		}
		s := spotOf(place, vec3{}, texel)
		c.x[0], c.y[0], c.layer[0] = s.x, s.y, s.layer
		page := s.site()
		c.groupCount = 0
		if claimed := claimForPage(c, &page, 0, 1); s.layer == settledLayer || claimed != 1 || powerOfTwo(page.level) != texel {
			t.Fatalf("%v among texels of %v is at %v, of which page %v claims %d", place, texel, s, page, claimed)
		}
	}
}

// The light that crosses a shadow's edge adds up to where that edge is.
func TestTheEdgeOfAShadowIsSoftAndInItsPlace(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	for _, edge := range []float64{100, 100.5, 101, 101.7, 103.3} {
		w := sunny(put(card(0, 0, 200, 10, 0), white), put(card(edge+300, -50, 900, 50, 400), white))
		w.Environment.Sun.Shadows = true
		img, lit, soft := picture(NewTiled(Options{}), w, pixelCamera, 200, 10), 0.0, 0
		for x := range 200 {
			share := (float64(srgb.Linear[img.RGBAAt(x, 5).R]) - 0.2) / 0.4
			if lit += share; share > 0.1 && share < 0.9 {
				soft++
			}
		}
		// Texels are 2 wide, and the ground is looked up 0.4 + 0.6 reaches above itself.
		if want := edge + 2*(0.4+0.6*filterReach)*0.75; math.Abs(lit-want) > 1 || soft < 2 || soft > 6 {
			t.Errorf("an edge at %v shows at %.2f, not %.2f, and is %d pixels wide", edge, lit, want, soft)
		}
	}
}

func TestAStrayVertexMakesNothingTheLowestFloor(t *testing.T) {
	white := &world.Material{Color: fauxgl.White}
	for name, c := range map[string]struct {
		item  int
		stray [3]float32
	}{"above the ground": {0, [3]float32{-20, 1e7, -20}}, "beside the roof": {1, [3]float32{1e30, 5, 1e30}}} {
		w := sunny(put(floor(1, 20, 0), white), put(floor(1, 2, 5), white))
		w.Environment.Sun = world.Sun{Direction: fauxgl.V(0, -1, 0), Color: fauxgl.Gray(0.5), Shadows: true}
		m := w.Instances[c.item].Mesh
		last := uint32(len(m.Positions))
		m.Positions, m.Indices, m.Normals, m.UVs = append(m.Positions, c.stray), append(m.Indices, 0, 0, last), nil, [2][][2]float32{}
		t.Run(name, func(t *testing.T) {
			wantLight(t, picture(NewTiled(Options{}), w, perspective(fauxgl.V(0, 2, 4), fauxgl.Vector{}, 64, 64), 64, 64), 32, 32, 0.2, 0.2, 0.2)
		})
	}
}

// In the pages, the floor's long edge passes a corner of the guard band by a tenth of a texel.
func TestAClippedFloorDoesNotShadeItsOwnEdge(t *testing.T) {
	m := &world.Mesh{Indices: []uint32{0, 1, 2, 3, 4, 5}, Positions: [][3]float32{
		{-30, 3e-5, -30}, {-30, 3e-5, 30}, {30, 3e-5, 30},
		{0.126302, 1.88364, 2.31935}, {1.232494, 1.64084, 0.30508}, {1.212788, 1.59044, 0.30178},
	}}
	w := sunny(put(m, &world.Material{Color: fauxgl.White}))
	w.Environment.Sun = world.Sun{Direction: fauxgl.V(-0.850493733456553, -1.3871643181501452, -0.13314210528102688), Color: fauxgl.Gray(0.7), Shadows: true}
	camera := perspective(fauxgl.V(-2.6544108509900606, 4.084895949735551, 8), fauxgl.Vector{}, 400, 256)
	camera.Orthographic, camera.Focal = true, 133.43288514546597
	sameAsByPixel(t, w, camera, image.Pt(400, 256), false)
}
