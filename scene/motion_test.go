package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/splitframe/splitframe/world"
)

// moving returns the first instance of a player with some keys, at any time.
func moving(t *testing.T, keys string) func(at float64) world.Instance {
	t.Helper()
	s := loadText(t, "objects: [{name: ada, group: player, "+keys+"}]")
	return func(at float64) world.Instance { return instancesAt(s, at)[0] }
}

func TestPathsAreLinearAndHoldTheirEnds(t *testing.T) {
	at := moving(t, `shape: box, position: [0, 1, 0], scale: 2, path: [
{at: 1, position: [0, 0, 0], rotation: [0, 0, 0]}, {at: 2, scale: 1}, {at: 3, position: [8, 0, 0], rotation: [0, 720, 0], scale: 3}]`)
	wantAt(t, "before", originOf(at(0)), 0, 1, 0)
	wantAt(t, "between", originOf(at(1.5)), 2, 1, 0)
	wantAt(t, "after", originOf(at(9)), 8, 1, 0)
	wantNear(t, "yaw", yawOf(at(1.25)), 90)
	wantNear(t, "scale", at(2.5).WorldFromModel.X11, 4)
}

func TestEasing(t *testing.T) {
	for ease, want := range map[string]float64{"linear": 4, "in": 1, "out": 7, "in-out": 2.5, "In_Out": 2.5} {
		at := moving(t, "shape: box, path: [{at: 0, position: [0, 0, 0]}, {at: 4, position: [16, 0, 0], ease: "+ease+"}]")
		wantNear(t, ease, originOf(at(1)).X, want)
	}
}

const square = `shape: box, loop: true, path: [{at: 0, position: [0, 0, 0]}, {at: 1, position: [0, 0, 4]},
{at: 3, position: [4, 0, 4]}, {at: 4, position: [4, 0, 0]}, {at: 5, position: [0, 0, 0]}]`

func TestSplinesPassThroughKeysWithoutKinks(t *testing.T) {
	at := moving(t, "spline: true, "+square)
	wantAt(t, "a key in the third lap", originOf(at(13)), 4, 0, 4)
	const step = 1e-4
	for _, key := range []float64{1, 3, 4, 5} {
		in, out := originOf(at(key)).Sub(originOf(at(key-step))), originOf(at(key+step)).Sub(originOf(at(key)))
		if in.Distance(out)/step > 0.01 || in.Length()/step < 1 {
			t.Errorf("at %v the velocity goes from %v to %v", key, in.DivScalar(step), out.DivScalar(step))
		}
	}
	jump := moving(t, `shape: box, spline: true, path: [{at: 0, position: [0, 0, 0]}, {at: 1, position: [0, 0, 0]},
{at: 2, position: [2, 0, 0]}, {at: 3, position: [4, 3, 0]}]`)
	wantAt(t, "a pause", originOf(jump(0.7)), 0, 0, 0)
	wantNear(t, "the height before a jump", originOf(jump(1.7)).Y, 0)
}

func TestHeadingTurnsSmoothlyToWhereItGoes(t *testing.T) {
	at := moving(t, square)
	for time, want := range map[float64]float64{0.5: 0, 1: 45, 2: 90, 4.5: -90, 5: -45, 5.5: 0} {
		wantNear(t, "yaw", yawOf(at(time)), want)
	}
	for _, keys := range []string{square, "spline: true, " + square} {
		at = moving(t, keys)
		for time := 0.0; time < 11; time += 0.01 {
			if turn := math.Remainder(yawOf(at(time+0.01))-yawOf(at(time)), 360); math.Abs(turn) > 5 {
				t.Fatalf("at %v it turns %v degrees in 10 ms", time, turn)
			}
		}
	}
	wantNear(t, "with a rotation", yawOf(moving(t, "rotation: [0, 10, 0], "+square)(2)), 10)
	wantNear(t, "with facing", yawOf(moving(t, "facing: -30, "+square)(2)), 60)
	waits := moving(t, "shape: box, path: [{at: 0, position: [0, 0, 0]}, {at: 2, position: [0, 0, 0]}, {at: 3, position: [-1, 0, 0]}, {at: 4, position: [-1, 5, 0]}]")
	wantNear(t, "before it sets off", yawOf(waits(0)), -90)
	wantNear(t, "going straight up", yawOf(waits(3.5)), -90)
}

func TestNothingLiesBetweenTheEndsOfACut(t *testing.T) {
	at := moving(t, `shape: box, spline: true, path: [{at: 0, position: [0, 0, -1]}, {at: 1, position: [0, 0, 0]},
{at: 1.5, position: [500, 0, 0], cut: true}, {at: 3, position: [501, 0, 0]}]`)
	for time := 0.0; time < 3; time += 1.0 / 64 {
		x, yaw := originOf(at(time)).X, yawOf(at(time))
		if time < 1.5 && (x != 0 || yaw != 0) || time >= 1.5 && (x < 500 || yaw != 90) {
			t.Fatalf("at %v: x = %v, yaw = %v", time, x, yaw)
		}
	}
}

