package scene

import (
	"errors"
	"math"
	"testing"
)

// checkLoad wants a located error, or else a scene that poses with no NaN.
func checkLoad(t *testing.T, s *Scene, err error) {
	if err != nil {
		if fault, ok := errors.AsType[*Error](err); !ok || fault.File == "" {
			t.Fatalf("the error has no file: %v", err)
		}
		return
	}
	var p Pose
	for _, frame := range []int{0, s.Frames / 3, s.Frames - 1} {
		at := s.Time(float64(frame))
		s.Pose(&p, at)
		for _, instance := range p.World.Instances {
			if m := instance.WorldFromModel; math.IsNaN(m.X00) || math.IsNaN(m.X03) || math.IsNaN(at) {
				t.Fatalf("frame %d, at %v: %v", frame, at, m)
			}
			for _, m := range instance.Joints {
				if math.IsNaN(m.X00) || math.IsNaN(m.X03) {
					t.Fatalf("frame %d, at %v: a joint is %v", frame, at, m)
				}
			}
		}
		for _, player := range s.Script.Players {
			player.Position(at)
		}
		s.Overlays.Fade(at)
	}
}

func FuzzScene(f *testing.F) {
	f.Add(busy, "fps=30000/1001")
	f.Add(onePlayer+"screen: {preset: 2d, insets: [{minimap: true}]}\nmap: solid.png\nenvironment: {sky: true, fog: {end: 50}}", "objects.ada.color=#fff")
	f.Add("define: &a {sprite: holed.png, repeat: [{count: 2, turn: 9, delay: 1}]}\nobjects: [{<<: *a}, {name: bob, slot: 2, track: play.csv}]", "objects[0].scale=[1, 2, 3]")
	f.Add(onePlayer+"timeline: [{at: 1, over: 1, until: 3, speed: 0.5, effect: tint, fade_to: red, screen: {layout: grid}}]\noverlays: {labels: all, titles: Hi, logo: solid.png}", "overlays.titles.0.at=1")
	f.Add(watched+"objects: [{name: a, "+rig+", loop: true, scale: [1, 2, 1], "+outing+"}]\ntimeline: [{at: 2, over: 1, object: a, animation: {walk: Run}}]", "duration=9")
	files := rigFiles().FS
	f.Fuzz(func(t *testing.T, text, set string) {
		options := Options{FS: files}
		if set != "" {
			options.Set = []string{set}
		}
		s, err := Parse("s.yaml", []byte(text), options)
		checkLoad(t, s, err)
	})
}

func FuzzTrack(f *testing.F) {
	f.Add("time,x,y,z\n0,0,0,0\n1,2,0,1\n", false)
	f.Add("Run\nTime (ms);Name;X;Y;Z;Yaw;Cut\n0;ada;0;0;0;10;\n500;ada;1,5;0;1;350;1\n900;ada;0;0;0;0;\n", true)
	files := testFiles("a.csv", "")
	f.Fuzz(func(t *testing.T, csv string, curved bool) {
		options := Options{FS: files}
		if files["a.csv"].Data = []byte(csv); curved {
			options.Set = []string{"objects.0.spline=true", "objects.0.loop=true"}
		}
		s, err := Parse("s.yaml", []byte("objects: [{name: ada, slot: 1, model: walker.gltf, animation: {walk: Walk, run: Run}, track: a.csv}]"), options)
		checkLoad(t, s, err)
	})
}
