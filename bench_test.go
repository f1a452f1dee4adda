package splitframe

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/scene"
)

func folderFrom(b *testing.B, variable string) string {
	folder, err := filepath.Abs(os.Getenv(variable))
	if err != nil || os.Getenv(variable) == "" {
		b.Skipf("%s is not set", variable)
	}
	return folder
}

func yardstickScene(b *testing.B, name string) string {
	return filepath.Join(folderFrom(b, "SPLITFRAME_YARDSTICK_SCENES"), name+".yaml")
}

// island returns the yardstick's island with more objects, and without its own players if they include any.
func island(b *testing.B, objects string, overrides ...string) *scene.Scene {
	path := yardstickScene(b, "island")
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	if players := regexp.MustCompile(`.*group: player.*\n`); players.MatchString(objects) {
		text = players.ReplaceAll(text, nil)
	}
	s, err := scene.Parse(path, append(text, objects...), scene.Options{Set: overrides})
	if err != nil {
		b.Fatal(err)
	}
	return s
}

// party returns players at offsets from a point that tours the island, so that no one view decides a figure.
func party(offsets ...[2]float64) (objects string) {
	for _, offset := range offsets {
		objects += "  - {group: player, model: pawn.obj, path: ["
		for i, stop := range [][2]float64{{-20, -20}, {20, -20}, {20, 20}, {-20, 20}, {-20, -20}} {
			objects += fmt.Sprintf("{at: %v, position: [%v, 0, %v]},", float64(i)/2, stop[0]+offset[0], stop[1]+offset[1])
		}
		objects += "]}\n"
	}
	return objects
}

// compare draws each frame of two scenes in turn, so that both meet the same noise, and reports the ratio.
// Every round has new renderers, so that nothing is kept from the last, and leaves out their first frame.
func compare(b *testing.B, base, other *scene.Scene, options Options) {
	var spent [2]time.Duration
	frames := 0
	for b.Loop() {
		renderers := [2]*Renderer{rendererOf(b, base, options), rendererOf(b, other, options)}
		buffer := image.NewRGBA(renderers[0].Bounds())
		for n := range renderers[0].Frames() {
			for i, r := range renderers {
				start := time.Now()
				if _, err := r.Draw(b.Context(), buffer, n); err != nil {
					b.Fatal(err)
				}
				if n > 0 {
					spent[i] += time.Since(start)
				}
			}
		}
		frames += renderers[0].Frames() - 1
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[0].Seconds()*1000/float64(frames), "base-ms/frame")
	b.ReportMetric(spent[1].Seconds()*1000/float64(frames), "ms/frame")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}

func eachSampleCount(b *testing.B, base, other *scene.Scene) {
	for _, samples := range []int{1, 4} {
		b.Run(fmt.Sprint("samples=", samples), func(b *testing.B) { compare(b, base, other, Options{Samples: samples}) })
	}
}

// BenchmarkViews sets each split beside one view from the same place relative to its target.
func BenchmarkViews(b *testing.B) {
	two, four := party([2]float64{-20, -8}, [2]float64{20, 8}), party([2]float64{-20, -20}, [2]float64{20, -20}, [2]float64{-20, 20}, [2]float64{20, 20})
	for _, c := range []struct {
		name, players, setting string
		views                  int
	}{
		{"two", two, "screen.layout=dynamic", 2},
		{"four", four, "screen.keep_on_screen=true", 4},
		{"grid", four, "screen.layout=grid", 4},
	} {
		b.Run(c.name, func(b *testing.B) {
			split := island(b, c.players, c.setting)
			views := rendererOf(b, split, Options{}).Trace(0).Views
			if len(views) != c.views {
				b.Fatalf("%d views", len(views))
			}
			eye, target := views[0].Eye, views[0].Target
			offset := fmt.Sprintf("screen.camera_offset=[%f, %f, %f]", eye[0]-target[0], eye[1]-target[1], eye[2]-target[2])
			eachSampleCount(b, island(b, party([2]float64{-2, 0}, [2]float64{2, 0}), offset), split)
		})
	}
}

func BenchmarkShadows(b *testing.B) {
	for _, name := range []string{"demo", "island", "statues", "arena"} {
		b.Run(name, func(b *testing.B) {
			path := "demo/demo.yaml"
			if name != "demo" {
				path = yardstickScene(b, name)
			}
			eachSampleCount(b, load(b, path, "environment.sun.shadows=false"), load(b, path, "environment.sun.shadows=true"))
		})
	}
}

