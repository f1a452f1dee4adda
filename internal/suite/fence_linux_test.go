package suite

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/golden"
	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/lanes"
)

// fenced returns an image whose first or last byte lies against a page that cannot be touched.
func fenced(t *testing.T, bounds image.Rectangle, atEnd bool) *image.RGBA {
	page, size := os.Getpagesize(), 4*bounds.Dx()*bounds.Dy()
	memory, err := unix.Mmap(-1, 0, (size/page+3)*page, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	open := memory[page : len(memory)-page]
	if err := unix.Mprotect(open, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	if atEnd {
		open = open[len(open)-size:]
	}
	return &image.RGBA{Pix: open[:size:size], Stride: 4 * bounds.Dx(), Rect: bounds}
}

// A kernel that strays one byte outside a caller's image crashes this test.
func TestKernelsStayInsideImages(t *testing.T) {
	defer func() { lanes.Active = lanes.Best() }()
	for _, s := range []shot{
		{path: "testdata/scenes/overlays.yaml", options: splitframe.Options{Debug: composite.ShowCenters | composite.ShowColors}},
		{path: "testdata/scenes/worms.yaml", options: splitframe.Options{Transparent: true}, set: []string{"motion_blur={shutter: 1, samples: 2}"}},
	} {
		loaded := s.load(t)
		for _, size := range []image.Point{{1, 1}, {7, 3}, {17, 9}, {128, 5}, {131, 33}} {
			s.options.Width, s.options.Height = size.X, size.Y
			r, err := splitframe.New(loaded, s.options)
			if err != nil {
				t.Fatal(err)
			}
			for lanes.Active = lanes.Best(); lanes.Active > lanes.Portable; lanes.Active-- {
				for eighth := 1; eighth < 8; eighth += 2 {
					useFenced(t, r, r.Frames()*eighth/8)
				}
			}
		}
	}
}

func useFenced(t *testing.T, r *splitframe.Renderer, frame int) {
	first, last := fenced(t, r.Bounds(), false), fenced(t, r.Bounds(), true)
	for _, img := range []*image.RGBA{first, last} {
		if _, err := r.Draw(t.Context(), img, frame); err != nil {
			t.Fatal(err)
		}
		if _, err := png.Decode(bytes.NewReader(fastpng.Append(nil, img))); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(first.Pix, last.Pix) {
		t.Fatalf("frame %d at %v depends on where its image lies", frame, r.Bounds().Size())
	}
	last.Pix[len(last.Pix)-1] ^= 0x80
	if golden.Difference(first, last, golden.Tolerance{}).Rect != r.Bounds() {
		t.Fatal("the difference has another size")
	}
}
