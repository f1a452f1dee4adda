package camera

import (
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
)

// screens has each layout and variant.
func screens() map[string]Settings {
	return map[string]Settings{
		"dynamic":      with(),
		"smoothed":     with(smoothing(0.4)),
		"three-camera": with(preset(ThreeCamera), smoothing(0.1)),
		"flat":         with(preset(Flat), func(s *Settings) { s.PixelsPerUnit, s.MaxSeparation, s.SplitLineFrom = 30, 40, 25 }),
		"shared":       with(layout(Shared), smoothing(0.3)),
		"side":         with(func(s *Settings) { s.CameraOffset, s.FOV, s.MaxSeparation = v(12, 6, -3), 50, 9 }),
		"tight":        with(func(s *Settings) { s.MaxSeparation = 3 }),
		"grid":         with(layout(GridLayout), smoothing(0.2)),
		"rows":         with(layout(Rows), smoothing(0.5)),
		"columns":      with(layout(Columns)),
		"fuse":         with(layout(GridLayout), merging, smoothing(0.1)),
		"peel":         with(layout(GridLayout), merging, func(s *Settings) { s.Merge.Style = Peel }),
		"inset":        with(layout(PictureInPicture), merging),
		"minimap":      with(func(s *Settings) { s.Insets = []Inset{{Minimap: true}, {Follow: "p1", Corner: BottomLeft}} }),
		"free":         with(layout(Free), func(s *Settings) { s.FreeCamera = []Key{{Position: v(0, 90, 200)}, {At: 9, Position: v(60, 90, 200)}} }),
	}
}

// trial is one random script, and a size at which to plan it.
type trial struct {
	*Director
	name          string
	width, height int
}

func (r trial) at(t float64) Plan { return r.Plan(t, r.width, r.height) }

const trialSeconds = 12

// trials runs a check on 1 to 8 players under each named screen. If eventful, players come and go, and
// the screen eases to another of those named and back.
func trials(t *testing.T, names []string, eventful bool, check func(trial)) {
	for s, name := range names {
		for n := 1; n <= MaxPlayers; n++ {
			rng := rand.New(rand.NewPCG(uint64(s), uint64(n)))
			size := shapes[rng.IntN(len(shapes))]
			players := wanderers(rng, n, 20+rng.Float64()*40, float64(rng.IntN(2))*30)
			label := fmt.Sprintf("%s, %d players, %v", name, n, size)
			var changes []Change
			if eventful {
				other := names[rng.IntN(len(names))]
				label += ", easing to " + other
				changes = []Change{{3, 1.5, screens()[other]}, {7.5, 1, screens()[name]}}
				players[rng.IntN(n)].Leave = 8 + rng.Float64()*3
				players[rng.IntN(n)].Join = 1 + rng.Float64()*6
			} else if n%3 == 0 || n == 2 && s%2 == 1 {
				players[1].CameraOffset = v(rng.Float64()*16-8, 14, 6)
			}
			check(trial{direct(t, screens()[name], players, changes...), label, size.X, size.Y})
		}
	}
}

func allScreens() []string { return slices.Sorted(maps.Keys(screens())) }

func TestEveryPixelHasOneOwner(t *testing.T) {
	trials(t, allScreens(), true, func(r trial) {
		r.width, r.height = r.width/23|1, r.height/23
		for at := 0.0; at < trialSeconds; at += 0.37 {
			checkOwnership(t, r.at(at))
		}
		checkOwnership(t, r.Plan(3.5, 1, 1))
	})
}

// guarded are the screens on which nothing may hide a player. Insets lie over the frame, and cells that merge keep their places.
var guarded = []string{"dynamic", "smoothed", "three-camera", "flat", "shared", "side", "grid", "rows", "columns", "tight"}

// everyPlayer runs a check on each player of each frame of a trial, until it finds a fault.
func everyPlayer(t *testing.T, r trial, fault func(p Plan, i int) string) {
	for at := 0.0; at < trialSeconds; at += 0.08 {
		p := r.at(at)
		for i, player := range p.Players {
			if fault := fault(p, i); fault != "" {
				t.Errorf("%s: at %.2f s %s is %s", r.name, at, player.Name, fault)
				return
			}
		}
	}
}

