package composite

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/region"
)

func randomColor(rng *rand.Rand) color.NRGBA {
	return color.NRGBA{uint8(rng.Uint32()), uint8(rng.Uint32()), uint8(rng.Uint32()), 255}
}

func randomPoint(rng *rand.Rand, r image.Rectangle) region.Point {
	return within(r, pt(1.4*rng.Float64()-0.2, 1.4*rng.Float64()-0.2))
}

// randomFrame uses every part of a Frame.
func randomFrame(t *testing.T, rng *rand.Rand, bounds image.Rectangle) *Frame {
	f := &Frame{Debug: Debug(rng.IntN(4)), Fade: Fade{randomColor(rng), rng.Float64() - 0.5}}
	var sites []region.Point
	for range 1 + rng.IntN(8) {
		f.Players = append(f.Players, randomPoint(rng, bounds))
		sites = append(sites, f.Players[len(sites)])
	}
	for _, cell := range region.Voronoi(sites) {
		f.Views = append(f.Views, View{speckled(rng, bounds, rng.IntN(2) == 0), region.Region{cell}})
		f.Effects = append(f.Effects, Effect{Kind: EffectKind(rng.IntN(4)), Region: region.Region{cell}, Strength: 1.5 * rng.Float64(), Time: rng.ExpFloat64()})
		f.Dividers = append(f.Dividers, Divider{randomPoint(rng, bounds), randomPoint(rng, bounds), 4 * rng.Float64(), randomColor(rng), 1.5 * rng.Float64()})
	}
	text, err := Text{Content: "Ag", Font: defaultFont(), Size: 8 + 30*rng.Float64(), Outline: 2 * rng.Float64(), Shadow: 2 * rng.Float64()}.draw()
	if err != nil {
		t.Fatal(err)
	}
	logo, err := NewLogo(speckled(rng, randomBounds(rng), true), image.Pt(1+rng.IntN(40), 0))
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range []*Graphic{text, logo} {
		f.Overlays = append(f.Overlays, Overlay{g, randomPoint(rng, bounds), pt(0.5, 0.5), 1.5 * rng.Float64()})
	}
	return f
}

func TestSplitMatchesPlainVersion(t *testing.T) {
	onEverySet(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 1))
		for i := range 160 {
			bounds := randomBounds(rng)
			s := Split{P1: pt(rng.Float64(), rng.Float64()), P2: pt(rng.Float64(), rng.Float64()), Color: randomColor(rng), Debug: Debug(i % 16)}
			switch rng.IntN(6) {
			case 0:
				s.P2.X = s.P1.X
			case 1:
				s.P2.Y = s.P1.Y
			}
			tolerance := 0
			if i%3 > 0 {
				s.Thickness, tolerance = 6*rng.Float64()*rng.Float64(), 1
			}
			if s.Debug != 0 {
				tolerance++
			}
			one, two := speckled(rng, bounds.Add(image.Pt(5, -3)), false), speckled(rng, bounds, false)
			got := speckled(rng, bounds, true)
			want := cloneImage(got)
			if err := s.Draw(got, one, two); err != nil {
				t.Fatal(err)
			}
			plainSplit(s, want, one, two)
			expectNear(t, got, want, tolerance)
		}
	})
}

func TestSplitEdgeCases(t *testing.T) {
	one, two, dst := flat(9, 5, color.RGBA{9, 9, 9, 255}), flat(9, 5, color.RGBA(white)), flat(9, 5, color.RGBA{})
	if err := (Split{P1: pt(0.3, 0.3), P2: pt(0.3, 0.3), Thickness: 3}).Draw(dst, one, two); err != nil {
		t.Fatal(err)
	}
	expectNear(t, dst, one, 0)
	for name, err := range map[string]error{
		"sizes":     Split{}.Draw(dst, one, flat(9, 6, color.RGBA{})),
		"position":  Split{P2: pt(math.NaN(), 0)}.Draw(dst, one, two),
		"thickness": Split{Thickness: -1}.Draw(dst, one, two),
	} {
		if err == nil {
			t.Errorf("bad %s accepted", name)
		}
	}
}

func TestEachPixelComesFromItsOwner(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 30 {
		bounds := randomBounds(rng)
		views := randomFrame(t, rng, bounds).Views
		views[0].Image = views[0].Image.SubImage(bounds.Inset(2)).(*image.RGBA)
		got := speckled(rng, bounds, true)
		want := cloneImage(got)
		Draw(got, &Frame{Views: views})
		eachPixel(bounds, func(x, y int) {
			for _, v := range views {
				if v.Region.Owns(x, y) && image.Pt(x, y).In(v.Image.Rect) {
					want.SetRGBA(x, y, v.Image.RGBAAt(x, y))
				}
			}
		})
		expectNear(t, got, want, 0)
	}
}

