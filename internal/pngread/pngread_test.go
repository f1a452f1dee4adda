package pngread

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
)

func chunk(kind string, body []byte) []byte {
	tagged := append([]byte(kind), body...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), tagged...), crc32.ChecksumIEEE(tagged))
}

// build makes a file of filtered rows, spread over several data chunks.
func build(width, height uint32, colorType byte, rows []byte, extra ...byte) []byte {
	var compressed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&compressed, zlib.BestSpeed)
	_, _ = w.Write(rows)
	_ = w.Close()
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height), 8, colorType, 0, 0, 0)
	file := slices.Concat([]byte(signature), chunk("IHDR", header), extra)
	for part := range slices.Chunk(compressed.Bytes(), 1+compressed.Len()/3) {
		file = append(file, chunk("IDAT", part)...)
	}
	return append(file, chunk("IEND", nil)...)
}

func agree(t *testing.T, d *Decoder, file []byte) {
	t.Helper()
	want, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got, err := d.Decode(file)
	if err != nil || got.Bounds() != want.Bounds() {
		t.Fatalf("did not decode a picture of %v: %v", want.Bounds(), err)
	}
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if g, w := color.NRGBAModel.Convert(got.At(x, y)), color.NRGBAModel.Convert(want.At(x, y)); g != w {
				t.Fatalf("%v at %d,%d, where image/png has %v", g, x, y, w)
			}
		}
	}
}

func TestEveryFilterAgreesWithImagePNG(t *testing.T) {
	defer func(set lanes.Set) { lanes.Active = set }(lanes.Active)
	random := rand.New(rand.NewPCG(1, 2))
	var d Decoder
	for i := range 240 {
		lanes.Active = lanes.Set(i/2) % (lanes.Best() + 1)
		width, height, channels := 1+random.IntN(70), 1+random.IntN(20), 3+i%2
		rows := make([]byte, height*(1+width*channels))
		spread := 1 << random.IntN(9)
		for j := range rows {
			if rows[j] = byte(random.IntN(spread)); j%(1+width*channels) == 0 {
				rows[j] = byte(random.IntN(5))
			}
		}
		agree(t, &d, build(uint32(width), uint32(height), byte(channels*4-10), rows))
	}
}

func TestPaethIsTheSpecifications(t *testing.T) {
	abs := func(v int) int { return max(v, -v) }
	for i := range 1 << 24 {
		a, b, c := i&255, i>>8&255, i>>16
		want := c
		if pa, pb, pc := abs(b-c), abs(a-c), abs(a+b-2*c); pa <= pb && pa <= pc {
			want = a
		} else if pb <= pc {
			want = b
		}
		if got := paeth(byte(a), byte(b), byte(c)); int(got) != want {
			t.Fatalf("paeth(%d, %d, %d) = %d, want %d", a, b, c, got, want)
		}
	}
}

func TestOtherKinds(t *testing.T) {
	agree(t, new(Decoder), build(2, 1, 0, []byte{0, 10, 200}))
	agree(t, new(Decoder), build(2, 1, 3, []byte{0, 1, 0}, chunk("PLTE", []byte{1, 2, 3, 4, 5, 6})...))
	agree(t, new(Decoder), build(2, 1, 2, []byte{0, 1, 2, 3, 4, 5, 6}, chunk("tRNS", []byte{0, 1, 0, 2, 0, 3})...))
}

func TestBadFiles(t *testing.T) {
	good := build(1, 1, 2, []byte{0, 1, 2, 3})
	flipped := bytes.Clone(good)
	flipped[43] ^= 1
	for want, file := range map[string][]byte{
		"not a PNG":       []byte("GIF89a"),
		"cut short":       good[:len(good)-1],
		"checksum":        flipped,
		"out of place":    append([]byte(signature), chunk("IEND", nil)...),
		"unknown filter":  build(1, 1, 2, []byte{5, 1, 2, 3}),
		"ends early":      build(1, 2, 2, []byte{0, 1, 2, 3}),
		"longer than":     build(1, 1, 2, []byte{0, 1, 2, 3, 4}),
		"too little data": build(16000, 16000, 6, nil),
		"must have from":  build(1<<31, 1<<31, 2, nil),
		"is 0×1":          build(0, 1, 2, []byte{0}),
	} {
		if _, err := new(Decoder).Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// FuzzDecode wraps its input in chunks too, or the checksums would keep it out of the decoder.
func FuzzDecode(f *testing.F) {
	f.Add(build(1, 1, 2, []byte{0, 1, 2, 3}), uint8(1), uint8(1))
	f.Add([]byte{4, 1, 2, 3, 4, 5, 6, 7, 8}, uint8(2), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, width, height uint8) {
		var d Decoder
		_, _ = d.Decode(data)
		for _, colorType := range []byte{2, 6} {
			file := build(uint32(width), uint32(height), colorType, data)
			if _, err := d.Decode(file); err == nil {
				agree(t, &d, file)
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	const stride = 1 + 3*1920
	for name, filter := range map[string]byte{"up": filterUp, "paeth": filterPaeth} {
		rows := make([]byte, stride*1080)
		for i := range rows {
			if rows[i] = byte(int(random.NormFloat64() * 3)); i%stride == 0 {
				rows[i] = filter
			}
		}
		file := build(1920, 1080, 2, rows)
		var d Decoder
		for reader, decode := range map[string]func([]byte) (image.Image, error){
			"pngread": d.Decode,
			"std":     func(file []byte) (image.Image, error) { return png.Decode(bytes.NewReader(file)) },
		} {
			b.Run(name+"/"+reader, func(b *testing.B) {
				for b.Loop() {
					if _, err := decode(file); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
