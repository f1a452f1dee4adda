package raster

import (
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

	meshes    map[*world.Mesh]*mesh // a copy of part of assets that needs no lock
	materials map[*world.Material]*lazyMaterial
	spare     []*lazyMaterial
	posed     []*posedMesh
}

// item is an instance with its mesh posed.
type item struct {
	*world.Instance
	mesh     *mesh
	material *lazyMaterial
	bounds   box // in the world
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

func (s *stage) set(w *world.World, shared *assets) {
	if s.meshes == nil {
		s.meshes, s.materials = map[*world.Mesh]*mesh{}, map[*world.Material]*lazyMaterial{}
	}
	clear(s.materials)
	s.assets, s.items, s.triangles = shared, s.items[:0], 0
	posed := 0
	for i := range w.Instances {
		instance := &w.Instances[i]
		if instance.Mesh == nil || instance.Material == nil {
			continue
		}
		m := s.meshes[instance.Mesh]
		if m == nil {
			m = shared.meshes.get(instance.Mesh, newMesh)
			s.meshes[instance.Mesh] = m
		}
		if len(m.triangles) == 0 {
			continue
		}
		if isPosed(instance) {
			p := reuse(&s.posed, posed)
			p.pose(m, instance)
			m, posed = &p.mesh, posed+1
		}
		s.items = append(s.items, item{instance, m, s.materialFor(instance.Material), m.bounds.moved(&instance.WorldFromModel)})
		s.triangles += len(m.triangles)
	}
	s.light = lightingOf(&w.Environment)
	if s.light.shadows {
		s.sun.set(w.Environment.Sun.Direction, s)
	}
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
