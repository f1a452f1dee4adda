//go:build lanes

package composite

import "github.com/splitframe/splitframe/internal/lanes"

// packRun lists n pixels, the first of them at (x, y), from place at on.
//
//lanes:kernel
func packRun(p *places, at int, run []uint32, n, x, y int) {
	for i := range lanes.Range(n) {
		to := i + lanes.Index(at)
		p.pixels[to], p.xs[to], p.ys[to] = run[i], float32(int32(i)+int32(x)), float32(int32(y))
	}
}

// markPlaces keeps, at each pixel, the opacity and colour of s if it is stronger than what is there.
// Along the straight part of a stroke, coverage is the exact area of the pixel that it covers.
//
//lanes:kernel
func markPlaces(p *places, n int, s *stroke) {
	for i := range lanes.Range(n) {
		x, y := p.xs[i], p.ys[i]
		across, along := s.across+x*s.y-y*s.x, x*s.x+y*s.y
		past := lanes.Max(lanes.Max(s.before-along, s.after+along), 0)
		distance := lanes.Sqrt(across*across + past*past)

		near := areaBeyond(lanes.Abs(distance-s.thickness), s)
		coverage := lanes.Select(distance < s.thickness, 1-near, near) - areaBeyond(distance+s.thickness, s)
		opacity := coverage * s.opacity
		if opacity > p.opacities[i] {
			p.opacities[i] = opacity
			p.colors[i] = s.color
		}
	}
}

// areaBeyond returns the part of a pixel that lies past a line, parallel to s, at a distance from its centre.
func areaBeyond(distance float32, s *stroke) float32 {
	depth := lanes.Max(s.halfBase-distance, 0)
	corner := lanes.Min(depth, s.ramp)
	return corner*corner*s.rampArea + (depth-corner)*s.height
}
