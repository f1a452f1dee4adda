package overlay

import (
	"image"
	"math"
	"testing"

	"github.com/splitframe/splitframe/region"
)

var (
	smallSet  = &Set{frame: image.Rect(0, 0, 320, 180)}
	labelSize = image.Pt(20, 6)
)

// half returns the half of the frame that lies at an angle from its centre, clockwise from the right.
func half(degrees float64) region.Region {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return region.Region{{region.Through(region.Point{X: 160, Y: 90}, region.Point{X: cos, Y: sin})}}
}

func TestACornerLabelStaysInItsCellAndNeverJumps(t *testing.T) {
	for _, turning := range []float64{0, 0.5, 1} {
		var before region.Point
		for degrees := 0.0; degrees < 360; degrees += 0.125 {
			cell := half(degrees)
			at, shown := smallSet.placeLabel(labelSize, Player{Cell: cell, Turning: turning}, true)
			label := image.Rectangle{Max: labelSize}.Add(image.Pt(int(at.X), int(at.Y)))
			if !shown || cell.Area(label) != labelSize.X*labelSize.Y {
				t.Fatalf("turning %v, %v°: the label at %v is not in its cell", turning, degrees, at)
			}
			if moved := math.Hypot(at.X-before.X, at.Y-before.Y); degrees > 0 && moved > 16 {
				t.Fatalf("turning %v, %v°: the label jumped from %v to %v", turning, degrees, before, at)
			}
			before = at
		}
	}
}

func TestATurningCellHasItsLabelInACornerOfTheFrame(t *testing.T) {
	const left, top, right, bottom = 3.6, 3.6, 296.4, 170.4
	for degrees, want := range map[float64]region.Point{
		0: {X: right, Y: top}, 20: {X: right, Y: top}, 60: {X: right, Y: bottom}, 90: {X: left, Y: bottom},
		160: {X: left, Y: top}, 180: {X: left, Y: top}, 270: {X: left, Y: top}, 315: {X: right, Y: top},
	} {
		at, _ := smallSet.placeLabel(labelSize, Player{Cell: half(degrees), Turning: 1}, true)
		if math.Hypot(at.X-want.X, at.Y-want.Y) > 0.01 {
			t.Errorf("at %v° the label is at %v, want %v", degrees, at, want)
		}
	}
}
