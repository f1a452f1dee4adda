package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/splitframe/splitframe/model"
)

func TestClipsThatDoNotSuitTheMotionPlayAsTheyAre(t *testing.T) {
	for name, object := range map[string]string{
		"sideways":    rig + ", rotation: [0, 90, 0], " + route(0, 0, 0, 6, 0, 6),
		"backwards":   rig + ", rotation: [0, 180, 0], " + route(0, 0, 0, 6, 0, 6),
		"on its face": rig + ", rotation: [88, 0, 0], " + route(0, 0, 0, 6, 0, 6),
		"in a blur":   rig + ", " + route(0, 0, 0, 6, 0, 300),
		"on a ledge":  "model: rig.gltf, animation: {idle: Dangle, walk: Walk}, " + route(0, 0, 0, 8, 0, 0, 9, 0, 1),
	} {
		held, loose := heldAndLoose(t, rigFiles(), "objects: [{"+object+"}]")
		var p Pose
		farthest := 0.0
		for at := 1.0; at < 5; at += 0.05 {
			want := verticesAt(loose, &p, at)
			for v, got := range verticesAt(held, &p, at) {
				farthest = max(farthest, got.Distance(want[v]))
			}
		}
		if !(farthest < 0.01) {
			t.Errorf("%s: a vertex is %v from where the clips have it", name, farthest)
		}
	}
}

func TestAFootStaysOnTheGround(t *testing.T) {
	for name, object := range map[string]string{
		"about-turn":          rig + ", " + route(0, 0, 0, 2, 0, 1, 3, 0, 1, 6, 0, 0),
		"turn on the spot":    rig + ", path: [{at: 3, rotation: [0, 0, 0]}, {at: 3.25, rotation: [0, 180, 0]}]",
		"an idle that floats": "model: rig.gltf, animation: {idle: Float, walk: Walk}, " + route(0, 0, 0, 6, 0, 6),
	} {
		s, _ := heldAndLoose(t, rigFiles(), "objects: [{"+object+"}]")
		highest := 0.0
		for at := 2.7; at < 3.5; at += 0.01 {
			highest = max(highest, model.Bounds(instancesAt(s, at)).Min.Y)
		}
		if !(highest < 0.02) {
			t.Errorf("%s: both feet are %v above the ground", name, highest)
		}
	}
}

// A stance may outlast what a plan sees.
func TestPlansAgreeAboutAWalkerThatCreeps(t *testing.T) {
	for _, speed := range []float64{0.03, 0.06} {
		s, _ := heldAndLoose(t, rigFiles(), "objects: [{"+rig+", "+route(0, 0, 0, 60, 0, 60*speed)+"}]")
		w, apart := walker{s, 0, &s.actors[0].acts[0]}, 0.0
		for number := 1.0; number < 17; number++ {
			for i, foot := range s.plans.get(w, number-1).feet[2*planTicks:] {
				apart = max(apart, foot.Shift.Distance(s.plans.get(w, number).feet[i].Shift))
			}
		}
		if !(apart < 0.03) {
			t.Errorf("at a speed of %v a foot glides by %v from one plan to the next", speed, apart)
		}
	}
}

func TestACrowdKeepsItsPlansThroughCrossFades(t *testing.T) {
	s, _ := heldAndLoose(t, rigFiles(), "objects: [{children: [{name: a, "+rig+", repeat: {count: 40, step: [1, 0, 0]}}], "+outing+`}]
timeline: [{at: 2.9, over: 1, object: a, animation: {idle: Wave, walk: Walk}}, {at: 3, over: 1, object: a, animation: {walk: Run}}]`)
	var p Pose
	// Each walker has three acts, and each act two plans.
	if allocs := testing.AllocsPerRun(3, func() { s.Pose(&p, 3.3) }); allocs > 0 {
		t.Errorf("a warm pose makes %v allocations", allocs)
	}
}

func TestTheTableOfFeetAgreesWithTheClip(t *testing.T) {
	s, _ := heldAndLoose(t, rigFiles(), "objects: [{"+rig+", "+outing+"}]")
	a := &s.actors[0]
	var read, exact footFinder
	for _, clip := range a.model.Clips() {
		for at := -0.1; at < 1.1; at += 0.0137 {
			half := model.Playback{Clip: clip, Time: at, Weight: 0.5}
			a.legs.Feet(&read.feet, &read.store, model.Playback{Clip: clip, Time: at, Weight: 1})
			a.legs.Feet(&exact.feet, &exact.store, half, half)
			if !slices.EqualFunc(read.feet[:], exact.feet[:], func(a, b model.Foot) bool {
				return a.Points == b.Points && a.Ankle.Distance(b.Ankle)+a.Hip.Distance(b.Hip)+a.Sole[1].Distance(b.Sole[1])+math.Abs(a.Reach-b.Reach) < 0.002
			}) {
				t.Fatalf("%s at %v: the table has %v, and the clip %v", clip.Name(), at, read.feet[0].Ankle, exact.feet[0].Ankle)
			}
		}
	}
}
