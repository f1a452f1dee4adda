package composite

import (
	"image"
	"image/color"
	"slices"
)

// mask holds a coverage from 0 to 1 for each pixel of a rectangle.
type mask struct {
	bounds image.Rectangle
	values []float32
}

func newMask(bounds image.Rectangle) mask {
	return mask{bounds, make([]float32, bounds.Dx()*bounds.Dy())}
}

func (m mask) row(y int) []float32 {
	return m.values[(y-m.bounds.Min.Y)*m.bounds.Dx():][:m.bounds.Dx()]
}

func (m mask) clone() mask { return mask{m.bounds, slices.Clone(m.values)} }

// blurred returns the mask averaged over squares that reach radius pixels each way.
func (m mask) blurred(radius int) mask {
	width, height := m.bounds.Dx(), m.bounds.Dy()
	across, both := newMask(m.bounds), newMask(m.bounds)
	for y := range height {
		blurLine(across.values[y*width:], m.values[y*width:], width, 1, radius)
	}
	for x := range width {
		blurLine(both.values[x:], across.values[x:], height, width, radius)
	}
	return both
}

func blurLine(dst, src []float32, n, stride, radius int) {
	var sum float64
	for i := -radius; i < n; i++ {
		if i+radius < n {
			sum += float64(src[(i+radius)*stride])
		}
		if i > radius {
			sum -= float64(src[(i-radius-1)*stride])
		}
		if i >= 0 {
			dst[i*stride] = float32(sum / float64(2*radius+1))
		}
	}
}

// paint lays a colour through the mask on dst, which has its bounds, shift pixels down and to the right.
func (m mask) paint(dst *image.RGBA, shift int, c color.NRGBA) {
	n := m.bounds.Dx() - shift
	colors, opacities := slices.Repeat([]uint32{word(opaque(c))}, n), make([]float32, n)
	alpha := float32(c.A) / 255
	for y := m.bounds.Min.Y; y+shift < m.bounds.Max.Y; y++ {
		for x, coverage := range m.row(y)[:n] {
			opacities[x] = coverage * alpha
		}
		paintRow(rowOf(dst, y+shift)[shift:], colors, opacities, n)
	}
}
