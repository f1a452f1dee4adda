package fastpng

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
)

// painters make pictures that take each path: long runs, repeats, sampled codes, codes too long for a word.
var painters = map[string]func(x, y int, random *rand.Rand) color.RGBA{
	"black": func(int, int, *rand.Rand) color.RGBA { return color.RGBA{A: 255} },
	"clear": func(int, int, *rand.Rand) color.RGBA { return color.RGBA{} },
	"stripes": func(x, y int, _ *rand.Rand) color.RGBA {
		band := uint8((3*x + y) / 410)
		return color.RGBA{band * 90, band * 50, 200 - band*31, 255}
	},
	"tiles": func(x, y int, _ *rand.Rand) color.RGBA {
		return color.RGBA{uint8(x % 7 * 36), uint8(x % 7 * (y % 5) * 9), uint8(y % 5 * 60), 255}
	},
	"grain": func(x, y int, random *rand.Rand) color.RGBA {
		return color.RGBA{uint8(x/3 + random.IntN(3)), uint8(y + random.IntN(2)), uint8(random.ExpFloat64() * 4), 255}
	},
	"specks": func(x, _ int, random *rand.Rand) color.RGBA {
		return color.RGBA{uint8(random.IntN(256) * (random.IntN(x%90+1) / max(x%90, 1))), 9, 9, 255}
	},
	"noise": func(_, _ int, random *rand.Rand) color.RGBA {
		return color.RGBA{uint8(random.Int()), uint8(random.Int()), uint8(random.Int()), 255}
	},
	"glass": func(_, _ int, random *rand.Rand) color.RGBA {
		a := random.IntN(256)
		return color.RGBA{uint8(random.IntN(a + 1)), uint8(a / 2), uint8(a), uint8(a)}
	},
}

func paint(painter string, width, height int) *image.RGBA {
	random, at := rand.New(rand.NewPCG(uint64(width), uint64(height))), painters[painter]
	// A margin gives the picture an origin and a stride of its own.
	img := image.NewRGBA(image.Rect(-1, -1, width+2, height)).SubImage(image.Rect(0, 0, width, height)).(*image.RGBA)
	for y := range height {
		for x := range width {
			img.SetRGBA(x, y, at(x, y, random))
		}
	}
	return img
}

// requireSame decodes a file with image/png, which also tests both checksums.
func requireSame(t *testing.T, file []byte, want *image.RGBA) {
	t.Helper()
	got, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if _, isRGB := got.(*image.RGBA); isRGB != want.Opaque() || got.Bounds() != want.Rect {
		t.Fatalf("got a %T of %v for a picture of %v, opaque: %v", got, got.Bounds(), want.Rect, want.Opaque())
	}
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			c := color.NRGBAModel.Convert(got.At(x, y)).(color.NRGBA)
			times := func(level uint8) uint8 { return uint8((int(level)*int(c.A) + 127) / 255) }
			if back := (color.RGBA{times(c.R), times(c.G), times(c.B), c.A}); back != want.RGBAAt(x, y) {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, back, want.RGBAAt(x, y))
			}
		}
	}
}

func TestFilesDecodeToTheSamePixelsWithEveryKernelSet(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	for painter := range painters {
		t.Run(painter, func(t *testing.T) {
			for _, size := range []image.Point{{1, 1}, {1, 40}, {2, 3}, {17, 5}, {87, 33}, {601, 190}, {2*segment + 5, 2}} {
				img := paint(painter, size.X, size.Y)
				lanes.Active = lanes.Portable
				want := Append(nil, img)
				requireSame(t, want, img)
				for lanes.Active < lanes.Best() {
					if lanes.Active++; !bytes.Equal(Append(nil, img), want) {
						t.Fatalf("%v: %v and portable kernels write different files", size, lanes.Active)
					}
				}
			}
		})
	}
}

