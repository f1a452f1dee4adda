package splitframe

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/srgb"
)

// centroid returns the centre of one channel's light, and how much there is.
func centroid(picture *image.RGBA, channel int) (x, y, total float64) {
	for i := channel; i < len(picture.Pix); i += 4 {
		light := float64(srgb.Linear[picture.Pix[i]])
		x, y, total = x+light*float64(i%picture.Stride/4), y+light*float64(i/picture.Stride), total+light
	}
	return x / total, y / total, total
}

func TestNoLandmarkMovesAtTheSplit(t *testing.T) {
	for _, bearing := range []float64{0, 45, 90} {
		for _, height := range []float64{0, 10} {
			sin, cos := math.Sincos(bearing * math.Pi / 180)
			at := func(gap float64) *Renderer {
				x, z := gap/2*cos, gap/2*sin
				return rendererOf(t, parse(t, fmt.Sprintf(`
environment: {background: black, sun: {shadows: false}}
screen: {occlusion_fade: 0}
objects:
  - {group: player, shape: capsule, color: "#ff0000", unlit: true, position: [%.6f, 0, %.6f]}
  - {group: player, shape: capsule, color: "#00ff00", unlit: true, position: [%.6f, %v, %.6f]}
  - {shape: box, color: "#0000ff", unlit: true, position: [-4, 2, 1]}
`, -x, -z, x, height, z)), Options{})
			}
			// Keeping players on screen may split them early, so search for the gap.
			merged, split := 0.0, 21.0
			for split-merged > 1e-5 {
				if gap := (merged + split) / 2; at(gap).Trace(0).Split {
					split = gap
				} else {
					merged = gap
				}
			}
			before, after := at(max(0, merged-0.001)), at(split+0.001)
			if before.Trace(0).Split || !after.Trace(0).Split {
				t.Fatalf("bearing %v, height %v: no split at %v", bearing, height, split)
			}
			one, two := frameOf(t, before, 0), frameOf(t, after, 0)
			for channel := range 3 {
				x1, y1, _ := centroid(one, channel)
				x2, y2, _ := centroid(two, channel)
				if moved := math.Hypot(x2-x1, y2-y1); !(moved <= 0.5) {
					t.Errorf("bearing %v, height %v: landmark %d moved %.2f px", bearing, height, channel, moved)
				}
			}
		}
	}
}

func TestNothingIsDrawnBetweenTheEndsOfACut(t *testing.T) {
	// The floor is red where the player starts, green where it respawns and blue in between.
	for _, cut := range []float64{0.5, 0.49, 0.51} {
		r := rendererOf(t, parse(t, fmt.Sprintf(`
size: [48, 27]
fps: 30
duration: 1
motion_blur: {shutter: 1, samples: 4}
screen: {smoothing: 0.3, fov: 40}
objects:
  - {shape: plane, unlit: true, color: "#ff0000", scale: 100}
  - {shape: plane, unlit: true, color: "#0000ff", scale: [400, 1, 100], position: [250, 0, 0]}
  - {shape: plane, unlit: true, color: "#00ff00", scale: 100, position: [500, 0, 0]}
  - {group: player, shape: capsule, opacity: 0, path: [{at: 0, position: [0, 0, 0]}, {at: %v, position: [500, 0, 0], cut: true}]}
`, cut)), Options{})
		for n := range r.Frames() {
			want := color.RGBA{255, 0, 0, 255}
			if r.Time(n) >= cut {
				want = color.RGBA{0, 255, 0, 255}
			}
			if wrong := count(frameOf(t, r, n), func(_, _ int, c color.RGBA) bool { return c != want }); wrong > 0 {
				t.Errorf("cut at %v: %d pixels of frame %d are not %v", cut, wrong, n, want)
			}
		}
	}
}

