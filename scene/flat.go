package scene

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// flat is a point or a move on the ground. At length 1 it is also the turn that takes +Z to it.
type flat struct{ x, z float64 }

var noTurn = flat{0, 1}

func flatOf(v fauxgl.Vector) flat { return flat{v.X, v.Z} }

func (a flat) add(b flat) flat { return flat{a.x + b.x, a.z + b.z} }

func (a flat) sub(b flat) flat { return flat{a.x - b.x, a.z - b.z} }

func (a flat) times(s float64) flat { return flat{float64(a.x * s), float64(a.z * s)} }

func (a flat) dot(b flat) float64 { return float64(a.x*b.x) + float64(a.z*b.z) }

func (a flat) length() float64 { return math.Sqrt(a.dot(a)) }

func (a flat) lerp(b flat, u float64) flat { return a.add(b.sub(a).times(u)) }

func (a flat) turned(by flat) flat { return flat{a.dot(flat{by.z, by.x}), a.dot(flat{-by.x, by.z})} }

// reversed returns the opposite turn.
func (a flat) reversed() flat { return flat{-a.x, a.z} }

// direction returns a at length 1.
func (a flat) direction() flat {
	if length := a.length(); length > 0 {
		return a.times(1 / length)
	}
	return noTurn
}

// groundMap is what a matrix does on the ground.
type groundMap struct{ x, z, origin flat }

func groundMapOf(m *fauxgl.Matrix) groundMap {
	return groundMap{flat{m.X00, m.X20}, flat{m.X02, m.X22}, flat{m.X03, m.X23}}
}

func (g *groundMap) place(p flat) flat { return g.origin.add(g.x.times(p.x)).add(g.z.times(p.z)) }

// area is how many times larger it makes things. It is negative for a mirror.
func (g *groundMap) area() float64 { return g.x.dot(flat{g.z.z, -g.z.x}) }

// undo returns the move that g makes into a given one, or none if g squashes the ground to a line.
func (g *groundMap) undo(move flat) flat {
	area := g.area()
	if math.Abs(area) < 1e-30 {
		return flat{}
	}
	return flat{move.dot(flat{g.z.z, -g.z.x}), move.dot(flat{-g.x.z, g.x.x})}.times(1 / area)
}

// ramp goes smoothly from 0 to 1 as v goes from one value to a greater.
func ramp(v, from, to float64) float64 {
	return float64(unfused.Smoothstep(progress(v-from, to-from)))
}