func TestOneTranslucentPixelAtTheEndKeepsAlpha(t *testing.T) {
	img := paint("noise", 600, 200)
	img.SetRGBA(599, 199, color.RGBA{1, 2, 3, 254})
	file := Append([]byte("kept"), img)
	if string(file[:4]) != "kept" {
		t.Fatal("Append overwrote what was there")
	}
	requireSame(t, file[4:], img)
}

func TestFilesAreLittleLargerThanTheStandardLibrarys(t *testing.T) {
	for _, painter := range []string{"stripes", "tiles", "grain", "specks", "noise"} {
		img := paint(painter, 960, 270)
		if ours, theirs := len(Append(nil, img)), len(standard(img)); float64(ours) > 1.25*float64(theirs) {
			t.Errorf("%s: %d bytes, against %d", painter, ours, theirs)
		}
	}
}

func standard(img image.Image) []byte {
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	return file.Bytes()
}

func TestPngcheckAcceptsFiles(t *testing.T) {
	if _, err := exec.LookPath("pngcheck"); err != nil {
		t.Skip("needs pngcheck")
	}
	for painter := range painters {
		path := filepath.Join(t.TempDir(), painter+".png")
		if err := WriteFile(path, paint(painter, 601, 190), Text{"Title", painter}); err != nil {
			t.Fatal(err)
		}
		if said, err := exec.Command("pngcheck", path).CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, said)
		}
	}
}

func TestReadTextTakesAnyFile(t *testing.T) {
	good := Append(nil, paint("stripes", 20, 9), Text{"Other", "no"}, Text{"Key", "value"})
	for length := range len(good) + 1 {
		path := filepath.Join(t.TempDir(), "frame.png")
		if err := os.WriteFile(path, good[:length], 0o666); err != nil {
			t.Fatal(err)
		}
		if value, err := ReadText(path, "Key"); err != nil || length == len(good) && value != "value" {
			t.Errorf("%d bytes: got %q, %v", length, value, err)
		}
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add([]byte{0, 0, 0, 9, 200, 1, 0, 0, 3, 77}, uint16(90), uint8(30), false)
	f.Fuzz(func(t *testing.T, runs []byte, width uint16, height uint8, translucent bool) {
		img := image.NewRGBA(image.Rect(0, 0, int(width)%700+1, int(height)%40+1))
		runs = append(runs, 1, 1)
		for pixels, i := lanes.Words(img.Pix), 0; len(pixels) > 0; i += 2 {
			level, length := uint32(runs[i%len(runs)]), min(int(runs[(i+1)%len(runs)])+1, len(pixels))
			pixel := level | level/2<<8 | level&0x55<<16 | 255<<24
			if translucent {
				pixel &= level<<24 | 0xffffff
			}
			for x := range length {
				pixels[x] = pixel
			}
			pixels = pixels[length:]
		}
		requireSame(t, Append(nil, img), img)
	})
}

// BenchmarkEncode compares this package with image/png at BestSpeed. It takes the files that match
// the glob in SPLITFRAME_FRAMES, or else pictures of its own.
func BenchmarkEncode(b *testing.B) {
	pictures := map[string]*image.RGBA{}
	paths, _ := filepath.Glob(os.Getenv("SPLITFRAME_FRAMES"))
	for _, path := range paths {
		file, _ := os.ReadFile(path)
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			b.Fatal(path, err)
		}
		img := image.NewRGBA(decoded.Bounds())
		draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
		pictures[filepath.Base(path)] = img
	}
	if len(paths) == 0 {
		pictures = map[string]*image.RGBA{"stripes": paint("stripes", 1920, 1080), "grain": paint("grain", 1920, 1080)}
	}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		var file []byte
		run := func(writer string, encode func()) {
			b.Run(name+"/"+writer, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					encode()
				}
				b.ReportMetric(float64(len(file)), "file-bytes")
			})
		}
		run("fastpng", func() { file = Append(file[:0], pictures[name]) })
		run("standard", func() { file = standard(pictures[name]) })
	}
}
