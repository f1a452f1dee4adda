package splitframe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/world"
)

func TestAFrameAloneEqualsItInARunAndAtTwiceTheRate(t *testing.T) {
	at30, at60 := parse(t, busy), parse(t, busy, "fps=60")
	run := rendererOf(t, at30, Options{})
	buffer := image.NewRGBA(run.Bounds())
	for n := range run.Frames() {
		if _, err := run.Draw(t.Context(), buffer, n); err != nil {
			t.Fatal(err)
		}
		if n%7 != 0 {
			continue
		}
		if d := differing(buffer, frameOf(t, rendererOf(t, at30, Options{}), n)); d > 0 {
			t.Errorf("frame %d alone differs in %d pixels", n, d)
		}
		if d := differing(buffer, frameOf(t, rendererOf(t, at60, Options{}), 2*n)); d > 0 {
			t.Errorf("frame %d differs in %d pixels at 60 fps", n, d)
		}
	}
}

func TestEveryWayOfDrawingGivesTheSamePixels(t *testing.T) {
	s := parse(t, busy)
	for _, samples := range []int{1, 4} {
		for _, n := range []int{5, 35, 56, 110} {
			want := frameOf(t, rendererOf(t, s, Options{Samples: samples, Workers: 1}), n)
			check := func(name string, o Options) {
				o.Samples = samples
				if d := differing(frameOf(t, rendererOf(t, s, o), n), want); d > 0 {
					t.Errorf("%s, %d samples: frame %d differs in %d pixels", name, samples, n, d)
				}
			}
			check("2 workers", Options{Workers: 2})
			check("7 workers", Options{Workers: 7})
			check("whole views", Options{WholeViews: true})
			check("timed", Options{Timed: true})
			eachKernelSet(func() { check(lanes.Active.String(), Options{}) })
		}
	}
}

func eachKernelSet(run func()) {
	best := lanes.Active
	defer func() { lanes.Active = best }()
	for lanes.Active = 0; lanes.Active <= best; lanes.Active++ {
		run()
	}
}

func TestFramesDrawnAtOnceEqualThoseDrawnInTurn(t *testing.T) {
	s := parse(t, busy, "motion_blur={samples: 2}")
	shared, alone := rendererOf(t, s, Options{Workers: 1}), rendererOf(t, s, Options{})
	frames := make([]*image.RGBA, 12)
	var group sync.WaitGroup
	for i := range frames {
		group.Go(func() { frames[i], _ = shared.Frame(t.Context(), 4*i) })
	}
	group.Wait()
	for i, frame := range frames {
		if d := differing(frame, frameOf(t, alone, 4*i)); d > 0 {
			t.Errorf("frame %d differs in %d pixels", 4*i, d)
		}
	}
}

