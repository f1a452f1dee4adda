package raster

import (
	"image"
	"math/rand/v2"
	"slices"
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
		boxes.set(0, vec3{x: float32(x)}, &[3]vec3{{x: reach}}, false)
		// The sides of pages are rounded once, like these.
		if left, right := float32(x-float64(reach)), float32(x+float64(reach)); boxes.left[0] > left || boxes.right[0] < right {
			t.Fatalf("a box from %v to %v has an outline from %v to %v", left, right, boxes.left[0], boxes.right[0])
		}
	}
}

// without returns a copy of a cube that lacks some of its sides.
func without(box *world.Mesh, sides ...int) *world.Mesh {
	open := &world.Mesh{Positions: box.Positions}
	for side := range 6 {
		if !slices.Contains(sides, side) {
			open.Indices = append(open.Indices, box.Indices[6*side:][:6]...)
		}
	}
	return open
}

func TestABoxStopsTheLightUnlessItIsOpenToTheSun(t *testing.T) {
	box := cube(&world.Mesh{}, [3]float32{1, 2, 3}, [3]float32{1, 2, 3})
	outwards := []fauxgl.Vector{{Z: -1}, {Z: 1}, {Y: -1}, {Y: 1}, {X: -1}, {X: 1}}
	stops := func(m *world.Mesh, toSun fauxgl.Vector) bool { return newMesh(m).boxing().whole.stopsLight(toSun) }
	for side, out := range outwards {
		open := without(box, side)
		if !stops(box, out) || stops(open, out) || !stops(open, out.Negate()) {
			t.Errorf("towards %v: closed %t, open there %t, open behind %t", out, stops(box, out), stops(open, out), stops(open, out.Negate()))
		}
		for other := range side {
			if stops(without(box, side, other), out.Negate()) {
				t.Errorf("a box without sides %d and %d counts as solid", side, other)
			}
		}
	}
}

func TestOpenBoxesShadeAsTheirPixelsWould(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 14))
		w, camera := boxYard(random)
		for i := 1; i < len(w.Instances); i++ {
			it := &w.Instances[i]
			it.Mesh = without(it.Mesh, random.IntN(6))
			it.WorldFromModel = it.WorldFromModel.Mul(fauxgl.Scale(fauxgl.V(float64(1-2*(i%2)), 2, 1))).Translate(fauxgl.V(0, 2, 0))
		}
		if seed%2 == 0 {
			w.Instances = []world.Instance{inOneMesh(w.Instances)}
			w.Instances[0].WorldFromModel = fauxgl.Scale(fauxgl.V(float64(seed%4)-1, 1, 1))
		}
		sameAsByPixel(t, w, camera, image.Pt(480, 270), false)
	}
}

func TestWhatStandsOnAWeldedFloorIsOnePiece(t *testing.T) {
	for seed := range uint64(8) {
		level := welded(rand.New(rand.NewPCG(seed, 15)), 0)
		// A cell has one rectangle, and a raised one has four more.
		raised, solid := (len(level.Indices)/6-100)/4, 0
		pieces := newMesh(level).boxing().pieces
		for _, p := range pieces {
			if p.stopsLight(fauxgl.V(1, 1, 1)) {
				solid++
			}
		}
		// The blocks may cut a corner off the floor.
		if solid != raised || len(pieces) > raised+3 {
			t.Errorf("%d raised cells gave %d pieces, of which %d are solid", raised, len(pieces), solid)
		}
	}
}

func TestARoomIsBoxedByItsWalls(t *testing.T) {
	room := without(cube(&world.Mesh{}, [3]float32{0, 2, 0}, [3]float32{-8, 2, 9}), 3)
	if b := newMesh(room).boxing(); b.whole.solid || len(b.pieces) != 5 {
		t.Errorf("a floor and four walls gave %d pieces, and solid is %t", len(b.pieces), b.whole.solid)
	}
	w, camera := boxYard(rand.New(rand.NewPCG(16, 0)))
	w.Instances[0].Mesh = room
	sameAsByPixel(t, w, camera, image.Pt(480, 270), false)
}

func TestTrianglesWithNoAreaMakeNoSolidBox(t *testing.T) {
	// Corner i of a cube is on the high side of x, y and z by its bits 0, 1 and 2.
	for _, c := range []struct {
		name    string
		size    float32
		indices []uint32
	}{
		{"a sheet and a point", 1, []uint32{0, 1, 5, 0, 5, 4, 2, 2, 2}},
		{"a two-sided sheet and a line", 1, []uint32{0, 1, 5, 0, 5, 4, 0, 5, 1, 0, 4, 5, 0, 2, 2}},
		{"only lines", 1, []uint32{0, 3, 3, 0, 4, 4}},
		{"areas too small for float32", 1e-24, []uint32{0, 1, 5, 0, 5, 1, 0, 2, 3, 0, 3, 2}},
	} {
		m := cube(&world.Mesh{}, [3]float32{}, [3]float32{c.size, c.size, c.size})
		if m.Indices = c.indices; newMesh(m).boxing().whole.solid {
			t.Errorf("%s make a solid box", c.name)
		}
	}
}
