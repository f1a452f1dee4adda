package camera

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fogleman/fauxgl"
)

func TestWorkedNumbers(t *testing.T) {
	rows := []struct {
		players, eyes [2]vector
		pixels        [2]point
		thickness     float64
	}{
		{[2]vector{v(-6, 0, 0), v(6, 0, 0)}, [2]vector{v(0, 10, 10), v(0, 10, 10)}, [2]point{pt(661.4, 540), pt(1258.6, 540)}, 0},
		{[2]vector{v(-15, 0, 0), v(15, 0, 0)}, [2]vector{v(-5, 10, 10), v(5, 10, 10)}, [2]point{pt(462.4, 540), pt(1457.6, 540)}, 1.5},
		{[2]vector{v(-24, 0, 7), v(24, 0, -7)}, [2]vector{v(-14.4, 10, 14.2), v(14.4, 10, 5.8)}, [2]point{pt(404.5, 654.6), pt(1379, 453.6)}, 3},
		{[2]vector{v(-15, 0, 0), v(15, 3, 0)}, [2]vector{v(-5, 11, 10), v(5, 12, 10)}, [2]point{pt(486.1, 573.5), pt(1483.8, 503)}, 1.5},
		{[2]vector{v(0, 0, -20), v(0, 0, 20)}, [2]vector{v(0, 10, 0), v(0, 10, 20)}, [2]point{pt(960, 305.4), pt(960, 1243.7)}, 3},
	}
	for n, row := range rows {
		for _, screen := range []Settings{with(unguarded), with()} {
			if n == 4 && screen.KeepOnScreen {
				continue
			}
			p := still(t, screen, row.players[:]...)
			wantViews(t, p, min(n+1, 2))
			near(t, "thickness", p.LineThickness, row.thickness, 1e-9)
			near(t, "fade", p.Fade, row.thickness/3, 1e-9)
			for i, player := range p.Players {
				what := fmt.Sprintf("row %d player %d", n+1, i+1)
				nearPlace(t, what+"'s eye", p.Views[player.View].Camera.Eye, row.eyes[i])
				nearPixel(t, what, player.Pixel, row.pixels[i], 0.08)
				nearPixel(t, what+" through its camera", seen(p, i, player.Position), player.Pixel, 1e-6)
			}
		}
	}
}

func TestKeepOnScreenSplitsEarlier(t *testing.T) {
	p := still(t, with(), v(0, 0, -20), v(0, 0, 20))
	near(t, "k", 1-(p.Views[1].Camera.Eye.Z-p.Views[0].Camera.Eye.Z)/40, 0.383, 0.0005)
	near(t, "first player's row", p.Players[0].Pixel.Y, 345, 0.5)
	near(t, "second player's row", p.Players[1].Pixel.Y, 977, 0.5)
}

func TestLineIsSquareInScreenCoordinates(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		way := v(rng.NormFloat64(), 0, rng.NormFloat64()).Normalize().MulScalar(15)
		p := direct(t, with(unguarded), standing(way.Negate(), way)).Plan(0, 161, 90)
		d := sub(p.Players[1].Pixel, p.Players[0].Pixel)
		side := func(at point) float64 { return (at.X/161-0.5)*d.X/161 + (at.Y/90-0.5)*d.Y/90 }
		for i := range 161 * 90 {
			x, y := i%161, i/161
			if s := side(pt(float64(x)+0.5, float64(y)+0.5)); math.Abs(s) > 1e-4 && p.Views[1].Region.Owns(x, y) != (s > 0) {
				t.Fatalf("with players at ±%v pixel %d,%d is on the wrong side", way, x, y)
			}
		}
		near(t, "the line's start", side(p.Dividers[0].From), 0, 1e-4)
		near(t, "the line's end", side(p.Dividers[0].To), 0, 1e-4)
	}
}

func TestPixelsOnTheLineAreTheFirstViews(t *testing.T) {
	for _, x := range []float64{15, -15} {
		if p := direct(t, with(), standing(v(-x, 0, 0), v(x, 0, 0))).Plan(0, 161, 91); !p.Views[0].Region.Owns(80, 0) || !p.Views[0].Region.Owns(80, 90) {
			t.Errorf("with the second player at x = %g, the middle column is not the first view's", x)
		}
	}
}