func TestPlayersAreOnScreenInTheirOwnViews(t *testing.T) {
	shown, touched := 0, 0
	trials(t, guarded, false, func(r trial) {
		everyPlayer(t, r, func(p Plan, i int) string {
			inFrame, whole := sight(p, i)
			if !inFrame || !owns(p.Views[p.Players[i].View].Region, seen(p, i, p.Players[i].Position.Add(v(0, 0.9, 0)))) {
				return "out of its view"
			}
			if shown++; !whole {
				touched++
			}
			return ""
		})
	})
	// Close cameras, own offsets and smoothing can bring a divider over a corner of a body's box.
	if touched > shown/1000 {
		t.Errorf("a divider touches %d of %d bodies", touched, shown)
	}
}

func TestPlayersStayOnScreenThroughChanges(t *testing.T) {
	total, hidden := 0, 0
	trials(t, guarded, true, func(r trial) {
		everyPlayer(t, r, func(p Plan, i int) string {
			// While cells move, a border may pass over a player, whom the next view then shows.
			// Rarely it hides one for a moment.
			shown := slices.ContainsFunc(p.Views, func(view View) bool {
				x, y, _ := view.Camera.Project(p.Players[i].Position.Add(v(0, 0.9, 0)))
				return owns(view.Region, pt(x, y))
			})
			if inFrame, _ := sight(p, i); !inFrame {
				return "out of the frame"
			}
			if total++; !shown {
				hidden++
			}
			return ""
		})
	})
	if hidden > total/2000 {
		t.Errorf("players are hidden %d times in %d", hidden, total)
	}
}

// picture samples a plan in a way that changes little if the frame does: for some pixels, the ray
// that each shows, and how near each is to a divider, weighed by how much that shows.
func picture(p Plan) (rays [][2]vector, lines []float64) {
	for i := range 12 {
		at := pt((float64(i%4)+0.37)/4*float64(p.Width), (float64(i/4)+0.61)/3*float64(p.Height))
		nearest := 0.0
		for _, line := range p.Dividers {
			way := sub(line.To, line.From)
			foot := between(line.From, line.To, clamp(dot(sub(at, line.From), way)/dot(way, way), 0, 1))
			// A line counts for less as it shrinks to a point or nears the frame's edge, where it may end.
			inside := min(foot.X, foot.Y, float64(p.Width)-foot.X, float64(p.Height)-foot.Y, length(way))
			nearest = max(nearest, line.Thickness*line.Opacity*clamp(inside/20, 0, 1)*max(0, 1-length(sub(at, foot))/300))
		}
		lines = append(lines, nearest)
	}
	for _, view := range p.Views {
		c := view.Camera
		right, up, _ := c.Axes()
		unit := 1 / c.Focal
		if !c.Orthographic {
			unit *= c.Eye.Distance(c.Target)
		}
		corner := c.Target.Sub(right.MulScalar(c.CenterX * unit)).Add(up.MulScalar(c.CenterY * unit))
		rays = append(rays, [2]vector{corner, right.Add(up).MulScalar(unit * 1000)})
	}
	return rays, lines
}

// change measures how far two plans differ: in thousands of pixels for cameras, and in pixels of ink for dividers.
func change(a, b Plan) float64 {
	raysA, linesA := picture(a)
	raysB, linesB := picture(b)
	most := 0.0
	for i := range linesA {
		most = max(most, math.Abs(linesA[i]-linesB[i])/10)
	}
	for _, pair := range [][2]Plan{{a, b}, {b, a}} {
		for i, view := range pair[0].Views {
			least := math.Inf(1)
			for _, other := range raysB {
				least = min(least, (raysA[i][0].Distance(other[0])+raysA[i][1].Distance(other[1]))/other[1].Length())
			}
			// A view that opens or closes has next to no pixels as it does.
			if least > 0.01 {
				area := 0
				for y := 0; y < a.Height && area < 50000; y += 16 {
					area += 16 * view.Region.Area(image.Rect(0, y, a.Width, y+1))
				}
				least *= min(1, float64(area)/50000)
			}
			most = max(most, least)
		}
		raysA, raysB = raysB, raysA
	}
	return most
}

