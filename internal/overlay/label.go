package overlay

import (
	"image"
	"math"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/region"
)

// labelMargin is the share of the frame's height that a label keeps from an edge.
const labelMargin = 0.02

// placeLabel returns where the top left of a player's label goes, and whether it shows.
func (s *Set) placeLabel(size image.Point, p Player, corner bool) (at region.Point, shown bool) {
	width, height := float64(s.frame.Dx()), float64(s.frame.Dy())
	w, h := float64(size.X), float64(size.Y)
	margin := float64(labelMargin * height)
	inFrame := func(x, y float64) region.Point {
		return region.Point{X: max(margin, min(x, width-margin-w)), Y: max(margin, min(y, height-margin-h))}
	}
	if !corner {
		return inFrame(p.Head.X-w/2, p.Head.Y-h), !p.Unseen
	}
	box, centroid := measure(p.Cell, s.frame)
	if box.Empty() {
		return at, false
	}
	right, down := outward(centroid.X/width-0.5, centroid.Y/height-0.5)
	from := inFrame(
		float64(box.Min.X)+margin+float64(p.Turning*right*(float64(box.Dx())-w-2*margin)),
		float64(box.Min.Y)+margin+float64(p.Turning*down*(float64(box.Dy())-h-2*margin)),
	)
	return firstFit(p.Cell, region.Point{X: w, Y: h}, margin/2, from, inFrame(centroid.X-w/2, centroid.Y-h/2)), true
}

// outward returns the corner, from (0, 0) to (1, 1), for a cell that lies the given way from the frame's
// centre. It prefers the top and the left, and slides from corner to corner over a narrow range of ways.
func outward(dx, dy float64) (right, down float64) {
	reach := max(math.Abs(dx), math.Abs(dy), 0.1)
	slide := func(v float64) float64 { return unfused.Smoothstep((v/reach - 0.3) / 0.35) }
	return slide(dx), slide(dy)
}

// measure returns the box around a cell, and the cell's centroid.
func measure(cell region.Region, frame image.Rectangle) (box image.Rectangle, centroid region.Point) {
	var area, twiceX, twiceY int64
	spans := make([]region.Span, 0, 16)
	for y := range frame.Dy() {
		for _, span := range cell.AppendSpans(spans, y, 0, frame.Dx()) {
			box = box.Union(image.Rect(span.X0, y, span.X1, y+1))
			length := int64(span.X1 - span.X0)
			area += length
			twiceX += length * int64(span.X0+span.X1)
			twiceY += length * int64(2*y+1)
		}
	}
	return box, region.Point{X: float64(twiceX) / float64(2*area), Y: float64(twiceY) / float64(2*area)}
}

// firstFit returns the first place, on the way from one to another, at which a cell holds the corners of a
// label with a gap around it. Unlike any one corner of the cell, it moves smoothly while a divider tilts.
func firstFit(cell region.Region, size region.Point, gap float64, from, to region.Point) region.Point {
	steps := math.Ceil(max(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y)))
	for i := 0.0; i < steps; i++ {
		p := region.Point{X: from.X + (to.X-from.X)*i/steps, Y: from.Y + (to.Y-from.Y)*i/steps}
		x0, y0, x1, y1 := int(p.X-gap), int(p.Y-gap), int(p.X+size.X+gap), int(p.Y+size.Y+gap)
		if cell.Owns(x0, y0) && cell.Owns(x1, y0) && cell.Owns(x0, y1) && cell.Owns(x1, y1) {
			return p
		}
	}
	return to
}
