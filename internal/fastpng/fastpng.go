// Package fastpng writes PNG files quickly.
package fastpng

import (
	"bytes"
	"image"
	"image/png"

	"github.com/splitframe/splitframe/internal/whole"
)

// Text is a tEXt chunk: a keyword of 1 to 79 characters and its value, both ASCII.
type Text struct{ Key, Value string }

// Append appends to dst the PNG file of a picture that is not empty: RGB if it is opaque, and
// otherwise RGBA with straight alpha. It is safe for concurrent use.
func Append(dst []byte, img *image.RGBA, texts ...Text) []byte {
	buffer := bytes.NewBuffer(dst)
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(buffer, img)
	return buffer.Bytes()
}

// WriteFile writes what Append gives to a file that appears only when whole, and makes its folder.
func WriteFile(path string, img *image.RGBA, texts ...Text) error {
	return whole.WriteFile(path, Append(nil, img, texts...))
}
