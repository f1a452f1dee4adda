package camera

import (
	"errors"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestBadSettingsNameTheirKey(t *testing.T) {
	for key, edit := range map[string]func(*Settings){
		"layout":                 layout("diagonal"),
		"force":                  func(s *Settings) { s.Layout, s.Force = Shared, ForceSplit },
		"players":                func(s *Settings) { s.Players = make([]string, 9) },
		"max_separation":         func(s *Settings) { s.MaxSeparation = 0 },
		"smoothing":              smoothing(math.NaN()),
		"fov":                    func(s *Settings) { s.FOV = 180 },
		"far":                    func(s *Settings) { s.Far = 0.05 },
		"camera_offset":          func(s *Settings) { s.CameraOffset = vector{} },
		"occlusion_fade":         func(s *Settings) { s.OcclusionFade = 75 },
		"grid.distance":          func(s *Settings) { s.Grid.Distance = -1 },
		"merge.merge_distance":   func(s *Settings) { s.Merge.MergeDistance = 12 },
		"merge.split_distance":   func(s *Settings) { s.Merge.SplitDistance = 4 },
		"insets.1.height":        func(s *Settings) { s.Insets = []Inset{{}, {Height: 2}} },
		"free_camera.0.position": func(s *Settings) { s.FreeCamera = []Key{{}} },
		"free_camera.1.at":       func(s *Settings) { s.FreeCamera = []Key{{Position: v(1, 1, 1)}, {Position: v(1, 1, 1)}} },
	} {
		var fault *Error
		if err := with(edit).Validate(); !errors.As(err, &fault) || fault.Key != key || !strings.HasPrefix(err.Error(), key+" ") {
			t.Errorf("a bad %s gives %v", key, err)
		}
	}
	for name, screen := range screens() {
		if err := screen.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadScripts(t *testing.T) {
	slow := Change{1, 5, with()}
	for _, c := range []struct {
		says   string
		change int
		edit   func(*Script)
	}{
		{"group: player", 0, func(s *Script) { s.Players = nil }},
		{"players number 9", 0, func(s *Script) { s.Players = standing(make([]vector, 9)...) }},
		{"leave after", 0, func(s *Script) { s.Players[0].Join, s.Players[0].Leave = 2, 1 }},
		{"camera_offset", 0, func(s *Script) { s.Players[0].CameraOffset = v(0, 2000, 0) }},
		{"never used", 0, func(s *Script) { s.Screen.FreeCamera = []Key{{Position: v(1, 1, 1)}} }},
		{`insets.0.follow is "zed"`, 0, func(s *Script) { s.Screen.Insets = []Inset{{Follow: "zed"}} }},
		{"free_camera needs", 2, func(s *Script) { s.Changes = []Change{slow, {2, 0, with(layout(Free))}} }},
		{"in order", 2, func(s *Script) { s.Changes = []Change{slow, {0, 0, with()}} }},
		{"is over, at 6 s", 2, func(s *Script) {
			s.Changes = []Change{{1, 5, with(func(s *Settings) { s.Players = []string{"p1"} })}, {2, 1, with()}}
		}},
		{"at once", 5, func(s *Script) { s.Changes = []Change{slow, slow, slow, slow, slow} }},
	} {
		script := Script{Width: 16, Height: 9, Screen: with(), Players: standing(vector{})}
		c.edit(&script)
		var fault *Error
		if _, err := New(script); !errors.As(err, &fault) || fault.Change != c.change || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %#v, want %q in change %d", err, c.says, c.change)
		}
	}
}

func TestPresetKeepsOtherKeys(t *testing.T) {
	s := with(layout(Rows), preset(ThreeCamera), preset(Flat))
	if s.Layout != Rows || s.Framing != Lean || s.MaxSeparation != 1200 {
		t.Errorf("rows, then three-camera, then 2d gives %+v", s)
	}
	if s = s.WithPreset(NoPreset, 1920, 1080); !reflect.DeepEqual(s, with(layout(Rows))) {
		t.Errorf("going back to no preset gives %+v", s)
	}
}

func TestEveryKeyAndChoiceIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../docs/layouts.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, keys := range []any{Settings{}, Grid{}, Merge{}, Inset{}, Key{}} {
		for field := range reflect.TypeOf(keys).Fields() {
			words := []string{field.Tag.Get("yaml")}
			if enum, ok := reflect.Zero(field.Type).Interface().(interface{ Choices() []string }); ok {
				words = append(words, enum.Choices()...)
			}
			for _, word := range words {
				if !strings.Contains(string(page), "`"+word+"`") {
					t.Errorf("docs/layouts.md lacks %s", word)
				}
			}
		}
	}
}

// FuzzPlan feeds settings and places from the tiny to the huge into a change from any screen to any other.
func FuzzPlan(f *testing.F) {
	f.Add(uint8(0), uint8(1), uint8(1), 30.0, 0.0, 5.0, 20.0, 75.0, 0.5)
	f.Add(uint8(9), uint8(3), uint8(7), 1e9, -1e9, 1e-9, 1e-6, 170.0, 0.999)
	f.Add(uint8(7), uint8(5), uint8(2), 0.0, 1e6, 1e6, 1e9, 0.1, 1e-9)
	names, all := allScreens(), screens()
	f.Fuzz(func(t *testing.T, from, to, n uint8, x, y, z, separation, fov, at float64) {
		if !(v(x, y, z).Length() < 1e10 && at >= -1 && at < 5) {
			return
		}
		script := Script{Width: 1920, Height: 1080, Screen: all[names[int(from)%len(names)]], Changes: []Change{{0, 1, all[names[int(to)%len(names)]]}}}
		script.Screen.MaxSeparation, script.Screen.KeepOnScreen, script.Changes[0].Screen.FOV = separation, n&8 == 0, fov
		script.Changes[0].Screen.Force = Force(Auto.Choices()[n>>4%3])
		for i := range int(n%MaxPlayers) + 1 {
			player := moving(i, func(t float64) vector { return v(x*float64(i%2), y*float64(i%3)*t, z*float64(i/2)) })
			player.Join = float64(i%3) * 0.4
			script.Players = append(script.Players, player)
		}
		d, err := New(script)
		if err != nil {
			return
		}
		p := d.Plan(at, 33, 17)
		checkOwnership(t, p)
		checkOwnership(t, p.SolidSplit())
		sum := p.Fade + p.LineThickness
		for _, view := range p.Views {
			x, y, _ := view.Camera.Project(view.Camera.Target)
			sum += x + y + view.Camera.Eye.Length() + view.Camera.Focal
		}
		for _, player := range p.Players {
			sum += length(player.Pixel)
		}
		for _, line := range p.Dividers {
			sum += length(line.From) + length(line.To) + line.Opacity
		}
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Errorf("the plan is not finite: %+v", p)
		}
	})
}
