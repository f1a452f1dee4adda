package composite

import (
	"image"
	"math"

	"github.com/splitframe/splitframe/region"
)

const (
	subpixelBits = 8
	subpixels    = 1 << subpixelBits
	// Shapes are cut by this many level lines in each row of pixels. Along a line coverage is exact.
	scanlines = 32
	mostEdges = 1 << 22
)

// vertex is a point in subpixels. Shapes are made and filled in integers, so every CPU agrees on them.
type vertex struct{ x, y int64 }

func wholePixels(v int64) int { return int((v + subpixels/2) >> subpixelBits) }

func (v vertex) point() region.Point {
	return region.Point{X: float64(v.x) / subpixels, Y: float64(v.y) / subpixels}
}

// shape is closed outlines, as straight edges.
type shape [][2]vertex

// appendCurve appends a Bézier curve of two to four points, halving it until the parts are nearly straight.
func (s shape) appendCurve(points []vertex, depth int) shape {
	const mostBend, mostDepth = subpixels / 8, 10
	last, bend := len(points)-1, int64(0)
	for i := 1; i < last; i++ {
		x, y := points[i-1].x-2*points[i].x+points[i+1].x, points[i-1].y-2*points[i].y+points[i+1].y
		bend = max(bend, x, -x, y, -y)
	}
	if bend <= mostBend || depth == mostDepth {
		return append(s, [2]vertex{points[0], points[last]})
	}
	var first, second [4]vertex
	copy(second[:], points)
	for i := range points {
		first[i] = second[0]
		for j := range last - i {
			second[j] = vertex{(second[j].x + second[j+1].x) >> 1, (second[j].y + second[j+1].y) >> 1}
		}
	}
	return s.appendCurve(first[:last+1], depth+1).appendCurve(second[:last+1], depth+1)
}

// bounds returns the pixels that the shape may touch.
func (s shape) bounds() image.Rectangle {
	var all image.Rectangle
	for _, edge := range s {
		for _, v := range edge {
			x, y := int(v.x>>subpixelBits), int(v.y>>subpixelBits)
			all = all.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return all
}

// fill sets an empty mask to the shape's coverage. The mask reaches a pixel past the shape's bounds.
func (s shape) fill(m mask) {
	const gap = subpixels / scanlines
	// Each crossing of a scanline is noted as a change of coverage, and rows are then added up.
	// The sums are whole numbers, which a float32 holds exactly.
	for _, edge := range s {
		top, bottom, sign := edge[0], edge[1], int64(1)
		if top.y > bottom.y {
			top, bottom, sign = bottom, top, -1
		}
		for y := (top.y+gap/2-1)&^(gap-1) + gap/2; y < bottom.y; y += gap {
			x := top.x + (bottom.x-top.x)*(y-top.y)/(bottom.y-top.y)
			changes := m.row(int(y >> subpixelBits))[int(x>>subpixelBits)-m.bounds.Min.X:]
			changes[0] += float32(sign * (subpixels - x&(subpixels-1)))
			changes[1] += float32(sign * (x & (subpixels - 1)))
		}
	}
	for y := m.bounds.Min.Y; y < m.bounds.Max.Y; y++ {
		var sum float32
		values := m.row(y)
		for x, change := range values {
			sum += change
			values[x] = min(max(sum, -sum)/(subpixels*scanlines), 1)
		}
	}
}

// stroke adds to the mask a border that reaches width to each side of every edge.
func (s shape) stroke(m mask, width float64) {
	n := m.bounds.Dx()
	run := places{xs: make([]float32, n), ys: make([]float32, n), colors: make([]uint32, n)}
	for x := range run.xs {
		run.xs[x] = float32(x)
	}
	for _, edge := range s {
		line, ok := newStroke(Divider{edge[0].point(), edge[1].point(), width, black, 1})
		if !ok {
			continue
		}
		for y := max(m.bounds.Min.Y, int(math.Floor(line.least.Y))); y < m.bounds.Max.Y && float64(y) < line.most.Y; y++ {
			if span := line.span(y, columns(m.bounds)); span.X0 < span.X1 {
				run.opacities = m.row(y)[span.X0-m.bounds.Min.X:]
				line.mark(&run, span.X1-span.X0, image.Pt(span.X0, y))
			}
		}
	}
}