func TestNothingJumpsAtTheSplit(t *testing.T) {
	for _, screen := range []Settings{with(), with(unguarded), with(preset(ThreeCamera))} {
		for _, bearing := range []float64{0, 45, 90} {
			for _, height := range []float64{0, 10} {
				at := func(gap float64) Plan {
					sin, cos := math.Sincos(fauxgl.Radians(bearing))
					return still(t, screen, v(-cos*gap/2, 0, -sin*gap/2), v(cos*gap/2, height, sin*gap/2))
				}
				merged, split := 0.0, 100.0
				for split-merged > 1e-5 {
					if middle := (merged + split) / 2; at(middle).Split {
						split = middle
					} else {
						merged = middle
					}
				}
				before, after := at(merged-0.001), at(split+0.001)
				wantViews(t, before, 1)
				wantViews(t, after, 2)
				for _, landmark := range []vector{{}, v(6, 0, 3), v(-8, 2, -8)} {
					for i := range 2 {
						nearPixel(t, fmt.Sprintf("at %g° and %g up, %v", bearing, height, landmark), seen(after, i, landmark), seen(before, 0, landmark), 0.5)
					}
				}
			}
		}
	}
}

func TestNothingBlinksAtTheThreshold(t *testing.T) {
	for threshold, screen := range map[float64]Settings{
		20: with(), 750: with(preset(Flat)), 1200: with(preset(Flat)), 5: with(layout(GridLayout), merging), 11: with(layout(GridLayout), merging),
	} {
		players := standing(vector{}, vector{})
		players[1].Position = func(t float64) vector { return v(threshold+0.05*math.Sin(10*math.Pi*t), 0, 0) }
		d := direct(t, screen, players)
		first := hd(d, 0)
		for frame := range 240 {
			p := hd(d, float64(frame)/60)
			near(t, "thickness", p.LineThickness, first.LineThickness, 0.01)
			nearPixel(t, "the first player", p.Players[0].Pixel, first.Players[0].Pixel, 1.5)
		}
	}
}

func TestHalvesNeverSwap(t *testing.T) {
	for _, screen := range []Settings{with(), with(unguarded), with(unguarded, func(s *Settings) { s.MaxSeparation = 60 })} {
		for _, gap := range []float64{29.9, 30, 30.1, 1000} {
			if p := still(t, screen, vector{}, v(0, 0, gap)); !p.Players[0].Side.Owns(960, 0) || !p.Players[1].Side.Owns(960, 1079) {
				t.Errorf("at a gap of %g the far player is not on top", gap)
			}
		}
	}
}

func TestBothPlayersAreWholeOnTheirOwnSides(t *testing.T) {
	for _, screen := range []Settings{with(), with(preset(ThreeCamera))} {
		for bearing := 0.0; bearing < 360; bearing += 5 {
			for _, other := range []vector{v(5, 0, 0), v(19, 0, 0), v(30, 0, 0), v(500, 0, 0), v(0, 30, 0), v(30, 30, 0), v(45, 30, 0)} {
				sin, cos := math.Sincos(fauxgl.Radians(bearing))
				d := direct(t, screen, standing(vector{}, v(other.X*cos, other.Y, other.X*sin)))
				for _, size := range shapes {
					p := d.Plan(0, size.X, size.Y)
					for i := range 2 {
						if _, whole := sight(p, i); !whole {
							t.Fatalf("%s: at %v, %g° and %v player %d is cut", screen.Preset, size, bearing, other, i+1)
						}
					}
				}
			}
		}
	}
}

