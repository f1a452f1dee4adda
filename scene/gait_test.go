package scene

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

// bipedGLTF is a body and two feet, each a triangle. In Walk, which lasts 1 s, each foot is down for
// half the time, and goes back 0.3 in the first quarter of that and 0.4 in the rest. In Run, which
// lasts 0.5 s, each is down for a quarter of the time and goes back 0.6. Run starts on the other foot.
func bipedGLTF() string {
	type key struct{ at, y, z float32 }
	floats := []float32{0, 0, 0, 0.1, 0.1, 0, 0, 0.1, 0}
	accessors := `{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}`
	count := 1
	sampler := func(keys ...key) string {
		const accessor = `,{"bufferView":0,"byteOffset":%d,"componentType":5126,"count":%d,"type":%q}`
		accessors += fmt.Sprintf(accessor, 4*len(floats), len(keys), "SCALAR") + fmt.Sprintf(accessor, 4*(len(floats)+len(keys)), len(keys), "VEC3")
		for _, k := range keys {
			floats = append(floats, k.at)
		}
		for _, k := range keys {
			floats = append(floats, 0, k.y, k.z)
		}
		count += 2
		return fmt.Sprintf(`{"input":%d,"output":%d}`, count-2, count-1)
	}
	clip := func(name, left, right string) string {
		return fmt.Sprintf(`{"name":%q,"samplers":[%s,%s],"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}},
{"sampler":1,"target":{"node":1,"path":"translation"}}]}`, name, left, right)
	}
	clips := clip("Idle", sampler(key{}, key{at: 1}), sampler(key{}, key{at: 1})) + "," +
		clip("Walk", sampler(key{0, 0, 0.35}, key{0.125, 0, 0.05}, key{0.5, 0, -0.35}, key{0.75, 0.3, 0}, key{1, 0, 0.35}),
			sampler(key{0, 0, -0.35}, key{0.25, 0.3, 0}, key{0.5, 0, 0.35}, key{0.625, 0, 0.05}, key{1, 0, -0.35})) + "," +
		clip("Run", sampler(key{0, 0.2, -0.5}, key{0.25, 0.2, 0.5}, key{0.3125, 0, 0.3}, key{0.4375, 0, -0.3}, key{0.5, 0.2, -0.5}),
			sampler(key{0, 0.2, 0.5}, key{0.0625, 0, 0.3}, key{0.1875, 0, -0.3}, key{0.25, 0.2, -0.5}, key{0.5, 0.2, 0.5}))
	data, _ := binary.Append(nil, binary.LittleEndian, floats)
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,1,2]}],
"nodes":[{"mesh":0},{"mesh":0},{"mesh":0,"translation":[0,1.5,0]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"buffers":[{"byteLength":%d,"uri":"data:application/octet-stream;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":%[1]d}],
"accessors":[%[3]s],"animations":[%s]}`, len(data), base64.StdEncoding.EncodeToString(data), accessors, clips)
}

// slip returns how far the planted foot moves between frames at 60 fps, as a share of how far the
// player goes, from one time to another. The planted foot is the stillest vertex that is within 1%
// of the model's height of the ground, which is at y = 0. Frames with no such vertex do not count.
func slip(t *testing.T, s *Scene, from, to float64) float64 {
	t.Helper()
	vertices := func(at float64) (all []fauxgl.Vector) {
		posed := instancesAt(s, at)
		for i := range posed {
			for v := range posed[i].Mesh.Positions {
				all = append(all, model.Position(&posed[i], v))
			}
		}
		return all
	}
	const frame = 1.0 / 60
	ground, position := 0.01*model.Bounds(instancesAt(s, from)).Size().Y, s.Script.Players[0].Position
	slid, gone, before := 0.0, 0.0, vertices(from)
	for at := from; at < to; at += frame {
		now, least := vertices(at+frame), math.Inf(1)
		for v, p := range now {
			if max(p.Y, before[v].Y) < ground {
				least = min(least, groundLength(p.Sub(before[v])))
			}
		}
		if before = now; !math.IsInf(least, 1) {
			slid, gone = slid+least, gone+position(at+frame).Distance(position(at))
		}
	}
	if whole := position(to).Distance(position(from)); gone < whole/10 {
		t.Errorf("a foot is down for only %.2f of a way of %.2f", gone, whole)
	}
	return slid / gone
}

// trip goes a distance in 6 s. Its slip is measured from 0.5 s to 5.5 s, or throughout if it eases, and may be at most a share.
type trip struct {
	distance float64
	ease     string
	most     float64
}

func checkTrips(t *testing.T, options Options, object string, trips ...trip) {
	t.Helper()
	for _, c := range trips {
		s, err := Parse("s.yaml", fmt.Appendf(nil, `objects: [{group: player, %s, ease: %s,
path: [{at: 0, position: [0, 0, 0]}, {at: 6, position: [%v, 0, 0]}]}]`, object, c.ease, c.distance), options)
		if err != nil {
			t.Fatal(err)
		}
		margin := 0.0
		if c.ease == "linear" {
			margin = 0.5
		}
		got := slip(t, s, margin, 6-margin)
		t.Logf("%.40s: %v in 6 s, %s: %.1f%%", object, c.distance, c.ease, 100*got)
		if !(got <= c.most) {
			t.Errorf("the foot slips by more than %.1f%%", 100*c.most)
		}
	}
}

const biped = "model: biped.gltf, animation: {idle: Idle, walk: Walk, run: Run}"

func TestAnUnevenStridePlantsItsFeetAtAnySpeed(t *testing.T) {
	checkTrips(t, Options{FS: testFiles("biped.gltf", bipedGLTF())}, biped,
		trip{1, "linear", 0.01}, trip{4, "linear", 0.005}, trip{9, "linear", 0.005}, trip{14, "linear", 0.005}, trip{16, "linear", 0.005}, trip{30, "linear", 0.005},
		trip{6, "in-out", 0.04}, trip{20, "in-out", 0.027}, trip{20, "in", 0.016})
}

func TestPublicModelsPlantTheirFeet(t *testing.T) {
	options := sharedModels(t)
	const knight = "model: game/Knight.glb, hide: [1H_Sword_Offhand, 2H_Sword], animation: {idle: Idle, "
	checkTrips(t, options, knight+"walk: Walking_A, run: Running_A}",
		trip{0.8, "linear", 0.025}, trip{3, "linear", 0.01}, trip{6, "linear", 0.01}, trip{11, "linear", 0.01}, trip{13, "linear", 0.01}, trip{24, "linear", 0.01},
		trip{5, "in-out", 0.01}, trip{18, "in-out", 0.01})
	checkTrips(t, options, knight+"walk: Walking_B, run: Running_B}", trip{6, "linear", 0.01}, trip{24, "linear", 0.01}, trip{18, "in-out", 0.01})
	checkTrips(t, options, knight+"walk: Walking_C}", trip{4, "linear", 0.02})
	checkTrips(t, options, "model: game/character.glb, animation: {idle: idle, walk: walk}", trip{3, "linear", 0.01}, trip{12, "linear", 0.01}, trip{12, "in-out", 0.01})
	checkTrips(t, options, "model: gltf/Fox.glb, scale: 0.01, animation: {idle: Survey, walk: Walk, run: Run}",
		trip{6, "linear", 0.01}, trip{9, "linear", 0.01}, trip{15, "linear", 0.01}, trip{10, "in-out", 0.01})
}

func TestAStrideNeverJumpsOrGoesBack(t *testing.T) {
	// It speeds up into a run, stops, and comes round again.
	s, err := Parse("s.yaml", []byte("objects: [{group: player, "+biped+`, ease: in-out, loop: true,
path: [{at: 0, position: [0, 0, 0]}, {at: 4, position: [13, 0, 0]}, {at: 5, position: [13, 0, 0]}, {at: 9, position: [0, 0, 0]}]}]`),
		Options{FS: testFiles("biped.gltf", bipedGLTF())})
	if err != nil {
		t.Fatal(err)
	}
	// The fastest is the walk, of 1.4 a stride, at a speed of 3.
	const frame, most = 1.0 / 60, 3 / 1.4 / 60
	g := s.actors[0].acts[0].gait
	for _, start := range []float64{0, 36000} {
		for at := start; at < start+20; at += frame {
			if step := g.strides(at+frame) - g.strides(at); !(step >= -1e-9 && step <= most) {
				t.Fatalf("at %v it takes %v strides in a frame", at, step)
			}
		}
	}
}

// largestStep returns how far any part of a scene's last object moves in a millisecond, from one time to another.
func largestStep(s *Scene, from, to float64) (most float64) {
	last := func(at float64) []world.Instance {
		a := &s.actors[len(s.actors)-1]
		return a.model.Pose(nil, nil, fauxgl.Identity(), a.acts.playing(nil, at-a.delay, at-a.stepDelay)...)
	}
	for at := from; at < to; at += 0.001 {
		before := last(at)
		for i, now := range last(at + 0.001) {
			most = max(most, originOf(now).Distance(originOf(before[i])))
		}
	}
	return most
}

func TestADelayedCopySetsOffWithoutAJump(t *testing.T) {
	s := loadText(t, watched+`objects: [{model: walker.gltf, animation: {idle: Idle, walk: Walk}, repeat: {count: 2, delay: 1},
path: [{at: 0, position: [0, 0, 0]}, {at: 4, position: [8, 0, 0]}]}]`)
	if step := largestStep(s, 0.5, 1.5); !(step < 0.02) {
		t.Errorf("the foot jumps by %v", step)
	}
}

func TestNoiseInATrackIsNotTakenForWalking(t *testing.T) {
	// It stands for 3 s, and then walks slowly.
	random, rows := rand.New(rand.NewPCG(1, 0)), "time,x,y,z\n"
	for at := 0.0; at < 6; at += 1.0 / 60 {
		rows += fmt.Sprintf("%.4f,%.4f,0,%.4f\n", at, 0.5*max(at-3, 0)+0.003*random.NormFloat64(), 0.003*random.NormFloat64())
	}
	s, err := Parse("s.yaml", []byte("objects: [{group: player, "+biped+", track: noisy.csv}]"),
		Options{FS: testFiles("biped.gltf", bipedGLTF(), "noisy.csv", rows)})
	if err != nil {
		t.Fatal(err)
	}
	g := s.actors[0].acts[0].gait
	for at := 0.3; at < 2.5; at += 0.1 {
		if standing, walking := g.weights(at).walk, g.weights(at+3).walk; standing > 0.2 || walking < 0.99 {
			t.Fatalf("the walk's weight is %v at %v s, and %v three seconds later", standing, at, walking)
		}
	}
}
