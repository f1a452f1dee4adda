// Package region describes convex parts of a frame, and says which pixels each one owns.
//
// Ownership is decided in integers at pixel centres, so it is the same on every CPU, and an edge
// and its Flip share out every pixel exactly once.
package region

import (
	"cmp"
	"image"
	"slices"
)

// Cell is the convex area inside all of its edges. A Cell with no edges is the whole plane.
type Cell []Edge

// Region is a union of cells. A Region with no cells owns nothing.
type Region []Cell

// Span is the run of pixels in one row from X0 up to, but not including, X1.
type Span struct{ X0, X1 int }

// Whole returns the region that owns every pixel.
func Whole() Region { return Region{nil} }

// Rect returns the cell that owns exactly the pixels of r.
func Rect(r image.Rectangle) Cell {
	return Cell{
		{A: 1, C: -int64(r.Min.X)}, {A: -1, C: int64(r.Max.X) - 1},
		{B: 1, C: -int64(r.Min.Y)}, {B: -1, C: int64(r.Max.Y) - 1},
	}
}

// Span returns the pixels of row y, from x0 up to x1, that the cell owns. It is empty if X0 >= X1.
func (c Cell) Span(y, x0, x1 int) Span {
	lo, hi := int64(x0), int64(x1)
	for _, e := range c {
		rest := e.B*int64(y) + e.C
		switch {
		case e.A > 0:
			lo = max(lo, -floorDiv(rest, e.A))
		case e.A < 0:
			hi = min(hi, floorDiv(rest, -e.A)+1)
		case rest < 0:
			return Span{}
		}
	}
	if lo >= hi {
		return Span{}
	}
	return Span{int(lo), int(hi)}
}

// AppendSpans appends the runs of row y, from x0 up to x1, that the region owns.
// They come left to right, and never touch.
func (r Region) AppendSpans(spans []Span, y, x0, x1 int) []Span {
	start := len(spans)
	for _, cell := range r {
		if s := cell.Span(y, x0, x1); s.X0 < s.X1 {
			spans = append(spans, s)
		}
	}
	if len(spans)-start < 2 {
		return spans
	}
	slices.SortFunc(spans[start:], func(a, b Span) int { return cmp.Compare(a.X0, b.X0) })
	last := start
	for _, s := range spans[start+1:] {
		if s.X0 > spans[last].X1 {
			last++
			spans[last] = s
		}
		spans[last].X1 = max(spans[last].X1, s.X1)
	}
	return spans[:last+1]
}

// Owns reports whether the region owns pixel (x, y).
func (r Region) Owns(x, y int) bool {
	return slices.ContainsFunc(r, func(c Cell) bool { return c.Span(y, x, x+1) != Span{} })
}

// Area counts the pixels of frame that the region owns.
func (r Region) Area(frame image.Rectangle) int {
	area := 0
	spans := make([]Span, 0, 16)
	for y := frame.Min.Y; y < frame.Max.Y; y++ {
		for _, s := range r.AppendSpans(spans, y, frame.Min.X, frame.Max.X) {
			area += s.X1 - s.X0
		}
	}
	return area
}

// Without returns the part of the region outside hole.
func (r Region) Without(hole Cell) Region {
	var rest Region
	for _, cell := range r {
		for i, e := range hole {
			rest = append(rest, slices.Concat(cell, hole[:i], Cell{e.Flip()}))
		}
	}
	return rest
}

func floorDiv(a, positive int64) int64 {
	q := a / positive
	if a%positive < 0 {
		q--
	}
	return q
}
