package composite

import (
	"image"
	"image/color"
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/region"
)

// rowOf returns line y of img, with a word for each pixel.
func rowOf(img *image.RGBA, y int) []uint32 { return runOf(img, y, columns(img.Rect)) }

// runOf returns the part of line y in s, which lies inside img.
func runOf(img *image.RGBA, y int, s region.Span) []uint32 {
	start := img.PixOffset(s.X0, y)
	return lanes.Words(img.Pix[start : start+4*(s.X1-s.X0)])
}

func columns(r image.Rectangle) region.Span { return region.Span{X0: r.Min.X, X1: r.Max.X} }

// between returns the pixels of s whose centres are from left up to right.
func between(s region.Span, left, right float64) region.Span {
	if !(left < right && right > float64(s.X0) && left < float64(s.X1)) {
		return region.Span{}
	}
	if left > float64(s.X0) {
		s.X0 = int(math.Ceil(left - 0.5))
	}
	if right < float64(s.X1) {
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