func TestAnOpenLoopCutsAtEachLap(t *testing.T) {
	s := loadText(t, `duration: 5
objects: [{group: player, loop: true, repeat: {count: 2, delay: 0.13},
  path: [{at: 0.1, position: [0, 0, 0]}, {at: 0.8, position: [7, 0, 0]}]}]`)
	for _, p := range s.Script.Players {
		if len(p.Cuts) < 7 || !slices.IsSorted(p.Cuts) {
			t.Fatalf("cuts %v", p.Cuts)
		}
		for _, cut := range p.Cuts {
			wantNear(t, "just before a cut", p.Position(cut-1e-9).X, 7)
			wantNear(t, "at a cut", p.Position(cut).X, 0)
		}
	}
}

func TestClips(t *testing.T) {
	for animation, want := range map[string]float64{ // the foot's height at 2.5 s; Rise reaches 4 in 2 s
		"rise":                             1,
		"{clip: Rise, loop: false}":        4,
		"{clip: Rise, speed: 0.5}":         2.5,
		"{clip: Rise, start: 0.25}":        1.5,
		"{clip: Rise, speed: -1}":          3,
		"{idle: Rise, walk: Walk}":         1,
		"{clip: Rise, speed: 0, start: 1}": 2,
	} {
		wantNear(t, animation, originOf(moving(t, "model: walker.gltf, animation: "+animation)(2.5)).Y, want)
	}
}

func TestCrossFade(t *testing.T) {
	s := loadText(t, `objects: [{name: ada, group: player, model: walker.gltf, color: red}]
timeline: [{at: 1, over: 1, object: ada, animation: Idle}, {at: 3, over: 1, object: ada, animation: Rise}]`)
	wantAt(t, "at rest", originOf(instancesAt(s, 1)[0]), 0, 0, 0)
	wantAt(t, "half way to Idle", originOf(instancesAt(s, 1.5)[0]), 0.5, 0, 0)
	wantAt(t, "half way to Rise", originOf(instancesAt(s, 3.5)[0]), 0.5, 0.5, 0)
	wantAt(t, "in Rise", originOf(instancesAt(s, 4.5)[0]), 0, 3, 0)
	if posed := instancesAt(s, 2)[0]; posed.Material.Color.G != 0 || !s.IsPlayer(posed.Object) {
		t.Error("an animated model loses its look or its object")
	}
}

func TestFeetDoNotSlide(t *testing.T) {
	const gait = "model: walker.gltf, animation: {idle: Idle, walk: Walk, run: Run}"
	path := func(to string) string { return ", path: [{at: 0, position: [0, 0, 0]}, {at: 4, position: " + to + "}]" }
	for _, keys := range []string{
		gait + path("[4, 0, 0]"), gait + path("[8, 0, 8]"), gait + path("[0, 0, -30]"),
		gait + ", scale: 3" + path("[20, 0, 0]"),
		"scale: 0.5, children: [{" + gait + "}]" + path("[5, 0, 0]"),
	} {
		at := moving(t, keys)
		down := 0
		for time := 0.0; time < 3.8; time += 0.01 {
			if from, to := originOf(at(time)), originOf(at(time+0.01)); from.Y == 0 && to.Y == 0 {
				if down++; from.Distance(to) > 1e-5 {
					t.Fatalf("%s: at %v the foot slides from %v to %v", keys, time, from, to)
				}
			}
		}
		if down < 200 {
			t.Errorf("%s: the foot is down in only %d of 380 steps", keys, down)
		}
	}
	wantAt(t, "the foot once it has stopped", originOf(moving(t, gait+path("[0, 0, 8]"))(5)), 1, 0, 8)
}

func TestGaitFollowsGroundSpeed(t *testing.T) {
	s := loadText(t, `objects: [{group: player, model: walker.gltf, animation: {idle: Idle, walk: Walk, run: Run}, path: [
{at: 1, position: [0, 0, 0]}, {at: 3, position: [4, 0, 0]}, {at: 5, position: [14, 0, 0]}, {at: 6, position: [900, 0, 0], cut: true}]}]`)
	for at, want := range map[float64]string{0.5: "Idle", 2: "Walk", 4: "Run", 5.99: "Idle", 6.01: "Idle"} {
		if got := s.actors[0].acts.playing(nil, at, at); len(got) != 1 || got[0].Clip.Name() != want || got[0].Weight != 1 {
			t.Errorf("at %v: %+v, want %s", at, got, want)
		}
	}
}

func TestWalkAndRunMixOnlyNearTheChangeAndNeverPop(t *testing.T) {
	// The walk suits a speed of 2 and the run 4. The object goes at 2.3, 3.3, 1 and 20.
	s := loadText(t, `objects: [{group: player, model: walker.gltf, animation: {walk: Walk, run: Run}, path: [{at: 0, position: [0, 0, 0]},
{at: 1, position: [2.3, 0, 0]}, {at: 2, position: [5.6, 0, 0]}, {at: 3, position: [6.6, 0, 0]}, {at: 5, position: [46.6, 0, 0]}]}]`)
	g := s.actors[0].acts[0].gait
	wantNear(t, "the run's share in a brisk walk", g.weights(0.5).run, 0)
	wantNear(t, "the run's share in a slow run", g.weights(1.5).run, 1)
	for at := 2.5; at < 3.5; at += 1.0 / 60 {
		if step := g.weights(at+1.0/60).run - g.weights(at).run; step > 0.15 {
			t.Fatalf("at %v the run's share jumps by %v in a frame", at, step)
		}
	}
}
