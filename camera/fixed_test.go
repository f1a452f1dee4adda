package camera

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/splitframe/splitframe/region"
)

func wantRect(t *testing.T, r region.Region, want image.Rectangle) {
	t.Helper()
	if area := want.Dx() * want.Dy(); r.Area(want) != area || r.Area(fullHD) != area {
		t.Errorf("the region has %d pixels, %d of them in %v", r.Area(fullHD), r.Area(want), want)
	}
}

var square = []vector{v(-20, 0, -20), v(20, 0, -20), v(-20, 0, 20), v(20, 0, 20)}

func TestCells(t *testing.T) {
	r := image.Rect
	for _, c := range []struct {
		layout Layout
		cells  []image.Rectangle
	}{
		{Rows, []image.Rectangle{r(0, 0, 1920, 540), r(0, 540, 1920, 1080)}},
		{Columns, []image.Rectangle{r(0, 0, 640, 1080), r(640, 0, 1280, 1080), r(1280, 0, 1920, 1080)}},
		{GridLayout, []image.Rectangle{r(0, 0, 960, 1080), r(960, 0, 1920, 1080)}},
		{GridLayout, []image.Rectangle{r(0, 0, 960, 540), r(960, 0, 1920, 540), r(0, 540, 1920, 1080)}},
		{GridLayout, []image.Rectangle{r(0, 0, 960, 540), r(960, 0, 1920, 540), r(0, 540, 960, 1080), r(960, 540, 1920, 1080)}},
	} {
		p := still(t, with(layout(c.layout)), square[:len(c.cells)]...)
		wantViews(t, p, len(c.cells))
		for i, cell := range c.cells {
			wantRect(t, p.Views[i].Region, cell)
			camera, center := p.Views[i].Camera, cell.Min.Add(cell.Max).Div(2)
			nearPixel(t, "the camera's centre", pt(camera.CenterX, camera.CenterY), pt(float64(center.X), float64(center.Y)), 1e-9)
			if c.layout == GridLayout {
				nearPlace(t, "the eye", camera.Eye, square[i].Add(v(0, 2, 7)))
			} else {
				nearPlace(t, "the eye", camera.Eye, square[i].Add(v(0, 10, 10)))
				near(t, "the focal length", camera.Focal, 540/math.Tan(37.5*math.Pi/180), 1e-9)
			}
		}
	}
}

// gathering has four players whose spread is 20, then 8 from 1 s, 2 from 2 s, 8 from 4 s and 12 from 6 s.
func gathering() []Player {
	players := make([]Player, 4)
	for i := range players {
		players[i] = moving(i, func(t float64) vector {
			return square[i].Normalize().MulScalar([]float64{20, 8, 2, 2, 8, 8, 12}[int(clamp(t, 0, 6))] / 2)
		})
	}
	return players
}

func TestGridMergesWithHysteresisAndDwell(t *testing.T) {
	d := direct(t, with(layout(GridLayout), merging), gathering())
	for at, fade := range map[float64]float64{0: 1, 1.9: 1, 2.25: 1, 2.4: 1 - 0.15625, 2.55: 0.5, 2.85: 0, 5.9: 0, 6.24: 0, 6.55: 0.5, 6.85: 1} {
		p := hd(d, at)
		near(t, "the fade", p.Fade, fade, 1e-6)
		if fade == 0 {
			wantViews(t, p, 1)
			continue
		}
		wantViews(t, p, 4)
		wantRect(t, p.Views[3].Region, image.Rect(960, 540, 1920, 1080))
		near(t, "the dividers' opacity", p.Dividers[0].Opacity, fade, 1e-6)
		near(t, "the dividers' thickness", p.Dividers[0].Thickness, 3, 1e-9)
	}
	last, merged := hd(d, 2.849), hd(d, 2.85)
	wantViews(t, last, 4)
	for i, player := range merged.Players {
		nearPixel(t, "a landmark", seen(last, i, v(2, 1, -3)), seen(merged, i, v(2, 1, -3)), 0.05)
		if _, whole := sight(merged, i); !whole || !owns(player.Side, seen(merged, i, player.Position.Add(v(0, 0.9, 0)))) {
			t.Errorf("%s is not whole on its own side of the merged view", player.Name)
		}
	}

	instant := direct(t, with(layout(GridLayout), merging, func(s *Settings) { s.Merge.Duration, s.Merge.Dwell = 0, 0 }), gathering())
	wantViews(t, hd(instant, 1.999), 4)
	wantViews(t, hd(instant, 2), 1)
}

func TestPeelSlidesCellsAway(t *testing.T) {
	d := direct(t, with(layout(GridLayout), merging, func(s *Settings) { s.Merge.Style = Peel }), gathering())
	before, half := hd(d, 2.2), hd(d, 2.55)
	wantRect(t, half.Views[0].Region, image.Rect(0, 0, 960+482, 540+272))
	nearPixel(t, "the last player", half.Players[3].Pixel, add(before.Players[3].Pixel, pt(482, 272)), 1e-3)
	near(t, "the dividers' opacity", half.Dividers[0].Opacity, 1, 1e-9)
	merged := hd(d, 3)
	wantViews(t, merged, 1)
	if !slices.Equal(merged.Views[0].Players, []int{0, 1, 2, 3}) || len(merged.Dividers) > 0 {
		t.Errorf("the merged view serves %v, with %d dividers", merged.Views[0].Players, len(merged.Dividers))
	}
}

