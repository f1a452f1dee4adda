package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/fogleman/fauxgl"
)

type vec = fauxgl.Vector

var v, hex = fauxgl.V, fauxgl.HexColor

// mesh gathers flat, coloured facets.
type mesh struct {
	random *rand.Rand
	// grain is how much the brightness of one facet may differ from the next.
	grain    float64
	vertices []vertex
	numbers  map[vertex]uint16
	faces    [][]uint16
}

type vertex struct {
	Position [3]float32
	Color    [3]uint8
}

func newMesh() *mesh {
	return &mesh{random: rand.New(rand.NewPCG(1, 2)), grain: 0.025, numbers: map[vertex]uint16{}}
}

// jitter returns a random number no further than reach from zero.
func (m *mesh) jitter(reach float64) float64 { return (2*m.random.Float64() - 1) * reach }

// facet adds a convex polygon whose corners go counter-clockwise.
func (m *mesh) facet(color fauxgl.Color, corners ...vec) {
	color = color.MulScalar(1 + m.jitter(m.grain)).Opaque()
	var face []uint16
	for _, p := range corners {
		face = append(face, m.vertex(p, color))
	}
	m.faces = append(m.faces, face)
}

func (m *mesh) vertex(p vec, color fauxgl.Color) uint16 {
	// Rounding welds corners that were reached by different sums. Adding 0 turns -0 into 0.
	round := func(x float64) float32 { return float32(math.Round(x*1024)/1024 + 0) }
	c := color.NRGBA()
	key := vertex{[3]float32{round(p.X), round(p.Y), round(p.Z)}, [3]uint8{c.R, c.G, c.B}}
	if _, known := m.numbers[key]; !known {
		m.numbers[key] = uint16(len(m.vertices))
		m.vertices = append(m.vertices, key)
	}
	return m.numbers[key]
}

// around returns the point at a radius and a height, some turns counter-clockwise from +Z.
func around(turns, radius, height float64) vec {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return v(radius*sin, height, radius*cos)
}

// band is one ring of a lathe, and the colour from it to the next.
type band struct {
	radius, height float64
	color          string
}

// lathe turns bands, listed from the bottom up, about a vertical axis through at. rough roughens it.
func (m *mesh) lathe(at vec, sides int, rough float64, bands ...band) {
	rings := make([][]vec, len(bands))
	for i, b := range bands {
		for side := range sides {
			shake := v(m.jitter(rough), m.jitter(rough), m.jitter(rough)).MulScalar(b.radius)
			rings[i] = append(rings[i], around((float64(side)+0.5)/float64(sides), b.radius, b.height).Add(at).Add(shake))
		}
	}
	for i, b := range bands[:len(bands)-1] {
		for side := range sides {
			next := (side + 1) % sides
			switch low, high := rings[i], rings[i+1]; {
			case b.radius == 0:
				m.facet(hex(b.color), low[0], high[next], high[side])
			case bands[i+1].radius == 0:
				m.facet(hex(b.color), low[side], low[next], high[0])
			default:
				m.facet(hex(b.color), low[side], low[next], high[next], high[side])
			}
		}
	}
}

// box adds a box, given by its centre and size.
func (m *mesh) box(color string, center, size vec) {
	axes := [3]vec{v(size.X/2, 0, 0), v(0, size.Y/2, 0), v(0, 0, size.Z/2)}
	for i, out := range axes {
		a, b := axes[(i+1)%3], axes[(i+2)%3]
		for range 2 {
			c := center.Add(out)
			m.facet(hex(color), c.Sub(a).Sub(b), c.Add(a).Sub(b), c.Add(a).Add(b), c.Sub(a).Add(b))
			out, a, b = out.Negate(), b, a
		}
	}
}

// blob adds a lumpy ball of 20 facets, or 80 if fine, that shades from one colour below to another above.
func (m *mesh) blob(below, above string, center, radii vec, fine bool) {
	ball := fauxgl.NewIcosahedron()
	if fine {
		ball = fauxgl.NewSphere(1)
	}
	turn := fauxgl.Rotate(v(m.jitter(1), 1, m.jitter(1)), m.jitter(3))
	lumps := map[vec]float64{}
	place := func(p vec) vec {
		p = turn.MulPosition(p.RoundPlaces(4))
		if lumps[p] == 0 {
			lumps[p] = 1 + m.jitter(0.1)
		}
		return p.MulScalar(lumps[p])
	}
	for _, t := range ball.Triangles {
		a, b, c := place(t.V1.Position), place(t.V2.Position), place(t.V3.Position)
		color := hex(below).Lerp(hex(above), fauxgl.Clamp((a.Y+b.Y+c.Y)/6+0.5, 0, 1))
		m.facet(color, a.Mul(radii).Add(center), b.Mul(radii).Add(center), c.Mul(radii).Add(center))
	}
}

// sheet adds a facet that shows from both sides.
func (m *mesh) sheet(color string, a, b, c vec) {
	m.facet(hex(color), a, b, c)
	m.facet(hex(color), c, b, a)
}

// ply returns the mesh as a binary PLY file.
func (m *mesh) ply() ([]byte, error) {
	file := fmt.Appendf(nil, `ply
format binary_little_endian 1.0
element vertex %d
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face %d
property list uchar ushort vertex_indices
end_header
`, len(m.vertices), len(m.faces))
	file, err := binary.Append(file, binary.LittleEndian, m.vertices)
	for _, face := range m.faces {
		file = append(file, byte(len(face)))
		for _, number := range face {
			file = binary.LittleEndian.AppendUint16(file, number)
		}
	}
	return file, err
}
