package camera

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
)

var (
	v      = fauxgl.V
	fullHD = image.Rect(0, 0, 1920, 1080)
	// shapes are frames from 9:16 to 32:9, with odd sides among them.
	shapes = []image.Point{{1920, 1080}, {607, 1081}, {3840, 1080}, {1001, 751}}
)

func standing(at ...vector) []Player {
	players := make([]Player, len(at))
	for i, p := range at {
		players[i] = moving(i, func(float64) vector { return p })
	}
	return players
}

func moving(i int, path func(float64) vector) Player {
	return Player{Name: fmt.Sprint("p", i+1), Position: path}
}

// with returns the default settings after some edits.
func with(edits ...func(*Settings)) Settings {
	s := Defaults()
	for _, edit := range edits {
		edit(&s)
	}
	return s
}

func layout(l Layout) func(*Settings) { return func(s *Settings) { s.Layout = l } }

func smoothing(halfLife float64) func(*Settings) { return func(s *Settings) { s.Smoothing = halfLife } }

func force(f Force) func(*Settings) { return func(s *Settings) { s.Force = f } }

func preset(p Preset) func(*Settings) {
	return func(s *Settings) { *s = s.WithPreset(p, 1920, 1080) }
}

func unguarded(s *Settings) { s.KeepOnScreen = false }

func merging(s *Settings) { s.Merge.Enabled = true }

func direct(t testing.TB, screen Settings, players []Player, changes ...Change) *Director {
	t.Helper()
	d, err := New(Script{Width: 1920, Height: 1080, Screen: screen, Players: players, Changes: changes})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func hd(d *Director, t float64) Plan { return d.Plan(t, 1920, 1080) }

func still(t testing.TB, screen Settings, at ...vector) Plan {
	t.Helper()
	return hd(direct(t, screen, standing(at...)), 0)
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func nearPixel(t *testing.T, what string, got, want point, tolerance float64) {
	t.Helper()
	if !(length(sub(got, want)) <= tolerance) {
		t.Errorf("%s is at %v, want %v", what, got, want)
	}
}

func nearPlace(t *testing.T, what string, got, want vector) {
	t.Helper()
	if !(got.Distance(want) <= 1e-6) {
		t.Errorf("%s is at %v, want %v", what, got, want)
	}
}

func wantViews(t *testing.T, p Plan, want int) {
	t.Helper()
	if len(p.Views) != want {
		t.Fatalf("at %g s there are %d views, want %d", p.Time, len(p.Views), want)
	}
}

// seen projects a point through the camera that shows the plan's nth player.
func seen(p Plan, n int, at vector) point {
	x, y, _ := p.Views[p.Players[n].View].Camera.Project(at)
	return pt(x, y)
}

func owns(r region.Region, at point) bool {
	return r.Owns(int(math.Floor(at.X)), int(math.Floor(at.Y)))
}

// sight says how the standard body of the plan's nth player is shown: whether all of it is in the
// frame, and whether all of it is in its own view.
func sight(p Plan, n int) (inFrame, whole bool) {
	player := p.Players[n]
	view := p.Views[player.View]
	inFrame, whole = true, true
	for corner := range 8 {
		at := player.Position.Add(v(float64(corner&1)-0.5, float64(corner>>1&1)*1.8, float64(corner>>2)-0.5))
		x, y, depth := view.Camera.Project(at)
		inFrame = inFrame && depth > view.Camera.Near && depth < view.Camera.Far && x >= 0 && y >= 0 && x < float64(p.Width) && y < float64(p.Height)
		whole = whole && owns(view.Region, pt(x, y))
	}
	return inFrame, inFrame && whole
}

// owners counts how many of the regions own each pixel of a row.
func owners(regions []region.Region, y, width int) []int {
	count := make([]int, width)
	for _, r := range regions {
		for _, span := range r.AppendSpans(nil, y, 0, width) {
			for x := span.X0; x < span.X1; x++ {
				count[x]++
			}
		}
	}
	return count
}

func checkOwnership(t *testing.T, p Plan) {
	t.Helper()
	var views, sides []region.Region
	for _, view := range p.Views {
		views = append(views, view.Region)
	}
	for _, player := range p.Players {
		sides = append(sides, player.Side)
	}
	for y := range p.Height {
		inSides := owners(sides, y, p.Width)
		for x, n := range owners(views, y, p.Width) {
			if n != 1 || inSides[x] > 1 {
				t.Fatalf("at %g s pixel %d,%d of %d×%d is in %d views and %d sides", p.Time, x, y, p.Width, p.Height, n, inSides[x])
			}
		}
	}
}

// wanderers gather and scatter on smooth random paths, up to reach along the ground and height above it.
func wanderers(rng *rand.Rand, n int, reach, height float64) []Player {
	players := make([]Player, n)
	breath := rng.Float64() * 6
	for i := range players {
		var rate, phase [3]float64
		for axis := range rate {
			rate[axis], phase[axis] = 0.1+rng.Float64()*0.5, rng.Float64()*7
		}
		players[i] = moving(i, func(t float64) vector {
			wave := func(axis int) float64 { return math.Sin(rate[axis]*t + phase[axis]) }
			return v(reach*wave(0), height*(wave(1)+1)/2, reach*wave(2)).MulScalar(0.52 + 0.48*math.Sin(0.5*t+breath))
		})
	}
	return players
}