// wantNoJump looks for a jump between two times. A fast move shrinks when the time is halved, and a jump does not.
func wantNoJump(t *testing.T, r trial, from, until float64) {
	var jumps func(a, b Plan) bool
	jumps = func(a, b Plan) bool {
		if change(a, b) < 0.1 {
			return false
		}
		if b.Time-a.Time < 1e-5 {
			t.Errorf("%s: the picture jumps by %.3f at %.6f s", r.name, change(a, b), a.Time)
			return true
		}
		middle := r.at((a.Time + b.Time) / 2)
		return jumps(a, middle) || jumps(middle, b)
	}
	last := r.at(from)
	for at := from + 0.1; at < until; at += 0.1 {
		next := r.at(at)
		if jumps(last, next) {
			return
		}
		last = next
	}
}

func TestNothingJumps(t *testing.T) {
	for _, eventful := range []bool{false, true} {
		trials(t, allScreens(), eventful, func(r trial) { wantNoJump(t, r, 0, trialSeconds) })
	}
}

func TestNothingJumpsWhenComingsAndGoingsOverlap(t *testing.T) {
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 0))
		players := wanderers(rng, 5, 40, 0)
		before := screens()[[]string{"dynamic", "grid", "rows"}[seed%3]]
		after := before
		after.Players = []string{"p1", "p2", "p3"}
		for _, i := range rng.Perm(4)[:3] {
			if at := 1 + 2*rng.Float64(); rng.IntN(2) == 0 {
				players[i+1].Join = at
			} else {
				players[i+1].Leave = at
			}
		}
		r := trial{direct(t, before, players, Change{2, 1, after}), fmt.Sprint("seed ", seed), 1920, 1080}
		wantNoJump(t, r, 0, 5)
		for at := 0.0; at < 2; at += 0.05 {
			playing := slices.DeleteFunc(slices.Clone(r.script.Players), func(p Player) bool { return at < p.Join || p.Leave > 0 && at >= p.Leave })
			if shown := r.at(at).Players; len(shown) != len(playing) {
				t.Fatalf("%s: at %.2f s %d of %d players are shown", r.name, at, len(shown), len(playing))
			}
		}
	}
}

func TestPlansDependOnTimeAlone(t *testing.T) {
	trials(t, []string{"smoothed", "fuse", "peel", "three-camera"}, true, func(r trial) {
		var run [trialSeconds * 30]Plan
		for frame := range run {
			run[frame] = r.at(float64(frame) / 30)
		}
		again, _ := New(r.script)
		var workers sync.WaitGroup
		for worker := range 3 {
			workers.Go(func() {
				for frame := len(run) - 1 - worker; frame >= 0; frame -= 17 {
					if !reflect.DeepEqual(again.Plan(float64(2*frame)/60, r.width, r.height), run[frame]) {
						t.Errorf("%s: frame %d differs when planned backwards at twice the rate", r.name, frame)
					}
				}
			})
		}
		workers.Wait()
	})
}

func BenchmarkPlan(b *testing.B) {
	for _, name := range []string{"dynamic", "smoothed", "three-camera", "fuse", "minimap"} {
		for _, n := range []int{2, 4, 8} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				d := direct(b, screens()[name], wanderers(rand.New(rand.NewPCG(1, 1)), n, 50, 0))
				b.ReportAllocs()
				for frame := 0; b.Loop(); frame++ {
					hd(d, float64(frame%3600)/60)
				}
			})
		}
	}
}

func BenchmarkLastFrameOfAnHour(b *testing.B) {
	for _, name := range []string{"smoothed", "fuse"} {
		b.Run(name, func(b *testing.B) {
			players := wanderers(rand.New(rand.NewPCG(1, 1)), 4, 50, 0)
			for b.Loop() {
				hd(direct(b, screens()[name], players), 3600)
			}
		})
	}
}
