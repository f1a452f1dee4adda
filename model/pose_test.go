package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// animation returns a clip of one channel on node 0, with keys at 1 s and 3 s.
func animation(d *document, name, path, interpolation, kind string, values any) string {
	return fmt.Sprintf(`{"name":%q,"channels":[{"sampler":0,"target":{"node":0,"path":%q}}],"samplers":[{"input":%d,"output":%d,"interpolation":%q}]}`,
		name, path, d.accessor("SCALAR", []float32{1, 3}), d.accessor(kind, values, `"normalized":true`), interpolation)
}

// animatedTriangle has five morph targets, which each move the triangle by 1 along Z.
func animatedTriangle() string {
	d := newTriangle()
	sin60 := float32(math.Sqrt(0.75))
	return d.gltf(`"nodes":[{"mesh":0,"translation":[0,0,1]}],"animations":[%s],
		"meshes":[{"weights":[1,0,0,0,0],"primitives":[{"attributes":{"POSITION":0},"targets":[%[2]s,%[2]s,%[2]s,%[2]s,%[2]s]}]}]`,
		strings.Join([]string{
			animation(d, "Linear", "translation", "LINEAR", "VEC3", []float32{0, 0, 0, 0, 8, 0}),
			animation(d, "Step", "translation", "STEP", "VEC3", []float32{0, 0, 0, 0, 8, 0}),
			// y = (t-1)³ + (t-1) has these values and slopes.
			animation(d, "Cubic", "translation", "CUBICSPLINE", "VEC3", []float32{9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 13, 0, 0, 10, 0, 9, 9, 9}),
			// 120° about Z, with the sign that would go the long way round.
			animation(d, "Turn", "rotation", "LINEAR", "VEC4", []float32{0, 0, 0, 1, 0, 0, -sin60, -0.5}),
			animation(d, "Grow", "scale", "LINEAR", "VEC3", []float32{1, 1, 1, 5, 5, 5}),
			animation(d, "", "weights", "LINEAR", "SCALAR", []uint8{0, 0, 0, 0, 0, 0, 255, 0, 0, 255}),
		}, ","), fmt.Sprintf(`{"POSITION":%d}`, d.accessor("VEC3", slices.Repeat([]float32{0, 0, 1}, 3))))
}

func TestClips(t *testing.T) {
	m := load(t, "a.gltf", animatedTriangle())
	play := func(name string, time, weight float64) Playback {
		if clip := m.Clip(name); clip == nil || clip.Duration() != 3 {
			t.Fatalf("clip %q is %v", name, clip)
		}
		return Playback{m.Clip(name), time, weight}
	}
	for name, c := range map[string]struct {
		playing []Playback
		// want is where the vertex (1, 0, 0) goes.
		want vec4
	}{
		"at rest":               {nil, vec4{1, 0, 2}},
		"linear":                {[]Playback{play("linear", 1.5, 1)}, vec4{1, 2, 1}},
		"before the first key":  {[]Playback{play("Linear", -5, 1)}, vec4{1, 0, 1}},
		"after the last key":    {[]Playback{play("Linear", 50, 1)}, vec4{1, 8, 1}},
		"step, before a key":    {[]Playback{play("Step", 2.999, 1)}, vec4{1, 0, 1}},
		"step, on a key":        {[]Playback{play("Step", 3-1e-9, 1)}, vec4{1, 8, 1}},
		"cubic":                 {[]Playback{play("Cubic", 1.5, 1)}, vec4{1, 0.625, 1}},
		"a quarter of the turn": {[]Playback{play("Turn", 1.5, 1)}, vec4{math.Sqrt(0.75), 0.5, 2}},
		"morph":                 {[]Playback{play("5", 1.5, 1)}, vec4{1, 0, 1.5}},
		"half rest":             {[]Playback{play("Linear", 3, 0.5)}, vec4{1, 4, 1.5}},
		"half turned":           {[]Playback{play("Turn", 3, 0.5)}, vec4{0.5, math.Sqrt(0.75), 2}},
		"half morphed":          {[]Playback{play("5", 3, 0.5)}, vec4{1, 0, 2.5}},
		"cross-fade":            {[]Playback{play("Linear", 3, 0.25), play("Cubic", 3, 0.75)}, vec4{1, 9.5, 1}},
		"weights over 1":        {[]Playback{play("Linear", 3, 1), play("Cubic", 3, 3)}, vec4{1, 9.5, 1}},
		"other properties":      {[]Playback{play("Linear", 3, 0.5), play("Grow", 3, 0.5)}, vec4{3, 4, 3.5}},
		"NaN time and weight":   {[]Playback{play("Linear", math.NaN(), 1), play("Grow", 3, math.NaN())}, vec4{1, 0, 1}},
	} {
		wantNear(t, name, posedVertex(&pose(m, c.playing...)[0], 1), c.want)
	}
}

