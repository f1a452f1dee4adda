package overlay

import (
	"image"
	"math"

	"github.com/splitframe/splitframe/region"
)

// labelMargin is the share of the frame's height that a label keeps from an edge.
const labelMargin = 0.02

// placeLabel returns where the top left of a player's label goes, and whether it shows.
func (s *Set) placeLabel(size image.Point, p Player, corner bool) (at region.Point, shown bool) {
	width, height := float64(s.frame.Dx()), float64(s.frame.Dy())
	w, h := float64(size.X), float64(size.Y)
	margin := float64(labelMargin * height)
	if !corner {
		at, shown = region.Point{X: p.Head.X - w/2, Y: p.Head.Y - h}, !p.Unseen
	} else {
		topLeft, centroid, found := measure(p.Side, s.frame)
		dx, dy := centroid.X/width-0.5, centroid.Y/height-0.5
		if reach := 2 * max(math.Abs(dx), math.Abs(dy)); p.Turning && reach > 0.01 {
			// The label slides round the frame's border, beyond the side's centroid.
			at = region.Point{X: float64((0.5 + dx/reach) * width), Y: float64((0.5 + dy/reach) * height)}
		} else {
			at = firstInside(p.Side, region.Point{X: topLeft.X + margin + w/2, Y: topLeft.Y + margin + h/2}, centroid)
		}
		at, shown = region.Point{X: at.X - w/2, Y: at.Y - h/2}, found
	}
	at.X = max(margin, min(at.X, width-margin-w))
	at.Y = max(margin, min(at.Y, height-margin-h))
	return at, shown
}

// measure returns the top left of the box around a side, and the side's centroid.
func measure(side region.Region, frame image.Rectangle) (topLeft, centroid region.Point, found bool) {
	var area, twiceX, twiceY int64
	least := frame.Max
	spans := make([]region.Span, 0, 16)
	for y := range frame.Dy() {
		for _, span := range side.AppendSpans(spans, y, 0, frame.Dx()) {
			least = image.Pt(min(least.X, span.X0), min(least.Y, y))
			length := int64(span.X1 - span.X0)
			area += length
			twiceX += length * int64(span.X0+span.X1)
			twiceY += length * int64(2*y+1)
		}
	}
	if area == 0 {
		return topLeft, centroid, false
	}
	topLeft = region.Point{X: float64(least.X), Y: float64(least.Y)}
	return topLeft, region.Point{X: float64(twiceX) / float64(2*area), Y: float64(twiceY) / float64(2*area)}, true
}

// firstInside returns the first point of a side on the way from one point to another. Unlike any
// one corner of the side, it moves smoothly while a divider tilts.
func firstInside(side region.Region, from, to region.Point) region.Point {
	steps := math.Ceil(max(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y)))
	for i := 0.0; i < steps; i++ {
		p := region.Point{X: from.X + (to.X-from.X)*i/steps, Y: from.Y + (to.Y-from.Y)*i/steps}
		if side.Owns(int(p.X), int(p.Y)) {
			return p
		}
	}
	return to
}
