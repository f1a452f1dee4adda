package composite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/splitframe/splitframe/region"
)

// Split is the two-player split screen: a line through the centre. With q going from 0 to 1 across
// the frame, a pixel is view 2's when (q − ½)·(P2 − P1) > 0. Players on one point share view 1, with no line.
type Split struct {
	// P1 and P2 are the players, from (0, 0) at the top left of the frame to (1, 1) at the bottom right.
	P1, P2 region.Point
	// Thickness is how far the line reaches to each side, in pixels.
	Thickness float64
	// Color is the line's, and black if zero.
	Color color.NRGBA
	Debug Debug
}

// Draw fills dst from one on P1's side of the line and from two on P2's. All three have one size,
// and dst may be either of the others.
func (s Split) Draw(dst, one, two *image.RGBA) error {
	size := dst.Rect.Size()
	if a, b := one.Rect.Size(), two.Rect.Size(); a != size || b != size {
		return fmt.Errorf("the views are %d×%d and %d×%d, and must both be %d×%d", a.X, a.Y, b.X, b.Y, size.X, size.Y)
	}
	if !inReach(s.P1) || !inReach(s.P2) {
		return errors.New("the players' positions must be numbers, from 0 to 1 on the screen")
	}
	if !(s.Thickness >= 0) {
		return fmt.Errorf("the line's thickness is %v, and must be 0 or more", s.Thickness)
	}
	first, second := *one, *two
	first.Rect, second.Rect = dst.Rect, dst.Rect
	frame := Frame{
		Views:   []View{{&first, region.Whole()}},
		Debug:   s.Debug,
		Players: []region.Point{within(dst.Rect, s.P1), within(dst.Rect, s.P2)},
	}
	center, normal, thickness := within(dst.Rect, region.Point{X: 0.5, Y: 0.5}), s.normal(size), s.Thickness
	if s.Debug.Has(SolidSplit) {
		normal, thickness = region.Point{X: 1}, 0
	}
	if normal != (region.Point{}) {
		edge := region.Through(center, normal)
		frame.Views = []View{{&first, region.Region{{edge.Flip()}}}, {&second, region.Region{{edge}}}}
		// The ends lie outside the frame.
		dx, dy := float64(normal.Y*float64(size.X+size.Y)), float64(-normal.X*float64(size.X+size.Y))
		frame.Dividers = []Divider{{
			From:      region.Point{X: center.X - dx, Y: center.Y - dy},
			To:        region.Point{X: center.X + dx, Y: center.Y + dy},
			Thickness: thickness, Color: cmp.Or(s.Color, black), Opacity: 1,
		}}
	}
	Draw(dst, &frame)
	return nil
}

// normal points across the line towards view 2, in pixels, with a longer side of 1. It is zero if there is no line.
func (s Split) normal(size image.Point) region.Point {
	x, y := (s.P2.X-s.P1.X)*float64(size.Y), (s.P2.Y-s.P1.Y)*float64(size.X)
	longer := max(math.Abs(x), math.Abs(y))
	if longer == 0 {
		return region.Point{}
	}
	return region.Point{X: x / longer, Y: y / longer}
}
