package composite

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

func TestDividerOverTranslucentPixels(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range 40 {
		got := speckled(rng, randomBounds(rng), true)
		want, at := cloneImage(got), randomPoint(rng, got.Rect)
		sin, cos := math.Sincos(rng.Float64() * 2 * math.Pi)
		d := Divider{pt(at.X-500*cos, at.Y-500*sin), pt(at.X+500*cos, at.Y+500*sin), 5 * rng.Float64(), randomColor(rng), rng.Float64()}
		Draw(got, &Frame{Dividers: []Divider{d}})
		eachPixel(want.Rect, func(x, y int) {
			coverage := plainCoverage(x, y, at, pt(sin, -cos), d.Thickness)
			want.SetRGBA(x, y, plainOver(want.RGBAAt(x, y), d.Color, coverage*d.Opacity))
		})
		expectNear(t, got, want, 1)
	}
}

func TestJointIsAsStrongAsItsStrongestArm(t *testing.T) {
	joint := pt(20.3, 19.6)
	arms := []Divider{{joint, pt(45, 30), 3, black, 0.5}, {joint, pt(-4, 33), 3, black, 0.5}, {pt(18, -5), joint, 2, black, 0.7}}
	got, want := flat(40, 40, color.RGBA{}), flat(40, 40, color.RGBA{})
	Draw(got, &Frame{Dividers: arms})
	for _, arm := range arms {
		alone := flat(40, 40, color.RGBA{})
		Draw(alone, &Frame{Dividers: []Divider{arm}})
		for i, v := range alone.Pix {
			want.Pix[i] = max(want.Pix[i], v)
		}
	}
	expectNear(t, got, want, 0)
	if a := got.RGBAAt(20, 19).A; a != 178 && a != 179 {
		t.Errorf("the joint's alpha is %d, want 0.7 × 255", a)
	}
}

func TestDividerHasRoundEnds(t *testing.T) {
	for _, to := range []image.Point{{20, 20}, {50, 20}, {20, 50}, {38, 44}} {
		img := flat(70, 70, color.RGBA{})
		Draw(img, &Frame{Dividers: []Divider{{pt(20, 20), pt(float64(to.X), float64(to.Y)), 8, black, 1}}})
		want := math.Pi*64 + 16*math.Hypot(float64(to.X-20), float64(to.Y-20))
		if got := ink(img); math.Abs(got-want) > 1 {
			t.Errorf("to %v: area %.1f, want %.1f", to, got, want)
		}
	}
}

// ink adds up an image's alpha, in pixels.
func ink(img *image.RGBA) (area float64) {
	eachPixel(img.Rect, func(x, y int) { area += float64(img.RGBAAt(x, y).A) / 255 })
	return area
}
