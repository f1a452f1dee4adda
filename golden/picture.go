package golden

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/pngread"
)

// picture is an image as a PNG file would hold it, with straight alpha and the origin at the top left.
type picture struct {
	pix    []byte
	stride int
	depth  int // bytes a pixel
	size   image.Point
}

const (
	rgb8   = 3
	rgba8  = 4
	rgba16 = 8
)

// newPicture shares the image's memory where it can.
func newPicture(img image.Image) picture {
	bounds := img.Bounds()
	size := bounds.Size()
	switch img := img.(type) {
	case *pngread.RGB:
		return picture{img.Pix, img.Stride, rgb8, size}
	case *image.NRGBA:
		return picture{img.Pix, img.Stride, rgba8, size}
	case *image.NRGBA64:
		return picture{img.Pix, img.Stride, rgba16, size}
	case *image.RGBA:
		if img.Opaque() {
			return picture{img.Pix, img.Stride, rgba8, size}
		}
		straight := image.NewNRGBA(bounds)
		draw.Draw(straight, bounds, img, bounds.Min, draw.Src)
		return newPicture(straight)
	case *image.Paletted:
		return newPicture(withoutPalette(img))
	case *image.YCbCr, *image.Gray, *image.CMYK:
		opaque := image.NewRGBA(bounds) // the one destination for which image/draw is fast
		draw.Draw(opaque, bounds, img, bounds.Min, draw.Src)
		return picture{opaque.Pix, opaque.Stride, rgba8, size}
	}
	var converted draw.Image = image.NewNRGBA(bounds)
	if !isShallow(img.ColorModel()) {
		converted = image.NewNRGBA64(bounds)
	}
	// Set keeps a straight colour as it is, where image/draw would round it through premultiplied alpha.
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			converted.Set(x, y, img.At(x, y))
		}
	}
	return newPicture(converted)
}

func withoutPalette(img *image.Paletted) *image.NRGBA {
	var words [256]uint32
	for i, entry := range img.Palette[:min(len(img.Palette), len(words))] {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		words[i] = binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A})
	}
	plain := image.NewNRGBA(img.Rect)
	for y := range img.Rect.Dy() {
		row := lanes.Words(plain.Pix[y*plain.Stride:][:plain.Stride])
		for x, i := range img.Pix[y*img.Stride:][:len(row)] {
			row[x] = words[i]
		}
	}
	return plain
}

// isShallow reports whether a model has at most 8 bits a channel.
func isShallow(model color.Model) bool {
	if _, ok := model.(color.Palette); ok {
		return true
	}
	switch model {
	case color.RGBAModel, color.NRGBAModel, color.GrayModel, color.AlphaModel, color.YCbCrModel, color.NYCbCrAModel, color.CMYKModel:
		return true
	}
	return false
}

func (p picture) bounds() image.Rectangle { return image.Rectangle{Max: p.size} }

func (p picture) row(y int) []byte { return p.pix[y*p.stride:][:p.size.X*p.depth] }

func (p picture) sameRow(q picture, y int) bool {
	return p.depth == q.depth && bytes.Equal(p.row(y), q.row(y))
}

// words returns the first len(spare) pixels of a row at 8 bits a channel, in spare if they need converting.
func (p picture) words(y int, spare []uint32) []uint32 {
	row := p.row(y)
	if p.depth == rgba8 {
		return lanes.Words(row)[:len(spare)]
	}
	if p.depth == rgb8 {
		pngread.AddAlpha(spare, row)
		return spare
	}
	for x := range spare {
		c := p.at(x, y)
		spare[x] = binary.LittleEndian.Uint32(c[:])
	}
	return spare
}

// at returns red, green, blue and alpha at 8 bits.
func (p picture) at(x, y int) [4]uint8 {
	c := p.pix[y*p.stride+x*p.depth:]
	switch p.depth {
	case rgb8:
		return [4]uint8{c[0], c[1], c[2], 255}
	case rgba8:
		return [4]uint8(c)
	}
	return [4]uint8{c[0], c[2], c[4], c[6]}
}

// at16 is at, at 16 bits.
func (p picture) at16(x, y int) (c [4]int32) {
	for i, level := range p.at(x, y) {
		c[i] = int32(level) * 0x101
		if p.depth == rgba16 {
			c[i] = int32(binary.BigEndian.Uint16(p.row(y)[rgba16*x+2*i:]))
		}
	}
	return c
}
