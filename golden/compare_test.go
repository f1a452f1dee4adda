package golden

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/pngread"
)

var (
	sky     = color.NRGBA{0x52, 0x91, 0xdd, 255}
	dullSky = color.NRGBA{0x52, 0x91, 0xaa, 255}
)

func flat(c color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 40, 20))
	return painted(img, img.Rect, c)
}

func painted(img *image.NRGBA, area image.Rectangle, c color.Color) *image.NRGBA {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			img.Set(x, y, c)
		}
	}
	return img
}

func divided() *image.NRGBA { return painted(flat(sky), image.Rect(20, 0, 21, 20), color.Black) }

func TestDiffSaysHowManyHowMuchAndWhere(t *testing.T) {
	actual := painted(flat(sky), image.Rect(3, 4, 5, 6), dullSky)
	actual.Set(30, 10, color.NRGBA{0x52, 0x91, 0xdd, 0x9b})
	want := "5 of 800 pixels differ (0.625%), by 60.8 levels on average and 100 at most, within 28×7 at 3,4; the worst, at 30,10, was #5291dd and is #5291dd9b"
	if d := Compare(flat(sky), actual, Tolerance{}); d.Match || d.String() != want {
		t.Errorf("got  %v\nwant %v", d, want)
	}
	if d := Compare(flat(sky), flat(sky).SubImage(image.Rect(0, 0, 40, 19)), Tolerance{Pixels: 1000}); d.Match || d.String() != "the size was 40×20 and is 40×19" {
		t.Errorf("got %v", d)
	}
}

// plainCompare is the oracle.
func plainCompare(a, b image.Image, levels int) Diff {
	d := Diff{ExpectedSize: a.Bounds().Size(), ActualSize: b.Bounds().Size()}
	total := 0
	for y := range d.ActualSize.Y {
		for x := range d.ActualSize.X {
			p := color.NRGBAModel.Convert(a.At(a.Bounds().Min.X+x, a.Bounds().Min.Y+y)).(color.NRGBA)
			q := color.NRGBAModel.Convert(b.At(b.Bounds().Min.X+x, b.Bounds().Min.Y+y)).(color.NRGBA)
			apart := func(u, v uint8) int { return int(max(u, v) - min(u, v)) }
			switch gap := max(apart(p.R, q.R), apart(p.G, q.G), apart(p.B, q.B), apart(p.A, q.A)); {
			case gap == 0 || p.A == 0 && q.A == 0:
			case gap <= levels:
				d.Tolerated++
			default:
				d.Pixels, total, d.Bounds = d.Pixels+1, total+gap, d.Bounds.Union(image.Rect(x, y, x+1, y+1))
				d.MeanGap = float64(total) / float64(d.Pixels)
				if gap > d.WorstGap {
					d.WorstGap, d.Worst, d.WorstExpected, d.WorstActual = gap, image.Pt(x, y), p, q
				}
			}
		}
	}
	d.Match = d.Pixels == 0
	return d
}

func randomImage(random *rand.Rand, size image.Point) image.Image {
	level := func() uint8 { return []uint8{0, 1, 200, 255, 255, 255, 255, 255}[random.IntN(8)] }
	bounds := image.Rectangle{Max: size}.Add(image.Pt(random.IntN(9)-4, random.IntN(9)-4))
	var img draw.Image
	switch random.IntN(5) {
	case 0:
		rgb := &pngread.RGB{Pix: make([]byte, 3*size.X*size.Y), Stride: 3 * size.X, Size: size}
		for i := range rgb.Pix {
			rgb.Pix[i] = level()
		}
		return rgb
	case 1:
		img = image.NewRGBA(bounds)
	case 2:
		img = image.NewNRGBA(bounds.Inset(-2)).SubImage(bounds).(draw.Image)
	case 3:
		img = image.NewGray(bounds)
	default:
		img = image.NewPaletted(bounds, palette.WebSafe)
	}
	for i := range size.X * size.Y {
		img.Set(bounds.Min.X+i%size.X, bounds.Min.Y+i/size.X, color.NRGBA{level(), level(), level(), level()})
	}
	return img
}

func TestCompareAgreesWithAPlainLoop(t *testing.T) {
	defer func(set lanes.Set) { lanes.Active = set }(lanes.Active)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		lanes.Active = lanes.Set(i) % (lanes.Best() + 1)
		size, levels := image.Pt(1+random.IntN(40), 1+random.IntN(4)), []int{0, 1, 55}[random.IntN(3)]
		a, b := randomImage(random, size), randomImage(random, size)
		if got, want := Compare(a, b, Tolerance{Levels: levels}), plainCompare(a, b, levels); got != want {
			t.Fatalf("%T against %T:\ngot  %v\nwant %v", a, b, got, want)
		}
	}
}

func TestSixteenBitsAreKept(t *testing.T) {
	deep := image.NewRGBA64(flat(sky).Rect)
	draw.Draw(deep, deep.Rect, flat(sky), image.Point{}, draw.Src)
	if d := Compare(flat(sky), deep, Tolerance{}); !d.Match {
		t.Errorf("the same colours at two depths: %v", d)
	}
	deep.Pix[1]++
	if d := Compare(flat(sky), deep, Tolerance{}); d.Pixels != 1 || d.WorstGap != 1 {
		t.Errorf("a change in the low byte: %v", d)
	}
}