// BenchmarkShadowsOnGreyboxes has the scenes that cost least to draw, and so show shadows at their dearest.
func BenchmarkShadowsOnGreyboxes(b *testing.B) {
	const players = `
duration: 4
objects:
  - {group: player, shape: sphere, color: red, path: [{at: 0, position: [-2, 0.5, 0]}, {at: 4, position: [-22, 0.5, 8]}]}
  - {group: player, shape: box, color: blue, path: [{at: 0, position: [2, 0.5, 0]}, {at: 4, position: [20, 0.5, -9]}]}
`
	const ground = "  - {shape: plane, scale: 200, color: \"#9fbf90\"}\n"
	level := func(text []byte) string {
		path := filepath.Join(b.TempDir(), "level.obj")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			b.Fatal(err)
		}
		return fmt.Sprintf("  - {model: %q, color: \"#b0b0c0\"}\nscreen: {occlusion_fade: 0}", path)
	}
	for _, c := range []struct{ name, objects string }{
		{"bare", ground},
		{"level", ground + level(boxesInOneMesh(200))},
		{"welded", level(weldedLevel(40))},
		{"roof", ground + `  - {shape: box, position: [6, 16, 4], scale: [40, 1, 26], rotation: [0, 20, 0]}
  - {shape: box, position: [0, 1, 0], scale: [1, 2, 1], scatter: {count: 80, area: [80, 80]}}`},
		{"forest", ground + "  - {model: demo/models/pine.ply, scatter: {count: 500, area: [120, 120], spacing: 2}}"},
	} {
		b.Run(c.name, func(b *testing.B) {
			with := func(shadows string) *scene.Scene {
				s, err := scene.Parse(c.name+".yaml", []byte(players+c.objects), scene.Options{Set: []string{"environment.sun.shadows=" + shadows}})
				if err != nil {
					b.Fatal(err)
				}
				return s
			}
			eachSampleCount(b, with("false"), with("true"))
		})
	}
}

// boxesInOneMesh returns an OBJ file of boxes that stand about, turned every way.
func boxesInOneMesh(count int) (text []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	for range count {
		m := fauxgl.Scale(fauxgl.V(within(0.5, 5), within(0.5, 4), within(0.5, 5))).Rotate(fauxgl.V(0, 1, 0), within(0, 3)).Translate(fauxgl.V(within(-60, 60), 0, within(-60, 60)))
		for corner := range 8 {
			p := m.MulPosition(fauxgl.V(float64(corner&1), float64(corner>>1&1), float64(corner>>2)))
			text = fmt.Appendf(text, "v %f %f %f\n", p.X, p.Y, p.Z)
		}
		text = append(text, "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n"...)
	}
	return text
}

// weldedLevel returns an OBJ file of one surface: a square of cells, of which some are raised on walls.
func weldedLevel(across int) (text []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for cell := range across * across {
		x, z, height, walls := 3*(cell%across-across/2), 3*(cell/across-across/2), 0.0, ""
		if random.IntN(8) == 0 {
			height, walls = 0.5+3.5*random.Float64(), "f -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n"
		}
		for _, y := range []float64{0, height} {
			text = fmt.Appendf(text, "v %[1]d %[2]f %[3]d\nv %[1]d %[2]f %[5]d\nv %[4]d %[2]f %[5]d\nv %[4]d %[2]f %[3]d\n", x, y, z, x+3, z+3)
		}
		text = append(text, "f -4 -3 -2 -1\n"+walls...)
	}
	return text
}

// BenchmarkKnights has five running, skinned characters beside each player, so that all ten are in view.
func BenchmarkKnights(b *testing.B) {
	knight := filepath.Join(folderFrom(b, "SPLITFRAME_SHARED"), "models", "game", "Knight.glb")
	var escorts []string
	for _, player := range []string{"p1", "p2"} {
		escorts = append(escorts, fmt.Sprintf(
			"objects.%s.children=[{model: %q, color: white, animation: Running_A, position: [0, 0, 2.5], repeat: [{count: 5, turn: 72, delay: 0.1}]}]", player, knight))
	}
	compare(b, island(b, ""), island(b, "", escorts...), Options{Samples: 4})
}

func BenchmarkOcclusion(b *testing.B) {
	compare(b, island(b, ""), island(b, "", "screen.occlusion_fade=0.75"), Options{Samples: 4})
}

func BenchmarkLoadDemo(b *testing.B) {
	for b.Loop() {
		if _, err := Demo(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWarmFrame(b *testing.B) {
	r := rendererOf(b, load(b, "demo/demo.yaml"), Options{Workers: 1})
	buffer := image.NewRGBA(r.Bounds())
	draw := func(n int) {
		if _, err := r.Draw(b.Context(), buffer, 90+n%30); err != nil {
			b.Fatal(err)
		}
	}
	for n := range 30 {
		draw(n)
	}
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		draw(n)
	}
}
