package main

import (
	"math"

	"github.com/fogleman/fauxgl"
)

const seaLevel = -0.9

// island is a level meadow with a ring road and a pond, a beach round it, and the sea out to the horizon.
func island(m *mesh) {
	const sides = 44
	coast := func(turns float64) float64 {
		angle := 2 * math.Pi * turns
		return 1 + 0.06*math.Sin(3*angle+1) + 0.04*math.Sin(5*angle) + 0.08*math.Cos(angle)
	}
	bands := []band{
		{0, 0, "8fc653"}, {4, 0, "8fc653"}, {8, 0, "8ac352"}, {12, 0, "88c251"}, {15, 0, "82be50"}, {18, 0, "7cba4f"},
		{21, 0, "7cba4f"}, {24, 0, "8cc153"}, {26, -0.1, "f0d9a0"}, {28, -0.6, "e6c98e"}, {29.3, seaLevel, "ffffff"},
		{29.9, seaLevel, "8fe6dc"}, {33, seaLevel, "55cfd6"}, {38, seaLevel, "3bb5d2"}, {48, seaLevel, "329fcc"},
		{70, seaLevel, "2f93c8"}, {140, seaLevel, "2f93c8"}, {700, seaLevel, ""},
	}
	rings := make([][sides]vec, len(bands))
	for i, b := range bands {
		for side := range sides {
			turns, radius := (float64(side)+float64(i)/2)/sides, b.radius
			if radius > 0 && radius < 27 {
				turns, radius = turns+m.jitter(0.2/sides), radius+m.jitter(0.6)
			}
			rings[i][side] = around(turns, radius*coast(turns), b.height)
		}
	}
	m.grain = 0.02
	for i, b := range bands[1 : len(bands)-1] {
		for side := range sides {
			inner, outer, next := rings[i+1], rings[i+2], (side+1)%sides
			m.facet(hex(b.color), inner[side], outer[side], inner[next])
			m.facet(hex(b.color), inner[next], outer[side], outer[next])
		}
	}
	m.grain = 0
	for side := range sides {
		m.facet(hex(bands[0].color), vec{}, rings[1][side], rings[1][(side+1)%sides])
	}

	m.grain = 0.015
	m.road(48, 0.02, func(along, across float64) vec { return around(along, 11+across, 0) })
	m.road(16, 0.03, func(along, across float64) vec { return v(21*along-10.5, 0, across) })
	m.lathe(v(0, 0, -6.3), 13, 0, band{3.1, 0, "dcc896"}, band{2.9, 0.07, "dcc896"}, band{2.65, 0.03, "86dfe0"}, band{2.1, 0.03, "55c6dc"}, band{0, 0.03, ""})
	m.plaza()
}

// plaza lays rings of flagstones round the origin.
func (m *mesh) plaza() {
	m.lathe(vec{}, 24, 0, band{2.95, 0.035, "cfb283"}, band{0, 0.035, ""})
	m.lathe(vec{}, 8, 0, band{0.6, 0.05, "f0a878"}, band{0, 0.05, ""})
	m.grain = 0.05
	for ring, stones := range []float64{9, 14, 20} {
		inner := 0.68 + 0.74*float64(ring)
		outer, gap := inner+0.66, 0.005/inner
		for stone := 0.0; stone < stones; stone++ {
			from, to := stone/stones+gap, (stone+1)/stones-gap
			m.facet(hex("f5e6c8"), around(from, inner, 0.05), around(from, outer, 0.05), around((from+to)/2, outer+0.02, 0.05), around(to, outer, 0.05), around(to, inner, 0.05))
		}
	}
}

// road lays a ragged strip of sand. place maps a share of its length, and an offset to its right, to the ground.
func (m *mesh) road(steps int, height float64, place func(along, across float64) vec) {
	widths := make([][2]float64, steps)
	for i := range widths {
		widths[i] = [2]float64{-1.15 + m.jitter(0.16), 1.15 + m.jitter(0.16)}
	}
	corner := func(step, edge int) vec {
		return place(float64(step)/float64(steps), widths[step%steps][edge]).Add(v(0, height, 0))
	}
	for i := range steps {
		m.facet(hex("f6d99c"), corner(i, 0), corner(i, 1), corner(i+1, 1))
		m.facet(hex("f6d99c"), corner(i, 0), corner(i+1, 1), corner(i+1, 0))
	}
}

