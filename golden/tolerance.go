package golden

import (
	"image"
	"image/color"
)

// Tolerance says which differences to accept. The zero value accepts none.
// A pixel is tolerated if any one rule excuses it, and Pixels applies to those that are left.
type Tolerance struct {
	// Levels excuses a pixel whose channels each differ by at most this much, out of 255.
	Levels int
	// DeltaE excuses a pixel whose colours are at most this far apart in CIELAB, over black and
	// over white. About 2.3 is just noticeable.
	DeltaE float64
	// AntiAliasing excuses a pixel on an edge that only changed its mix of the colours around it.
	AntiAliasing bool
	// Ignore excuses these rectangles, measured from the top left.
	Ignore []image.Rectangle
	// Mask, laid on the top left, excuses what is under its white pixels: those that are
	// lighter than mid grey over black.
	Mask image.Image
	// Pixels is how many other pixels may differ, by any amount.
	Pixels int
}

func (t *Tolerance) excusesPixels() bool {
	return t.Levels > 0 || t.DeltaE > 0 || t.AntiAliasing || len(t.Ignore) > 0 || t.Mask != nil
}

func (c *comparison) tolerates(x, y, gap int) bool {
	t := &c.tolerance
	return gap <= t.Levels || t.masks(image.Pt(x, y)) ||
		t.DeltaE > 0 && looksAlike(c.expected.at(x, y), c.actual.at(x, y), t.DeltaE) ||
		t.AntiAliasing && c.onlyEdgeChanged(x, y)
}

func (t *Tolerance) masks(p image.Point) bool {
	for _, area := range t.Ignore {
		if p.In(area) {
			return true
		}
	}
	if t.Mask == nil {
		return false
	}
	bounds := t.Mask.Bounds()
	p = p.Add(bounds.Min)
	return p.In(bounds) && color.GrayModel.Convert(t.Mask.At(p.X, p.Y)).(color.Gray).Y >= 128
}

// onlyEdgeChanged reports whether each picture's pixel could be mixed from the other's pixels
// around it, and in one of them is a true mix. So a line that vanishes is not excused, and
// nor is a hard edge that moves.
func (c *comparison) onlyEdgeChanged(x, y int) bool {
	around := image.Rect(x-1, y-1, x+2, y+2).Intersect(c.shared)
	was, is := c.expected.at(x, y), c.actual.at(x, y)
	before, after := c.expected.span(around), c.actual.span(around)
	return before.holds(is) && after.holds(was) && (before.mixes(was) || after.mixes(is))
}

// span is the range of each channel over some pixels.
type span struct{ low, high [4]uint8 }

func (p picture) span(area image.Rectangle) span {
	s := span{low: [4]uint8{255, 255, 255, 255}}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			for i, level := range p.at(x, y) {
				s.low[i], s.high[i] = min(s.low[i], level), max(s.high[i], level)
			}
		}
	}
	return s
}

func (s span) holds(c [4]uint8) bool {
	for i, level := range c {
		if level < s.low[i] || level > s.high[i] {
			return false
		}
	}
	return true
}

// mixes reports whether a colour is strictly inside the span in the channel that varies most.
func (s span) mixes(c [4]uint8) bool {
	widest := 0
	for i := range c {
		if s.high[i]-s.low[i] > s.high[widest]-s.low[widest] {
			widest = i
		}
	}
	return s.low[widest] < c[widest] && c[widest] < s.high[widest]
}
