package raster

import (
	"cmp"
	"runtime"
	"sync"

	"github.com/splitframe/splitframe/world"
)

// stage is a world made ready to draw from any camera.
type stage struct {
	assets    *assets
	items     []item
	triangles int
	light     lighting
	sun       sunSpace

	crew  crew
	tally tally
	timed bool

	meshes    map[*world.Mesh]func() *mesh // a copy of part of assets that needs no lock
	materials map[*world.Material]*lazyMaterial
	spare     []*lazyMaterial
	posed     []*posedMesh
}

// item is an instance with its mesh posed.
type item struct {
	*world.Instance
	mesh     *mesh
	rest     func() *mesh
	posed    *posedMesh // if it deforms
	material *lazyMaterial
	bounds   box // in the world
	// With shadows, snug says that the item lies on the sides of its boxes, and inPieces that it has several.
	snug, inPieces bool
}

// lazyMaterial spares the textures of what nobody sees.
type lazyMaterial struct {
	once sync.Once
	material
}

func (s *stage) material(it *item) *material {
	it.material.once.Do(func() { it.material.prepare(it.Material, s.assets) })
	return &it.material.material
}

// itemsAtOnce is the most items that a worker places before it takes more.
const itemsAtOnce = 32

// set starts a call of Draw.
func (s *stage) set(w *world.World, shared *assets, options Options) {
	s.assets, s.timed, s.tally.total = shared, options.Timed, Stats{}
	s.crew.workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	var clock stopwatch
	clock.start(s.timed)
	s.list(w.Instances)
	if s.light = lightingOf(&w.Environment); s.light.shadows {
		s.sun.reset(w.Environment.Sun.Direction, len(s.items))
	}
	clock.lap(cullStage)
	s.tally.add(clock.stats())
	s.crew.run(s, (len(s.items)+itemsAtOnce-1)/itemsAtOnce)
	if s.light.shadows {
		s.sun.dropFloors(s.items)
		s.sun.addPieces(s.items)
	}
}

func (s *stage) list(instances []world.Instance) {
	if s.materials == nil {
		s.meshes, s.materials = map[*world.Mesh]func() *mesh{}, map[*world.Material]*lazyMaterial{}
	}
	clear(s.materials)
	s.items, s.triangles = s.items[:0], 0
	posed := 0
	for i := range instances {
		instance := &instances[i]
		if instance.Mesh == nil || instance.Material == nil {
			continue
		}
		it := item{Instance: instance, rest: s.meshes[instance.Mesh], material: s.materialFor(instance.Material)}
		if it.rest == nil {
			it.rest = s.assets.meshes.Promise(instance.Mesh, newMesh)
			s.meshes[instance.Mesh] = it.rest
		}
		if isPosed(instance) {
			it.posed = reuse(&s.posed, posed)
			posed++
		}
		s.items, s.triangles = append(s.items, it), s.triangles+instance.Mesh.Triangles()
	}
}

// work poses items and finds their bounds.
func (s *stage) work(next *counter) {
	var clock stopwatch
	clock.start(s.timed)
	for part, ok := next.take(); ok; part, ok = next.take() {
		for i := part * itemsAtOnce; i < min((part+1)*itemsAtOnce, len(s.items)); i++ {
			it := &s.items[i]
			if it.mesh = it.rest(); it.posed != nil {
				it.posed.pose(it.mesh, it.Instance)
				it.mesh = &it.posed.mesh
			}
			it.bounds = it.mesh.bounds.moved(&it.WorldFromModel)
			if s.light.shadows {
				s.sun.place(s, i)
			}
		}
	}
	clock.lap(cullStage)
	s.tally.add(clock.stats())
}

func (s *stage) materialFor(source *world.Material) *lazyMaterial {
	m := s.materials[source]
	if m == nil {
		m = reuse(&s.spare, len(s.materials))
		m.once = sync.Once{}
		s.materials[source] = m
	}
	return m
}

// reuse returns element i of a list that grows by one at a time, and keeps its elements.
func reuse[T any](list *[]*T, i int) *T {
	if i == len(*list) {
		*list = append(*list, new(T))
	}
	return (*list)[i]
}