func TestGroupsShareViews(t *testing.T) {
	line := still(t, with(), v(0, 0, 0), v(2, 0, 0), v(60, 0, 0), v(120, 0, 0))
	wantViews(t, line, 3)
	if !slices.Equal(line.Views[0].Players, []int{0, 1}) || len(line.Dividers) != 2 {
		t.Errorf("the first view serves %v, with %d dividers", line.Views[0].Players, len(line.Dividers))
	}
	wantViews(t, still(t, with(), v(0, 0, 0), v(100, 0, 0), v(0, 0, 100), v(100, 0, 100)), 4)
	huddle := still(t, with(), make([]vector, 8)...)
	wantViews(t, huddle, 1)
	nearPlace(t, "the huddle's eye", huddle.Views[0].Camera.Eye, v(0, 10, 10))
}

func TestOrderOfPlayersChangesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for n := 2; n <= MaxPlayers; n++ {
		players := wanderers(rng, n, 60, 10)
		reversed := slices.Clone(players)
		slices.Reverse(reversed)
		for at := range 10 {
			a, b := hd(direct(t, with(), players), float64(at)), hd(direct(t, with(), reversed), float64(at))
			for i, player := range a.Players {
				nearPixel(t, player.Name, b.Players[n-1-i].Pixel, player.Pixel, 1e-6)
			}
		}
	}
}

func TestOnePlayerIsFollowedWithNoLine(t *testing.T) {
	for _, l := range []Layout{Dynamic, Shared, Rows, Columns, PictureInPicture} {
		p := still(t, with(layout(l)), v(30, 2, -7))
		wantViews(t, p, 1)
		nearPlace(t, "the eye", p.Views[0].Camera.Eye, v(30, 12, 3))
		if p.Split || len(p.Dividers) > 0 || p.Players[0].Side.Area(fullHD) != 1920*1080 {
			t.Errorf("%s divides the frame of one player", l)
		}
	}
}

func TestOwnOffsetEasesInByTheFade(t *testing.T) {
	for gap, want := range map[float64]vector{10: v(0, 12, 12), 30: v(5, 16, 9), 40: v(10, 20, 6)} {
		players := standing(v(-gap/2, 0, 0), v(gap/2, 0, 0))
		players[0].CameraOffset, players[1].CameraOffset = v(0, 12, 12), v(0, 20, 6)
		p := hd(direct(t, with(), players), 0)
		nearPlace(t, "the first eye", p.Views[0].Camera.Eye, v(-want.X, 12, 12))
		nearPlace(t, "the second eye", p.Views[p.Players[1].View].Camera.Eye, want)
	}
}

func TestConstantsScaleWithTheBodies(t *testing.T) {
	at := []vector{v(0, 0, 0), v(3, 20, 25), v(-40, 0, 9)}
	giants := standing(at[0].MulScalar(7), at[1].MulScalar(7), at[2].MulScalar(7))
	for i := range giants {
		giants[i].Body = fauxgl.Box{Min: standardBody.Min.MulScalar(7), Max: standardBody.Max.MulScalar(7)}
	}
	large := hd(direct(t, with(func(s *Settings) { s.MaxSeparation, s.CameraOffset = 140, v(0, 70, 70) }), giants), 0)
	for i, player := range still(t, with(), at...).Players {
		nearPixel(t, player.Name, large.Players[i].Pixel, player.Pixel, 1e-6)
	}
}

func TestThreeCameraPreset(t *testing.T) {
	screen := with(preset(ThreeCamera))
	wantViews(t, still(t, screen, v(-9, 0, 0), v(9, 0, 0)), 1)
	near(t, "thickness 1.25 past the split", still(t, screen, vector{}, v(21.25, 0, 0)).LineThickness, 1.25, 1e-9)
	wantViews(t, still(t, with(preset(ThreeCamera), unguarded), vector{}, v(19, 8, 0)), 2)

	p := still(t, screen, vector{}, v(40, 0, 30))
	line := unit(sub(p.Dividers[0].To, p.Dividers[0].From))
	near(t, "the line against the bearing", dot(line, pt(0.8, 0.6)), 0, 1e-5)
	for _, player := range p.Players {
		var sum point
		for y := range 1080 {
			for _, s := range player.Side.AppendSpans(nil, y, 0, 1920) {
				sum = add(sum, times(pt(float64(s.X0+s.X1)/2, float64(y)+0.5), float64(s.X1-s.X0)))
			}
		}
		nearPixel(t, player.Name, player.Pixel, times(sum, 1/float64(player.Side.Area(fullHD))), 0.5)
	}

	screen.CentroidEase = 0
	nearPixel(t, "just after a cut", still(t, screen, vector{}, v(20.001, 0, 0)).Players[0].Pixel, pt(480, 540), 0.01)
}

