package camera

import (
	"image/color"
	"math"
	"slices"
	"sync/atomic"
	"testing"
)

func TestSmoothingHasItsHalfLife(t *testing.T) {
	step := moving(0, func(t float64) vector { return v(4*clamp((t-1)*120, 0, 1), 0, 0) })
	left := func(d *Director, t float64) float64 { return 4 - hd(d, t).Views[0].Camera.Target.X }
	d := direct(t, with(smoothing(0.5)), []Player{step})
	near(t, "the gap after one half-life", left(d, 1.5), 2, 0.02)
	// The steps are solved in stretches, and 4.27 s is where the first ends.
	for at := 1.1; at < 6; at += 0.1 {
		near(t, "what half a second leaves", left(d, at+0.5)/left(d, at), 0.5, 1e-4)
	}
	flat := direct(t, with(preset(Flat)), []Player{step})
	near(t, "what 1/60 s leaves in 2D", left(flat, 1.1+1.0/60)/left(flat, 1.1), 0.8, 1e-6)
}

func TestSmoothingKeepsPlayersMerged(t *testing.T) {
	players := standing(vector{}, vector{})
	players[1].Position = func(t float64) vector { return v(max(0, 60-20*t), 0, 0) }
	d := direct(t, with(smoothing(0.4), unguarded), players)
	// The smoothed player trails by 20 × 0.4 / ln 2 = 11.5 units, and so passes 20 at about 2.57 s.
	wantViews(t, hd(d, 2.5), 2)
	wantViews(t, hd(d, 2.6), 1)
}

func TestNothingIsShownBetweenTheEndsOfACut(t *testing.T) {
	const cut = 1.004
	players := standing(v(-2, 0, 0), vector{})
	players[1].Cuts = []float64{cut}
	players[1].Position = func(t float64) vector {
		if t < cut {
			return vector{}
		}
		return v(500, 0, 0)
	}
	for _, screen := range []Settings{with(smoothing(0.5)), with(smoothing(0.5), unguarded), with(smoothing(0.5), layout(GridLayout), merging)} {
		d := direct(t, screen, players)
		before, after := hd(d, 0), hd(d, 100)
		wantViews(t, before, 1)
		wantViews(t, after, 2)
		for at := 0.98; at < 1.1; at += 0.0007 {
			p, want := hd(d, at), after
			if at < cut {
				want = before
			}
			nearPlace(t, "the second eye", p.Views[p.Players[1].View].Camera.Eye, want.Views[want.Players[1].View].Camera.Eye)
		}
	}
}

func TestLateFramesNeedLittleHistory(t *testing.T) {
	var calls atomic.Int64
	player := moving(0, func(t float64) vector { calls.Add(1); return v(t, 0, 0) })
	d := direct(t, with(smoothing(0.2)), []Player{player})
	near(t, "the lag", 3600-hd(d, 3600).Views[0].Camera.Target.X, 0.2/math.Ln2, 1e-6)
	if n := calls.Swap(0); n > 2000 {
		t.Errorf("the last frame of an hour asked for %d positions", n)
	}
	if hd(d, 3600-1.0/60); calls.Load() != 1 {
		t.Errorf("the frame beside it asked for %d positions", calls.Load())
	}
}

func TestJoiningAndLeaving(t *testing.T) {
	players := standing(vector{}, v(50, 0, 0), v(2, 0, 1))
	players[1].Join, players[1].Leave, players[2].Join = 1, 4, 2
	d := direct(t, with(), players)
	for _, c := range []struct {
		at             float64
		views, playing int
	}{{0.4, 1, 1}, {0.7, 2, 1}, {1, 2, 2}, {1.7, 2, 2}, {2, 2, 3}, {4, 2, 2}, {4.3, 2, 2}, {4.6, 1, 2}} {
		p := hd(d, c.at)
		if len(p.Views) != c.views || len(p.Players) != c.playing {
			t.Errorf("at %g s there are %d views of %d players, want %d of %d", c.at, len(p.Views), len(p.Players), c.views, c.playing)
		}
	}
	if p := hd(d, 4.6); p.Players[1].Index != 2 || p.Players[1].Name != "p3" {
		t.Errorf("after one has left, the second player is %+v", p.Players[1])
	}
}

func TestCameraWaitsWhileNobodyPlays(t *testing.T) {
	players := standing(v(5, 0, 0), v(90, 0, 0))
	players[0].Join, players[0].Leave, players[1].Join, players[1].Leave = 1, 2, 5, 6
	d := direct(t, with(), players)
	for at, x := range map[float64]float64{0: 5, 3: 5, 5.9: 90, 60: 90} {
		nearPlace(t, "the target", hd(d, at).Views[0].Camera.Target, v(x, 0, 0))
	}
}

