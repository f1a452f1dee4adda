package suite

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/golden"
	"github.com/splitframe/splitframe/internal/check"
	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/scene"
)

// The frames are small, to keep the repository small, yet span several tiles and end inside a vector.
const width, height = 164, 92

// shot is a scene and the moments at which it is drawn.
type shot struct {
	name    string
	path    string // empty for the demo
	set     []string
	options splitframe.Options
	at      []float64 // shares of the scene's length
}

func shots(t *testing.T) []shot {
	own := func(name, file string, at float64, set ...string) shot {
		return shot{name: name, path: "testdata/scenes/" + file, set: set, at: []float64{at}}
	}
	with := func(s shot, options splitframe.Options) shot {
		s.options = options
		return s
	}
	all := []shot{
		{name: "demo", at: []float64{0.05, 0.5}},
		{name: "feature/overlays", path: "testdata/scenes/overlays.yaml", at: []float64{0.125, 0.375, 0.625, 0.875}},
		own("feature/look", "look.yaml", 0.5),
		own("feature/motion-blur", "look.yaml", 0.5, "motion_blur={shutter: 1, samples: 3}"),
		with(own("feature/one-sample", "look.yaml", 0.5), splitframe.Options{Samples: 1}),
		own("feature/skin-and-morph", "worms.yaml", 0.4),
		with(own("feature/transparent", "worms.yaml", 0.6), splitframe.Options{Transparent: true}),
		own("feature/planted-feet", "walkers.yaml", 0.42),
		own("feature/peephole", "level.yaml", 0),
		own("feature/turntable", "worm.glb", 0.1),
		own("layout/merged", "duel.yaml", 0),
		own("layout/minimap", "duel.yaml", 0.9, "screen.insets=[{minimap: true, height: 0.4}]"),
		own("layout/fuse", "duel.yaml", 0.7, "screen.layout=grid", "screen.merge.enabled=true"),
		own("layout/peel", "duel.yaml", 0.7, "screen.layout=columns", "screen.merge={enabled: true, style: peel}"),
	}
	for _, layout := range camera.Dynamic.Choices() {
		s := own("layout/"+layout, "duel.yaml", 0.9, "screen.layout="+layout)
		if layout == string(camera.Free) {
			s.set = append(s.set, "screen.free_camera=[{position: [0, 9, 14]}]")
		}
		all = append(all, s)
	}
	for _, mode := range check.DebugModes {
		all = append(all, with(own("debug/"+mode.String(), "duel.yaml", 0.9), splitframe.Options{Debug: mode}))
	}
	examples, _ := filepath.Glob("../../examples/*.yaml")
	if len(examples) == 0 {
		t.Fatal("found no examples")
	}
	for _, path := range examples {
		all = append(all, shot{name: "example/" + strings.TrimSuffix(filepath.Base(path), ".yaml"), path: path, at: []float64{0.5}})
	}
	return all
}

func (s shot) load(t *testing.T) (loaded *scene.Scene) {
	var err error
	if s.path == "" {
		loaded, err = splitframe.Demo(s.set...)
	} else {
		loaded, err = splitframe.Load(s.path, s.set...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// draw uses a new renderer, so that nothing made under other kernels is reused.
func (s shot) draw(t *testing.T, loaded *scene.Scene, engine splitframe.Engine, workers int) (frames []*image.RGBA) {
	options := s.options
	options.Width, options.Height, options.Engine, options.Workers = width, height, engine, workers
	r, err := splitframe.New(loaded, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, share := range s.at {
		frame, err := r.Frame(context.Background(), int(share*float64(r.Frames())))
		if err != nil {
			t.Fatal(err)
		}
		frames = append(frames, frame)
	}
	return frames
}

func (s shot) goldenName(i int) string {
	if len(s.at) == 1 {
		return s.name
	}
	return fmt.Sprintf("%s-%d", s.name, i+1)
}

func same(t *testing.T, how string, s shot, want, got []*image.RGBA) {
	t.Helper()
	for i := range want {
		if d := golden.Compare(want[i], got[i], golden.Tolerance{}); !d.Match {
			t.Errorf("%s changes %s: %v", s.goldenName(i), how, d)
		}
	}
}

// TestGoldens holds the fastest kernels on one worker to the goldens, and then every other
// kernel set and number of workers to those pixels.
func TestGoldens(t *testing.T) {
	defer func(set lanes.Set) { lanes.Active = set }(lanes.Active)
	t.Logf("kernel sets up to %v", lanes.Best())
	store := &golden.Store{Version: check.Version(splitframe.Tiled)}
	for _, s := range shots(t) {
		t.Run(s.name, func(t *testing.T) {
			loaded := s.load(t)
			lanes.Active = lanes.Best()
			want := s.draw(t, loaded, splitframe.Tiled, 1)
			for i, frame := range want {
				store.Assert(t, s.goldenName(i), frame)
			}
			for _, other := range others() {
				lanes.Active = other.set
				same(t, fmt.Sprintf("with %v kernels and %d workers", other.set, other.workers), s, want, s.draw(t, loaded, splitframe.Tiled, other.workers))
			}
		})
	}
	store.AssertNoOrphans(t)
}

// A last bit that differs in planning steps seldom changes a pixel, but may change which foot steps.
func TestGoldensOfPlantedFeetToTheLastBit(t *testing.T) {
	const want = "1c76d2aae75d544f"
	loaded, sum := shot{path: "testdata/scenes/walkers.yaml"}.load(t), sha256.New()
	var pose scene.Pose
	for frame := range 400 {
		loaded.Pose(&pose, float64(frame)/50)
		for _, instance := range pose.World.Instances {
			if err := binary.Write(sum, binary.LittleEndian, instance.WorldFromModel); err != nil {
				t.Fatal(err)
			}
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the poses hash to %s, not %s; if they were meant to change, copy the new hash into this test", got, want)
	}
}

type setup struct {
	set     lanes.Set
	workers int
}

// others uses each kernel set and each number of workers, and under SPLITFRAME_EXHAUSTIVE every pairing.
func others() []setup {
	if os.Getenv("SPLITFRAME_EXHAUSTIVE") == "" {
		return []setup{{min(lanes.AVX2, lanes.Best()), 7}, {lanes.Portable, 2}}
	}
	var all []setup
	for set := lanes.Portable; set <= lanes.Best(); set++ {
		all = append(all, setup{set, 1}, setup{set, 2}, setup{set, 7})
	}
	return all
}

// The fauxgl engine has no goldens, since its library's arithmetic differs between architectures.
func TestFauxglRepeatsItself(t *testing.T) {
	for _, s := range shots(t) {
		if slices.Contains([]string{"feature/look", "feature/skin-and-morph", "layout/minimap"}, s.name) {
			loaded := s.load(t)
			same(t, "with 7 workers", s, s.draw(t, loaded, splitframe.Fauxgl, 1), s.draw(t, loaded, splitframe.Fauxgl, 7))
		}
	}
}
