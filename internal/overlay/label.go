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
		var centroid region.Point
		at, centroid, shown = measure(p.Side, s.frame)
		at.X, at.Y = at.X+margin, at.Y+margin
		// A label for a turning side slides round the frame's border, beyond the side's centroid.
		dx, dy := centroid.X/width-0.5, centroid.Y/height-0.5
		if reach := 2 * max(math.Abs(dx), math.Abs(dy)); p.Turning && reach > 0.01 {
			at = region.Point{X: float64((0.5+dx/reach)*width) - w/2, Y: float64((0.5+dy/reach)*height) - h/2}
		}
	}
	at.X = max(margin, min(at.X, width-margin-w))
	at.Y = max(margin, min(at.Y, height-margin-h))
	return at, shown
}

// measure returns the first pixel of a side in reading order, and the side's centroid.
func measure(side region.Region, frame image.Rectangle) (first, centroid region.Point, found bool) {
	var area, twiceX, twiceY int64
	spans := make([]region.Span, 0, 16)
	for y := range frame.Dy() {
		for _, span := range side.AppendSpans(spans, y, 0, frame.Dx()) {
			if area == 0 {
				first = region.Point{X: float64(span.X0), Y: float64(y)}
			}
			length := int64(span.X1 - span.X0)
			area += length
			twiceX += length * int64(span.X0+span.X1)
			twiceY += length * int64(2*y+1)
		}
	}
	if area == 0 {
		return first, centroid, false
	}
	return first, region.Point{X: float64(twiceX) / float64(2*area), Y: float64(twiceY) / float64(2*area)}, true
}