func TestMotionBlurShowsAnObjectOnOneSideOfItsCut(t *testing.T) {
	// Something white goes from the left of the picture to the right at a cut, while a blue box passes.
	const (
		stage = `
size: [96, 54]
fps: 10
duration: 1
motion_blur: {shutter: 1, samples: 4}
environment: {background: black}
objects:
  - {group: player, shape: box, opacity: 0}
  - {shape: box, unlit: true, color: "#0000ff", path: [{at: 0, position: [-9, 0, -6]}, {at: 1, position: [9, 0, -6]}]}
`
		white = "shape: box, unlit: true, color: white"
		jump  = "path: [{at: 0, position: [-3, 0, 0]}, {at: CUT, position: [3, 0, 0], cut: true}]"
	)
	alone := frameOf(t, rendererOf(t, parse(t, stage), Options{}), 5)
	for _, objects := range []string{
		"  - {" + white + ", " + jump + "}",
		"  - {children: [{" + white + ", spin: [0, 1, 0]}], " + jump + "}",
		"  - {" + white + ", loop: true, path: [{at: 0, position: [3, 0, 0]}, {at: 0.2, position: [3, 0, 0]}, {at: 0.3, position: [-3, 0, 0]}, {at: CUT, position: [-3, 0, 0]}]}",
		"  - {" + white + ", position: [-3, 0, 0], leave: CUT}\n  - {" + white + ", position: [3, 0, 0], join: CUT}",
	} {
		for _, cut := range []float64{0.48, 0.5, 0.52} {
			text := strings.ReplaceAll(objects, "CUT", fmt.Sprint(cut))
			frame := frameOf(t, rendererOf(t, parse(t, stage+text), Options{}), 5)
			here := count(frame, func(x, _ int, c color.RGBA) bool { return c.R == 255 && x >= 48 == (cut <= 0.5) })
			there := count(frame, func(x, _ int, c color.RGBA) bool { return c.R > 0 && x >= 48 != (cut <= 0.5) })
			changed := count(frame, func(x, y int, c color.RGBA) bool { return c.R == 0 && c != alone.RGBAAt(x, y) })
			if here == 0 || there > 0 || changed > 0 {
				t.Errorf("%s\n%d solid pixels on its side, %d on the other, and %d of the rest changed", text, here, there, changed)
			}
		}
	}
}

func TestMotionBlurSpreadsLightAboutTheSameCentre(t *testing.T) {
	const passing = `
size: [160, 90]
fps: 10
environment: {background: black}
objects:
  - {group: player, shape: box, opacity: 0}
  - {shape: box, unlit: true, scale: 2, path: [{at: 0, position: [-20, 0, -4]}, {at: 1, position: [20, 0, -4]}]}
`
	sharp := frameOf(t, rendererOf(t, parse(t, passing), Options{}), 5)
	blurred := frameOf(t, rendererOf(t, parse(t, passing, "motion_blur=1"), Options{}), 5)
	x1, _, light1 := centroid(sharp, 0)
	x2, _, light2 := centroid(blurred, 0)
	lit := func(_, _ int, c color.RGBA) bool { return c.R > 0 }
	if math.Abs(x2-x1) > 0.2 || math.Abs(light2/light1-1) > 0.05 || count(blurred, lit) < 2*count(sharp, lit) {
		t.Errorf("centre %v to %v, light %v to %v, pixels %d to %d", x1, x2, light1, light2, count(sharp, lit), count(blurred, lit))
	}
}

// walled has a white wall, from 1 s on, in front of the first of two black players on black.
const walled = `
size: [320, 180]
fps: 20
environment: {background: black}
screen: {max_separation: 4, split_line_thickness: 0}
objects:
  - {group: player, shape: capsule, color: black, unlit: true, position: [-6, 0, 0]}
  - {group: player, shape: capsule, color: black, unlit: true, position: [6, 0, 0]}
  - {shape: plane, unlit: true, join: 1, position: [0, 3, 3], scale: [30, 1, 3], name: wall}
`

func TestOcclusionFadesInOneViewAndEases(t *testing.T) {
	// light returns the wall's light just to each side of the centre, where both views see it.
	light := func(n int, overrides ...string) (left, right float32) {
		frame := frameOf(t, rendererOf(t, parse(t, walled, overrides...), Options{}), n)
		return srgb.Linear[frame.RGBAAt(158, 90).R], srgb.Linear[frame.RGBAAt(162, 90).R]
	}
	shifted := "objects.wall.position=[-10.1, 3, 3]" // It now ends just short of the second sight.
	for _, c := range []struct {
		name        string
		frame       int
		overrides   []string
		left, right float32
	}{
		{"at first", 20, []string{shifted}, 1, 1},
		{"half way", 23, []string{shifted}, 0.625, 1},
		{"in one view", 30, []string{shifted}, 0.25, 1},
		{"in both views", 30, nil, 0.25, 0.25},
		{"merged", 30, []string{"objects.wall.position=[14, 3, 3]", "screen.max_separation=20"}, 0.25, 0.25},
		{"turned off", 30, []string{"screen.occlusion_fade=0"}, 1, 1},
	} {
		if left, right := light(c.frame, c.overrides...); math.Abs(float64(left-c.left))+math.Abs(float64(right-c.right)) > 0.02 {
			t.Errorf("%s: %.3f and %.3f, want %v and %v", c.name, left, right, c.left, c.right)
		}
	}
}

