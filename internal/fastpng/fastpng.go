// Package fastpng writes PNG files quickly.
//
// Every row gets the Paeth filter, and only the pixels that it fails to predict are kept, as a list
// of marks. All later work (the checksum, the search for repeats, Huffman coding) is on that list,
// so the flat parts of a picture cost almost nothing. The bytes are the same on every CPU.
package fastpng

//go:generate go run ../lanes/lanegen

import (
	"encoding/binary"
	"image"
	"slices"
	"sync"

	"github.com/splitframe/splitframe/internal/alpha"
	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/whole"
)

// Text is a tEXt chunk: a keyword of 1 to 79 characters and its value, both ASCII.
type Text struct{ Key, Value string }

// encoder is the memory that one file needs.
type encoder struct {
	block block
	coder coder
	// rows holds this row and the one above it, where the picture's own will not do.
	rows [2][]uint32
	file []byte
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Append appends to dst the PNG file of a picture that is not empty: RGB if it is opaque, and
// otherwise RGBA with straight alpha. It is safe for concurrent use.
func Append(dst []byte, img *image.RGBA, texts ...Text) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	return e.encode(dst, img, texts)
}

// WriteFile writes what Append gives to a file that appears only when whole, and makes its folder.
func WriteFile(path string, img *image.RGBA, texts ...Text) error {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.file = e.encode(e.file[:0], img, texts)
	return whole.WriteFile(path, e.file)
}

func (e *encoder) encode(dst []byte, img *image.RGBA, texts []Text) []byte {
	// Hoping for an opaque picture saves a pass over it.
	file, ok := e.appendPixels(appendHead(dst, img.Rect.Size(), 3, texts), img, 3)
	if !ok {
		file, _ = e.appendPixels(appendHead(file[:len(dst)], img.Rect.Size(), 4, texts), img, 4)
	}
	return appendChunk(file, "IEND")
}

func appendHead(file []byte, size image.Point, channels int, texts []Text) []byte {
	const rgb, rgba = 2, 6
	header := [13]byte{8: 8, 9: rgb}
	binary.BigEndian.PutUint32(header[0:], uint32(size.X))
	binary.BigEndian.PutUint32(header[4:], uint32(size.Y))
	if channels == 4 {
		header[9] = rgba
	}
	file = appendChunk(append(file, signature...), "IHDR", string(header[:]))
	for _, text := range texts {
		file = appendChunk(file, "tEXt", text.Key, "\x00", text.Value)
	}
	return file
}

// appendPixels appends one IDAT chunk for each deflate block. With three channels, it gives up
// at the first row that is not opaque.
func (e *encoder) appendPixels(file []byte, img *image.RGBA, channels int) (_ []byte, ok bool) {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	for i := range e.rows {
		e.rows[i] = slices.Grow(e.rows[i][:0], width)[:width]
	}
	above := e.rows[1]
	clear(above)
	b := &e.block
	b.begin(width, channels)
	const zlibHeader = 0x0178
	e.coder.bits = bitWriter{held: zlibHeader, count: 16}

	for y := range height {
		row := lanes.Words(img.Pix[y*img.Stride:][:4*width])
		if channels == 4 {
			alpha.Straighten(e.rows[y%2], row)
			row = e.rows[y%2]
		} else if countTranslucent(row, width) > 0 {
			return file, false
		}
		b.addRow(row, above)
		above = row
		if last := y == height-1; last || b.full() {
			start := len(file)
			file = e.coder.appendBlock(openChunk(file, "IDAT"), b, last)
			if last {
				file = binary.BigEndian.AppendUint32(file, b.sum.value())
			}
			file = closeChunk(file, start)
			b.empty()
		}
	}
	return file, true
}
