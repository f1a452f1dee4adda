package main

import "math"

const (
	plaster = "fff3dc"
	timber  = "8f6240"
	tile    = "d9583f"
	glass   = "4f7fa8"
	stone   = "b3aeb0"
)

func windmill(m *mesh) {
	m.lathe(vec{}, 8, 0, band{2.1, 0, stone}, band{2, 0.8, stone}, band{1.85, 0.8, plaster}, band{1.3, 4.6, timber},
		band{1.65, 4.6, tile}, band{1.1, 5.8, tile}, band{0, 6.6, ""})
	m.box(timber, v(0, 0.85, 1.7), v(0.95, 1.7, 0.6))
	m.box(glass, v(0, 2.9, 1.35), v(0.5, 0.65, 0.3))
	m.box(timber, v(0, 4.9, 1.5), v(0.3, 0.3, 1))
}

// sails turn about Z.
func sails(m *mesh) {
	m.box(tile, vec{}, v(0.5, 0.5, 0.35))
	m.box(timber, vec{}, v(6.2, 0.14, 0.14))
	m.box(timber, vec{}, v(0.14, 6.2, 0.15))
	for _, side := range []float64{-1, 1} {
		m.box("fffaf0", v(1.9*side, 0.42*side, 0), v(2.3, 0.75, 0.05))
		m.box("fffaf0", v(-0.42*side, 1.9*side, 0), v(0.75, 2.3, 0.05))
	}
}

func cottage(m *mesh) {
	m.box(plaster, v(0, 1.1, 0), v(3.2, 2.2, 3.6))
	m.box(stone, v(0, 0.15, 0), v(3.3, 0.5, 3.7))
	m.box(stone, v(0.9, 3.3, -0.6), v(0.5, 1.3, 0.5))
	m.box(timber, v(-0.6, 0.8, 1.8), v(0.85, 1.6, 0.16))
	m.box(glass, v(0, 2.65, 1.8), v(0.45, 0.45, 0.1))
	m.box(timber, v(0.75, 1.3, 1.8), v(0.85, 0.85, 0.06))
	m.box(glass, v(0.75, 1.3, 1.8), v(0.65, 0.65, 0.1))
	for _, s := range []float64{-1, 1} {
		m.box(timber, v(1.6*s, 1.3, 0), v(0.06, 0.85, 1.3))
		m.box(glass, v(1.6*s, 1.3, 0), v(0.1, 0.65, 1.1))
		m.facet(hex(plaster), v(-1.6*s, 2.2, 1.8*s), v(1.6*s, 2.2, 1.8*s), v(0, 3.55, 1.8*s))
		ridge, eave, end, thick := v(0, 3.8, 0), v(2.05*s, 2.05, 0), v(0, 0, 2.15*s), v(0, 0.24, 0)
		m.facet(hex(tile), ridge.Add(end), eave.Add(end), eave.Sub(end), ridge.Sub(end))
		ridge, eave = ridge.Sub(thick), eave.Sub(thick)
		m.facet(hex(timber), ridge.Sub(end), eave.Sub(end), eave.Add(end), ridge.Add(end))
		m.facet(hex(timber), eave.Add(end), eave.Sub(end), eave.Sub(end).Add(thick), eave.Add(end).Add(thick))
		m.facet(hex(timber), ridge.Add(end), eave.Add(end), eave.Add(end).Add(thick), ridge.Add(end).Add(thick))
		m.facet(hex(timber), eave.Sub(end), ridge.Sub(end), ridge.Sub(end).Add(thick), eave.Sub(end).Add(thick))
	}
}

func lighthouse(m *mesh) {
	m.blob("8d8a92", "b9b4b4", v(0, -0.8, 0), v(4.2, 2, 3.6), true)
	m.lathe(vec{}, 10, 0, band{1.5, 0.5, plaster}, band{1.36, 2.2, tile}, band{1.24, 3.6, plaster}, band{1.12, 5, tile},
		band{1, 6.4, "47506a"}, band{1.4, 6.6, "47506a"}, band{1.4, 6.8, "47506a"}, band{0.75, 6.8, "ffe58a"},
		band{0.75, 7.7, tile}, band{1.1, 7.7, tile}, band{0, 8.7, ""})
}

// boat sails along +Z.
func boat(m *mesh) {
	deck := []vec{v(0, 0.6, 2), v(0.75, 0.5, 0.4), v(0.6, 0.5, -1.5), v(-0.6, 0.5, -1.5), v(-0.75, 0.5, 0.4)}
	m.facet(hex("e0b57c"), deck...)
	for i, a := range deck {
		b, keel := deck[(i+1)%len(deck)], v(0.6, -0.4, 0.75)
		m.facet(hex(tile), a.Mul(keel), b.Mul(keel), b, a)
	}
	m.box(timber, v(0, 2.2, 0.3), v(0.1, 3.6, 0.1))
	m.sheet("ffffff", v(0, 0.9, 0.2), v(0, 4, 0.2), v(0.4, 0.9, -1.6))
	m.sheet("ffd76a", v(0, 0.8, 0.4), v(0, 3.4, 0.4), v(0, 0.8, 1.9))
}

func balloon(m *mesh) {
	const gores = 12
	profile := [][2]float64{{0.35, 1}, {1.15, 2}, {1.6, 2.9}, {1.55, 3.7}, {1, 4.4}, {0.01, 4.7}}
	for gore := 0.0; gore < gores; gore++ {
		color := hex([]string{"f2604c", plaster, "ffc447", plaster}[int(gore)%4])
		for i, low := range profile[:len(profile)-1] {
			high, from, to := profile[i+1], gore/gores, (gore+1)/gores
			m.facet(color, around(from, low[0], low[1]), around(to, low[0], low[1]), around(to, high[0], high[1]), around(from, high[0], high[1]))
		}
	}
	m.box(timber, v(0, 0.2, 0), v(0.55, 0.4, 0.55))
	for corner := range 4 {
		m.box(timber, around(float64(corner)/4+0.125, 0.24*math.Sqrt2, 0.7), v(0.04, 0.7, 0.04))
	}
}

// fence is one post and the rails to either side of it, 2 long in all.
func fence(m *mesh) {
	m.box("b98a5a", v(0, 0.45, 0), v(0.18, 0.9, 0.18))
	m.box("cfa06a", v(0, 0.68, 0), v(2, 0.12, 0.07))
	m.box("cfa06a", v(0, 0.34, 0), v(2, 0.12, 0.07))
}