// skinnedTriangle binds its second vertex equally to two joints, in two sets, by weights that sum to 2.
func skinnedTriangle() string {
	d := newTriangle()
	return d.gltf(`"nodes":[{"translation":[0,1,0]},{"children":[0]},{"mesh":0,"skin":0,"translation":[99,99,99]}],"animations":[%s],
		"skins":[{"joints":[1,0],"inverseBindMatrices":%d}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":%d,"WEIGHTS_0":%d,"JOINTS_1":%d,"WEIGHTS_1":%d}}]}]`,
		animation(d, "Lift", "translation", "LINEAR", "VEC3", []float32{0, 1, 0, 0, 5, 0}),
		d.accessor("MAT4", []float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}),
		d.accessor("VEC4", slices.Repeat([]uint8{0, 200, 200, 200}, 3)), d.accessor("VEC4", slices.Repeat([]float32{1, 0, 0, 0}, 3)),
		d.accessor("VEC4", slices.Repeat([]uint16{1}, 12)), d.accessor("VEC4", []float32{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}))
}

func TestSkin(t *testing.T) {
	m := load(t, "a.gltf", skinnedTriangle())
	wantNear(t, "the far corner at rest", fromVector(m.Bounds().Max), vec4{1, 1, 0})
	lifted := m.Pose(nil, nil, fauxgl.Translate(fauxgl.V(0, 0, 7)), Playback{m.Clip("Lift"), 3, 1})
	wantNear(t, "a vertex on the still joint", fromVector(Position(&lifted[0], 0)), vec4{0, 0, 7})
	wantNear(t, "a vertex on both joints", fromVector(Position(&lifted[0], 1)), vec4{1, 2, 7})

	_, err := tryLoad("a.gltf", strings.Replace(skinnedTriangle(), `"joints":[1,0]`, `"joints":[1]`, 1))
	wantError(t, err, "uses 2 joints")
}

func TestPosesShareAStoreWithoutAllocating(t *testing.T) {
	for _, file := range []string{skinnedTriangle(), animatedTriangle()} {
		m := load(t, "a.gltf", file)
		clip := m.Clips()[len(m.Clips())-1]
		var group sync.WaitGroup
		frame := func(instances []world.Instance, store *Store) []world.Instance {
			store.Reset()
			for i := range 20 {
				instances = m.Pose(instances, store, fauxgl.Identity(), Playback{clip, float64(i) / 7, 1})
			}
			return instances
		}
		for range 3 {
			group.Go(func() {
				for i, got := range frame(nil, new(Store)) {
					if want := pose(m, Playback{clip, float64(i) / 7, 1})[0]; !reflect.DeepEqual(got, want) {
						t.Errorf("pose %d was changed by a later one", i)
					}
				}
			})
		}
		group.Wait()

		store := new(Store)
		instances := frame(nil, store)
		if n := testing.AllocsPerRun(10, func() { frame(instances[:0], store) }); n != 0 {
			t.Errorf("%v allocations in a warm frame", n)
		}
	}
}

func TestSineRatioAgreesWithTheMathPackage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		angle, share := (0.001+0.999*random.Float64())*math.Pi/2, random.Float64()
		if got, want := sineRatio(share, math.Cos(angle)), math.Sin(share*angle)/math.Sin(angle); math.Abs(got-want) > 1e-10 {
			t.Fatalf("at %v of %v: %v, want %v", share, angle, got, want)
		}
	}
}

func TestDecomposeUndoesMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	vector := func() fauxgl.Vector {
		return fauxgl.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
	}
	for range 200 {
		want := fauxgl.Scale(vector()).Rotate(vector(), 7*random.Float64()).Translate(vector())
		parts, p := decompose(&want), vector()
		wantNear(t, "a point", place(new(parts.matrix()), fromVector(p)), fromVector(want.MulPosition(p)))
	}
}
