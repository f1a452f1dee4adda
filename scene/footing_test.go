package scene

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

// outing starts, runs, turns and stops.
var outing = route(0, 0, 0, 1, 0, 0, 3, 0, 2, 5, 0, 9, 7, 2, 9)

// verticesAt returns every vertex of a scene.
func verticesAt(s *Scene, p *Pose, t float64) (all []fauxgl.Vector) {
	s.Pose(p, t)
	for i := range p.World.Instances {
		for v := range p.World.Instances[i].Mesh.Positions {
			all = append(all, model.Position(&p.World.Instances[i], v))
		}
	}
	return all
}

func TestFeetAreHeldHoweverTheModelIsPlaced(t *testing.T) {
	for name, object := range map[string]string{
		"scaled":    rig + ", scale: 1.5, " + outing,
		"mirrored":  rig + ", scale: [-1, 1, 1], " + outing,
		"stretched": rig + ", scale: [1.3, 1, 0.8], " + outing,
		"carried":   "children: [{" + rig + ", position: [0.4, 0, 0]}], scale: 1.2, " + outing,
		"nested":    "rotation: [0, 50, 0], scale: 2, children: [{" + rig + ", " + outing + "}]",
		"delayed":   rig + ", repeat: {count: 2, delay: 0.7, step: [3, 0, 0]}, " + outing,
		"growing":   rig + ", path: [{at: 1, position: [0, 0, 0], scale: 1}, {at: 7, position: [0, 0, 9], scale: 2}]",
	} {
		checkPhases(t, rigFiles(), "objects: [{"+object+"}]", phase{name, 0, 9, 0.4})
	}
}

func TestAFrameNeedsNoOtherFrame(t *testing.T) {
	text := "objects: [{" + rig + ", loop: true, repeat: {count: 2, delay: 0.7}, " + outing + "}]"
	inOrder, _ := heldAndLoose(t, rigFiles(), text)
	shuffled, _ := heldAndLoose(t, rigFiles(), text)
	// These are more plans than are kept.
	want := make([][]fauxgl.Vector, 400)
	var p Pose
	for i := range want {
		want[i] = verticesAt(inOrder, &p, 0.77*float64(i))
	}
	var workers sync.WaitGroup
	for worker := range uint64(2) {
		workers.Go(func() {
			var p Pose
			for _, i := range rand.New(rand.NewPCG(worker, 0)).Perm(len(want))[:100] {
				if !slices.Equal(verticesAt(shuffled, &p, 0.77*float64(i)), want[i]) {
					t.Errorf("frame %d differs out of order", i)
				}
			}
		})
	}
	workers.Wait()
	if kept := len(inOrder.plans.recent) + len(inOrder.plans.older); kept > 40 {
		t.Errorf("%d plans are kept", kept)
	}
	if allocs := testing.AllocsPerRun(10, func() { inOrder.Pose(&p, 2) }); allocs > 0 {
		t.Errorf("a warm pose makes %v allocations", allocs)
	}
}

// Any jump would show as a step of a millisecond that is far longer than those of the clips alone.
func TestHeldFeetJumpOnlyAtCuts(t *testing.T) {
	const cut = 2.305
	held, loose := heldAndLoose(t, rigFiles(), fmt.Sprintf(`objects: [{name: a, %s, path: [{at: 0.5, position: [0, 0, 0]}, {at: %v, position: [0, 0, 2]},
{at: %[2]v, position: [50, 0, 0], cut: true}, {at: 4, position: [56, 0, 0]}, {at: 7, position: [56, 0, 3]}]}]
timeline: [{at: 5, over: 0.3, object: a, animation: Wave}, {at: 6, over: 0.3, object: a, animation: {idle: Idle, walk: Walk}}]`, rig, cut))
	var p Pose
	longest := func(s *Scene) (most float64) {
		before := verticesAt(s, &p, 0)
		for at := 0.0005; at < 8; at += 0.001 {
			now := verticesAt(s, &p, at)
			for v := range now {
				if math.Abs(at-cut) > 0.001 {
					most = max(most, now[v].Distance(before[v]))
				}
			}
			before = now
		}
		return most
	}
	if is, was := longest(held), longest(loose); !(is < 1.5*was) {
		t.Errorf("a vertex moves by %v in a millisecond, and by %v with the clips alone", is, was)
	}
	for _, at := range []float64{cut - 0.001, cut} {
		want := verticesAt(loose, &p, at)
		for v, got := range verticesAt(held, &p, at) {
			if !(got.Distance(want[v]) < 0.3) {
				t.Fatalf("at %v a vertex is at %v, far from %v", at, got, want[v])
			}
		}
	}
}

