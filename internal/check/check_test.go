package check

import (
	"bytes"
	"context"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/golden"
)

// The gap grows by 3 a frame from 2, and shrinks again: frames 7 to 13 are past the 21 that splits.
const duel = `
size: [48, 27]
fps: 10
environment: {background: "#5291dd", sun: {shadows: false}}
screen: {max_separation: 21, keep_on_screen: false, adaptive_split_line_thickness: false}
objects:
  - {group: player, shape: capsule, color: red}
  - group: player
    shape: capsule
    path: [{at: 0, position: [2, 0, 0]}, {at: 1, position: [32, 0, 0]}, {at: 2, position: [2, 0, 0]}]
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start moves to a new folder that holds scenes and their goldens, in g.
func start(t *testing.T, o Options, scenes ...string) {
	t.Chdir(t.TempDir())
	for _, path := range scenes {
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(duel), 0o666))
	}
	o.Update = true
	outcomes(t, o, scenes...)
}

// outcomes returns the results that are not passes.
func outcomes(t *testing.T, o Options, scenes ...string) string {
	t.Helper()
	o.Dir = "g"
	outcome, err := Run(context.Background(), scenes, o)
	must(t, err)
	var lines []string
	for _, r := range outcome.Results {
		if r.Status != golden.Passed {
			lines = append(lines, string(r.Status)+" "+r.Name)
		}
	}
	return strings.Join(lines, ", ")
}

func expect(t *testing.T, want string, o Options, scenes ...string) {
	t.Helper()
	if got := outcomes(t, o, scenes...); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func snapshot() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		files[path] = string(data)
		return nil
	})
	return files
}

// untouched fails the test if work changes any file.
func untouched(t *testing.T, work func()) {
	t.Helper()
	before := snapshot()
	work()
	if !maps.Equal(before, snapshot()) {
		t.Error("a file changed")
	}
}

func TestKeyFramesHoldEverySplitAndMerge(t *testing.T) {
	start(t, Options{}, "a.yaml")
	loaded, err := splitframe.Load("a.yaml")
	must(t, err)
	r, err := splitframe.New(loaded, splitframe.Options{})
	must(t, err)
	if got, want := KeyFrames(r), []int{0, 3, 6, 7, 10, 13, 14, 16, 19}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDullerSkyAndLostDividerFailByDefault(t *testing.T) {
	start(t, Options{}, "a.yaml")
	expect(t, "different a/00003", Options{Frames: "3", Set: []string{`environment.background="#5291aa"`}}, "a.yaml")
	noLine := []string{"screen.split_line_thickness=0"}
	expect(t, "different a/00007, different a/00010, different a/00013", Options{Set: noLine}, "a.yaml")
	expect(t, "updated a/00007, updated a/00010, updated a/00013", Options{Set: noLine, Update: true}, "a.yaml")
	expect(t, "", Options{Set: noLine}, "a.yaml")
}

func TestGoldenSavedAgainPassesAndIsLeftAlone(t *testing.T) {
	start(t, Options{}, "a.yaml")
	img, err := golden.ReadFile("g/a/00010.png")
	must(t, err)
	var resaved bytes.Buffer
	must(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&resaved, img))
	must(t, os.WriteFile("g/a/00010.png", resaved.Bytes(), 0o666))
	untouched(t, func() {
		expect(t, "", Options{}, "a.yaml")
		expect(t, "", Options{Update: true}, "a.yaml")
	})
}

func TestRenamedAndDeletedAreNamed(t *testing.T) {
	first := Options{Frames: "0"}
	start(t, first, "a.yaml", "b.yaml")
	must(t, os.Rename("a.yaml", "c.yaml"))
	must(t, os.Remove("g/b/00000.png"))
	must(t, os.WriteFile("g/logo.png", nil, 0o666))
	untouched(t, func() {
		expect(t, "missing b/00000, missing c/00000, orphaned a/00000, orphaned logo", first, "b.yaml", "c.yaml")
		_, err := Run(context.Background(), []string{"b.yaml"}, Options{Dir: "g", Update: true, Only: regexp.MustCompile("none")})
		if err == nil || !strings.Contains(err.Error(), "no case matches") {
			t.Errorf("a filter that matches nothing: %v", err)
		}
	})
	expect(t, "added b/00000, added c/00000, removed a/00000, kept logo", Options{Frames: "0", Update: true}, "b.yaml", "c.yaml")
	expect(t, "", Options{Frames: "0", MaskFile: "g/logo.png"}, "b.yaml", "c.yaml")
}

func TestUpdatingAPartKeepsTheRest(t *testing.T) {
	start(t, Options{Frames: "0,19", EachDebug: true}, "scenes/a.yaml", "scenes/b.yaml")
	untouched(t, func() { expect(t, "", Options{Frames: "0", Update: true}, "scenes/a.yaml") })

	must(t, os.WriteFile("scenes/b.yaml", []byte("sise: 3"), 0o666))
	untouched(t, func() {
		expect(t, "error b", Options{Frames: "0,19", EachDebug: true, Update: true, Complete: true}, "scenes/a.yaml", "scenes/b.yaml")
	})

	must(t, os.Rename("scenes", "levels"))
	expect(t, "", Options{Frames: "0", Update: true}, "levels/a.yaml")
}

func TestWhatIsAnOrphan(t *testing.T) {
	start(t, Options{Frames: "0,1,19"}, "a.yaml", "b.yaml")
	expect(t, "orphaned a/00019", Options{Frames: "0", Set: []string{"duration=1"}}, "a.yaml")
	expect(t, "orphaned a/00001", Options{Only: regexp.MustCompile("0000[01]")}, "a.yaml")
	expect(t, "orphaned a/00019, orphaned b/00000, orphaned b/00001, orphaned b/00019", Options{Frames: "0-1", Complete: true}, "a.yaml")
}

func TestScenesWithOneFileName(t *testing.T) {
	start(t, Options{Frames: "0"}, "one/scene.yaml", "two/scene.yaml")
	expect(t, "missing two-scene/00001", Options{Frames: "0-1"}, "two/scene.yaml", "./two/scene.yaml")
	must(t, os.CopyFS("three", os.DirFS("one")))
	expect(t, "added three-scene/00000", Options{Frames: "0", Update: true}, "three/scene.yaml")
}
