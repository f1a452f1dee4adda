package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/region"
)

// ownership holds the pixels of a buffer that a view is to set, row by row.
type ownership struct {
	dst    *image.RGBA
	bounds image.Rectangle // around all of them
	spans  []region.Span
	starts []int
}

func (o *ownership) set(v *View) {
	frame := v.Dst.Rect
	o.dst, o.bounds, o.spans, o.starts = v.Dst, image.Rectangle{}, o.spans[:0], append(o.starts[:0], 0)
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		first := len(o.spans)
		o.spans = v.Region.AppendSpans(o.spans, y, frame.Min.X, frame.Max.X)
		o.starts = append(o.starts, len(o.spans))
		if row := o.spans[first:]; len(row) > 0 {
			o.bounds = o.bounds.Union(image.Rect(row[0].X0, y, row[len(row)-1].X1, y+1))
		}
	}
}

func (o *ownership) row(y int) []region.Span {
	i := y - o.dst.Rect.Min.Y
	return o.spans[o.starts[i]:o.starts[i+1]]
}

// pixels returns part of a row of the buffer.
func (o *ownership) pixels(y, x0, x1 int) []uint32 {
	return lanes.Words(o.dst.Pix[o.dst.PixOffset(x0, y):][:4*(x1-x0)])
}

// store copies the owned ones among the pixels of row y that start at x.
func (o *ownership) store(x, y int, pixels []uint32) {
	for _, s := range o.row(y) {
		if x0, x1 := max(s.X0, x), min(s.X1, x+len(pixels)); x0 < x1 {
			copy(o.pixels(y, x0, x1), pixels[x0-x:])
		}
	}
}