func TestDrawIntoPartOfALargerImage(t *testing.T) {
	r := rendererOf(t, parse(t, busy), Options{})
	sheet := image.NewRGBA(image.Rect(0, 0, 200, 100))
	part := sheet.SubImage(r.Bounds().Add(image.Pt(31, 9))).(*image.RGBA)
	if _, err := r.Draw(t.Context(), part, 35); err != nil {
		t.Fatal(err)
	}
	if d := differing(part, frameOf(t, r, 35)); d > 0 {
		t.Errorf("%d pixels differ", d)
	}
	if n := count(sheet, func(_, _ int, c color.RGBA) bool { return c.A > 0 }); n != 131*73 {
		t.Errorf("%d pixels were drawn", n)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := parse(t, busy, "motion_blur={samples: 4}")
	// The shader cancels part of the way through the second moment of the first frame.
	calls, cancelAt := 0, -1
	var lock sync.Mutex
	r := rendererOf(t, s, Options{Engine: Fauxgl, Samples: 1, Shader: func(*world.Instance, fauxgl.Matrix) fauxgl.Shader {
		lock.Lock()
		defer lock.Unlock()
		if calls++; calls == cancelAt {
			cancel()
		}
		return nil
	}})
	want, perMoment := frameOf(t, r, 10), calls/4
	calls, cancelAt = 0, perMoment+1
	if _, err := r.Frame(ctx, 10); !errors.Is(err, context.Canceled) || calls != 2*perMoment {
		t.Errorf("error %v after %d instances, want it after %d", err, calls, 2*perMoment)
	}
	if err := r.DrawPlate(ctx, image.NewRGBA(r.Bounds()), 10, "player1"); !errors.Is(err, context.Canceled) || calls != 2*perMoment {
		t.Errorf("error %v from plates, after %d instances", err, calls)
	}
	if d := differing(frameOf(t, r, 10), want); d > 0 {
		t.Errorf("the cancelled frame changed %d pixels of the next", d)
	}
}

func TestBadCallsAreErrors(t *testing.T) {
	s := parse(t, busy)
	shader := func(*world.Instance, fauxgl.Matrix) fauxgl.Shader { return nil }
	for want, options := range map[string]Options{
		"size -1x1": {Width: -1}, "limit of 15360": {Width: 20000, Height: 10}, "1 or 4": {Samples: 2},
		"workers": {Workers: -1}, "no engine": {Engine: 5}, "needs the fauxgl engine": {Shader: shader},
	} {
		if _, err := New(s, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	r := rendererOf(t, s, Options{})
	for _, n := range []int{-1, 120} {
		if _, err := r.Frame(t.Context(), n); err == nil {
			t.Errorf("frame %d was drawn", n)
		}
	}
	if _, err := r.Draw(t.Context(), image.NewRGBA(image.Rect(0, 0, 5, 5)), 0); err == nil {
		t.Error("a frame was drawn into too small an image")
	}
	for _, name := range []string{"player0", "player3", "player", "ada"} {
		if err := r.DrawMatte(image.NewRGBA(r.Bounds()), 0, name); err == nil {
			t.Errorf("the matte of %s was drawn", name)
		}
	}
}

func TestAWarmFrameAllocatesNextToNothing(t *testing.T) {
	r := rendererOf(t, parse(t, busy), Options{Workers: 1})
	buffer := image.NewRGBA(r.Bounds())
	// The race detector empties pools at random, so the best of many frames counts.
	least := math.Inf(1)
	for range 100 {
		least = min(least, testing.AllocsPerRun(1, func() { _, _ = r.Draw(t.Context(), buffer, 35) }))
	}
	if least > 20 {
		t.Errorf("%v allocations", least)
	}
}

func TestStatsNameEachOverlay(t *testing.T) {
	r := rendererOf(t, parse(t, busy), Options{Timed: true, Debug: composite.ShowColors | composite.ShowCenters})
	stats, err := r.Draw(t.Context(), image.NewRGBA(r.Bounds()), 35)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, cost := range stats.Overlays {
		names = append(names, cost.Name)
	}
	if want := []string{"show-colors", "effects", "text", "logo", "show-centers"}; !slices.Equal(names, want) {
		t.Errorf("overlays %v, want %v", names, want)
	}
	if stats.Views != 2 || stats.Fragments == 0 {
		t.Errorf("%d views and %d fragments", stats.Views, stats.Fragments)
	}
}

func TestPlatesAndMattesRebuildTheFrame(t *testing.T) {
	r := rendererOf(t, parse(t, busy, "overlays={}", "timeline=[]", "objects.b.leave=3", "screen.join_time=0", "screen.split_line_thickness=0", "screen.insets=[{minimap: true}]"), Options{})
	names := r.PlateNames()
	if want := []string{"extra1", "player1", "player2"}; !slices.Equal(names, want) {
		t.Fatalf("plates %v, want %v", names, want)
	}
	plate, matte := image.NewRGBA(r.Bounds()), image.NewRGBA(r.Bounds())
	for _, n := range []int{0, 40, 100} {
		rebuilt := image.NewRGBA(r.Bounds())
		for _, name := range names {
			if err := errors.Join(r.DrawPlate(t.Context(), plate, n, name), r.DrawMatte(matte, n, name)); err != nil {
				t.Fatal(err)
			}
			for i := range rebuilt.Pix {
				rebuilt.Pix[i] += plate.Pix[i] & matte.Pix[i&^3]
			}
		}
		if d := differing(rebuilt, frameOf(t, r, n)); d > 0 {
			t.Errorf("frame %d: %d pixels are wrong", n, d)
		}
	}
	if lit := count(plate, func(_, _ int, c color.RGBA) bool { return c != color.RGBA{A: 255} }); lit > 0 {
		t.Errorf("the plate of a player who has left has %d pixels that are not black", lit)
	}
	if r.DrawPlate(t.Context(), plate, 0, "a") == nil {
		t.Error("a plate that does not exist was drawn")
	}
}

func TestTransitionsAndTheLog(t *testing.T) {
	// The gap passes 20 between frames 10 and 11, and again between 29 and 30.
	r := rendererOf(t, parse(t, `
fps: 10
objects:
  - {group: player, shape: capsule}
  - {group: player, shape: capsule, path: [{at: 0, position: [15, 0, 0]}, {at: 2, position: [24.5, 0, 0]}, {at: 4, position: [15, 0, 0]}]}
`), Options{})
	if got, want := r.Transitions(), []Transition{{11, 1.1, true, 2}, {30, 3, false, 1}}; !slices.Equal(got, want) {
		t.Errorf("transitions %v, want %v", got, want)
	}
	var log bytes.Buffer
	if err := r.Log(&log, 0, 39, 1); err != nil || strings.Count(log.String(), "\n") != 4+2 {
		t.Errorf("error %v, want a line a second and two more:\n%s", err, &log)
	}
}

func TestTheDemoAndTheExamplesSplitAndDrawAlikeInBothEngines(t *testing.T) {
	paths, _ := filepath.Glob("examples/*.yaml")
	if len(paths) < 6 {
		t.Fatalf("only %d examples", len(paths))
	}
	for _, path := range append(paths, "demo/demo.yaml") {
		t.Run(path, func(t *testing.T) {
			s := load(t, path)
			if len(s.Warnings) > 0 {
				t.Error(s.Warnings)
			}
			tiled := rendererOf(t, s, Options{Width: 160, Samples: 1})
			n := s.Frames / 4
			if !tiled.Trace(n).Split {
				t.Errorf("frame %d is not split", n)
			}
			other := frameOf(t, rendererOf(t, s, Options{Width: 160, Samples: 1, Engine: Fauxgl}), n)
			far := count(frameOf(t, tiled, n), func(x, y int, c color.RGBA) bool {
				o := other.RGBAAt(x, y)
				return max(c.R, o.R)-min(c.R, o.R) > 16 || max(c.G, o.G)-min(c.G, o.G) > 16
			})
			if far > 160*90/100 {
				t.Errorf("the engines disagree on %d pixels", far)
			}
		})
	}
}

func TestTransparentBackground(t *testing.T) {
	s := parse(t, "{size: [64, 36], environment: {sky: {}}, objects: [{group: player, shape: box, scale: 3}]}")
	for _, engine := range []Engine{Tiled, Fauxgl} {
		frame := frameOf(t, rendererOf(t, s, Options{Engine: engine, Transparent: true}), 0)
		if got := fmt.Sprint(frame.RGBAAt(0, 0), frame.RGBAAt(32, 18).A); got != "{0 0 0 0} 255" {
			t.Errorf("%v: the corner and the centre's alpha are %s", engine, got)
		}
	}
}
