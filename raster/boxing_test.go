package raster

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

func TestPartsAreBoxedInAnyUnits(t *testing.T) {
	for _, unit := range []float64{1e-9, 3e4, 1e6} {
		w, camera := boxYard(rand.New(rand.NewPCG(11, 0)))
		for i := range w.Instances {
			w.Instances[i].WorldFromModel = w.Instances[i].WorldFromModel.Scale(fauxgl.V(unit, unit, unit))
		}
		w.Instances = []world.Instance{inOneMesh(w.Instances)}
		w.Instances[0].WorldFromModel = fauxgl.Scale(fauxgl.V(1/unit, 1/unit, 1/unit))
		sameAsByPixel(t, w, camera, image.Pt(480, 270), false)
	}
}

func TestATaperedPlateIsNoSolidBox(t *testing.T) {
	for _, thickness := range []float32{1e-6, 0.5} {
		w, camera := boxYard(rand.New(rand.NewPCG(12, 0)))
		plate := cube(&world.Mesh{}, [3]float32{0, 1, 0}, [3]float32{3, thickness, 3})
		for i := range plate.Positions {
			if p := &plate.Positions[i]; p[2] > 0 {
				p[0] /= 3
			}
		}
		w.Instances = append(w.Instances[:1], put(plate, w.Instances[0].Material))
		sameAsByPixel(t, w, camera, image.Pt(480, 270), false)
	}
}

func TestABoxOfNoSizeOrOfEndlessSizeDoesNotShadeEverything(t *testing.T) {
	for _, size := range []fauxgl.Vector{{}, {X: 1, Y: 3e38, Z: 1}} {
		w, camera := boxYard(rand.New(rand.NewPCG(1, 0)))
		w.Instances = w.Instances[:2]
		w.Instances[1].WorldFromModel, w.Instances[1].NoShadow = fauxgl.Scale(size), false
		sameAsByPixel(t, w, camera, image.Pt(480, 270), false)
	}
}

func TestAnOutlineHoldsItsBoxFarFromTheOrigin(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 0))
	var boxes sunBoxes
	boxes.resize(1)
	for range 100 {
		x, reach := 5e6+random.Float64(), random.Float32()
		boxes.set(0, &piece{center: vec3{x: float32(x)}, edges: [3]vec3{{x: reach}}})
		// The sides of pages are rounded once, like these.
		if left, right := float32(x-float64(reach)), float32(x+float64(reach)); boxes.left[0] > left || boxes.right[0] < right {
			t.Fatalf("a box from %v to %v has an outline from %v to %v", left, right, boxes.left[0], boxes.right[0])
		}
	}
}