func TestChanges(t *testing.T) {
	wide := with(func(s *Settings) { s.CameraOffset = v(0, 20, 20) })
	red := wide
	red.SplitLineColor, red.OcclusionFade = color.NRGBA{R: 200, A: 255}, 0.25
	rows := red
	rows.Layout = Rows
	d := direct(t, with(), standing(v(-30, 0, 0), v(30, 0, 0)), Change{1, 4, wide}, Change{1.5, 1, red}, Change{6, 0, rows})
	// The short change in the middle of the long one leaves that at its own pace.
	for at, height := range map[float64]float64{1: 10, 2: 11.5625, 3: 15, 5: 20} {
		near(t, "the eye's height", hd(d, at).Views[0].Camera.Eye.Y, height, 1e-9)
	}
	near(t, "the line's red", float64(hd(d, 2).Dividers[0].Color.R), 100, 0)
	near(t, "the occlusion fade", hd(d, 2).OcclusionFade, 0.5, 1e-9)
	if before, after := hd(d, 5.999), hd(d, 6); before.Views[0].Region.Owns(1900, 0) || !after.Views[0].Region.Owns(1900, 0) || after.Layout != Rows {
		t.Error("the cut to rows is not at 6 s")
	}
	if cuts := d.Cuts(); !slices.Equal(cuts, []float64{6}) {
		t.Errorf("the cuts are %v", cuts)
	}
}

func TestPlayersPassAroundEachOther(t *testing.T) {
	// In columns the players are in the opposite order, so on straight ways they would meet.
	for n := 2; n <= 3; n++ {
		d := direct(t, with(), standing(v(60, 0, 0), v(0, 0, 0), v(-60, 0, 0))[:n], Change{0, 1, with(layout(Columns))})
		for at := 0.0; at < 1; at += 0.02 {
			for i := range n {
				if _, whole := sight(hd(d, at), i); !whole {
					t.Fatalf("at %g s player %d of %d is cut", at, i+1, n)
				}
			}
		}
	}
}

func TestTimelineChoosesWhomToFollow(t *testing.T) {
	d := direct(t, with(), standing(vector{}, v(50, 0, 0)), Change{1, 1, with(func(s *Settings) { s.Players = []string{"p2"} })})
	p := hd(d, 2)
	wantViews(t, p, 1)
	nearPlace(t, "the target", p.Views[0].Camera.Target, v(50, 0, 0))
}

func TestFreeCamera(t *testing.T) {
	d := direct(t, with(func(s *Settings) {
		s.FreeCamera = []Key{
			{At: 1, Position: v(0, 5, 10)},
			{At: 3, Position: v(10, 5, -10), Target: v(2, 0, 0), FOV: 45},
			{At: 4, Position: v(0, 30, 0), Ease: Cut},
			{At: 5, Position: v(10, 30, 0), Ease: Spline},
			{At: 6, Position: v(10, 30, 10), Ease: Spline},
		}
	}), nil)
	for at, eye := range map[float64]vector{0: v(0, 5, 10), 2: v(5, 5, 0), 3.99: v(10, 5, -10), 4: v(0, 30, 0), 4.5: v(5.625, 30, -0.625), 9: v(10, 30, 10)} {
		nearPlace(t, "the eye", hd(d, at).Views[0].Camera.Eye, eye)
	}
	p := hd(d, 2)
	near(t, "the focal length at 60°", p.Views[0].Camera.Focal, 540*math.Sqrt(3), 1e-9)
	nearPlace(t, "the target", p.Views[0].Camera.Target, v(1, 0, 0))
	if p.Layout != Free || p.Views[0].Region.Area(fullHD) != 1920*1080 || !slices.Equal(d.Cuts(), []float64{4}) {
		t.Errorf("the layout is %s, with cuts at %v", p.Layout, d.Cuts())
	}
}

func TestOutputSizeKeepsTheFraming(t *testing.T) {
	for name, screen := range screens() {
		d := direct(t, screen, standing(square[:3]...))
		large, small := hd(d, 0), d.Plan(0, 480, 270)
		near(t, name+": thickness", small.LineThickness*4, large.LineThickness, 1e-9)
		for i, player := range large.Players {
			nearPixel(t, name+": "+player.Name, times(small.Players[i].Pixel, 4), player.Pixel, 0.05)
		}
	}
}

func TestLog(t *testing.T) {
	players := standing(vector{}, vector{})
	players[1].Position = func(t float64) vector { return v(30-20*math.Abs(t-1), 0, 0) }
	d, log, everyFrame := direct(t, with(), players), Log{Interval: 1}, Log{}
	var lines []string
	for frame := range 8 {
		p := hd(d, float64(frame)/4)
		lines = append(lines, log.Lines(p)...)
		if len(everyFrame.Lines(p)) == 0 {
			t.Errorf("an interval of 0 skips frame %d", frame)
		}
	}
	want := []string{
		"time=0.000 state=merged layout=dynamic distance=10.00 fade=0.00 camera1=5.00,10.00,10.00 camera2=5.00,10.00,10.00",
		"time=0.750 SPLIT views=2 distance=25.00",
		"time=1.000 state=split layout=dynamic distance=30.00 fade=0.50 camera1=10.00,10.00,10.00 camera2=20.00,10.00,10.00",
		"time=1.500 MERGE views=1 distance=20.00",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("the log is\n%q, want\n%q", lines, want)
	}
}