func TestALevelFadesOnlyAroundThePlayerThatItHides(t *testing.T) {
	r := rendererOf(t, parse(t, `
size: [320, 180]
environment: {background: "#00ff00"}
objects:
  - {group: player, shape: box, scale: 2, color: "#0000ff", unlit: true}
  - shape: plane
    scale: 30
    color: black
    unlit: true
    children: [{shape: plane, position: [0, 0.1, 0.1], scale: [1, 1, 0.2], color: "#ff0000"}]
`), Options{})
	frame, at := frameOf(t, r, 0), r.Trace(0).Players[0].Pixel
	x, y := int(at[0]), int(at[1])
	if got := frame.RGBAAt(x, y); math.Abs(float64(srgb.Linear[got.R])-0.25)+math.Abs(float64(srgb.Linear[got.B])-0.75) > 0.02 {
		t.Errorf("the player is %v", got)
	}
	if roof, ground := frame.RGBAAt(x+60, y), frame.RGBAAt(x, 175); roof != (color.RGBA{255, 0, 0, 255}) || ground != (color.RGBA{A: 255}) {
		t.Errorf("the roof beside the player is %v, and the ground %v", roof, ground)
	}
}

func TestAPeepholeShowsATallPlayersHeadInFramesAndPlates(t *testing.T) {
	r := rendererOf(t, parse(t, `
size: [320, 180]
screen: {camera_offset: [0, 1, 20], fov: 50}
objects:
  - {group: player, children: [{shape: box, position: [0, 2.5, 0], scale: [1, 5, 1], color: "#0000ff", unlit: true}]}
  - {shape: plane, scale: 30, color: black, unlit: true, children: [{shape: box, position: [0, 0, 0.1], scale: [1, 1, 0.01]}]}
`), Options{})
	plate, at := image.NewRGBA(r.Bounds()), r.Trace(0).Players[0].Pixel
	if err := r.DrawPlate(t.Context(), plate, 0, "player1"); err != nil {
		t.Fatal(err)
	}
	for _, img := range []*image.RGBA{frameOf(t, r, 0), plate} {
		if head := img.RGBAAt(int(at[0]), int(at[1])-43); head.B < 215 || head.B == 255 { // 4.5 above the feet
			t.Errorf("the head is %v", head)
		}
	}
}

func TestPlayersNeverFade(t *testing.T) {
	r := rendererOf(t, parse(t, `
size: [160, 90]
environment: {background: black}
objects:
  - {group: player, shape: box, color: "#ff0000", unlit: true}
  - {group: player, shape: box, color: "#00ff00", unlit: true, position: [0, 3, 3], scale: 3}
`), Options{})
	at := r.Trace(0).Players[0].Pixel
	if got := frameOf(t, r, 0).RGBAAt(int(at[0]), int(at[1])); got != (color.RGBA{0, 255, 0, 255}) {
		t.Errorf("the player in front is %v", got)
	}
}

// pair is two unseen players, apart on black.
const pair = `
size: [320, 180]
fps: 10
environment: {background: black}
screen: {split_line_thickness: 0}
objects:
  - {name: a, group: player, shape: capsule, opacity: 0, position: [-24, 0, 7]}
  - {name: b, group: player, shape: capsule, opacity: 0, position: [24, 0, -7]}
`

func TestAnEffectCoversItsPlayersSide(t *testing.T) {
	r := rendererOf(t, parse(t, pair+`
timeline:
  - {at: 0, until: 2, effect: {kind: tint, players: [b]}}
  - {at: 2, until: 4, effect: {kind: tint, players: [a, b]}}
`), Options{})
	matte := image.NewRGBA(r.Bounds())
	if err := r.DrawMatte(matte, 10, "player2"); err != nil {
		t.Fatal(err)
	}
	for n, tinted := range map[int]func(x, y int) bool{
		10: func(x, y int) bool { return matte.RGBAAt(x, y).R > 0 },
		30: func(int, int) bool { return true },
		45: func(int, int) bool { return false },
	} {
		if wrong := count(frameOf(t, r, n), func(x, y int, c color.RGBA) bool { return c.R > 0 != tinted(x, y) }); wrong > 0 {
			t.Errorf("frame %d: %d pixels are wrong", n, wrong)
		}
	}
}