func mountain(m *mesh) {
	m.lathe(vec{}, 9, 0.13, band{1.25, -0.2, "6fae62"}, band{0.8, 0.18, "7f9a86"}, band{0.5, 0.45, "8d93a6"}, band{0.24, 0.74, "ffffff"}, band{0, 1, ""})
}

func cloud(m *mesh) {
	m.grain = 0.008
	for _, puff := range [][3]float64{{0, 0.3, 1}, {-1.1, 0.05, 0.7}, {1.15, 0.1, 0.75}, {2, -0.05, 0.45}} {
		m.blob("e6dfe8", "ffffff", v(puff[0], puff[1], 0), v(1.15, 0.7, 0.9).MulScalar(puff[2]), puff[2] > 0.72)
	}
}

func pine(m *mesh) {
	m.lathe(vec{}, 5, 0, band{0.24, -0.2, "7a5236"}, band{0.18, 1, ""})
	for i, color := range []string{"2c7a55", "338a5b", "3f9a60", "52aa66"} {
		radius, height := 1.45-0.28*float64(i), 0.8+0.85*float64(i)
		m.lathe(vec{}, 7, 0.07, band{0, height + 0.15, "246048"}, band{radius, height, color}, band{0, height + 1.7, ""})
	}
}

func trunk(m *mesh) {
	m.lathe(vec{}, 6, 0.12, band{0.42, -0.2, "85593a"}, band{0.24, 0.35, "8f6240"}, band{0.17, 2.2, ""})
}

// crown is nearly white, for the scene to colour.
func crown(m *mesh) {
	m.blob("cfcfd6", "ffffff", v(0, 2.9, 0), v(1.5, 1.3, 1.5), true)
	m.blob("cfcfd6", "ffffff", v(1.1, 2.2, 0.4), v(0.95, 0.8, 0.95), false)
	m.blob("cfcfd6", "ffffff", v(-0.9, 2.3, -0.6), v(1, 0.85, 1), false)
}

func rock(m *mesh) { m.blob("d0d0d8", "ffffff", v(0, 0.2, 0), v(0.62, 0.48, 0.52), false) }

func tuft(m *mesh) {
	m.lathe(vec{}, 3, 0, band{0.035, 0, "6fb548"}, band{0, 0.44, ""})
	for i, color := range []string{"79bd4a", "93cf55", "6fb548", "a3d75c"} {
		turns := float64(i)/4 + m.jitter(0.05)
		m.sheet(color, around(turns-0.14, 0.09, 0), around(turns+0.14, 0.09, 0), around(turns, 0.22, 0.36+m.jitter(0.08)))
	}
}

// petals is a white flower head at the height of a tuft, for the scene to colour.
func petals(m *mesh) {
	heart := v(0, 0.4, 0)
	for i := range 5 {
		turns := float64(i) / 5
		m.facet(fauxgl.White, heart, around(turns-0.09, 0.14, 0.45), around(turns, 0.2, 0.46), around(turns+0.09, 0.14, 0.45))
	}
	m.lathe(heart, 5, 0, band{0.06, 0.02, "ffd84a"}, band{0, 0.08, ""})
}

func mushroom(m *mesh) {
	m.lathe(vec{}, 6, 0, band{0.13, 0, "fff1dc"}, band{0.09, 0.32, ""})
	m.lathe(vec{}, 8, 0, band{0, 0.3, "f0d9bd"}, band{0.34, 0.28, "e8483c"}, band{0.24, 0.47, "f25a44"}, band{0, 0.56, ""})
	for i := range 4 {
		m.lathe(around(float64(i)/4+m.jitter(0.05), 0.17, 0.47), 5, 0, band{0.06, 0, "ffffff"}, band{0, 0.07, ""})
	}
}
