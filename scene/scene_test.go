package scene

import (
	"image/color"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fogleman/fauxgl"
	"golang.org/x/text/encoding/unicode"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

func TestDefaults(t *testing.T) {
	s := loadText(t, onePlayer)
	if s.Width != 1920 || s.Height != 1080 || s.Samples != 4 || s.Rate != (Rate{60, 1}) || s.Frames != 300 || s.MotionBlur.Samples != 0 {
		t.Errorf("got %+v", s)
	}
	want := world.Environment{
		Background: srgb.Color(color.NRGBA{0x9c, 0xc7, 0xee, 255}), Ambient: srgb.Color(color.NRGBA{0x7d, 0x84, 0x96, 255}),
		Sun: world.Sun{Direction: fauxgl.V(-0.5, -1, -0.3), Color: srgb.Color(color.NRGBA{0xdc, 0xd4, 0xc2, 255}), Shadows: true},
	}
	if s.environment != want || !reflect.DeepEqual(s.Script.Screen, camera.Defaults()) {
		t.Errorf("got %+v and %+v", s.environment, s.Script.Screen)
	}
}

func TestEnvironment(t *testing.T) {
	s := loadText(t, onePlayer+`motion_blur: 0.25
environment: {background: transparent, sky: {horizon: red}, fog: {end: 50}, sun: {color: white, intensity: 2}, tone_map: yes}`)
	e := s.environment
	if e.Background.A != 0 || e.Fog != (world.Fog{Color: fauxgl.Color{R: 1, A: 1}, Start: 20, End: 50}) || e.Sun.Color.G != 2 || !e.Sun.Shadows || !e.ToneMap {
		t.Errorf("got %+v", e)
	}
	if s.MotionBlur != (MotionBlur{0.25, 8}) {
		t.Errorf("got %+v", s.MotionBlur)
	}
}

func TestFrameCount(t *testing.T) {
	const mover = "objects: [{group: player, path: [{at: 0, position: [0, 0, 0]}, {at: 2, position: [1, 0, 0]}]}]\n"
	for text, want := range map[string]int{
		"duration: 4.1\nfps: 30":                      123,
		"duration: 1.15\nfps: 10":                     12, // 1.15 × 10 is 11.499… in floating point
		"duration: 0":                                 1,
		"duration: 10\nfps: 30000/1001":               300,
		"duration: 1001\nfps: 30000/1001":             30000,
		"fps: 12.5":                                   25,
		"timeline: [{at: 2, fade_to: black}]":         180,
		"timeline: [{at: 1, speed: 0.25}]":            300,
		"overlays: {titles: [{text: End, until: 3}]}": 180,
	} {
		if got := loadText(t, mover+text).Frames; got != want {
			t.Errorf("%s: %d frames, want %d", text, got, want)
		}
	}
}

func TestEqualMomentsAtAnyRate(t *testing.T) {
	text := onePlayer + "timeline: [{at: 1, over: 0.3, speed: 0.3, until: 2}]"
	slow, fast := loadText(t, text, "fps=30000/1001"), loadText(t, text, "fps=60000/1001")
	for k := range 1000 {
		if a, b := slow.Time(float64(k)), fast.Time(float64(2*k)); a != b {
			t.Fatalf("frame %d: %v and %v", k, a, b)
		}
	}
}

func TestSlowMotion(t *testing.T) {
	s := loadText(t, onePlayer+"fps: 10\ntimeline: [{at: 1, speed: 0.25, until: 2}]")
	for frame, want := range map[float64]float64{5: 0.5, 10: 1, 30: 1.5, 50: 2, 60: 3} {
		wantNear(t, "time", s.Time(frame), want)
	}
	s = loadText(t, onePlayer+"timeline: [{at: 1, over: 0.5, speed: 0.2}]")
	for frame, before := 1.0, 1.0; frame < 400; frame++ {
		speed := (s.Time(frame) - s.Time(frame-1)) * 60
		if speed > before+1e-9 || before-speed > 0.06 || speed < 0.2-1e-9 || frame == 399 && speed > 0.2+1e-9 {
			t.Fatalf("frame %v: the speed goes from %v to %v", frame, before, speed)
		}
		before = speed
	}
}

func TestVariantsOfASceneAreEqual(t *testing.T) {
	const clean = "fps: 30\nobjects:\n  - {group: player, shape: box, color: \"#ff0000\", unlit: true, position: [1, 2, 3]}\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := instancesAt(loadText(t, clean), 0)
	for _, text := range []string{
		"\ufeff" + clean, wide, strings.ReplaceAll(clean, "\n", "\r\n"), "---\n# A note\n" + clean + "\n\n---\n",
		"{\n\t\"$schema\": \"a\\/\\ud83d\\ude00\",\n\t\"fps\": 30,\n\t\"objects\": [{\"group\": \"player\", \"shape\": \"box\", \"color\": \"red\", \"unlit\": true, \"position\": [1, 2.0, 3e0]}]\n}",
		"fps: '30'\ntimeline:\nobjects: {group: Player, shape: Box, color: '#F00', unlit: Yes, position: [+1, 02, 3.]}",
	} {
		if s := loadText(t, text); s.Rate.Num != 30 || !reflect.DeepEqual(instancesAt(s, 0), want) {
			t.Errorf("%q differs", text)
		}
	}
}

func TestPathsAreRelativeToTheSceneAndListed(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, testFiles("shots/a.yaml", `objects: [{name: ada, group: player, model: ..\tri.obj, texture: ../solid.png, track: ../play.csv}]`)); err != nil {
		t.Fatal(err)
	}
	s, err := Load(filepath.Join(folder, "shots", "a.yaml"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, name := range []string{"play.csv", "shots/a.yaml", "solid.png", "tri.obj"} {
		want = append(want, filepath.Join(folder, name))
	}
	if !slices.Equal(s.Files, want) {
		t.Errorf("got %q, want %q", s.Files, want)
	}
}

func TestModelsMadeInGo(t *testing.T) {
	models := map[string]*model.Model{"gem": model.FromFauxgl(fauxgl.NewIcosahedron())}
	s, err := Parse("s.yaml", []byte("objects: [{group: player, model: gem}]"), Options{Models: models})
	if err != nil {
		t.Fatal(err)
	}
	if got := instancesAt(s, 0)[0].Mesh.Triangles(); got != 20 || len(s.Files) > 0 {
		t.Errorf("%d triangles, from %q", got, s.Files)
	}
}

func TestFindingPlayers(t *testing.T) {
	for text, want := range map[string]string{
		"objects: [{name: a, group: player}, {name: b}, {group: player}]":                                           "a P2",
		"objects: [{name: a, group: player}, {name: b, slot: 1}]":                                                   "b a",
		"objects: [{name: a, slot: 5}, {name: b, slot: 2}]":                                                         "b a",
		"objects: [{name: a, slot: 1}, {name: b}, {children: [{name: c}]}]\nscreen: {players: [c, b]}":              "c b",
		"objects: [{name: a, group: player, repeat: {count: 3}}]":                                                   "a1 a2 a3",
		"objects: [{name: a, group: player}, {name: b}]\ntimeline: [{at: 1, screen: {players: [b], smoothing: 1}}]": "a b",
	} {
		s := loadText(t, text)
		var names []string
		for i, p := range s.Players {
			if names = append(names, p.Name); s.Script.Players[i].Name != p.Name {
				t.Errorf("%s: the script has %q for %q", text, s.Script.Players[i].Name, p.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
		if len(s.Script.Changes) > 0 && !slices.Equal(s.Script.Screen.Players, []string{"a"}) {
			t.Errorf("the first screen follows %q", s.Script.Screen.Players)
		}
	}
}

func TestAPlayerAsTheCamerasSeeIt(t *testing.T) {
	s := loadText(t, `
objects:
  - position: [10, 0, 0]
    rotation: [0, 90, 0]
    leave: 4
    children:
      - group: player
        join: 1
        scale: 2
        camera_offset: [0, 3, 3]
        path: [{at: 0, position: [0, 0, 0]}, {at: 2, position: [0, 0, 2]}, {at: 3, position: [0, 0, 50], cut: true}]
        children: [{shape: box, position: [0, 0.5, 0]}, {shape: box, position: [0, 1.5, 0]}]
  - {shape: box}`)
	p := s.Script.Players[0]
	wantAt(t, "position", p.Position(1), 11, 0, 0)
	wantAt(t, "body's low corner", p.Body.Min, -1, 0, -1)
	wantAt(t, "body's high corner", p.Body.Max, 1, 4, 1)
	if p.Join != 1 || p.Leave != 4 || p.CameraOffset.Y != 3 || !slices.Equal(p.Cuts, []float64{3}) || !slices.Equal(s.Cuts(), []float64{1, 3, 4}) {
		t.Errorf("got %+v and cuts %v", p, s.Cuts())
	}
	for at, want := range map[float64]int{0.99: 1, 1: 3, 3.99: 3, 4: 1} {
		posed := instancesAt(s, at)
		if len(posed) != want || s.IsPlayer(posed[0].Object) || want == 3 && !s.IsPlayer(posed[2].Object) {
			t.Errorf("at %v: %d instances, want %d, all but the first of them the player's", at, len(posed), want)
		}
	}
}

func TestABodyIsMeasuredAsItStands(t *testing.T) {
	for keys, want := range map[string]float64{"animation: Idle": 1.1, "scale: 2": 0.2, "hide: foot, animation: Idle": 0.1, "body: [3, 2]": 1.5} {
		s := loadText(t, "objects: [{group: player, model: walker.gltf, "+keys+"}]")
		wantNear(t, keys, s.Script.Players[0].Body.Max.X, want)
	}
}

func TestScreenChangesBuildOnEachOther(t *testing.T) {
	script := loadText(t, onePlayer+`
size: [600, 400]
screen: {preset: 2d, smoothing: 1, merge: {dwell: 2}}
timeline:
  - {at: 2, screen: {layout: Grid}}
  - {at: 1, over: 0.5, screen: {merge: {enabled: true}}}`).Script
	first, second, third := script.Screen, script.Changes[0], script.Changes[1]
	if first.Projection != camera.Orthographic || first.MaxSeparation != 400 || first.Smoothing != 1 || first.Merge.Enabled {
		t.Errorf("first: %+v", first)
	}
	if second.At != 1 || second.Duration != 0.5 || second.Screen.Merge.Dwell != 2 || second.Screen.Layout != camera.Dynamic {
		t.Errorf("second: %+v", second)
	}
	if third.Duration != 0 || !third.Screen.Merge.Enabled || third.Screen.Layout != camera.GridLayout {
		t.Errorf("third: %+v", third)
	}
}

func TestOverlays(t *testing.T) {
	s, err := Parse("s.yaml", []byte(`
overlays:
  labels: [all, {player: 2, text: Rival, place: corner, color: red}]
  titles: [{text: Go, at: 1, until: 3, fade: 0.5, position: [0.05, 0.5]}]
  logo: solid.png
timeline:
  - {at: 0.5, fade_from: black}
  - {at: 4, over: 2, fade_to: white}
  - {at: 1, until: 2, effect: {kind: haze, players: bob, strength: 0.5}}
  - {at: 2, effect: flash}`), Options{FS: testFiles(), Players: []string{"ada", "bob"}})
	if err != nil {
		t.Fatal(err)
	}
	o := &s.Overlays
	if len(o.Labels) != 3 || o.Labels[1].Content != "bob" || o.Labels[2].Player != 1 || !o.Labels[2].Corner || o.Labels[0].Amount(0) != 1 {
		t.Errorf("labels: %+v", o.Labels)
	}
	if o.Texts[0].Anchor != [2]float64{0, 0.5} || o.Texts[0].Source != "s.yaml:4" || o.Logos[0].Height != 4 {
		t.Errorf("got %+v and %+v", o.Texts, o.Logos)
	}
	for at, want := range map[float64]float64{0.9: 0, 1.25: 0.5, 2: 1, 2.75: 0.5, 3: 0} {
		wantNear(t, "title", o.Texts[0].Amount(at), want)
	}
	for at, want := range map[float64]float64{0: 1, 1: 0.5, 2: 0, 5: 0.5, 9: 1} {
		c, amount := o.Fade(at)
		if wantNear(t, "fade", amount, want); (c == white) != (at > 4) {
			t.Errorf("at %v the fade is to %v", at, c)
		}
	}
	if !slices.Equal(o.Effects[0].Players, []int{1}) || o.Effects[0].Amount(1.5) != 0.5 || o.Effects[1].Players != nil || o.Effects[1].Amount(2) != 1 {
		t.Errorf("effects: %+v", o.Effects)
	}
}

func TestTurntableFramesTheModel(t *testing.T) {
	files := testFiles("far: away.obj", "v 1000 50 0\nv 1400 50 0\nv 1000 60 300\nf 1 2 3\n", "tiny.obj", "v 0 0 0\nv 1e-4 0 0\nv 0 3e-4 0\nf 1 2 3\n")
	for _, name := range []string{"far: away.obj", "tiny.obj", "walker.gltf"} {
		for _, size := range []string{"size=[160, 90]", "size=[90, 160]"} {
			s, err := Load(name, Options{FS: files, Set: []string{size}})
			if err != nil {
				t.Fatal(err)
			}
			director, _ := camera.New(s.Script)
			eye := director.Plan(0, s.Width, s.Height).Views[0].Camera
			reach := 0.0
			for frame := 0; frame < s.Frames; frame += 10 {
				for _, instance := range instancesAt(s, s.Time(float64(frame))) {
					for v := range instance.Mesh.Positions {
						x, y, _ := eye.Project(model.Position(&instance, v))
						x, y = 2*x/float64(s.Width)-1, 2*y/float64(s.Height)-1
						reach = max(reach, x, -x, y, -y)
					}
				}
			}
			if reach < 0.5 || reach > 0.95 || !slices.Equal(s.Files, []string{name}) {
				t.Errorf("%s, %s: reaches %.2f of the way to the edge, and read %q", name, size, reach, s.Files)
			}
		}
	}
}
