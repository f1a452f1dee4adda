package footage

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/region"
)

var (
	testBounds = image.Rect(0, 0, 160, 90)
	sideBySide = []region.Point{{X: 0.25, Y: 0.5}, {X: 0.75, Y: 0.5}}
)

// shade tells clips apart by red, and frames by green.
func shade(clip, frame int) color.RGBA {
	return color.RGBA{uint8(40 + 60*clip), uint8(40 + 30*frame), 90, 255}
}

func flat(bounds image.Rectangle, c color.Color) *image.RGBA {
	img := image.NewRGBA(bounds)
	draw.Draw(img, bounds, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// capture moves to a new folder, and writes there a sequence of each length, numbered from 1.
func capture(t *testing.T, lengths ...int) (clips []string) {
	t.Chdir(t.TempDir())
	for i, length := range lengths {
		clips = append(clips, []string{"ada", "bob", "cy"}[i])
		must(t, os.Mkdir(clips[i], 0o755))
		for n := range length {
			must(t, fastpng.WriteFile(filepath.Join(clips[i], fmt.Sprintf("%05d.png", n+1)), flat(testBounds, shade(i, n))))
		}
	}
	return clips
}

func file(t *testing.T, name, text string) string {
	must(t, os.WriteFile(name, []byte(text), 0o644))
	return name
}

func render(t *testing.T, o Options) (pictures []*image.RGBA, warnings []string) {
	t.Helper()
	f, err := Open(t.Context(), o)
	must(t, err)
	defer f.Close()
	var raw bytes.Buffer
	_, err = job.Run(t.Context(), f.Source(1), job.Options{Output: "-", Stdout: &raw, Workers: 3})
	must(t, err)
	for raw.Len() > 0 {
		pictures = append(pictures, image.NewRGBA(image.Rectangle{Max: f.size}))
		_, _ = raw.Read(pictures[len(pictures)-1].Pix)
	}
	return pictures, f.Warnings
}

func expectPixel(t *testing.T, img *image.RGBA, x, y int, want color.RGBA, tolerance int) {
	t.Helper()
	got := img.RGBAAt(x, y)
	for _, d := range []int{int(got.R) - int(want.R), int(got.G) - int(want.G), int(got.B) - int(want.B), int(got.A) - int(want.A)} {
		if max(d, -d) > tolerance {
			t.Fatalf("pixel %d,%d is %v, want %v", x, y, got, want)
		}
	}
}

func TestTwoStillsEqualTheLibrarysSplit(t *testing.T) {
	t.Chdir(t.TempDir())
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 48 {
		bounds := image.Rect(0, 0, 1+rng.IntN(120), 1+rng.IntN(80))
		one, two, want := flat(bounds, shade(0, 0)), flat(bounds, shade(2, 4)), image.NewRGBA(bounds)
		must(t, fastpng.WriteFile("one.png", one))
		must(t, fastpng.WriteFile("two.png", two))
		random := func() region.Point { return region.Point{X: 1.4*rng.Float64() - 0.2, Y: 1.4*rng.Float64() - 0.2} }
		s := composite.Split{P1: random(), P2: random(), Thickness: float64(i%5) * 1.3, Debug: composite.Debug(i % 9)}
		switch i % 7 {
		case 1:
			s.P2.X = s.P1.X
		case 2:
			s.P2.Y = s.P1.Y
		case 3:
			s.P2 = s.P1
		}
		must(t, s.Draw(want, one, two))
		got, _ := render(t, Options{Clips: []string{"one.png", "two.png"}, Fixed: []region.Point{s.P1, s.P2}, Thickness: &s.Thickness, Debug: s.Debug})
		t.Logf("%v %+v", bounds, s)
		for at := range bounds.Dx() * bounds.Dy() {
			x, y := at%bounds.Dx(), at/bounds.Dx()
			expectPixel(t, got[0], x, y, want.RGBAAt(x, y), 1)
		}
	}
}

func TestSequencesFollowThePositions(t *testing.T) {
	clips := capture(t, 4, 3)
	positions := file(t, "p.csv", "u1,v1,u2,v2,split\n0.4,0.5,0.6,0.5,0\n0.2,0.5,0.8,0.5,1\n0.5,0.1,0.5,0.9,1\n")
	got, warnings := render(t, Options{Clips: clips, Positions: positions, YUp: true})
	if len(got) != 3 || len(warnings) != 1 || !strings.Contains(warnings[0], "ada has 4 frames") {
		t.Fatalf("got %d frames and warnings %q", len(got), warnings)
	}
	for n, topLeftAndBottomRight := range [][2]int{{0, 0}, {0, 1}, {1, 0}} {
		expectPixel(t, got[n], 0, 0, shade(topLeftAndBottomRight[0], n), 0)
		expectPixel(t, got[n], 159, 89, shade(topLeftAndBottomRight[1], n), 0)
	}
	expectPixel(t, got[0], 80, 45, shade(0, 0), 0)
	expectPixel(t, got[1], 82, 0, color.RGBA{A: 255}, 0)
	expectPixel(t, got[1], 83, 0, shade(1, 1), 0)
}

func TestThreePlayersOneOfThemAStill(t *testing.T) {
	clips := capture(t, 1, 2, 2)
	got, _ := render(t, Options{Clips: clips, Positions: file(t, "p.csv", "name,x,y\ncy,80,75\nada,30,20\nbob,130,20\n")})
	expectPixel(t, got[1], 30, 20, shade(0, 0), 0)
	expectPixel(t, got[1], 130, 20, shade(1, 1), 0)
	expectPixel(t, got[1], 80, 75, shade(2, 1), 0)
	expectPixel(t, got[1], 80, 5, color.RGBA{A: 255}, 0)
}

func TestSceneSuppliesOverlaysAndLine(t *testing.T) {
	clips := capture(t, 3, 3)
	scene := file(t, "s.yaml", `
size: [320, 180]
screen: {split_line_thickness: 4, split_line_color: "#0000ff"}
overlays:
  labels: [{player: ada, text: "█", size: 40, color: "#ffff00"}]
timeline:
  - {at: 1, over: 0, effect: {kind: tint, color: "#00ff00", players: [bob]}}
  - {at: 2, over: 0, fade_to: "#ffffff"}
`)
	got, _ := render(t, Options{Clips: clips, Fixed: sideBySide, Scene: scene, Rate: frames.Rate{Num: 1, Den: 1}, PlayerHeight: 0.1})
	expectPixel(t, got[0], 81, 80, color.RGBA{0, 0, 255, 255}, 0)
	expectPixel(t, got[0], 82, 80, shade(1, 0), 0)
	expectPixel(t, got[0], 40, 25, color.RGBA{255, 255, 0, 255}, 0)
	expectPixel(t, got[1], 5, 80, shade(0, 1), 0)
	expectPixel(t, got[1], 150, 80, color.RGBA{0, 255, 0, 255}, 0)
	expectPixel(t, got[2], 5, 80, color.RGBA{255, 255, 255, 255}, 0)
}

func TestVideosArePairedFrameByFrame(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("needs ffmpeg")
	}
	clips := capture(t, 6, 6)
	for i, name := range clips {
		clips[i] += ".mkv"
		must(t, exec.Command("ffmpeg", "-framerate", "10", "-i", name+"/%05d.png", "-c:v", "ffv1", clips[i]).Run())
	}
	got, _ := render(t, Options{Clips: clips, Positions: file(t, "p.csv", "time,u1,v1,u2,v2\n0,0,0,1,0\n0.5,1,0,0,0\n")})
	if len(got) != 6 {
		t.Fatalf("got %d frames, want 6", len(got))
	}
	for n, img := range got {
		expectPixel(t, img, 0, 0, shade(n/3, n), 1)
		expectPixel(t, img, 159, 0, shade(1-n/3, n), 1)
	}
}

func TestRefusals(t *testing.T) {
	clips := capture(t, 3, 3)
	must(t, fastpng.WriteFile("small.png", flat(image.Rect(0, 0, 9, 9), color.White)))
	timed, late := file(t, "timed.csv", "time,u1,v1,u2,v2\n0,0,0,1,1\n"), file(t, "late.csv", "frame,u1,v1,u2,v2\n90,0,0,1,1\n99,0,0,1,1\n")
	for want, o := range map[string]Options{
		"from 2 to 8 clips":         {Clips: clips[:1]},
		"one size":                  {Clips: []string{"ada", "small.png"}, Fixed: sideBySide},
		"say where the players are": {Clips: clips, Fixed: sideBySide[:1]},
		"not both":                  {Clips: clips, Fixed: sideBySide, Positions: timed},
		"gives times":               {Clips: clips, Positions: timed},
		"how fast it plays":         {Clips: clips, Fixed: sideBySide, ToVideo: true},
		"count from the start":      {Clips: clips, Positions: late},
	} {
		if _, err := Open(t.Context(), o); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDigestFollowsEveryInput(t *testing.T) {
	clips := capture(t, 2, 2)
	o := Options{Clips: clips, Positions: file(t, "p.csv", "u1,v1,u2,v2\n0,0,1,1\n"), Scene: file(t, "s.yaml", "fps: 60")}
	seen := map[string]bool{}
	for i, change := range []func(){
		func() {},
		func() { file(t, "p.csv", "u1,v1,u2,v2\n0,0,1,0.9\n") },
		func() { file(t, "s.yaml", "overlays: {titles: [Hi]}") },
		func() { must(t, fastpng.WriteFile("bob/00002.png", flat(testBounds, color.White))) },
		func() { o.Thickness = new(0.5) },
		func() { o.Debug = composite.ShowColors },
		func() { o.Set = []string{"screen.split_line_color=white"} },
	} {
		change()
		f, err := Open(t.Context(), o)
		must(t, err)
		digest, err := f.Source(1).Inputs()
		if err != nil || seen[digest] {
			t.Errorf("change %d: digest %s, error %v", i, digest, err)
		}
		seen[digest] = true
	}
}
