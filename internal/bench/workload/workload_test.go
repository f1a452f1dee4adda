package workload

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/internal/bench/record"
)

func draw(t *testing.T, c record.Case, n int) (*image.RGBA, splitframe.Stats) {
	t.Helper()
	c.Size = record.Size{Width: 160, Height: 90}
	w, err := Load(c)
	if err != nil {
		t.Fatal(err)
	}
	if len(w.Facts.Warnings) > 0 {
		t.Error(w.Facts.Warnings)
	}
	frame := image.NewRGBA(image.Rect(0, 0, 160, 90))
	stats, err := w.Draw(t.Context(), frame, n)
	if err != nil {
		t.Fatal(err)
	}
	return frame, stats
}

func TestBuiltInScenesStressWhatTheySay(t *testing.T) {
	stats := map[string]splitframe.Stats{}
	for _, name := range []string{"fill", "texture", "geometry", Trailer} {
		if _, stats[name] = draw(t, record.Case{Scene: name}, 135); stats[name].Views != 2 {
			t.Errorf("%s has %d views", name, stats[name].Views)
		}
	}
	if stats["fill"].TrianglesIn > 50_000 || stats["geometry"].TrianglesIn < 2_000_000 || stats["texture"].Fragments < 160*90*9/10 {
		t.Errorf("%+v", stats)
	}
}

// plans returns what the cameras do in the usual frames of a case.
func plans(t *testing.T, c record.Case) (all []camera.Plan) {
	t.Helper()
	s, err := loadScene(c)
	if err == nil {
		s, err = withStandIns(s, c)
	}
	if err != nil {
		t.Fatal(err)
	}
	director, err := camera.New(s.Script)
	if err != nil {
		t.Fatal(err)
	}
	list, _ := chooseFrames("", s.Frames, usualFrames)
	for _, n := range list {
		all = append(all, director.Plan(s.Time(float64(n)), 1920, 1080))
	}
	return all
}

var anyScene = []record.Case{
	{Scene: "fill"},
	{Scene: "fill", Set: []string{"screen.camera_offset=[9, 7, -4]", "screen.smoothing=0.2"}},
	{Scene: Trailer},
	{Scene: "../../../examples/2d.yaml"},
	{Scene: "../../../examples/grid.yaml"},
	{Scene: "../../../examples/three-camera.yaml"},
	{Scene: "../../../demo/models/rock.ply"},
}

func TestEachStandInHasAViewUnlessMerged(t *testing.T) {
	for _, c := range anyScene {
		for c.Players = 1; c.Players <= camera.MaxPlayers; c.Players++ {
			for split, want := range map[string]int{"": c.Players, record.Merged: 1} {
				c.Split = split
				for _, plan := range plans(t, c) {
					if len(plan.Views) != want {
						t.Fatalf("%+v: %d views at %v s", c, len(plan.Views), plan.Time)
					}
				}
			}
		}
	}
}

func TestTheLineHasTheAngleAskedFor(t *testing.T) {
	for _, c := range anyScene {
		for _, angle := range []float64{0, 30, 90, 135} {
			c.Angle = &angle
			for _, plan := range plans(t, c) {
				line := plan.Dividers[0]
				got := math.Atan2(line.From.Y-line.To.Y, line.To.X-line.From.X) * 180 / math.Pi
				if math.Abs(math.Remainder(got-angle, 180)) > 0.1 || line.Thickness == 0 {
					t.Fatalf("%s: a line at %v° and %v thick, for %v°", c.Scene, got, line.Thickness, angle)
				}
			}
		}
	}
}

func TestWholeViewsDoMoreForTheSamePicture(t *testing.T) {
	whole, wholeStats := draw(t, record.Case{Scene: Trailer, Split: record.Whole}, 22)
	owned, ownedStats := draw(t, record.Case{Scene: Trailer, Split: record.Owned}, 22)
	if !bytes.Equal(whole.Pix, owned.Pix) || wholeStats.Fragments < ownedStats.Fragments*3/2 {
		t.Errorf("the pictures differ, or %d fragments are too few beside %d", wholeStats.Fragments, ownedStats.Fragments)
	}
}

func TestTheCompositorAndThePlainLoopDoTheSameJob(t *testing.T) {
	for _, degrees := range []int{0, 35, 90, 160} {
		spans, _ := draw(t, record.Case{Scene: Compositor, Method: record.Spans}, degrees)
		plain, _ := draw(t, record.Case{Scene: Compositor, Method: record.PerPixel}, degrees)
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		for i := range 160 * 90 {
			x, y := i%160, i/160
			onEdge := math.Abs(math.Abs((float64(x)-79.5)*sin+(float64(y)-44.5)*cos)-lineThickness) < 1
			if !onEdge && spans.RGBAAt(x, y) != plain.RGBAAt(x, y) {
				t.Fatalf("at %d°, pixel (%d, %d) differs", degrees, x, y)
			}
		}
		if copied, _ := draw(t, record.Case{Scene: Compositor, Method: record.Copy}, degrees); bytes.Equal(copied.Pix, plain.Pix) {
			t.Errorf("at %d°, nothing was split", degrees)
		}
	}
}

func TestUsualFramesAreSpread(t *testing.T) {
	for count, want := range map[int][]int{1: {0}, 3: {0, 1, 2}, 80: {5, 15, 25, 35, 45, 55, 65, 75}} {
		if got, _ := chooseFrames("", count, usualFrames); !slices.Equal(got, want) {
			t.Errorf("of %d frames: %v", count, got)
		}
	}
}
