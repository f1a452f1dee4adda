package raster

import (
	"image/color"
	"math"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

func textured(t *world.Texture) *world.Material {
	return &world.Material{Shading: world.Unlit, Color: fauxgl.White, ColorMap: t}
}

func TestUnlitTextureIsCopiedExactly(t *testing.T) {
	source := noise(150, 37, 1)
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, onBlack(put(card(0, 0, 150, 37, 0), textured(source))), pixelCamera, 150, 37)
		for i, got := range img.Pix {
			if want := source.Image.Pix[i]; i%4 != 3 && got != want {
				t.Fatalf("byte %d is %d, want %d", i, got, want)
			}
		}
	})
}

func TestTexturesAreFilteredInLinearLight(t *testing.T) {
	checker := func(x, y int) color.NRGBA { v := uint8((x + y) % 2 * 255); return color.NRGBA{v, v, v, 255} }
	forEngines(t, func(t *testing.T, e Engine) {
		for _, side := range []int{64, 300} {
			small := picture(e, onBlack(put(card(0, 0, 7, 7, 0), textured(texture(side, side, checker)))), pixelCamera, 7, 7)
			wantLight(t, small, 3, 2, 0.5, 0.5, 0.5)
		}
		for wrap, edge := range map[world.Wrap]float64{world.Repeat: 0.45, world.Clamp: 0, world.Mirror: 0} {
			two := texture(2, 1, checker)
			two.WrapU = wrap
			large := picture(e, onBlack(put(card(0, 0, 20, 1, 0), textured(two))), pixelCamera, 20, 1)
			wantLight(t, large, 7, 0, 0.25, 0.25, 0.25)
			wantLight(t, large, 0, 0, edge, edge, edge)
		}
	})
}

func TestInterpolationIsPerspectiveCorrect(t *testing.T) {
	ground := floor(1, 40, 0)
	ground.Colors = [][4]float32{{1, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}}
	camera := perspective(fauxgl.V(0, 2, 0), fauxgl.V(0, 2, -1), 40, 200)
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, onBlack(put(ground, unlit(fauxgl.White))), camera, 40, 200)
		for y := 120; y < 200; y++ {
			ahead := 2 * camera.Focal / (float64(y) + 0.5 - 100)
			wantLight(t, img, 17, y, 0.5+ahead/40, 0, 0)
		}
	})
}

func sunny(instances ...world.Instance) *world.World {
	w := onBlack(instances...)
	w.Environment.Ambient, w.Environment.Sun = fauxgl.Gray(0.2), world.Sun{Direction: fauxgl.V(-3, 0, -4), Color: fauxgl.Gray(0.5)}
	return w
}

func TestMatteFormula(t *testing.T) {
	instance := put(ball(100), &world.Material{Color: fauxgl.Color{R: 1, G: 0.5, B: 0.25}})
	instance.WorldFromModel = fauxgl.Scale(fauxgl.V(50, 50, 20)).Translate(fauxgl.V(50, -50, 0))
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, sunny(instance), pixelCamera, 100, 100)
		for x := 8; x < 92; x++ {
			across := (float64(x) + 0.5 - 50) / 50
			normal := fauxgl.V(across/50, 0, math.Sqrt(1-across*across)/20).Normalize()
			light := 0.2 + 0.5*max(normal.Dot(fauxgl.V(0.6, 0, 0.8)), 0)
			wantLight(t, img, x, 50, light, light/2, light/4)
		}
	})
}

func TestHighlightOfAMetal(t *testing.T) {
	// Seen and lit head on, GGX reflects 1/(4·roughness⁴) of the sun.
	w := sunny(put(card(0, 0, 4, 4, 0), &world.Material{Shading: world.Physical, Color: fauxgl.Gray(0.5), Metallic: 1, Roughness: 0.7}))
	w.Environment.Sun.Direction = fauxgl.V(0, 0, -1)
	want := 0.5*0.2 + 0.5*0.5/(4*math.Pow(0.7, 4))
	forEngines(t, func(t *testing.T, e Engine) { wantLight(t, picture(e, w, pixelCamera, 4, 4), 1, 1, want, want, want) })
}

func TestNormalMapTurnsTheSurface(t *testing.T) {
	flat := func(c color.NRGBA) *world.Material {
		return &world.Material{Color: fauxgl.White, NormalScale: 1, NormalMap: texture(1, 1, func(_, _ int) color.NRGBA { return c })}
	}
	// Red leans along the tangent, and green towards the top of the image.
	w := sunny(put(card(0, 0, 4, 4, 0), flat(color.NRGBA{204, 128, 230, 255})), put(card(4, 0, 8, 4, 0), flat(color.NRGBA{128, 204, 230, 255})))
	w.Environment.Sun.Direction = fauxgl.V(-0.8, -0.6, 0)
	forEngines(t, func(t *testing.T, e Engine) {
		img := picture(e, w, pixelCamera, 8, 4)
		for x, facing := range map[int]float64{1: 0.48, 5: 0.36} {
			wantLight(t, img, x, 1, 0.2+0.5*facing, 0.2+0.5*facing, 0.2+0.5*facing)
		}
	})
}

func TestFogAndSky(t *testing.T) {
	w := onBlack(put(card(-1, -1, 1, 1, 0), unlit(red)))
	w.Environment.Fog, w.Environment.Sky = world.Fog{Color: blue, Start: 5, End: 15}, &world.Sky{Zenith: green, Horizon: blue, Ground: red}
	forEngines(t, func(t *testing.T, e Engine) {
		eye := fauxgl.V(0, 0, 10)
		img := picture(e, w, perspective(eye, fauxgl.Vector{}, 101, 101), 101, 101)
		wantLight(t, img, 50, 50, 0.5, 0, 0.5)
		wantLight(t, img, 3, 50, 0, 0, 1)
		wantLight(t, img, 3, 100, 0, 0, 1)
		wantLight(t, picture(e, w, perspective(eye, fauxgl.V(0, 1, 10), 9, 9), 9, 9), 4, 4, 0, 1, 0)
		unfogged := *w
		unfogged.Environment.Fog = world.Fog{}
		wantLight(t, picture(e, &unfogged, perspective(eye, fauxgl.V(0, -1, 10), 9, 9), 9, 9), 4, 4, 1, 0, 0)
	})
}
