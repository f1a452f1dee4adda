package composite

import (
	"fmt"
	"image"
	"math"

	"github.com/splitframe/splitframe/region"
)

// Overlay places a graphic on the frame.
type Overlay struct {
	Graphic *Graphic
	// At is where the anchor goes. The graphic is moved to the nearest whole pixel, so it stays sharp.
	At region.Point
	// Anchor is a point of the graphic: (0, 0) is its top left and (1, 1) its bottom right.
	Anchor region.Point
	// Opacity goes from 0, unseen, to 1.
	Opacity float64
}

// Graphic is text or a logo, ready to be drawn any number of times. It never changes.
type Graphic struct {
	// pixels has the top left of size at (0, 0), and may reach past it on any side.
	pixels *image.RGBA
	size   image.Point
}

// Size returns the width and height that an anchor refers to. Outlines and shadows lie outside it.
func (g *Graphic) Size() image.Point { return g.size }

// MaxGraphicPixels is the most pixels in a text or a logo: about two 8K frames.
const MaxGraphicPixels = 1 << 26

func checkGraphicSize(width, height float64) error {
	if max(width, 1)*max(height, 1) <= MaxGraphicPixels {
		return nil
	}
	return fmt.Errorf("%.0f×%.0f is past the limit of %d pixels", width, height, MaxGraphicPixels)
}

// stamp is an Overlay in the form that overRow takes.
type stamp struct {
	pixels  *image.RGBA
	offset  image.Point
	opacity float32
}

func appendStamps(stamps []stamp, overlays []Overlay) []stamp {
	for _, o := range overlays {
		if o.Graphic == nil || unit(o.Opacity) == 0 {
			continue
		}
		anchor := within(image.Rectangle{Max: o.Graphic.size}, o.Anchor)
		corner := region.Point{X: math.Floor(o.At.X - anchor.X + 0.5), Y: math.Floor(o.At.Y - anchor.Y + 0.5)}
		if inReach(corner) {
			stamps = append(stamps, stamp{o.Graphic.pixels, image.Pt(int(corner.X), int(corner.Y)), float32(unit(o.Opacity))})
		}
	}
	return stamps
}

func (s *stamp) draw(dst *image.RGBA, band image.Rectangle) {
	to := band.Intersect(s.pixels.Rect.Add(s.offset))
	from := to.Sub(s.offset)
	for y := range to.Dy() {
		overRow(runOf(dst, to.Min.Y+y, columns(to)), runOf(s.pixels, from.Min.Y+y, columns(from)), to.Dx(), s.opacity)
	}
}