func TestFlatPreset(t *testing.T) {
	screen := with(preset(Flat))
	together := still(t, screen, v(-300, 0, -100), v(300, 0, 100))
	nearPixel(t, "a unit is a pixel, so the first player", together.Players[0].Pixel, pt(660, 440), 1e-6)
	if !together.Views[0].Camera.Orthographic || len(together.Dividers) > 0 {
		t.Error("near players should have one orthographic view and no line")
	}
	if lined := still(t, screen, vector{}, v(751, 0, 0)); lined.Split || len(lined.Dividers) != 1 {
		t.Error("past (W + H) / 4 the line should show across the one view")
	}
	p := still(t, with(preset(Flat), unguarded), vector{}, v(4000, 0, 3000))
	nearPixel(t, "the first player, leaning (W + H) / 5", p.Players[0].Pixel, pt(960-480, 540-360), 1e-6)
	near(t, "the line against the players", dot(unit(sub(p.Dividers[0].To, p.Dividers[0].From)), pt(0.8, 0.6)), 0, 1e-5)
	if _, whole := sight(still(t, screen, vector{}, v(0, 0, 3000)), 1); !whole {
		t.Error("the lean takes a player out of the frame")
	}
}

func TestSharedCameraPullsBack(t *testing.T) {
	last := 0.0
	for _, spread := range []float64{1, 50, 5000} {
		p := still(t, with(layout(Shared), unguarded), vector{}, v(spread, 0, 0), v(0, 5, spread))
		wantViews(t, p, 1)
		camera := p.Views[0].Camera
		distance := camera.Eye.Distance(camera.Target)
		for i := range p.Players {
			if _, whole := sight(p, i); !whole || distance <= last {
				t.Errorf("at a spread of %g, from %g away, player %d is whole: %v", spread, distance, i+1, whole)
			}
		}
		last = distance
	}
}

func TestForce(t *testing.T) {
	for _, l := range []Layout{Dynamic, GridLayout, Rows, Columns, PictureInPicture} {
		for n := 2; n <= MaxPlayers; n++ {
			split := still(t, with(layout(l), merging, force(ForceSplit)), make([]vector, n)...)
			wantViews(t, split, n)
			merged := hd(direct(t, with(layout(l), force(ForceMerge)), wanderers(rand.New(rand.NewPCG(3, 3)), n, 300, 0)), 0)
			wantViews(t, merged, 1)
			for i := range n {
				_, apart := sight(split, i)
				if _, together := sight(merged, i); !apart || !together {
					t.Errorf("%s: player %d of %d is whole when split: %v, and when merged: %v", l, i+1, n, apart, together)
				}
			}
		}
	}
}

func TestLineSettings(t *testing.T) {
	a, b := vector{}, v(21, 0, 0)
	near(t, "a line that is not adaptive", still(t, with(func(s *Settings) { s.AdaptiveSplitLineThickness = false }), a, b).LineThickness, 3, 0)
	if p := still(t, with(func(s *Settings) { s.SplitLineThickness = 0 }), a, b); len(p.Dividers) > 0 || !p.Split {
		t.Error("a thickness of 0 should split with no line")
	}
	wantViews(t, still(t, with(), v(1, 0, 1), v(21, 0, 1)), 1)
}

func TestASmallMaxSeparationIsObeyed(t *testing.T) {
	tight := with(func(s *Settings) { s.MaxSeparation = 5 })
	wantViews(t, still(t, tight, v(-2.4, 0, 0), v(2.4, 0, 0)), 1)
	p := still(t, tight, v(-3, 0, 0), v(3, 0, 0))
	wantViews(t, p, 2)
	nearPlace(t, "the second eye", p.Views[1].Camera.Eye, v(0.5, 10, 10))
}
