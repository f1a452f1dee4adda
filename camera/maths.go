package camera

import (
	"iter"
	"math"
	"math/bits"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
	"github.com/splitframe/splitframe/region"
)

// slack keeps rounding, which differs between CPUs, from deciding a comparison of round numbers.
const slack = 1e-9

type (
	vector = fauxgl.Vector
	point  = region.Point
)

func clamp(v, lo, hi float64) float64 { return max(lo, min(hi, v)) }

func pt(x, y float64) point { return point{X: x, Y: y} }

func add(a, b point) point { return pt(a.X+b.X, a.Y+b.Y) }

func sub(a, b point) point { return pt(a.X-b.X, a.Y-b.Y) }

func times(a point, k float64) point { return pt(a.X*k, a.Y*k) }

func dot(a, b point) float64 { return a.X*b.X + a.Y*b.Y }

func length(a point) float64 { return math.Sqrt(dot(a, a)) }

func between(a, b point, u float64) point {
	return pt(unfused.Lerp(a.X, b.X, u), unfused.Lerp(a.Y, b.Y, u))
}

// across returns the part of v, in camera axes, that lies across the picture.
func across(v vector) point { return pt(v.X, v.Y) }

// set holds players by their indices.
type set uint8

func only(i int) set { return 1 << i }

func (s set) has(i int) bool { return s&only(i) != 0 }

func (s set) count() int { return bits.OnesCount8(uint8(s)) }

func (s set) first() int { return bits.TrailingZeros8(uint8(s)) }

func (s set) last() int { return bits.Len8(uint8(s)) - 1 }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// pairs yields each pair once, the lower index first.
func (s set) pairs() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for lower := s; lower != 0; lower &= lower - 1 {
			for upper := lower & (lower - 1); upper != 0; upper &= upper - 1 {
				if !yield(lower.first(), upper.first()) {
					return
				}
			}
		}
	}
}
