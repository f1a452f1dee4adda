package region

import "math"

// Point is a place in the frame, in pixels, with Y down. Pixel (0, 0) has its centre at (0.5, 0.5).
type Point struct{ X, Y float64 }

// Edge is a half-plane. Pixel (x, y) is inside when A·x + B·y + C >= 0.
type Edge struct{ A, B, C int64 }

// normalScale makes an edge's direction good to a hundredth of a pixel across a 16K frame.
const normalScale = 1 << 20

// Through returns the edge through p whose inside is the way that normal points.
// A pixel whose centre is on the edge is outside.
func Through(p, normal Point) Edge {
	length := math.Hypot(normal.X, normal.Y)
	a, b := math.Round(normal.X/length*normalScale), math.Round(normal.Y/length*normalScale)
	x, y := snap(p)
	c := int64(a)*(subpixels/2-x) + int64(b)*(subpixels/2-y)
	return Edge{int64(a) * subpixels, int64(b) * subpixels, c - 1}
}

// Flip returns the edge that owns exactly the pixels that e does not.
func (e Edge) Flip() Edge { return Edge{-e.A, -e.B, -e.C - 1} }

const (
	subpixels = 1 << 10
	// reach keeps the squares of snapped coordinates within 64 bits.
	reach = 1 << 19
)

func snap(p Point) (x, y int64) {
	fix := func(v float64) int64 { return int64(math.Round(max(-reach, min(reach, v)) * subpixels)) }
	return fix(p.X), fix(p.Y)
}
