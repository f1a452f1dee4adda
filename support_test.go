package splitframe

import (
	"image"
	"image/color"
	"testing"

	"github.com/splitframe/splitframe/scene"
)

func parse(t testing.TB, text string, overrides ...string) *scene.Scene {
	t.Helper()
	s, err := scene.Parse("test.yaml", []byte(text), scene.Options{Set: overrides})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func load(t testing.TB, path string, overrides ...string) *scene.Scene {
	t.Helper()
	s, err := Load(path, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func rendererOf(t testing.TB, s *scene.Scene, options Options) *Renderer {
	t.Helper()
	r, err := New(s, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func frameOf(t testing.TB, r *Renderer, n int) *image.RGBA {
	t.Helper()
	frame, err := r.Frame(t.Context(), n)
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

// count returns the number of pixels of a picture for which is holds.
func count(picture *image.RGBA, is func(x, y int, c color.RGBA) bool) (n int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if is(x, y, picture.RGBAAt(picture.Rect.Min.X+x, picture.Rect.Min.Y+y)) {
				n++
			}
		}
	}
	return n
}

func differing(a, b *image.RGBA) int {
	return count(a, func(x, y int, c color.RGBA) bool { return c != b.RGBAAt(x, y) })
}

// busy has everything that needs history: smoothing, hysteresis, occlusion and eased changes.
const busy = `
size: [131, 73]
fps: 30
duration: 4
environment: {sky: {}, fog: {start: 10, end: 60}}
screen: {max_separation: 8, smoothing: 0.2, split_line_thickness: 1}
objects:
  - {shape: plane, scale: 80, texture: examples/map.png}
  - {shape: box, position: [0, 2, 2], scale: [2, 4, 1], color: "#c08040", repeat: [{count: 3, step: [4, 0, 0]}]}
  - {name: a, group: player, shape: box, color: "#ff0000", path: [{at: 0, position: [-1, 0, 0]}, {at: 1.5, position: [-12, 0, 5]}, {at: 3, position: [-1, 0, 0]}]}
  - {name: b, group: player, shape: box, color: "#0000ff", path: [{at: 0, position: [1, 0, 0]}, {at: 1.5, position: [12, 0, -1]}, {at: 3, position: [1, 0, 0]}]}
timeline:
  - {at: 0, over: 0.5, fade_from: black}
  - {at: 0.6, until: 2, effect: {kind: haze, players: [a]}}
  - {at: 1.6, over: 0.5, screen: {layout: grid, merge: {enabled: true, dwell: 0.2}, insets: [{minimap: true}]}}
overlays:
  labels: [{player: all, size: 8}]
  titles: [{text: Title, size: 14, at: 0.5, until: 1.5}]
  logo: {image: examples/sprite.png}
`
