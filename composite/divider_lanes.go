//go:build lanes

package composite

import "github.com/splitframe/splitframe/internal/lanes"

// markRow keeps, at each pixel, the opacity and colour of s if it is stronger than what is there.
// Along the straight part of a stroke, coverage is the exact area of the pixel that it covers.
//
//lanes:kernel
func markRow(opacities []float32, colors []uint32, n int, s *stroke) {
	for i := range lanes.Range(n) {
		x := float32(int32(i))
		across, along := s.across+x*s.acrossStep, x*s.alongStep
		past := lanes.Max(lanes.Max(s.before-along, s.after+along), 0)
		distance := lanes.Sqrt(across*across + past*past)

		near := areaBeyond(lanes.Abs(distance-s.thickness), s)
		coverage := lanes.Select(distance < s.thickness, 1-near, near) - areaBeyond(distance+s.thickness, s)
		opacity := coverage * s.opacity
		if opacity > opacities[i] {
			opacities[i] = opacity
			colors[i] = s.color
		}
	}
}

// areaBeyond returns the part of a pixel that lies past a line, parallel to s, at a distance from its centre.
func areaBeyond(distance float32, s *stroke) float32 {
	depth := lanes.Max(s.halfBase-distance, 0)
	corner := lanes.Min(depth, s.ramp)
	return corner*corner*s.rampArea + (depth-corner)*s.height
}
