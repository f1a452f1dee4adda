package model

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

var red = color.NRGBA{R: 255, A: 255}

// pngOf returns a PNG file of one row of pixels.
func pngOf(pixels ...color.NRGBA) string {
	return string(encode(png.Encode, paint(image.Rect(0, 0, len(pixels), 1), func(x, _ int) color.NRGBA { return pixels[x] })))
}

func encode(format func(io.Writer, image.Image) error, img image.Image) []byte {
	var file bytes.Buffer
	if err := format(&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func wantPixel(t *testing.T, name string, file []byte, want color.NRGBA, tolerance float64) {
	t.Helper()
	img, err := decodeImage(file)
	if err != nil {
		t.Fatal(name, err)
	}
	vector := func(c color.NRGBA) vec4 { return vec4{float64(c.R), float64(c.G), float64(c.B), float64(c.A)} }
	got := img.NRGBAAt(img.Rect.Max.X-1, img.Rect.Max.Y-1)
	if vector(got).sub(vector(want)).length() > tolerance || img.Rect.Min != (image.Point{}) || img.Stride != 4*img.Rect.Dx() {
		t.Errorf("%s: the last pixel of %v is %v, want %v", name, img.Rect, got, want)
	}
}

func TestImageFormats(t *testing.T) {
	size := image.Rect(0, 0, 19, 5)
	filled := func(img draw.Image, c color.Color) image.Image {
		for i := range size.Dx() * size.Dy() {
			img.Set(i%size.Dx(), i/size.Dx(), c)
		}
		return img
	}
	green, unseen := color.NRGBA{0, 204, 68, 255}, color.NRGBA{10, 20, 30, 0}
	solid := filled(image.NewRGBA(size), green)
	wantPixel(t, "PNG", encode(png.Encode, solid), green, 0)
	wantPixel(t, "BMP", encode(bmp.Encode, solid), green, 0)
	wantPixel(t, "TIFF", encode(func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) }, solid), green, 0)
	wantPixel(t, "JPEG", encode(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }, solid), green, 3)
	wantPixel(t, "GIF", encode(func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }, filled(image.NewPaletted(size, palette.Plan9), red)), red, 0)
	wantPixel(t, "grey PNG", encode(png.Encode, filled(image.NewGray16(size), color.Gray{9})), color.NRGBA{9, 9, 9, 255}, 0)
	// Clear pixels keep their colour.
	wantPixel(t, "clear PNG", encode(png.Encode, filled(image.NewNRGBA(size), unseen)), unseen, 0)
	wantPixel(t, "palette PNG", encode(png.Encode, image.NewPaletted(size, color.Palette{unseen})), unseen, 0)
	wantPixel(t, "16-bit PNG", encode(png.Encode, filled(image.NewNRGBA64(size), color.NRGBA64{10 * 257, 20 * 257, 30 * 257, 0})), unseen, 0)
}

// The files were made by libwebp from a flat colour.
func TestWebP(t *testing.T) {
	for name, want := range map[string]color.NRGBA{
		"lossless.webp": {16, 200, 240, 128}, "lossy.webp": {16, 200, 240, 255}, "lossy-alpha.webp": {16, 200, 240, 128},
	} {
		file, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		wantPixel(t, name, file, want, 3)
	}
}

// pngHeader returns the start of a PNG file that claims a size.
func pngHeader(width, height uint32) string {
	chunk := pack([]byte("IHDR"), binary.BigEndian, width, height, []byte{8, 6, 0, 0, 0})
	return string(pack([]byte("\x89PNG\r\n\x1a\n"), binary.BigEndian, uint32(13), chunk, crc32.ChecksumIEEE(chunk)))
}

func TestImageLimitsComeBeforeDecoding(t *testing.T) {
	_, err := decodeImage([]byte(pngHeader(16385, 1)))
	wantError(t, err, "16385×1", "16384 pixels on a side")

	ply, names := "ply\n", []string{}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		ply, names = ply+"comment TextureFile "+name+"\n", append(names, name, pngHeader(16384, 16384)+name)
	}
	_, err = tryLoad(append([]string{"a.ply", ply + texturedPLY[len("ply\n"):]}, names...)...)
	wantError(t, err, "pixels in a model's images")
}