func TestDrawingInPlaceEqualsWholeBuffers(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 20 {
		want := speckled(rng, randomBounds(rng), true)
		got, f := cloneImage(want), randomFrame(t, rng, want.Rect)
		Draw(want, f)
		Draw(got, &Frame{Views: f.Views})
		for i := range f.Views {
			f.Views[i].Image = got
		}
		Draw(got, f)
		expectNear(t, got, want, 0)
	}
}

func TestKernelSetsAgreeAndStayPremultiplied(t *testing.T) {
	want := map[uint64]*image.RGBA{}
	onEverySet(t, func(t *testing.T) {
		for seed := range uint64(30) {
			rng := rand.New(rand.NewPCG(4, seed))
			got := speckled(rng, randomBounds(rng), true)
			var e Exposure
			for range 1 + seed%2 {
				Draw(got, randomFrame(t, rng, got.Rect))
				expectPremultiplied(t, got)
				e.Add(got)
			}
			e.Resolve(got)
			expectPremultiplied(t, got)
			if lanes.Active == lanes.Portable {
				want[seed] = got
			}
			expectNear(t, got, want[seed], 0)
		}
	})
}

func expectPremultiplied(t *testing.T, img *image.RGBA) {
	t.Helper()
	eachPixel(img.Rect, func(x, y int) {
		if p := img.RGBAAt(x, y); max(p.R, p.G, p.B) > p.A {
			t.Fatalf("%v at %d,%d is brighter than its alpha", p, x, y)
		}
	})
}

func TestNonsenseDrawsNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	got := speckled(rng, image.Rect(0, 0, 20, 20), true)
	want := cloneImage(got)
	logo, _ := NewLogo(want, image.Point{})
	nan, inf := math.NaN(), math.Inf(1)
	Draw(got, &Frame{
		Views:    []View{{nil, region.Whole()}, {&image.RGBA{}, region.Whole()}},
		Effects:  []Effect{{Kind: Haze, Region: region.Whole(), Strength: nan, Time: inf}},
		Dividers: []Divider{{pt(nan, 0), pt(5, 5), 2, red, 1}, {pt(0, 0), pt(inf, 5), 2, red, 1}, {pt(0, 0), pt(5, 5), nan, red, 1}},
		Overlays: []Overlay{{Opacity: 1}, {Graphic: logo, At: pt(nan, 0), Opacity: 1}, {Graphic: logo, At: pt(-1e30, 0), Opacity: 1}},
		Fade:     Fade{red, nan},
	})
	expectNear(t, got, want, 0)
	Draw(&image.RGBA{}, randomFrame(t, rng, got.Rect))
	Draw(got, &Frame{Debug: ShowCenters, Players: []region.Point{pt(nan, 3), pt(inf, 3), pt(-1e300, 3)}})
	expectNear(t, got, want, 0) // At this size the fixed discs miss every pixel's centre.
}

func TestFade(t *testing.T) {
	for _, c := range []struct {
		from color.RGBA
		fade Fade
		want color.RGBA
	}{
		{color.RGBA{200, 100, 0, 255}, Fade{black, 0.5}, color.RGBA{100, 50, 0, 255}},
		{color.RGBA{}, Fade{orange, 1}, color.RGBA(orange)},
		{color.RGBA{200, 100, 0, 255}, Fade{color.NRGBA{R: 255}, 0.75}, color.RGBA{50, 25, 0, 64}},
	} {
		got := flat(19, 2, c.from)
		Draw(got, &Frame{Fade: c.fade})
		expectNear(t, got, flat(19, 2, c.want), 0)
	}
}

func TestMatte(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	got := speckled(rng, image.Rect(-3, 2, 40, 31), true)
	want, r := cloneImage(got), region.Region{{region.Through(pt(20, 15), pt(2, 1))}}
	Matte(got, r)
	eachPixel(want.Rect, func(x, y int) { want.Set(x, y, map[bool]color.Color{true: white, false: black}[r.Owns(x, y)]) })
	expectNear(t, got, want, 0)
}

func TestParseDebug(t *testing.T) {
	if got, err := ParseDebug("Force-Red, show-centers,"); err != nil || got.String() != "show-centers,force-red" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := ParseDebug("show-colours"); err == nil {
		t.Error("an unknown mode was accepted")
	}
}

func TestWarmPainterAllocatesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	dst := speckled(rng, image.Rect(0, 0, 120, 70), true)
	f, p := randomFrame(t, rng, dst.Rect), new(painter)
	if n := testing.AllocsPerRun(5, func() { p.draw(dst, f) }); n > 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
