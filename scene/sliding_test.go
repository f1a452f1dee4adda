package scene

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
)

// film is the posed vertices of a scene's players, which stand on y = 0, frame by frame. It knows nothing of legs or plans.
type film struct {
	frames [][]fauxgl.Vector
	rate   float64
	height float64
}

// shoot follows the vertices that start in the lowest share of the height.
func shoot(s *Scene, from, to, rate, share float64) film {
	var p Pose
	s.Pose(&p, from)
	f := film{rate: rate, height: model.Bounds(p.World.Instances).Max.Y}
	var chosen []vertex
	seen := map[fauxgl.Vector]bool{}
	for i := range p.World.Instances {
		for v := range p.World.Instances[i].Mesh.Positions {
			if at := model.Position(&p.World.Instances[i], v); at.Y <= share*f.height && !seen[at] {
				chosen, seen[at] = append(chosen, vertex{i, v}), true
			}
		}
	}
	for frame := 0.0; frame <= (to-from)*rate; frame++ {
		s.Pose(&p, from+frame/rate)
		f.frames = append(f.frames, placesOf(chosen, p.World.Instances))
	}
	return f
}

// slides returns how far soles move over the ground in all: by the stillest vertex that is within 1% of
// the height of the ground, which is the planted foot, and by the mean of those, which counts a foot that drags or spins too.
func (f film) slides() (stillest, mean float64) {
	for i, now := range f.frames[1:] {
		var moves []float64
		sum := 0.0
		for v, p := range now {
			if before := f.frames[i][v]; max(p.Y, before.Y) < 0.01*f.height {
				moves, sum = append(moves, groundLength(p.Sub(before))), sum+groundLength(p.Sub(before))
			}
		}
		if len(moves) > 0 {
			stillest, mean = stillest+slices.Min(moves), mean+sum/float64(len(moves))
		}
	}
	return stillest, mean
}

// jolt returns the largest acceleration of any vertex.
func (f film) jolt() (most float64) {
	for i := 2; i < len(f.frames); i++ {
		for v, p := range f.frames[i] {
			most = max(most, p.Add(f.frames[i-2][v]).Sub(f.frames[i-1][v].MulScalar(2)).Length())
		}
	}
	return most * f.rate * f.rate
}

// route is a path through triples of time, x and z.
func route(keys ...float64) string {
	var items []string
	for k := range slices.Chunk(keys, 3) {
		items = append(items, fmt.Sprintf("{at: %v, position: [%v, 0, %v]}", k[0], k[1], k[2]))
	}
	return "path: [" + strings.Join(items, ", ") + "]"
}

// heldAndLoose loads a scene twice, the second time with the feet left to the clips.
func heldAndLoose(t testing.TB, options Options, text string) (held, loose *Scene) {
	t.Helper()
	var both [2]*Scene
	for i := range both {
		var err error
		if both[i], err = Parse("s.yaml", []byte(watched+text), options); err != nil {
			t.Fatal(err)
		}
	}
	for i := range both[1].actors {
		both[1].actors[i].legs = nil
	}
	return both[0], both[1]
}

// phase is a stretch of a scene. In it the soles may slide by a share of what they do with the clips alone.
type phase struct {
	name     string
	from, to float64
	share    float64
}

// checkPhases also allows no jolt much above the largest that the clips and the motion make, or that of a step.
func checkPhases(t *testing.T, options Options, text string, phases ...phase) {
	t.Helper()
	held, loose := heldAndLoose(t, options, text)
	for _, p := range phases {
		line := fmt.Sprintf("%-12s", p.name)
		for _, rate := range []float64{30, 120} {
			is, was := shoot(held, p.from, p.to, rate, 0.2), shoot(loose, p.from, p.to, rate, 0.2)
			stillest, mean := is.slides()
			looseStillest, looseMean := was.slides()
			line += fmt.Sprintf(" | %3.0f Hz: stillest %5.3f > %5.3f, mean %5.3f > %5.3f, jolt %4.0f > %4.0f", rate, looseStillest, stillest, looseMean, mean, was.jolt(), is.jolt())
			if !(mean <= p.share*looseMean+0.01*is.height) || !(is.jolt() <= 1.5*was.jolt()+1.5*rate*is.height) {
				t.Errorf("%s at %v Hz slides or jolts too much", p.name, rate)
			}
		}
		t.Log(line)
	}
}

