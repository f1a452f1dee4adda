package scene

import (
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/model"
	"github.com/splitframe/splitframe/world"
)

func placed(t *testing.T, objects string) []world.Instance {
	t.Helper()
	return instancesAt(loadText(t, watched+"objects: "+objects), 0)
}

func TestRotationIsCounterClockwiseZThenXThenY(t *testing.T) {
	quarter := placed(t, "[{shape: box, rotation: [0, 90, 0]}]")[0].WorldFromModel
	wantAt(t, "+Z after a quarter turn", quarter.MulPosition(fauxgl.V(0, 0, 1)), 1, 0, 0)

	got := placed(t, "[{shape: box, position: [1, 2, 3], rotation: [20, 50, -70], scale: [2, 3, 4]}]")[0].WorldFromModel
	// fauxgl turns clockwise.
	want := fauxgl.Scale(fauxgl.V(2, 3, 4)).
		Rotate(fauxgl.V(0, 0, 1), fauxgl.Radians(70)).Rotate(fauxgl.V(1, 0, 0), fauxgl.Radians(-20)).
		Rotate(fauxgl.V(0, 1, 0), fauxgl.Radians(-50)).Translate(fauxgl.V(1, 2, 3))
	for _, p := range []fauxgl.Vector{{}, {X: 1}, {Y: 1}, {Z: 1}} {
		w := want.MulPosition(p)
		wantAt(t, "point", got.MulPosition(p), w.X, w.Y, w.Z)
	}
}

// An engine knows a mirrored instance by its determinant, and turns its faces back the right way out.
func TestNegativeScaleReachesTheEngine(t *testing.T) {
	for objects, want := range map[string]float64{
		"[{shape: box, scale: [-1, 1, 1]}]":                                  -1,
		"[{scale: [-1, 1, 1], children: [{shape: box, scale: [1, -2, 1]}]}]": 2,
		"[{model: walker.gltf, animation: Walk, scale: -1}]":                 -1,
	} {
		wantNear(t, objects, placed(t, objects)[0].WorldFromModel.Determinant(), want)
	}
}

func TestMaterials(t *testing.T) {
	var m []*world.Material
	posed := placed(t, `
- {shape: box, color: red, texture: solid.png}
- {color: "#f00", children: [{model: tri.obj, texture: ./solid.png}]}
- {shape: box, opacity: 0.5, unlit: true, cast_shadow: false}
- {shape: box, roughness: 0.2, emissive: lime, emissive_strength: 3}
- {shape: box, texture: holed.png, texture_repeat: [4, 2], pixelated: true}
- {shape: box, texture: glass.png}
- {model: walker.gltf, hide: body, color: red, roughness: 0.5}`)
	for _, instance := range posed {
		m = append(m, instance.Material)
	}
	for i, ok := range []bool{
		m[0].Color == fauxgl.Color{R: 1, A: 1} && m[0].Shading == world.Matte && m[0].Alpha == world.Opaque && m[0].ColorMap.WrapU == world.Repeat,
		m[1] == m[0] && !posed[1].NoShadow,
		m[2].Alpha == world.Blend && m[2].Color.A == 0.5 && m[2].Shading == world.Unlit && posed[2].NoShadow,
		m[3].Shading == world.Physical && m[3].Metallic == 0 && m[3].Roughness == 0.2 && m[3].Emissive.G == 3,
		m[4].Alpha == world.Mask && m[4].ColorMap.Nearest && *m[4].ColorMap.Transform == [6]float64{4, 0, 0, 0, 2, 0},
		m[5].Alpha == world.Blend,
		m[6].Color == fauxgl.Color{R: 0.5, A: 1} && m[6].Metallic == 0.25 && m[6].Roughness == 0.5 && len(m) == 7,
	} {
		if !ok {
			t.Errorf("object %d: %+v", i, m[i])
		}
	}
}

func TestMapAndSpritesAreOneUnitAPixel(t *testing.T) {
	posed := instancesAt(loadText(t, `
map: solid.png
objects: [{group: player, sprite: holed.png, scale: 3, path: [{at: 0, position: [4, 0, 2]}, {at: 1, position: [0, 0, 2]}]}]`), 0)
	corner := func(instance world.Instance, uv [2]float32) fauxgl.Vector {
		return model.Position(&instance, slices.Index(instance.Mesh.UVs[0], uv))
	}
	wantAt(t, "the map's top left", corner(posed[0], [2]float32{0, 0}), 0, -mapDepth, 0)
	wantAt(t, "the map's top right", corner(posed[0], [2]float32{1, 0}), 8, -mapDepth, 0)
	wantAt(t, "the map's bottom right", corner(posed[0], [2]float32{1, 1}), 8, -mapDepth, 4)
	wantAt(t, "the sprite's top left", corner(posed[1], [2]float32{0, 0}), 1, 0, -1)
	for _, instance := range posed {
		if instance.Material.Shading != world.Unlit || instance.Material.ColorMap.WrapV != world.Clamp || !instance.NoShadow {
			t.Errorf("got %+v", instance.Material)
		}
	}
}

