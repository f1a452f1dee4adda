package model

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// tgaHeader is the start of a Truevision TGA file.
type tgaHeader struct {
	IDLength, HasPalette, Kind  uint8
	PaletteFirst, PaletteLength uint16
	PaletteBits                 uint8
	_, _, Width, Height         uint16
	Bits, Descriptor            uint8
}

const (
	tgaHeaderBytes = 18
	// The kinds of pixel, and the flag that marks any of them as run-length encoded.
	tgaIndexed, tgaColor, tgaGray, tgaRuns = 1, 2, 3, 8
	// The parts of the descriptor.
	tgaAlphaBits, tgaRightToLeft, tgaTopDown = 0x0f, 0x10, 0x20
)

// readTGAHeader knows a TGA file by a header that makes sense, since the format has no signature.
func readTGAHeader(data []byte) (h tgaHeader, isTGA bool) {
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || h.HasPalette > 1 {
		return h, false
	}
	isColor := func(bits uint8) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }
	switch h.Kind &^ tgaRuns {
	case tgaIndexed:
		return h, h.Bits == 8 && h.HasPalette == 1 && isColor(h.PaletteBits)
	case tgaColor:
		return h, isColor(h.Bits)
	case tgaGray:
		return h, h.Bits == 8 || h.Bits == 16
	}
	return h, false
}

func (h *tgaHeader) decode(data []byte) (image.Image, error) {
	width, height := int(h.Width), int(h.Height)
	size, entrySize := (int(h.Bits)+7)/8, (int(h.PaletteBits)+7)/8
	paletteAt := tgaHeaderBytes + int(h.IDLength)
	pixelsAt := paletteAt + int(h.HasPalette)*int(h.PaletteLength)*entrySize
	pixels := data[min(pixelsAt, len(data)):]
	if h.Kind&tgaRuns != 0 {
		pixels = unpackRuns(pixels, size, width*height*size)
	}
	if len(pixels) < width*height*size {
		return nil, errCutShort
	}

	colorOf := h.color
	switch h.Kind &^ tgaRuns {
	case tgaGray:
		colorOf = func(p []byte) color.NRGBA { return color.NRGBA{p[0], p[0], p[0], tgaAlpha(p, 1)} }
	case tgaIndexed:
		var palette [256]color.NRGBA
		for i := range min(int(h.PaletteLength), len(palette)-int(h.PaletteFirst)) {
			palette[int(h.PaletteFirst)+i] = h.color(data[paletteAt+i*entrySize:][:entrySize])
		}
		colorOf = func(p []byte) color.NRGBA { return palette[p[0]] }
	}
	var anyAlpha uint8
	img := paint(image.Rect(0, 0, width, height), func(x, y int) color.NRGBA {
		if h.Descriptor&tgaRightToLeft != 0 {
			x = width - 1 - x
		}
		if h.Descriptor&tgaTopDown == 0 {
			y = height - 1 - y
		}
		c := colorOf(pixels[(y*width+x)*size:][:size])
		anyAlpha |= c.A
		return c
	})
	// Programs that have no alpha to write leave it at zero.
	for i := 3; anyAlpha == 0 && i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img, nil
}

// color reads blue, green, red and perhaps alpha: a byte each, or five bits each and one.
func (h *tgaHeader) color(p []byte) color.NRGBA {
	if len(p) > 2 {
		return color.NRGBA{p[2], p[1], p[0], tgaAlpha(p, 3)}
	}
	v := binary.LittleEndian.Uint16(p)
	level := func(shift int) uint8 { return uint8(v >> shift & 31 * 255 / 31) }
	c := color.NRGBA{level(10), level(5), level(0), 255}
	if h.Descriptor&tgaAlphaBits != 0 && v>>15 == 0 {
		c.A = 0
	}
	return c
}

func tgaAlpha(pixel []byte, at int) uint8 {
	if at < len(pixel) {
		return pixel[at]
	}
	return 255
}

// unpackRuns expands packets of pixels of a size, until it has the bytes wanted or the packets end.
func unpackRuns(packets []byte, size, want int) []byte {
	const repeats, longest = 0x80, 128
	pixels := slices.Grow([]byte(nil), min(want, longest*len(packets)))
	for len(pixels) < want && len(packets) > size {
		head, rest := packets[0], packets[1:]
		count := int(head&^repeats) + 1
		if head&repeats != 0 {
			pixels, packets = append(pixels, bytes.Repeat(rest[:size], count)...), rest[size:]
		} else {
			n := min(count*size, len(rest))
			pixels, packets = append(pixels, rest[:n]...), rest[n:]
		}
	}
	return pixels
}