func TestBonesKeepTheirLengthsAndKneesBendForward(t *testing.T) {
	// It darts sideways and backwards, too briefly for the feet to be let go.
	s, _ := heldAndLoose(t, rigFiles(), "objects: [{"+rig+", rotation: [0, 0, 0], "+route(0, 0, 0, 1, 0, 0, 1.3, 0.5, 0, 3, 0.5, 2, 3.2, 0.5, 1.5, 6, 3, 6)+"}]")
	for at := 0.0; at < 7; at += 0.01 {
		joints := instancesAt(s, at)[0].Joints
		for leg, x := range []float64{0.15, -0.15} {
			thigh, shin, foot := joints[1+3*leg], joints[2+3*leg], joints[3+3*leg]
			hip, knee, ankle := fauxgl.V(x, 1.02, 0), fauxgl.V(x, 0.56, 0), fauxgl.V(x, 0.1, 0)
			gaps := thigh.MulPosition(hip).Distance(joints[0].MulPosition(hip)) + shin.MulPosition(knee).Distance(thigh.MulPosition(knee)) +
				foot.MulPosition(ankle).Distance(shin.MulPosition(ankle))
			upper, lower := thigh.MulPosition(knee).Sub(thigh.MulPosition(hip)), shin.MulPosition(ankle).Sub(shin.MulPosition(knee))
			if !(gaps+math.Abs(upper.Length()-0.46)+math.Abs(lower.Length()-0.46) < 0.01) || !(upper.Cross(lower).X > 0.005) {
				t.Fatalf("at %v leg %d has gaps of %v, a thigh of %v and a shin of %v", at, leg, gaps, upper, lower)
			}
		}
	}
}

func TestOddWalkersStayFinite(t *testing.T) {
	for _, motion := range []string{
		"path: [{at: 0, position: [0, 0, 0], scale: 1}, {at: 2, position: [0, 0, 2], scale: 0}]",
		"rotation: [90, 0, 0], " + outing, "scale: 0.001, " + outing, "scale: 1000, spin: [0, 3000, 0], " + outing,
		"loop: true, " + route(0, 0, 0, 0.004, 0, 1), route(0, 0, 0, 3, 1e9, 0), route(-1e9, 0, 0, 1e9, 1, 0),
	} {
		s, _ := heldAndLoose(t, rigFiles(), "duration: 4\nobjects: [{"+rig+", "+motion+"}]")
		for at := -0.5; at < 4; at += 0.03 {
			for _, joint := range instancesAt(s, at)[0].Joints {
				if !(translation(&joint).Length() < 5) {
					t.Fatalf("%s: at %v a joint is at %v", motion, at, translation(&joint))
				}
			}
		}
	}
}

func TestOnlyMeasuredGaitsOnLegsAreHeld(t *testing.T) {
	for object, want := range map[string]bool{
		rig:                                true,
		biped:                              false,
		"model: rig.gltf, animation: Walk": false,
		"model: loose.gltf, animation: {walk: Walk}":              false,
		"model: rig.gltf, animation: {walk: Walk, walk_speed: 1}": false,
	} {
		s, _ := heldAndLoose(t, rigFiles("biped.gltf", bipedGLTF(), "loose.gltf", rigGLTF(looseShins)), "objects: [{"+object+", "+outing+"}]")
		if instancesAt(s, 2); (len(s.plans.recent) > 0) != want {
			t.Errorf("%s: %d plans", object, len(s.plans.recent))
		}
	}
}

