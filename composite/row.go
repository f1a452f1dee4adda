package composite

import (
	"image"
	"image/color"
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/region"
)

// row is one line of an image, from x0 up to x1, with a word for each pixel.
type row struct {
	pix       []uint32
	y, x0, x1 int
}

// rowOf returns line y of img, which is empty if img has no such line.
func rowOf(img *image.RGBA, y int) row {
	b := &img.Rect
	if y < b.Min.Y || y >= b.Max.Y || b.Min.X >= b.Max.X {
		return row{y: y}
	}
	start := (y - b.Min.Y) * img.Stride
	return row{lanes.Words(img.Pix[start : start+4*b.Dx()]), y, b.Min.X, b.Max.X}
}

// at returns the pixels of a span that lies inside the row.
func (r row) at(s region.Span) []uint32 { return r.pix[s.X0-r.x0 : s.X1-r.x0] }

// between returns the pixels of the row whose centres are from left up to right.
func (r row) between(left, right float64) region.Span {
	if !(left < right && right > float64(r.x0) && left < float64(r.x1)) {
		return region.Span{}
	}
	s := region.Span{X0: r.x0, X1: r.x1}
	if left > float64(r.x0) {
		s.X0 = int(math.Ceil(left - 0.5))
	}
	if right < float64(r.x1) {
		s.X1 = int(math.Ceil(right - 0.5))
	}
	return s
}

// word packs a colour as a row holds it.
func word(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// unit clamps v to between 0 and 1, and takes NaN to 0.
func unit(v float64) float64 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func opaque(c color.NRGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, 255} }
