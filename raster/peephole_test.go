package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

// holedWall is one object: a red wall, a white one behind it, and a blue one behind the hole's centre.
// The hole crosses two tiles, and has its floor at y = 70.
func holedWall(e Engine, fades ...Fade) *image.RGBA {
	w := onBlack(put(card(0, 0, 400, 100, 30), unlit(red)), put(card(0, 0, 400, 100, 20), unlit(fauxgl.White)), put(card(0, 0, 400, 100, -10), unlit(blue)))
	dst := image.NewRGBA(image.Rect(0, 0, 400, 100))
	e.Draw(w, View{
		Dst: dst, Camera: pixelCamera, Region: region.Whole(), Fades: fades,
		Peepholes: []Peephole{{Center: fauxgl.V(120.5, -50.5, 0), Radius: 50, Floor: -70, Opacity: 0.25}, {Object: 1, Center: fauxgl.V(300, -50, 0), Radius: 50, Floor: -99}},
	})
	return dst
}

func solidColors(it *world.Instance, clipFromModel fauxgl.Matrix) fauxgl.Shader {
	return fauxgl.NewSolidColorShader(clipFromModel, it.Material.Color)
}

func TestAPeepholeFadesOnlyWhatIsInFrontAndAboveItsFloor(t *testing.T) {
	check := func(t *testing.T, e Engine) {
		img := holedWall(e)
		wantLight(t, img, 120, 50, 0.25, 0, 0.75)
		wantLight(t, img, 145, 50, 0.25, 0, 0.75)
		wantLight(t, img, 160, 50, 0.625, 0, 0.375) // half way through the rim
		for _, at := range []image.Point{{171, 50}, {69, 50}, {120, 72}, {300, 50}} {
			wantLight(t, img, at.X, at.Y, 1, 0, 0)
		}
	}
	forEngines(t, check)
	check(t, NewFauxgl(Options{}, solidColors))
}

func TestAPeepholeInAFadedObjectStillShowsWhatIsBehind(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		img := holedWall(e, Fade{Opacity: 0.8})
		wantLight(t, img, 120, 50, 0.2, 0, 0.8*0.8)
		wantLight(t, img, 180, 50, 0.8, 0, 0)
		wantLight(t, img, 300, 50, 0.8, 0, 0)
	})
}

// The middle of the water is nearer than the wall.
func TestWaterShowsThroughAPeephole(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		for _, c := range []struct {
			object int
			floor  float64
		}{{0, -1}, {1, 0.1}} {
			water := put(floor(1, 40, 0), unlit(blue.Alpha(0.5)))
			water.Object = c.object
			dst, center := image.NewRGBA(image.Rect(0, 0, 100, 100)), fauxgl.V(0, 1, -10)
			e.Draw(onBlack(put(card(-9, -9, 9, 0, -8), unlit(red)), put(floor(1, 40, -2), unlit(fauxgl.Black)), water), View{
				Dst: dst, Camera: perspective(fauxgl.V(0, 8, 1), center, 100, 100), Region: region.Whole(),
				Peepholes: []Peephole{{Center: center, Radius: 2.5, Floor: c.floor, Opacity: 0.25}},
			})
			wantLight(t, dst, 50, 50, 0.25, 0, 0.75*0.5)
		}
	})
}

func TestOddPeepholesLeaveWhatIsBehindThem(t *testing.T) {
	forEngines(t, func(t *testing.T, e Engine) {
		w, dst := onBlack(put(card(-90, -90, 90, 90, 0), unlit(red))), image.NewRGBA(image.Rect(0, 0, 40, 40))
		for _, odd := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300, 1e30, 1e-300, 0, 10, 20} {
			for field := range 6 {
				p := Peephole{Center: fauxgl.V(0, 0, 5), Radius: 2, Floor: -9}
				*[]*float64{&p.Center.X, &p.Center.Y, &p.Center.Z, &p.Radius, &p.Floor, &p.Opacity}[field] = odd
				e.Draw(w, View{Dst: dst, Camera: perspective(fauxgl.V(0, 0, 10), fauxgl.Vector{}, 40, 40), Region: region.Whole(), Peepholes: []Peephole{p}})
				if field != 2 || !(odd < 0) {
					wantLight(t, dst, 20, 20, 1, 0, 0)
				}
			}
		}
	})
}

