package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

const onePlayer = "objects: [{name: ada, group: player, shape: box}]\n"

func TestErrorsGiveLineKeyAndFix(t *testing.T) {
	for _, c := range [][2]string{
		{"fps: 30\nsise: [1, 1]", `s.yaml:2: sise: unknown key; did you mean "size"?`},
		{"objects:\n- shape: box\n  colour: red", `s.yaml:3: objects[0].colour: unknown key; did you mean "color"?`},
		{"screen:\n  max_seperation: 3", `s.yaml:2: screen.max_seperation: unknown key; did you mean "max_separation"?`},
		{"FPS: 3", `did you mean "fps"?`},
		{"environment: {qqq: 1}", "choose from background, ambient, sun"},
		{"fps: 30\nfps: 60", "s.yaml:2: fps: the key is given twice"},
		{"size: [0, 10]", "s.yaml:1: size[0]: 0 is too small; the least is 1"},
		{"size: [20000, 10]", "the limit is 15360"},
		{"size: [10.5, 10]", "expected a whole number"},
		{"size: 1920x1080", `size: expected 2 numbers`},
		{"samples: 2", `samples: "2" is not allowed; choose from 1, 4`},
		{"fps: 0", `fps: "0" is not a frame rate`},
		{"fps: 30/0", "is not a frame rate"},
		{"duration: .nan", "duration: expected a finite number"},
		{"duration: NaN", "duration: expected a finite number"},
		{"duration: 2,5", "write decimals with a point"},
		{"duration: -1", "too small"},
		{"duration: 80000\nfps: 1000\n" + onePlayer, "s.yaml:1: duration: the scene has 80000000 frames, and the limit is 10000000"},
		{"objects:\n- shape: box\n  color: #ff0000", "s.yaml:3: objects[0].color: has no value; a colour needs quotes"},
		{"objects: [{shape: box, color: gren}]", `did you mean "green"?`},
		{"objects: [{shape: cube}]", "choose from box, sphere"},
		{"objects: [{model: box}]", "write shape: box"},
		{"objects: [{shape:box}]", "put a space after the colon"},
		{"objects: [{shape: box, position: [1, 2]}]", "position: expected 3 numbers"},
		{"objects: [{shape: box, model: tri.obj}]", "objects[0].model: cannot be combined with shape"},
		{"objects:\n- {model: Tri.obj}", `s.yaml:2: objects[0].model: Tri.obj: file does not exist; did you mean "tri.obj"?`},
		{"objects: [{shape: box, texture: tri.obj}]", "objects[0].texture: tri.obj: "},
		{"objects: [{model: walker.gltf, animation: Wlak}]", `objects[0].animation: walker.gltf has no clip named "Wlak"; did you mean "Walk"?`},
		{"objects: [{shape: box, animation: Walk}]", "only an object with a model"},
		{"objects: [{model: walker.gltf, hide: [body, Foot]}]", `objects[0].hide: the model has no part named "Foot"; did you mean "foot"?`},
		{"objects:\n- path:\n  - {at: 2, position: [0,0,0]}\n  - {at: 1, position: [0,0,0]}", "s.yaml:4: objects[0].path[1].at: 1 is before"},
		{"objects: [{path: [{at: 1, position: [0,0,0]}, {at: 1, position: [1,0,0]}]}]", "give the second cut: true"},
		{"objects: [{path: [{position: [0,0,0]}]}]", "the key at is missing"},
		{"objects: [{shape: box, join: 2, leave: 1}]", "leave: must be after join"},
		{"objects: [{shape: box, scatter: {count: 5}}]", "give an area"},
		{"objects: [{shape: box, scatter: {count: 500, radius: 1, spacing: 1}}]", "of 500 copies fit"},
		{"objects: [{shape: box, track: play.csv}]", "needs a name; choose from ada, bob"},
		{"objects: [{name: eve, track: play.csv}]", `no rows named "eve"`},
		{"objects: [{shape: box}]", `objects: there is no player to follow: give an object "group: player"`},
		{"", "there is no player to follow"},
		{"objects:\n" + strings.Repeat("- {group: player}\n", 9), "s.yaml:10: objects[8].group: this makes more players than the limit of 8"},
		{"objects: [{group: player, repeat: {count: 9}}]", "limit of 8"},
		{"objects: [{slot: 1}, {slot: 1}]", "objects[1].slot: another object has slot 1"},
		{onePlayer + "screen: {players: [adda]}", `s.yaml:2: screen.players[0]: no object is named "adda"; did you mean "ada"?`},
		{onePlayer + "screen:\n  merge:\n    merge_distance: 20", "s.yaml:4: screen.merge.merge_distance: must not be above split_distance"},
		{onePlayer + "screen: {far: 5}", "s.yaml:2: screen: camera_offset must be shorter than far"},
		{onePlayer + "timeline:\n- {at: 3, speed: 1}\n- {at: 1, screen: {fov: 0}}", "s.yaml:4: timeline[1].screen.fov: must be"},
		{onePlayer + "timeline:\n- {at: 1, screen: {insets: [{follow: eve}]}}", "s.yaml:3: timeline[0].screen.insets[0].follow: "},
		{onePlayer + "timeline: [{at: 1}]", "the event changes nothing"},
		{onePlayer + "timeline: [{at: 1, effect: {kind: haze, players: [2]}}]", `no player is named or numbered "2"`},
		{onePlayer + "timeline: [{at: 1, object: adam, animation: Walk}]", `did you mean "ada"?`},
		{onePlayer + "overlays: {titles: [{text: a, at: 2, until: 1}]}", "until: must be after at"},
		{onePlayer + "overlays: {font: none.ttf}", "overlays.font: none.ttf: file does not exist"},
		{"environment: {sun: {direction: [0, 0, 0]}}", "has no length"},
		{"environment: {fog: {start: 200}}", "environment.fog.start: the fog ends at 120"},
		{"objects:\n\t- shape: box", "s.yaml:2: not valid YAML"},
		{"fps: 30\n---\nfps: 60", "a second YAML document"},
		{"Kaydara FBX Binary  \x00\x1a", "s.yaml: not a scene or a model"},
		{"just words", "expected keys and values"},
		{"objects: &a [{children: *a}]", "is inside the value that it names"},
	} {
		_, err := tryText(c[0])
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n got: %v\nwant: %s", c[0], err, c[1])
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "define:\n- &a0 [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("- &a%d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("{children: *a%d}, ", i), 10))
	}
	for _, c := range [][2]string{
		{bomb + "objects: *a12", "aliases expand past the limit"},
		{"objects: " + strings.Repeat("[{children: ", 100) + "[]" + strings.Repeat("}]", 100), "nested deeper than the limit of 64"},
		{"objects: [{repeat: {count: 1000000}, children: [{repeat: {count: 1000000}}]}]", "limit of 1000000 objects"},
		{"objects: [{model: walker.gltf, repeat: {count: 600000}}]", "limit of 1000000 instances"},
		{"define: [" + strings.Repeat("1,", mostValues) + "]", "more values than the limit"},
		{"objects: [{scatter: {count: 900000, radius: 9, avoid: [" + strings.Repeat("[99, 0, 1], ", mostAvoided) + "]}}]", "limit of 4000000 tries"},
		{strings.Repeat("- ", mostValues+1), "more values than the limit"},
		{strings.Repeat("-\u0085", mostValues+1), "more values than the limit"},
		{"define: &a [" + strings.Repeat("~,", 1000) + "]\nobjects: [" + strings.Repeat("{children: *a},", mostListed/1000) + "]", "lists more objects than the limit"},
		{strings.Repeat(" ", mostSceneBytes+1), "limit of 16 MB"},
		{"duration: 9000\nobjects: [{group: player, loop: true, path: [{at: 0, position: [0,0,0]}, {at: 0.001, position: [1,0,0]}]}]", "more cuts than the limit"},
		{"objects: [{group: player, path: [{at: 1e8, position: [0,0,0]}]}]", "the limit is 86400"},
	} {
		if _, err := tryText(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

func TestMissingFilesWrapErrNotExist(t *testing.T) {
	_, sceneErr := Load("absent.yaml", Options{})
	_, modelErr := Load("absent.glb", Options{})
	_, trackErr := tryText("objects: [{track: absent.csv}]")
	for _, err := range []error{sceneErr, modelErr, trackErr} {
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "absent.") {
			t.Errorf("got %v", err)
		}
	}
	if _, err := Load(t.TempDir(), Options{}); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("a folder gave %v", err)
	}
}

