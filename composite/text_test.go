package composite

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func graphic(t testing.TB, text Text) *Graphic {
	t.Helper()
	g, err := text.Graphic()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestLettersMatchAnotherRasterizer(t *testing.T) {
	const size = 48
	face, err := opentype.NewFace(defaultFont().face, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	for _, letter := range "aQ8&é@" {
		got := graphic(t, Text{Content: string(letter), Size: size, Align: AlignLeft}).pixels
		want := image.NewRGBA(got.Rect)
		drawer := font.Drawer{Dst: want, Src: image.White, Face: face, Dot: fixed.P(0, face.Metrics().Ascent.Round())}
		drawer.DrawString(string(letter))
		// The other cuts curves into fewer pieces, and is up to a fifth of a pixel inside them.
		expectNear(t, got, want, 55)
		if a, b := ink(got), ink(want); math.Abs(a/b-1) > 0.02 {
			t.Errorf("%c covers %.1f pixels, want %.1f", letter, a, b)
		}
	}
}

func TestFillGivesCoveredArea(t *testing.T) {
	corners := []vertex{{128, 64}, {640, 64}, {640, 512}, {128, 512}, {128, 64}}
	var s shape
	for i := range 4 {
		s = s.appendCurve(corners[i:i+2], 0)
	}
	m := newMask(image.Rect(0, 0, 4, 3))
	s.fill(m)
	if want := []float32{0.375, 0.75, 0.375, 0, 0.5, 1, 0.5, 0, 0, 0, 0, 0}; !slices.Equal(m.values, want) {
		t.Errorf("got %v, want %v", m.values, want)
	}
}

// inkBounds returns the box around the pixels of img within r that are mostly covered.
func inkBounds(img *image.RGBA, r image.Rectangle) (box image.Rectangle) {
	eachPixel(r, func(x, y int) {
		if img.RGBAAt(x, y).A > 127 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	})
	return box
}

func TestLinesAlign(t *testing.T) {
	for align, share := range map[Align]float64{AlignLeft: 0, AlignCenter: 0.5, AlignRight: 1} {
		g := graphic(t, Text{Content: "HHHHH\nH", Size: 40, Align: align})
		long := inkBounds(g.pixels, image.Rect(0, 0, g.size.X, g.size.Y/2))
		short := inkBounds(g.pixels, image.Rect(0, g.size.Y/2, g.size.X, g.size.Y))
		if got, want := float64(short.Min.X-long.Min.X), share*float64(long.Dx()-short.Dx()); short.Empty() || math.Abs(got-want) > 1 {
			t.Errorf("align %d: the short line is indented %v, want %v", align, got, want)
		}
	}
}

func TestTextsThatLookAlike(t *testing.T) {
	width := float64(graphic(t, Text{Content: "one two", Size: 20}).Size().X) + 2
	want := graphic(t, Text{Content: "one two\nunbreakable\ncafé a\nthree", Size: 20}).pixels
	for _, text := range []Text{
		{Content: "one two unbreakable café a three", MaxWidth: width},
		{Content: "\ufeffone\ttwo  \r\nunbreakable\rcafe\u0301 a\nthree\n"},
	} {
		text.Size = 20
		got := graphic(t, text).pixels
		if got.Rect != want.Rect {
			t.Fatalf("%q covers %v, want %v", text.Content, got.Rect, want.Rect)
		}
		expectNear(t, got, want, 0)
	}
}

func TestOutlineAndShadowSurroundTheLetters(t *testing.T) {
	plain := graphic(t, Text{Content: "H", Size: 60})
	letter := inkBounds(plain.pixels, plain.pixels.Rect)
	outlined := graphic(t, Text{Content: "H", Size: 60, Color: yellow, Outline: 4, OutlineColor: blue})
	if got := inkBounds(outlined.pixels, outlined.pixels.Rect); got != letter.Inset(-4) || outlined.size != plain.size {
		t.Errorf("the outline covers %v around %v", got, letter)
	}
	for dx, want := range map[int]color.NRGBA{-2: blue, 2: yellow} {
		if got := outlined.pixels.RGBAAt(letter.Min.X+dx, letter.Min.Y+9); got != color.RGBA(want) {
			t.Errorf("%d from the letter's edge: got %v, want %v", dx, got, want)
		}
	}
	shadowed := graphic(t, Text{Content: "H", Size: 60, Shadow: 3, ShadowColor: black}).pixels
	if got := inkBounds(shadowed, shadowed.Rect); got != letter.Union(letter.Add(image.Pt(3, 3))) {
		t.Errorf("the shadow covers %v behind %v", got, letter)
	}
}

// kernedFont returns Go Bold with its gasp table replaced by one that kerns "AV" by a quarter of an em.
func kernedFont(t *testing.T) *Font {
	face := defaultFont().face
	a, _ := face.GlyphIndex(nil, 'A')
	v, _ := face.GlyphIndex(nil, 'V')
	data := append(slices.Clone(gobold.TTF), make([]byte, -len(gobold.TTF)&3)...)
	entry := binary.BigEndian.AppendUint32([]byte("kern\x00\x00\x00\x00"), uint32(len(data)))
	entry = binary.BigEndian.AppendUint32(entry, 24)
	// Entries are in the order of their tags.
	directory := string(data[:512])
	gasp, loca := strings.Index(directory, "gasp"), strings.Index(directory, "loca")
	copy(data[gasp:], directory[gasp+16:loca]+string(entry))
	data, _ = binary.Append(data, binary.BigEndian, []int16{0, 1, 0, 20, 1, 1, 6, 0, 0, int16(a), int16(v), -int16(face.UnitsPerEm() / 4)})
	f, err := ParseFont(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestKerning(t *testing.T) {
	kerned := kernedFont(t)
	for content, want := range map[string]int{"AV": 10, "VA": 0} {
		loose, tight := graphic(t, Text{Content: content, Size: 40}), graphic(t, Text{Content: content, Size: 40, Font: kerned})
		if got := loose.Size().X - tight.Size().X; got != want {
			t.Errorf("%s closes up by %d pixels, want %d", content, got, want)
		}
	}
}

func TestBadText(t *testing.T) {
	for want, text := range map[string]Text{
		"U+65E5":     {Content: "日本", Size: 9},
		"size is 0":  {Content: "a"},
		"outline":    {Content: "a", Size: 9, Outline: math.NaN()},
		"characters": {Content: strings.Repeat("a", MaxTextLength+1), Size: 9},
		"pixels":     {Content: strings.Repeat("a", 999), Size: 9999},
	} {
		if _, err := text.Graphic(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
	if _, err := ParseFont(gobold.TTF[:999]); err == nil {
		t.Error("a truncated font was accepted")
	}
	if g := graphic(t, Text{Content: " ", Size: 9, Outline: 1, Shadow: 2}); ink(g.pixels) != 0 {
		t.Error("a space has ink")
	}
}

func TestCacheKeepsRecentTextsOnly(t *testing.T) {
	text := Text{Content: "again", Size: 9}
	if first := graphic(t, text); graphic(t, text) != first {
		t.Error("a text was drawn twice")
	}
	var cache recentTexts
	big := &Graphic{pixels: &image.RGBA{Pix: make([]byte, generationBytes/16)}}
	cache.put(Text{Content: "in use"}, big)
	for i := range 100 {
		cache.put(Text{Size: float64(i)}, big)
		if cache.get(Text{Content: "in use"}) == nil {
			t.Fatal("a text in use was dropped")
		}
	}
	if cache.get(Text{}) != nil {
		t.Error("an old text was kept")
	}
}

func FuzzText(f *testing.F) {
	f.Add("Ada\nwins é", 20.0, 2.0, 1.0, 30.0, uint32(0), uint16(0))
	f.Fuzz(func(t *testing.T, content string, size, outline, shadow, width float64, at uint32, damage uint16) {
		data := slices.Clone(gobold.TTF)
		data[int(at)%len(data)] ^= byte(damage)
		data[int(at)%512] ^= byte(damage >> 8)
		face, err := ParseFont(data)
		if err != nil {
			return
		}
		if g, err := (Text{Content: content, Font: face, Size: math.Mod(size, 64), Outline: outline, Shadow: shadow, MaxWidth: width}).Graphic(); err == nil {
			expectPremultiplied(t, g.pixels)
		}
	})
}
