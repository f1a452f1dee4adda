package composite

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/splitframe/splitframe/region"
)

var midGrey = color.RGBA{128, 128, 128, 255}

func withEffect(width, height int, under color.RGBA, kind EffectKind, time float64) *image.RGBA {
	img := flat(width, height, under)
	Draw(img, &Frame{Effects: []Effect{{Kind: kind, Region: region.Whole(), Strength: 1, Time: time}}})
	return img
}

func TestEffectIsItsWholeFrameCutToItsRegion(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for kind := range HueCycle + 1 {
		before := speckled(rng, image.Rect(-7, 3, 90, 420), true)
		got, want := cloneImage(before), cloneImage(before)
		side := region.Region{{region.Through(pt(40, 200), pt(3, 1))}}.Without(region.Rect(image.Rect(-7, 250, 90, 301)))
		Draw(got, &Frame{Effects: []Effect{{Kind: kind, Region: side, Strength: 0.8, Time: 0.1}}})
		Draw(want, &Frame{Effects: []Effect{{Kind: kind, Region: region.Whole(), Strength: 0.8, Time: 0.1}}})
		eachPixel(want.Rect, func(x, y int) {
			if want.RGBAAt(x, y).A != before.RGBAAt(x, y).A {
				t.Fatalf("%s changed alpha", effectNames[kind])
			}
			if !side.Owns(x, y) {
				want.SetRGBA(x, y, before.RGBAAt(x, y))
			}
		})
		expectNear(t, got, want, 0)
	}
}

func TestTintAndFlash(t *testing.T) {
	expectNear(t, withEffect(5, 5, midGrey, Tint, 9), flat(5, 5, plainMix(midGrey, red, 0.4)), 0)
	expectNear(t, withEffect(5, 5, color.RGBA{0, 50, 0, 100}, Tint, 9), flat(5, 5, color.RGBA{40, 30, 0, 100}), 0)
	for time, amount := range map[float64]float64{0: 1, FlashSeconds / 2: 0.25, FlashSeconds: 0, 60: 0} {
		expectNear(t, withEffect(5, 5, midGrey, Flash, time), flat(5, 5, plainMix(midGrey, white, amount)), 0)
	}
}

func TestPatternsDriftSmoothlyAndScaleWithTheFrame(t *testing.T) {
	for _, kind := range []EffectKind{Haze, HueCycle} {
		for _, time := range []float64{0, 3599} {
			now := withEffect(160, 90, midGrey, kind, time)
			expectNear(t, withEffect(160, 90, midGrey, kind, time+1.0/60), now, 6)
			later, large, change := withEffect(160, 90, midGrey, kind, time+1), withEffect(480, 270, midGrey, kind, time), 0.0
			shrunk := cloneImage(now)
			eachPixel(now.Rect, func(x, y int) {
				shrunk.SetRGBA(x, y, large.RGBAAt(3*x+1, 3*y+1))
				change += math.Abs(float64(later.RGBAAt(x, y).G) - float64(now.RGBAAt(x, y).G))
			})
			expectNear(t, shrunk, now, 2)
			if change < 4*160*90 {
				t.Errorf("%s hardly moves in the second after %v", effectNames[kind], time)
			}
		}
	}
}

func TestHazeIsGreen(t *testing.T) {
	img := withEffect(64, 36, midGrey, Haze, 2)
	eachPixel(img.Rect, func(x, y int) {
		if p := img.RGBAAt(x, y); p.G <= max(p.R, p.B) {
			t.Fatalf("%v at %d,%d", p, x, y)
		}
	})
}

func TestHueCycleVisitsEachPrimaryAndKeepsBrightness(t *testing.T) {
	var leads [3]bool
	for step := range 12 {
		p := withEffect(3, 3, color.RGBA{150, 100, 110, 255}, HueCycle, float64(step)/6).Pix[:3]
		if sum := int(p[0]) + int(p[1]) + int(p[2]); sum < 359 || sum > 361 {
			t.Errorf("%v adds up to %d, want 360", p, sum)
		}
		for i := range leads {
			leads[i] = leads[i] || p[i] > 150
		}
	}
	if leads != [3]bool{true, true, true} {
		t.Errorf("red, green and blue led: %v", leads)
	}
}
