package scene

import (
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func lines(n int, line func(i float64) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(float64(i)) + "\n")
	}
	return text.String()
}

// workloads make a scene, and a track for it, that are n of something large.
var workloads = map[string]func(n int) (scene, track string){
	"objects": func(n int) (string, string) {
		return "objects:\n- {group: player}\n" + lines(n, func(i float64) string {
			return fmt.Sprintf(`- {model: tri.obj, texture: solid.png, color: "#%06x", position: [%.2f, 0, 1], rotation: [0, %.1f, 0], scale: 1.5}`, int(i)/4, i, i/7)
		}), ""
	},
	"scattered": func(n int) (string, string) {
		return watched + fmt.Sprintf("objects: [{shape: cone, scatter: {count: %d, radius: %.0f, spacing: 1}}]", n, 2*math.Sqrt(float64(n))), ""
	},
	"moving": func(n int) (string, string) {
		return watched + fmt.Sprintf("objects: [{shape: box, spin: [0, 90, 0], repeat: {count: %d, step: [1, 0, 0]}}]", n), ""
	},
	"keys": func(n int) (string, string) {
		return "objects:\n- group: player\n  shape: box\n  spline: true\n  path:\n" + lines(n, func(i float64) string {
			return fmt.Sprintf("  - {at: %g, position: [%.2f, 0, %.2f]}", i/10, 9*math.Sin(i/9), 9*math.Cos(i/7))
		}), ""
	},
	"rows": func(n int) (string, string) {
		return "objects: [{group: player, model: walker.gltf, animation: {idle: Idle, walk: Walk, run: Run}, track: a.csv}]",
			"time,x,y,z\n" + lines(n, func(i float64) string {
				return fmt.Sprintf("%.4f,%.3f,0,%.3f", i/60, 9*math.Sin(i/99), 9*math.Cos(i/77))
			})
	},
	"followers": func(n int) (string, string) {
		return watched + "objects:\n" + strings.Repeat("- {model: walker.gltf, animation: {walk: Walk}, track: a.csv}\n", n/10),
			"time,x,y,z\n" + lines(n, func(i float64) string { return fmt.Sprintf("%g,%g,0,0", i/10, i) })
	},
	"events": func(n int) (string, string) {
		return "objects: [{name: ada, group: player, model: walker.gltf}]\ntimeline:\n" + lines(n, func(i float64) string {
			return fmt.Sprintf("- {at: %g, speed: 2, screen: {fov: 60}, fade_from: red, object: ada, animation: Walk}", i/10)
		}), ""
	},
}

func loader(t testing.TB, name string, n int) func() *Scene {
	text, track := workloads[name](n)
	files := testFiles("s.yaml", text, "a.csv", track)
	return func() *Scene {
		s, err := Load("s.yaml", Options{FS: files})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
}

func TestMemoryGrowsInProportion(t *testing.T) {
	for name := range workloads {
		allocated := func(n int) float64 {
			load := loader(t, name, n)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			load()
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		// Slices grow in steps, so the ratio wanders above ten. A square law would give a hundred.
		if small, large := allocated(300), allocated(3000); large > 16*small {
			t.Errorf("ten times the %s allocate %.1f times the memory", name, large/small)
		}
	}
}

func eachSize(b *testing.B, run func(b *testing.B, load func() *Scene)) {
	for _, name := range slices.Sorted(maps.Keys(workloads)) {
		for _, n := range []int{4000, 40_000} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				b.ReportAllocs()
				run(b, loader(b, name, n))
			})
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	eachSize(b, func(b *testing.B, load func() *Scene) {
		for b.Loop() {
			load()
		}
	})
}

// BenchmarkPose poses the last frame, which costs no more than the first.
func BenchmarkPose(b *testing.B) {
	eachSize(b, func(b *testing.B, load func() *Scene) {
		s := load()
		var p Pose
		s.Pose(&p, 0)
		for b.Loop() {
			s.Pose(&p, s.Time(float64(s.Frames-1)))
		}
	})
}

func TestASceneLetsGoOfItsYAML(t *testing.T) {
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := live()
	s := loadText(t, "objects: [{group: player, shape: box}"+strings.Repeat(", {name: unseen}", 5000)+"]")
	if kept := live() - before; kept > 1<<20 {
		t.Errorf("the scene keeps %d bytes", kept)
	}
	runtime.KeepAlive(s)
}