func TestAStrideGrowsWithThePathsScale(t *testing.T) {
	s, _ := heldAndLoose(t, rigFiles(), "objects: [{"+rig+", path: [{at: 0, position: [0, 0, 0], scale: 3}, {at: 4, position: [0, 0, 12]}]}]")
	// At three times the size, a speed of 3 is the walk's own: a stride a second.
	g := s.actors[0].acts[0].gait
	if got := g.strides(3) - g.strides(1); math.Abs(got-2) > 0.05 || g.weights(2) != (mix{walk: 1}) {
		t.Errorf("it takes %v strides in 2 s, with weights %v", got, g.weights(2))
	}
}

func TestACutInRotationOrScaleIsNotBlurred(t *testing.T) {
	for motion, jumps := range map[string]bool{
		"path: [{at: 0, rotation: [0, 0, 0]}, {at: 1, rotation: [0, 90, 0], cut: true}]":   true,
		"path: [{at: 0, scale: 1}, {at: 1, scale: 2, cut: true}]":                          true,
		"loop: true, path: [{at: 0, scale: 1}, {at: 1, scale: 2}]":                         true,
		"loop: true, path: [{at: 0, rotation: [0, 0, 0]}, {at: 1, rotation: [0, 90, 0]}]":  true,
		"loop: true, path: [{at: 0, rotation: [0, 0, 0]}, {at: 1, rotation: [0, 360, 0]}]": false,
	} {
		s := loadText(t, watched+"objects: [{shape: box, "+motion+"}]")
		var p Pose
		s.PoseBlurred(&p, 0.99, 1)
		if sharp := p.World.Instances[0].WorldFromModel == instancesAt(s, 1)[0].WorldFromModel; sharp != jumps {
			t.Errorf("%s: sharp is %v", motion, sharp)
		}
	}
}

func TestAPlayerStandsStillOnAVeryNoisyTrack(t *testing.T) {
	for _, rate := range []float64{20, 60, 240} {
		// It stands for 10 s, and then walks at the walk's own speed.
		random, rows := rand.New(rand.NewPCG(1, 0)), []byte("time,x,y,z\n")
		for at := 0.0; at < 15; at += 1 / rate {
			rows = fmt.Appendf(rows, "%.4f,%.4f,0,%.4f\n", at, max(at-10, 0)+0.02*random.NormFloat64(), 0.02*random.NormFloat64())
		}
		s, _ := heldAndLoose(t, rigFiles("noisy.csv", string(rows)), "objects: [{"+rig+", track: noisy.csv}]")
		g := s.actors[0].acts[0].gait
		for at := 0.0; at < 9.3; at += 0.05 {
			if w, yaw := g.weights(at), yawOf(instancesAt(s, at)[0]); w.walk+w.run > 0.05 || math.Abs(yaw-90) > 15 {
				t.Fatalf("%v rows a second: at %v s its weights are %v and its yaw %v", rate, at, w, yaw)
			}
		}
		if _, slid := shoot(s, 1, 9, 30, 0.2).slides(); slid > 0.15 {
			t.Errorf("%v rows a second: its feet slide by %v", rate, slid)
		}
		if got := g.strides(14) - g.strides(11); math.Abs(got-3) > 0.15 {
			t.Errorf("%v rows a second: it takes %v strides in 3 s", rate, got)
		}
	}
}

// BenchmarkWalker poses one Knight: for successive frames at 30 a second, and for frames so far apart that each needs a new plan.
func BenchmarkWalker(b *testing.B) {
	held, loose := heldAndLoose(b, sharedModels(b), "objects: [{"+knight+", animation: {idle: Idle, walk: Walking_A, run: Running_A}, loop: true, "+outing+"}]")
	for _, c := range []struct {
		name  string
		scene *Scene
		step  float64
	}{{"clips alone", loose, 1.0 / 30}, {"held", held, 1.0 / 30}, {"held, alone", held, 10}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			var p Pose
			for at := 0.0; b.Loop(); at += c.step {
				c.scene.Pose(&p, at)
			}
		})
	}
}
