package overlay

import (
	"image"
	"math"
	"testing"

	"github.com/splitframe/splitframe/region"
)

func TestACornerLabelStaysInItsSideAndNeverJumps(t *testing.T) {
	set := &Set{frame: image.Rect(0, 0, 320, 180)}
	for _, turning := range []bool{false, true} {
		var before region.Point
		for step := range 720 {
			sin, cos := math.Sincos(float64(step) * math.Pi / 360)
			side := region.Region{{region.Through(region.Point{X: 160, Y: 90}, region.Point{X: cos, Y: sin})}}
			at, shown := set.placeLabel(image.Pt(20, 6), Player{Side: side, Turning: turning}, true)
			if !shown || !side.Owns(int(at.X)+10, int(at.Y)+3) {
				t.Fatalf("turning %v, %v°: the label at %v is not in its side", turning, float64(step)/2, at)
			}
			if moved := math.Hypot(at.X-before.X, at.Y-before.Y); step > 0 && moved > 16 {
				t.Fatalf("turning %v, %v°: the label jumped from %v to %v", turning, float64(step)/2, before, at)
			}
			before = at
		}
	}
}