// checkOuting takes a model that walks at 1 and runs at 3.5 through every change of gait.
func checkOuting(t *testing.T, options Options, object string, share float64) {
	t.Helper()
	text := func(motion string) string { return "objects: [{" + object + ", " + motion + "}]" }
	checkPhases(t, options, text(route(0, 0, 0, 1, 0, 0, 4, 0, 3, 6, 0, 10, 8, 0, 12, 10, 2, 12)),
		phase{"start", 0.7, 1.5, share}, phase{"walk", 1.5, 3.7, share}, phase{"walk to run", 3.7, 4.3, share}, phase{"run", 4.3, 5.7, share},
		phase{"run to walk", 5.7, 6.3, share}, phase{"corner", 7.7, 8.3, 2 * share}, phase{"stop", 9.7, 11, share})
	checkPhases(t, options, text("path: [{at: 1, rotation: [0, 0, 0]}, {at: 2.5, rotation: [0, 180, 0]}, {at: 8, rotation: [0, 230, 0]}]"),
		phase{"on the spot", 0.5, 3, share}, phase{"slowly so", 3, 8, share})
	checkPhases(t, options, text("loop: true, spline: true, "+route(0, 0, 0, 3, 3, 0, 4.3, 4, 4, 5.5, 0, 5, 9, 0, 0)), phase{"a late lap", 3600, 3609, share})
}

const rig = "model: rig.gltf, animation: {idle: Idle, walk: Walk, run: Run}"

func rigFiles(more ...string) Options {
	return Options{FS: testFiles(append(more, "rig.gltf", rigGLTF(withKnees), "stiff.gltf", rigGLTF(withoutKnees))...)}
}

func TestFeetStayPlantedThroughEveryChange(t *testing.T) {
	t.Run("knees", func(t *testing.T) { checkOuting(t, rigFiles(), rig, 0.3) })
	t.Run("no knees", func(t *testing.T) {
		checkOuting(t, rigFiles(), "model: stiff.gltf, animation: {idle: Idle, walk: Walk}", 0.3)
	})
}

// knight has no cape, which trails on the ground and would be taken for a sole.
const knight = "model: game/Knight.glb, hide: [Knight_Cape, 1H_Sword_Offhand, 2H_Sword, Badge_Shield, Rectangle_Shield, Spike_Shield]"

func sharedModels(t testing.TB) Options {
	shared := os.Getenv("SPLITFRAME_SHARED")
	if shared == "" {
		t.Skip("SPLITFRAME_SHARED is not set")
	}
	return Options{FS: os.DirFS(filepath.Join(shared, "models"))}
}

func TestPublicModelsStayPlantedThroughEveryChange(t *testing.T) {
	options := sharedModels(t)
	const knightA = knight + ", animation: {idle: Idle, walk: Walking_A, run: Running_A}"
	const bot = "model: game/character.glb, scale: 1.6, animation: {idle: idle, walk: walk}"
	t.Run("Knight", func(t *testing.T) { checkOuting(t, options, knightA, 0.35) })
	t.Run("Knight B", func(t *testing.T) {
		checkOuting(t, options, knight+", animation: {idle: Idle, walk: Walking_B, run: Running_B}", 0.35)
	})
	t.Run("character", func(t *testing.T) { checkOuting(t, options, bot, 0.15) })
	t.Run("Fox", func(t *testing.T) {
		checkOuting(t, options, "model: gltf/Fox.glb, scale: 0.02, animation: {idle: Survey, walk: Walk, run: Run}", 0.2)
	})
	t.Run("Knight eased", func(t *testing.T) {
		checkPhases(t, options, "objects: [{name: Knight, "+knightA+", ease: in-out, "+route(0, -1.2, 0.2, 2, -1.2, 0.2, 8, -19, 1, 9, -19, 1, 17, -1.2, 0.5)+
			"}]\ntimeline: [{at: 17, over: 0.3, object: Knight, animation: Cheer}]",
			phase{"start", 1.7, 2.5, 0.35}, phase{"walk to run", 2.5, 3.2, 0.35}, phase{"run", 3.2, 6.8, 0.35}, phase{"run to walk", 6.8, 7.6, 0.35},
			phase{"stop", 7.6, 8.6, 0.35}, phase{"about turn", 8.6, 9.7, 1}, phase{"stop, cheer", 16.3, 17.5, 0.6})
	})
}

// Random paths have sudden starts, reversals, pauses and changes of speed at every point of the stride.
func TestFeetStayPlantedOnRandomPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for i := range 12 {
		keys, at, x, z := []float64{0, 0, 0}, 0.0, 0.0, 0.0
		for at < 12 {
			seconds, speed, bearing := 0.4+2*random.Float64(), max(0, 5*random.Float64()-1), 2*math.Pi*random.Float64()
			at, x, z = at+seconds, x+seconds*speed*math.Sin(bearing), z+seconds*speed*math.Cos(bearing)
			keys = append(keys, at, x, z)
		}
		style := []string{"", "ease: in-out, ", "spline: true, "}[i%3]
		checkPhases(t, rigFiles(), "objects: [{"+rig+", "+style+route(keys...)+"}]", phase{fmt.Sprint("path ", i), 0, at + 1, 0.5})
	}
}