func TestOverrides(t *testing.T) {
	s := loadText(t, `
objects:
  - &first {name: ada, group: player, model: walker.gltf, animation: Rise, position: [1, 2, 3]}
  - {<<: *first, name: bob}
overlays: {titles: Old}
`, "screen.max_separation=12", "size=[64, 32]", "objects.ada.color=#102030", "objects[1].position=[7, 0, 0]",
		"objects.ada.animation.speed=2", "overlays.titles.0.text=Round 2: fight", "environment.sky=true", "objects.2={shape: box}")
	if s.Script.Screen.MaxSeparation != 12 || s.Width != 64 || s.environment.Sky == nil || s.Static != 1 {
		t.Errorf("overrides were lost: %+v", s)
	}
	if got := s.Overlays.Texts[0].Content; got != "Round 2: fight" {
		t.Errorf("title = %q", got)
	}
	if s.Players[0].Color.B != 0x30 || s.Players[1].Color.B == 0x30 {
		t.Errorf("the colour should change for ada alone: %v", s.Players)
	}
	posed := instancesAt(s, 0.5)
	wantAt(t, "ada's foot", originOf(posed[1]), 1, 4, 3)
	wantAt(t, "bob's foot", originOf(posed[3]), 7, 1, 0)

	for set, want := range map[string]string{
		"screen.max_seperation=1": `--set screen.max_seperation=1: unknown key "max_seperation"; did you mean "max_separation"?`,
		"screen.fov=500":          "--set screen.fov=500: screen.fov: must be",
		"size=[1, x]":             "--set size=[1, x]: size[1]: expected a finite number",
		"objects.eve.color=red":   `no item named or numbered "eve"`,
		"fps":                     "write KEY=VALUE",
		"fps.x=1":                 "set the whole value",
		"size=[1":                 "not valid YAML",
	} {
		if _, err := tryText(onePlayer, set); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", set, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	s := loadText(t, "duration: 1\nobjects:\n- {group: player, shape: box, loop: true}\n- {position: [1, 0, 0]}\n- {group: palyer}\ntimeline: [{at: 9, speed: 2}]")
	want := []string{
		"s.yaml:3: objects[0].loop: does nothing", "s.yaml:4: objects[1]: there is nothing to draw",
		"s.yaml:5: objects[2].group: does not make a player", "s.yaml:6: timeline[0].at: ",
	}
	if len(s.Warnings) != len(want) {
		t.Fatalf("got %q", s.Warnings)
	}
	for i := range want {
		if !strings.HasPrefix(s.Warnings[i], want[i]) {
			t.Errorf("got %q, want %q", s.Warnings[i], want[i])
		}
	}
}

func TestVisitCoversMissingAndBrokenFiles(t *testing.T) {
	visited := map[string]bool{}
	files := testFiles("s.yaml", "objects: [{model: art/a.obj}, {track: bad.csv}]", "art/a.obj", "mtllib gone.mtl\nv 0 0 0\nf 1 1 1\n", "bad.csv", "")
	if _, err := Load("s.yaml", Options{FS: files, Visit: func(path string) { visited[filepath.ToSlash(path)] = true }}); err == nil {
		t.Fatal("an empty track was accepted")
	}
	for _, path := range []string{"s.yaml", "art/a.obj", "art/gone.mtl", "bad.csv"} {
		if !visited[path] {
			t.Errorf("%s is not among %v", path, visited)
		}
	}
}
