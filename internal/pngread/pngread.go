// Package pngread decodes PNG files quickly. It reads the 8-bit RGB and RGBA files that renderers
// write, and hands the other kinds to image/png.
package pngread

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/splitframe/splitframe/internal/inflate"
)

// MaxPixels is the size of the largest picture that is read: 16384 × 16384.
const MaxPixels = 1 << 28

const signature = "\x89PNG\r\n\x1a\n"

// Is reports whether a file starts as a PNG does.
func Is(file []byte) bool { return bytes.HasPrefix(file, []byte(signature)) }

// RGB is an opaque picture of three bytes a pixel, whose top left is the origin.
type RGB struct {
	Pix    []byte
	Stride int
	Size   image.Point
}

// ColorModel implements image.Image.
func (p *RGB) ColorModel() color.Model { return color.NRGBAModel }

// Bounds implements image.Image.
func (p *RGB) Bounds() image.Rectangle { return image.Rectangle{Max: p.Size} }

// At implements image.Image.
func (p *RGB) At(x, y int) color.Color {
	if !image.Pt(x, y).In(p.Bounds()) {
		return color.NRGBA{}
	}
	c := p.Pix[y*p.Stride+3*x:]
	return color.NRGBA{c[0], c[1], c[2], 255}
}

// Decoder keeps its memory from one file to the next. Its zero value is ready for use.
type Decoder struct {
	inflater   inflate.Decoder
	compressed []byte
	rows       []byte
}

// Decode returns a file's picture: an *RGB, an *image.NRGBA or one of image/png's types.
// The picture is valid until the next call.
func (d *Decoder) Decode(file []byte) (image.Image, error) {
	c, err := split(file)
	if err != nil {
		return nil, err
	}
	if c.channels == 0 {
		return png.Decode(bytes.NewReader(file))
	}
	d.compressed = slices.Grow(d.compressed[:0], c.dataSize+inflate.Slack)
	for _, part := range c.data {
		d.compressed = append(d.compressed, part...)
	}
	// Each chunk's CRC has been checked, so zlib's own checksum, which is far slower, is not.
	const zlibHead, presetDictionary = 2, 0x20
	if z := d.compressed; len(z) < zlibHead || z[0]&0x8f != 8 || z[1]&presetDictionary != 0 || binary.BigEndian.Uint16(z)%31 != 0 {
		return nil, errors.New("the PNG's data is not a zlib stream")
	}
	stride := 1 + c.channels*c.size.X
	if d.rows, err = d.inflater.Decode(d.rows, d.compressed[zlibHead:], stride*c.size.Y); err != nil {
		return nil, err
	}
	if c.channels == 3 {
		return &RGB{Pix: d.rows[1:], Stride: stride, Size: c.size}, unfilter[[3]byte](d.rows, stride)
	}
	return &image.NRGBA{Pix: d.rows[1:], Stride: stride, Rect: image.Rectangle{Max: c.size}}, unfilter[[4]byte](d.rows, stride)
}

// Check verifies a file's structure and checksums without decoding it, and returns its size.
func Check(file []byte) (image.Point, error) {
	c, err := split(file)
	return c.size, err
}

// chunks is what decoding needs of a file.
type chunks struct {
	size     image.Point
	channels int // 0 for a kind that is left to image/png
	data     [][]byte
	dataSize int
}

func split(file []byte) (c chunks, err error) {
	if !Is(file) {
		return c, errors.New("not a PNG file")
	}
	const frame = 12 // length, type and CRC
	leastBits := 0
	for rest := file[len(signature):]; ; {
		if len(rest) < frame || uint64(binary.BigEndian.Uint32(rest)) > uint64(len(rest)-frame) {
			return c, errors.New("the PNG file is cut short")
		}
		n := int(binary.BigEndian.Uint32(rest))
		kind, body := string(rest[4:8]), rest[8:8+n]
		if crc32.ChecksumIEEE(rest[4:8+n]) != binary.BigEndian.Uint32(rest[8+n:]) {
			return c, fmt.Errorf("the PNG file is damaged: its %q chunk fails its checksum", kind)
		}
		if first := c.size.X == 0; first != (kind == "IHDR") {
			return c, errors.New("the PNG file's header is out of place")
		}
		switch kind {
		case "IHDR":
			if leastBits, err = c.readHeader(body); err != nil {
				return c, err
			}
		case "tRNS":
			c.channels = 0
		case "IDAT":
			c.data, c.dataSize = append(c.data, body), c.dataSize+n
		case "IEND":
			if int64(c.size.X*c.size.Y)*int64(leastBits) > 8*inflate.MostGrowth*int64(c.dataSize) {
				return c, fmt.Errorf("the PNG file has too little data for %d×%d pixels", c.size.X, c.size.Y)
			}
			return c, nil
		}
		rest = rest[frame+n:]
	}
}

// readHeader returns the least number of bits that a pixel takes.
func (c *chunks) readHeader(body []byte) (int, error) {
	if len(body) != 13 || body[8] == 0 {
		return 0, errors.New("the PNG file's header is malformed")
	}
	width, height := uint64(binary.BigEndian.Uint32(body)), uint64(binary.BigEndian.Uint32(body[4:]))
	if width*height == 0 || width*height > MaxPixels {
		return 0, fmt.Errorf("the picture is %d×%d, and must have from 1 to %d pixels", width, height, MaxPixels)
	}
	c.size = image.Pt(int(width), int(height))
	// The rest is depth, colour type, compression, filtering and interlacing.
	switch string(body[8:]) {
	case "\x08\x02\x00\x00\x00":
		c.channels = 3
	case "\x08\x06\x00\x00\x00":
		c.channels = 4
	}
	return int(body[8]) * max(c.channels, 1), nil
}
