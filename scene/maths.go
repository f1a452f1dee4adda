package scene

import (
	"math"
	"sort"

	"github.com/fogleman/fauxgl"
)

// Products that feed a sum are wrapped in float64(), as in package unfused.

// addScaled returns a + b·s.
func addScaled(a, b fauxgl.Vector, s float64) fauxgl.Vector {
	return fauxgl.V(a.X+float64(b.X*s), a.Y+float64(b.Y*s), a.Z+float64(b.Z*s))
}

func lengthSquared(x, z float64) float64 { return float64(x*x) + float64(z*z) }

func groundLength(v fauxgl.Vector) float64 { return math.Sqrt(lengthSquared(v.X, v.Z)) }

func length(v fauxgl.Vector) float64 { return math.Sqrt(lengthSquared(v.X, v.Z) + float64(v.Y*v.Y)) }

// progress returns how much of a change is done, from 0 to 1. One that takes no time is done at once.
func progress(elapsed, over float64) float64 {
	if elapsed >= over {
		return 1
	}
	if elapsed <= 0 {
		return 0
	}
	return elapsed / over
}

// wrap returns t modulo a period, from 0 up to the period.
func wrap(t, period float64) float64 {
	if t = math.Mod(t, period); t < 0 {
		t += period
	}
	return t
}

// lastAtOrBefore returns the index of the last item whose time is at most t, or -1.
func lastAtOrBefore[T any](items []T, t float64, time func(*T) float64) int {
	return sort.Search(len(items), func(i int) bool { return time(&items[i]) > t }) - 1
}

// between returns the items on each side of t, and how far t is from the first to the second. It holds the ends.
func between[T any](items []T, t float64, time func(*T) float64) (i, next int, u float64) {
	i = lastAtOrBefore(items, t, time)
	if i < 0 || i == len(items)-1 {
		return max(i, 0), max(i, 0), 0
	}
	return i, i + 1, (t - time(&items[i])) / (time(&items[i+1]) - time(&items[i]))
}

// sincos takes degrees, and is exact at right angles.
func sincos(degrees float64) (sin, cos float64) {
	switch degrees = wrap(degrees, 360); degrees {
	case 0:
		return 0, 1
	case 90:
		return 1, 0
	case 180:
		return 0, -1
	case 270:
		return -1, 0
	}
	sin, cos = math.Sincos(degrees * (math.Pi / 180))
	return settle(sin), settle(cos)
}

// settle drops the last bits of a result of package math, which differ between CPUs.
func settle(v float64) float64 { return float64(float32(v)) }

// compose scales, turns counter-clockwise by degrees about Z, X and then Y, and moves.
func compose(position, rotation, scale fauxgl.Vector) fauxgl.Matrix {
	sx, cx := sincos(rotation.X)
	sy, cy := sincos(rotation.Y)
	sz, cz := sincos(rotation.Z)
	return fauxgl.Matrix{
		X00: (float64(cy*cz) + float64(sy*sx*sz)) * scale.X, X01: (float64(sy*sx*cz) - float64(cy*sz)) * scale.Y, X02: sy * cx * scale.Z, X03: position.X,
		X10: cx * sz * scale.X, X11: cx * cz * scale.Y, X12: -sx * scale.Z, X13: position.Y,
		X20: (float64(cy*sx*sz) - float64(sy*cz)) * scale.X, X21: (float64(sy*sz) + float64(cy*sx*cz)) * scale.Y, X22: cy * cx * scale.Z, X23: position.Z,
		X33: 1,
	}
}

func translation(m *fauxgl.Matrix) fauxgl.Vector { return fauxgl.V(m.X03, m.X13, m.X23) }
