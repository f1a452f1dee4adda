package composite

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
)

func TestExposureOfEqualFramesChangesNothing(t *testing.T) {
	every := image.NewRGBA(image.Rect(0, 0, 256, 256))
	eachPixel(every.Rect, func(x, y int) { every.SetRGBA(x, y, color.RGBA{uint8(min(x, y)), uint8(y), 0, uint8(y)}) })
	onEverySet(t, func(t *testing.T) {
		var e Exposure
		for _, frames := range []int{1, 7} {
			for range frames {
				e.Add(every)
			}
			got := image.NewRGBA(every.Rect)
			e.Resolve(got)
			expectNear(t, got, every, 0)
		}
	})
}

func TestExposureAveragesLight(t *testing.T) {
	for _, c := range [][3]color.RGBA{
		{color.RGBA(black), color.RGBA(white), {188, 188, 188, 255}},
		{{}, {200, 100, 0, 255}, {100, 50, 0, 128}}, // What is not there darkens nothing.
	} {
		var e Exposure
		e.Add(flat(21, 2, c[0]))
		e.Add(flat(21, 2, c[1]))
		got := flat(21, 2, color.RGBA{})
		e.Resolve(got)
		expectNear(t, got, flat(21, 2, c[2]), 0)
	}
}

func TestLogoIsLaidAtItsAnchor(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	picture := speckled(rng, image.Rect(4, 4, 34, 24), true)
	logo, err := NewLogo(picture, image.Point{})
	if err != nil {
		t.Fatal(err)
	}
	got := speckled(rng, image.Rect(0, 0, 50, 30), false)
	want := cloneImage(got)
	Draw(got, &Frame{Overlays: []Overlay{{logo, pt(55.2, 7.8), pt(1, 0.5), 0.6}}})
	eachPixel(want.Rect, func(x, y int) {
		top := color.NRGBAModel.Convert(picture.At(x-25+4, y+2+4)).(color.NRGBA)
		want.SetRGBA(x, y, plainOver(want.RGBAAt(x, y), top, 0.6*float64(top.A)/255))
	})
	expectNear(t, got, want, 1)
}

func TestLogoScaling(t *testing.T) {
	checks := func(a, b color.NRGBA) image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, 240, 120))
		eachPixel(img.Rect, func(x, y int) { img.SetNRGBA(x, y, []color.NRGBA{a, b}[(x+y)%2]) })
		return img
	}
	for _, c := range []struct {
		picture image.Image
		size    image.Point
		want    *image.RGBA
	}{
		{checks(black, white), image.Pt(24, 0), flat(24, 12, color.RGBA{188, 188, 188, 255})},
		{checks(red, color.NRGBA{G: 255}), image.Pt(0, 7), flat(14, 7, color.RGBA{128, 0, 0, 128})},
		{flat(3, 2, midGrey), image.Pt(50, 41), flat(50, 41, midGrey)},
	} {
		logo, err := NewLogo(c.picture, c.size)
		if err != nil || logo.Size() != c.want.Rect.Size() {
			t.Fatalf("size %v: got %v, %v", c.size, logo, err)
		}
		expectNear(t, logo.pixels, c.want, 1)
	}
	for _, size := range []image.Point{{-1, 0}, {1 << 20, 0}} {
		if _, err := NewLogo(flat(3, 2, midGrey), size); err == nil {
			t.Errorf("size %v accepted", size)
		}
	}
}