// The level's floor lies between two others, of which the later shows.
func TestAPeepholeChangesNothingOutsideItself(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 0))
	for trial := range 8 {
		w, camera := boxYard(random)
		lawn, road := put(floor(1, 300, 0), unlit(green)), put(floor(1, 5, 0), unlit(blue))
		lawn.Object, road.Object = 1, 1
		w.Instances = []world.Instance{lawn, inOneMesh(w.Instances), road}
		hole := Peephole{Center: fauxgl.V(8*random.Float64()-4, 0.5, -6), Radius: 3, Floor: 0.1}
		e, size := NewTiled(Options{Multisample: trial%2 == 0}), image.Rect(0, 0, 480, 270)
		plain, holed, byFauxgl := picture(e, w, camera, 480, 270), image.NewRGBA(size), image.NewRGBA(size)
		e.Draw(w, View{Dst: holed, Camera: camera, Region: region.Whole(), Peepholes: []Peephole{hole}})
		NewFauxgl(Options{Multisample: trial%2 == 0}, nil).Draw(w, View{Dst: byFauxgl, Camera: camera, Region: region.Whole(), Peepholes: []Peephole{hole}})

		l := lensOf(&camera)
		depth := l.w.at(hole.Center)
		center := fauxgl.V(l.x.at(hole.Center)/depth+240, l.y.at(hole.Center)/depth+135, 0)
		changed, disputed := 0, 0
		for i := range 480 * 270 {
			x, y := i%480, i/480
			if distance(holed.RGBAAt(x, y), byFauxgl.RGBAAt(x, y)) > 2 {
				disputed++
			}
			if plain.RGBAAt(x, y) == holed.RGBAAt(x, y) {
				continue
			}
			if changed++; center.Distance(fauxgl.V(float64(x), float64(y), 0)) > hole.Radius*camera.Focal/depth+2 {
				t.Fatalf("trial %d: pixel (%d, %d) has changed", trial, x, y)
			}
		}
		if changed == 0 || disputed > 100 {
			t.Errorf("trial %d: %d pixels have changed, and the engines dispute %d", trial, changed, disputed)
		}
	}
}

func TestAPeepholeShowsNoVoidUnderAHill(t *testing.T) {
	hill := sheet(40, func(u, v float64) (_, _ fauxgl.Vector) {
		x, z := 200*u-100, 200*v-100
		return fauxgl.V(x, 8*max(1-math.Abs(z-10)/5, 0), z), fauxgl.V(0, 1, 0)
	})
	player := put(ball(8), unlit(red))
	player.Object, player.WorldFromModel = 1, fauxgl.Translate(fauxgl.V(0, 1, 3))
	w := onBlack(put(hill, unlit(green)), player)
	w.Environment.Background = blue
	check := func(t *testing.T, e Engine) {
		dst, center := image.NewRGBA(image.Rect(0, 0, 101, 101)), fauxgl.V(0, 1, 3)
		e.Draw(w, View{
			Dst: dst, Camera: perspective(fauxgl.V(0, 13, 18), center, 101, 101), Region: region.Whole(),
			Peepholes: []Peephole{{Center: center, Radius: 6, Floor: 0.15}},
		})
		wantLight(t, dst, 50, 50, 1, 0, 0)
		for y := 56; y < 101; y++ {
			if got := dst.RGBAAt(50, y); got != (color.RGBA{0, 255, 0, 255}) {
				t.Fatalf("row %d is %v", y, got)
			}
		}
	}
	forEngines(t, check)
	check(t, NewFauxgl(Options{}, solidColors))
}
