package model

import (
	"bytes"
	"encoding/binary"
	"testing"
)

func tgaOf(h tgaHeader, body ...byte) []byte {
	h.Width, h.Height = 2, 2
	return pack(nil, binary.LittleEndian, h, body)
}

// redOverBlue holds one picture, a red row above a blue pixel and a green one, in each form.
var redOverBlue = map[string][]byte{
	"bottom up": tgaOf(tgaHeader{Kind: tgaColor, Bits: 24}, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255),
	"runs, with unused alpha": tgaOf(tgaHeader{Kind: tgaColor | tgaRuns, Bits: 32, Descriptor: tgaTopDown},
		0x81, 0, 0, 255, 0, 1, 255, 0, 0, 0, 0, 255, 0, 0),
	"16 bits, mirrored": tgaOf(tgaHeader{Kind: tgaColor, Bits: 16, Descriptor: tgaRightToLeft}, 0xe0, 3, 0x1f, 0, 0, 0x7c, 0, 0x7c),
	"indexed, with an id": tgaOf(tgaHeader{IDLength: 1, Kind: tgaIndexed, Bits: 8, HasPalette: 1, PaletteFirst: 5, PaletteLength: 3, PaletteBits: 24},
		'a', 255, 0, 0, 0, 255, 0, 0, 0, 255, 5, 6, 7, 7),
}

func TestEveryTGAFormGivesTheSamePicture(t *testing.T) {
	want := []byte{255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 255}
	for name, file := range redOverBlue {
		if img, err := decodeImage(file); err != nil || !bytes.Equal(img.Pix, want) {
			t.Errorf("%s: got %v, %v", name, img, err)
		}
		_, err := decodeImage(file[:len(file)-1])
		wantError(t, err, "cut short")
	}
	img, err := decodeImage(tgaOf(tgaHeader{Kind: tgaGray | tgaRuns, Bits: 16}, 0x83, 7, 9))
	if err != nil || !bytes.Equal(img.Pix, bytes.Repeat([]byte{7, 7, 7, 9}, 4)) {
		t.Errorf("grey with alpha: got %v, %v", img, err)
	}
}

func FuzzTGA(f *testing.F) {
	for _, file := range redOverBlue {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if h, isTGA := readTGAHeader(file); isTGA {
			if img, err := decodeImage(file); err == nil && len(img.Pix) != 4*int(h.Width)*int(h.Height) {
				t.Errorf("%d bytes of pixels for %+v", len(img.Pix), h)
			}
		}
	})
}