func TestPictureInPicture(t *testing.T) {
	p := still(t, with(layout(PictureInPicture)), square[:2]...)
	wantViews(t, p, 2)
	wantRect(t, p.Views[1].Region, image.Rect(1920-27-576, 1080-27-324, 1920-27, 1080-27))
	nearPixel(t, "the first player", p.Players[0].Pixel, pt(960, 540), 1e-9)
	nearPixel(t, "the second player", p.Players[1].Pixel, pt(1920-27-288, 1080-27-162), 1e-9)
	if !p.Split || p.Players[1].View != 1 || len(p.Dividers) != 4 {
		t.Errorf("split is %v, with the second player in view %d and %d dividers", p.Split, p.Players[1].View, len(p.Dividers))
	}
}

func TestInsets(t *testing.T) {
	p := still(t, with(layout(Rows), func(s *Settings) {
		s.Insets = []Inset{{Minimap: true, Height: 0.6}, {Follow: "p2", Corner: BottomLeft, Shift: 100, Aspect: 2}}
	}), v(-10, 0, 0), v(10, 0, 0))
	wantViews(t, p, 4)
	minimap, follower := p.Views[2], p.Views[3]
	wantRect(t, minimap.Region, image.Rect(1245, 27, 1893, 675))
	wantRect(t, follower.Region, image.Rect(127, 729, 775, 1053))
	x, y, _ := minimap.Camera.Project(v(10, 0, -5))
	nearPixel(t, "a point on the minimap, which spans 60", pt(x, y), pt(1569+108, 351-54), 1e-6)
	nearPlace(t, "the follower's target", follower.Camera.Target, v(10, 0, 0))
	if !slices.Equal(minimap.Players, []int{0, 1}) || !slices.Equal(follower.Players, []int{1}) || p.Players[1].View != 1 {
		t.Errorf("the insets serve %v and %v", minimap.Players, follower.Players)
	}
	for _, line := range p.Dividers {
		if line.From.Y == 540 && min(line.From.X, line.To.X) < 1569 && max(line.From.X, line.To.X) > 1569 {
			t.Errorf("%v crosses the minimap", line)
		}
	}
}

func TestInsetsDoNotMultiplyCells(t *testing.T) {
	screen := with(layout(PictureInPicture))
	for i := range MaxInsets {
		screen.Insets = append(screen.Insets, Inset{Corner: Corner(TopRight.Choices()[i%4]), Shift: float64(i * 60), Height: 0.1 + 0.05*float64(i)})
	}
	p := still(t, screen, make([]vector, MaxPlayers)...)
	checkOwnership(t, p)
	if n := len(p.Views[0].Region); n > 100 {
		t.Errorf("15 insets cut the main view into %d cells", n)
	}
}

func TestSolidSplit(t *testing.T) {
	for _, at := range [][]vector{{v(30, 0, 30), {}}, {{}, v(1, 0, 0)}} {
		plan := still(t, with(func(s *Settings) { s.Insets = []Inset{{}} }), at...)
		p := plan.SolidSplit()
		wantViews(t, p, 2)
		for i, player := range p.Players {
			wantRect(t, p.Views[player.View].Region, image.Rect(960*i, 0, 960*i+960, 1080))
			if p.Views[i].Camera != plan.Views[plan.Players[i].View].Camera || len(p.Dividers) > 0 {
				t.Errorf("view %d has another camera, or there is a line", i+1)
			}
		}
		checkOwnership(t, plan)
	}
}

func TestDivide(t *testing.T) {
	style := Divider{Thickness: 2, Opacity: 1}
	regions, lines := Divide([]point{pt(1500, 300), pt(1200, 300)}, 1920, 1080, style)
	wantRect(t, regions[0], image.Rect(960, 0, 1920, 1080))
	if len(lines) != 1 || lines[0].From.X != 960 || math.Abs(lines[0].To.Y-lines[0].From.Y) < 1084 {
		t.Errorf("two players get the lines %v", lines)
	}
	regions, lines = Divide([]point{pt(100, 500), pt(900, 500), pt(1100, 500)}, 1920, 1080, style)
	wantRect(t, regions[1], image.Rect(500, 0, 1000, 1080))
	if len(lines) != 2 {
		t.Errorf("three players in a row get %d lines", len(lines))
	}
	for n := 1; n <= MaxPlayers+1; n++ {
		regions, _ := Divide(make([]point, n), 9, 5, style)
		if len(regions) != n || slices.ContainsFunc(owners(regions, 2, 9), func(n int) bool { return n != 1 }) {
			t.Errorf("%d players on one point own a row as %v", n, owners(regions, 2, 9))
		}
	}
}

func TestCellsStayPutWhenTheyMerge(t *testing.T) {
	p := still(t, with(layout(Columns), merging), v(1, 0, 0), v(-1, 0, 0))
	wantViews(t, p, 1)
	near(t, "turning", p.Turning, 1, 0)
	wantRect(t, p.Players[0].Cell, image.Rect(0, 0, 960, 1080))
	wantRect(t, p.Players[0].Side, image.Rect(960, 0, 1920, 1080))
}

func TestSidesLeaveInsetsAlone(t *testing.T) {
	p := still(t, with(func(s *Settings) { s.Insets = []Inset{{Minimap: true}} }), v(-30, 0, 0), v(30, 0, 0))
	near(t, "the second side's area", float64(p.Players[1].Side.Area(fullHD)), 960*1080-324*324, 0)

	// The second player's inset has begun to close, and its row is not yet in the frame.
	d := direct(t, with(layout(PictureInPicture)), standing(vector{}, v(-30, 0, 0)), Change{0, 1, with(layout(Rows))})
	p = hd(d, 0.05)
	near(t, "the area of an inset's side", float64(p.Players[1].Side.Area(fullHD)), float64(p.Views[1].Region.Area(fullHD)), 0)
}