func TestTolerances(t *testing.T) {
	edge := func(x int, mix uint8) *image.NRGBA {
		return painted(painted(flat(color.White), image.Rect(0, 0, x, 20), color.Black), image.Rect(x, 0, x+1, 20), color.Gray{mix})
	}
	spot := image.Rect(2, 3, 5, 5)
	spotted := painted(flat(sky), spot, color.White)
	loose := Tolerance{Levels: 2, DeltaE: 2.3, AntiAliasing: true}
	for name, c := range map[string]struct {
		expected, actual image.Image
		tolerance        Tolerance
		pixels           int
		match            bool
	}{
		"levels enough":        {flat(sky), flat(dullSky), Tolerance{Levels: 0x33}, 0, true},
		"levels one short":     {flat(sky), flat(dullSky), Tolerance{Levels: 0x32}, 800, false},
		"pixels enough":        {flat(sky), spotted, Tolerance{Pixels: 6}, 6, true},
		"pixels one short":     {flat(sky), spotted, Tolerance{Pixels: 5}, 6, false},
		"ignored":              {flat(sky), spotted, Tolerance{Ignore: []image.Rectangle{spot}}, 0, true},
		"partly ignored":       {flat(sky), spotted, Tolerance{Ignore: []image.Rectangle{spot.Add(image.Pt(1, 0))}}, 2, false},
		"masked":               {flat(sky), spotted, Tolerance{Mask: painted(flat(color.Black), spot, color.White)}, 0, true},
		"clear mask":           {flat(sky), spotted, Tolerance{Mask: flat(color.NRGBA{255, 255, 255, 0})}, 6, false},
		"small mask":           {flat(sky), spotted, Tolerance{Mask: flat(color.White).SubImage(image.Rect(10, 10, 13, 20))}, 4, false},
		"unnoticeable":         {flat(sky), flat(color.NRGBA{0x54, 0x92, 0xdf, 255}), Tolerance{DeltaE: 2.3}, 0, true},
		"black turns clear":    {flat(color.Black), flat(color.Transparent), Tolerance{DeltaE: 50}, 800, false},
		"edge mixed otherwise": {edge(9, 64), edge(9, 192), Tolerance{AntiAliasing: true}, 0, true},
		"edge smoothed":        {edge(9, 0), edge(9, 128), Tolerance{AntiAliasing: true}, 0, true},
		"hard edge moves":      {edge(9, 0), edge(10, 0), loose, 20, false},
		"sky dulls":            {flat(sky), flat(dullSky), loose, 800, false},
		"divider vanishes":     {divided(), flat(sky), loose, 20, false},
	} {
		if d := Compare(c.expected, c.actual, c.tolerance); d.Pixels != c.pixels || d.Match != c.match {
			t.Errorf("%s: match %v, %v", name, d.Match, d)
		}
		if Compare(c.expected, c.actual, Tolerance{}).Match {
			t.Errorf("%s: passes with no tolerance", name)
		}
	}
}

func TestLabOfKnownColours(t *testing.T) {
	for c, want := range map[[4]uint8][3]float64{
		{0, 0, 0, 255}:       {0, 0, 0},
		{255, 255, 255, 255}: {100, 0, 0},
		{255, 0, 0, 255}:     {53.24, 80.09, 67.20},
		{0, 0, 255, 255}:     {32.30, 79.19, -107.86},
		{10, 10, 10, 255}:    {2.74, 0, 0},
	} {
		for i, got := range lab(c, 0) {
			if math.Abs(float64(got)-want[i]) > 0.02 {
				t.Errorf("lab(%v) = %v, want %v", c, lab(c, 0), want)
			}
		}
	}
}

func TestDifferencePicture(t *testing.T) {
	actual := painted(painted(flat(color.White), image.Rect(1, 1, 2, 2), color.Gray{253}), image.Rect(2, 1, 3, 2), color.Gray{155})
	img := Difference(flat(color.White).SubImage(image.Rect(0, 0, 39, 19)), actual, Tolerance{Levels: 2})
	for at, want := range map[image.Point]color.RGBA{
		{0, 1}: {255, 255, 255, 255}, {1, 1}: {0x30, 0x90, 255, 255}, {2, 1}: {205, 0, 0, 255},
		{39, 0}: {255, 0, 0, 255}, {0, 19}: {255, 0, 0, 255},
	} {
		if got := img.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v at %v, want %v", got, at, want)
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	frame := func(c color.Color) image.Image {
		img := image.NewNRGBA(image.Rect(0, 0, 1920, 1080))
		return painted(img, img.Rect, c)
	}
	expected := frame(sky)
	for _, c := range []struct {
		name      string
		actual    image.Image
		tolerance Tolerance
	}{{"equal", frame(sky), Tolerance{}}, {"different", frame(dullSky), Tolerance{}}, {"perceptual", frame(dullSky), Tolerance{DeltaE: 2.3, AntiAliasing: true}}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				Compare(expected, c.actual, c.tolerance)
			}
		})
	}
}