func TestLabelsFollowTheirPlayersAndScaleWithTheFrame(t *testing.T) {
	s := parse(t, pair+`
overlays:
  labels:
    - {player: a, text: O, size: 12, color: "#ff0000"}
    - {player: b, text: O, size: 12, color: "#00ff00", place: corner}
`, "screen.layout=columns")
	small, large := rendererOf(t, s, Options{}), rendererOf(t, s, Options{Height: 360})
	x, y, light := centroid(frameOf(t, small, 0), 0)
	if feet := small.Trace(0).Players[0].Pixel; math.Abs(x-feet[0]) > 1.5 || y > feet[1]-12 || y < feet[1]-30 {
		t.Errorf("the label is at %.0f, %.0f and the player at %v", x, y, feet)
	}
	if x2, y2, light2 := centroid(frameOf(t, large, 0), 0); math.Hypot(x2-2*x, y2-2*y) > 3 || light2 < 3*light || light2 > 6*light {
		t.Errorf("at twice the size it is at %.0f, %.0f with %.1f times the light", x2, y2, light2/light)
	}
	if x, y, _ := centroid(frameOf(t, small, 0), 1); x < 160 || x > 180 || y > 20 {
		t.Errorf("the corner label is at %.0f, %.0f", x, y)
	}
}

func TestDebugModes(t *testing.T) {
	s := parse(t, pair)
	draw := func(modes composite.Debug) *image.RGBA { return frameOf(t, rendererOf(t, s, Options{Debug: modes}), 0) }
	if wrong := count(draw(composite.SolidSplit|composite.ShowColors), func(x, _ int, c color.RGBA) bool {
		return c.R > 0 != (x < 160) || c.B > 0 != (x >= 160)
	}); wrong > 0 {
		t.Errorf("%d pixels are not red on the left and blue on the right", wrong)
	}
	if wrong := count(draw(composite.ForceRed), func(_, _ int, c color.RGBA) bool { return c != color.RGBA{255, 0, 0, 255} }); wrong > 0 {
		t.Errorf("%d pixels are not red", wrong)
	}
	at := rendererOf(t, s, Options{}).Trace(0).Players[0].Pixel
	if got := draw(composite.ShowCenters).RGBAAt(int(at[0]), int(at[1])); got != (color.RGBA{0, 204, 0, 255}) {
		t.Errorf("the first player's mark is %v", got)
	}
}

func TestMotionBlurStopsAtAnInstantSplit(t *testing.T) {
	// The line is whole from the split on, so a frame that mixed the two states would have a pale one.
	const parting = `
size: [64, 36]
fps: 30
duration: 0.8
motion_blur: {shutter: 1, samples: 4}
environment: {background: black}
screen: {split_line_color: white, adaptive_split_line_thickness: false, max_separation: 11}
objects:
  - {group: player, shape: box, opacity: 0}
  - {group: player, shape: box, opacity: 0, path: [{at: 0, position: [1, 0, 0]}, {at: 1, position: [21, 0, 0]}]}
`
	for _, overrides := range [][]string{
		{"screen.layout=columns", "screen.merge={enabled: true, duration: 0, dwell: 0.05}"},
		{"screen.framing=centroid", "screen.centroid_ease=0"},
	} {
		r := rendererOf(t, parse(t, parting, overrides...), Options{})
		for n := range r.Frames() {
			want := color.RGBA{A: 255}
			if r.Trace(n).Split {
				want = color.RGBA{255, 255, 255, 255}
			}
			if got := frameOf(t, r, n).RGBAAt(32, 5); got != want {
				t.Errorf("%v: the line in frame %d is %v, want %v", overrides, n, got, want)
			}
		}
	}
}

func TestAMinimapMarksEachPlayer(t *testing.T) {
	frame := frameOf(t, rendererOf(t, parse(t, `
size: [640, 400]
screen: {insets: [{minimap: true, span: 120}]}
objects:
  - {group: player, shape: box, scale: 0.01, color: "#ff0000", position: [-30, 0, 10]}
  - {group: player, shape: box, scale: 0.01, color: "#0000ff", position: [30, 0, -10]}
`), Options{}), 0)
	// The map has a pixel to a unit, about (570, 70).
	if red, blue := frame.RGBAAt(541, 81), frame.RGBAAt(601, 61); red != (color.RGBA{255, 0, 0, 255}) || blue != (color.RGBA{0, 0, 255, 255}) {
		t.Errorf("the dots are %v and %v", red, blue)
	}
}
