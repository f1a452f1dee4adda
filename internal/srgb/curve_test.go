package srgb

import (
	"math"
	"testing"
)

func TestCurvesFollowTheStandard(t *testing.T) {
	for i := range 255*20 + 1 {
		exact := float64(i) / 20
		if got := float64(Level(float32(Decode(exact / 255)))); math.Abs(got-exact) > 0.1 {
			t.Errorf("level %v encodes as %v", exact, got)
		}
		if got := 255 * Encode(float64(Light(float32(exact)))); math.Abs(got-exact) > 0.3 {
			t.Errorf("level %v decodes as %v", exact, got)
		}
	}
	for level := range uint32(256) {
		if got := uint32(Level(LightOfByte(level)) + 0.5); got != level {
			t.Errorf("level %d comes back as %d", level, got)
		}
	}
}