func TestRepeat(t *testing.T) {
	grid := placed(t, "[{shape: box, position: [1, 0, 0], repeat: [{count: 3, step: [2, 0, 0]}, {count: 2, step: [0, 0, 5]}]}]")
	if len(grid) != 6 {
		t.Fatalf("%d copies", len(grid))
	}
	wantAt(t, "the last of a grid", originOf(grid[5]), 5, 0, 5)
	ring := placed(t, "[{position: [10, 0, 0], children: [{shape: box, position: [0, 0, 3], repeat: {count: 4, turn: 90}}]}]")
	wantAt(t, "the second of a ring", originOf(ring[1]), 13, 0, 0)
	wantNear(t, "its yaw", yawOf(ring[1]), 90)
	train := placed(t, "[{shape: box, repeat: {count: 2, delay: 1}, path: [{at: -4, position: [0, 0, 0]}, {at: 4, position: [8, 0, 0]}]}]")
	wantAt(t, "the second of a train", originOf(train[1]), 3, 0, 0)
}

func TestWhatFadesTogether(t *testing.T) {
	var got []int
	for _, instance := range placed(t, `
- children: [{shape: box}, {shape: box}]
- {shape: box, children: [{shape: cone}]}
- {repeat: {count: 2}, children: [{shape: cylinder}, {shape: cone}]}`) {
		got = append(got, instance.Object)
	}
	if want := []int{0, 1, 2, 2, 3, 3, 4, 4}; !slices.Equal(got, want) {
		t.Errorf("objects %v, want %v", got, want)
	}
}

func TestScatter(t *testing.T) {
	const forest = `[{shape: cone, position: [100, 1, 0], scatter: {count: 200, seed: %d, radius: 30, inner_radius: 5,
  avoid: [[110, 0, 4]], spacing: 2, scale: [1, 2], colors: [red, blue]}}]`
	trees := placed(t, fmt.Sprintf(forest, 7))
	sum, materials := fnv.New64a(), map[*world.Material]bool{}
	for i, tree := range trees {
		p := originOf(tree)
		fmt.Fprint(sum, tree.WorldFromModel, tree.Material.Color)
		materials[tree.Material] = true
		crowded := slices.ContainsFunc(trees[:i], func(other world.Instance) bool { return originOf(other).Distance(p) < 2 })
		if r, size := p.Distance(fauxgl.V(100, 1, 0)), tree.WorldFromModel.X11; r < 5 || r > 30 || p.Distance(fauxgl.V(110, 1, 0)) < 4 || crowded || size < 1 || size > 2 {
			t.Errorf("tree %d is at %v with size %v", i, p, size)
		}
	}
	if len(trees) != 200 || len(materials) != 2 || originOf(placed(t, fmt.Sprintf(forest, 8))[0]) == originOf(trees[0]) {
		t.Errorf("%d trees in %d materials, or the seed is ignored", len(trees), len(materials))
	}
	// Users' scenes depend on these bits, on every CPU and in every version.
	if got := fmt.Sprintf("%016x", sum.Sum64()); got != "0ad2f1af4fe0b652" {
		t.Errorf("the arrangement's hash is %s", got)
	}
	twins := placed(t, "[{shape: box, scatter: {count: 1, area: [9, 9]}}, {shape: box, scatter: {count: 1, area: [9, 9]}}]")
	if originOf(twins[0]) == originOf(twins[1]) {
		t.Error("two scatters without seeds coincide")
	}
}

const busy = `
objects:
  - {shape: box, scatter: {count: 50, radius: 20}}
  - name: ada
    group: player
    model: walker.gltf
    animation: {idle: Idle, walk: Walk, run: Run}
    spline: true
    loop: true
    path: [{at: 0, position: [0, 0, 0]}, {at: 1, position: [3, 0, 1]}, {at: 3, position: [0, 0, 4]}]
    children: [{shape: cone}, {shape: box, spin: [0, 90, 0], join: 1}]
timeline: [{at: 2, object: ada, animation: Rise}]`

func TestPosingIsPureAndConcurrent(t *testing.T) {
	s, other := loadText(t, busy), loadText(t, onePlayer)
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			var reused Pose
			other.Pose(&reused, 0)
			for i := range 50 {
				at := math.Mod(float64(i*7+worker)*0.37, 5)
				if s.Pose(&reused, at); !reflect.DeepEqual(reused.World.Instances, instancesAt(s, at)) {
					t.Errorf("at %v a reused pose differs from a fresh one", at)
				}
			}
		})
	}
	group.Wait()
}

func TestWarmPosingAllocatesNothing(t *testing.T) {
	s := loadText(t, busy)
	var p Pose
	allocations := testing.AllocsPerRun(5, func() {
		for at := 0.0; at < 4; at += 0.1 {
			s.Pose(&p, at)
			s.Script.Players[0].Position(at)
		}
	})
	if allocations > 0 || s.Static != 50 {
		t.Errorf("%v allocations, %d static instances", allocations, s.Static)
	}
}
