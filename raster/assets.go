package raster

import (
	"image"
	"sync"

	"github.com/splitframe/splitframe/world"
)

// assets is what an engine keeps of the meshes, images and shadows that it has drawn.
type assets struct {
	meshes  memo[*world.Mesh, *mesh]
	mipmaps memo[mipmapKey, *mipmaps]
	opaque  memo[*image.NRGBA, bool]
	atlas   atlas
}

func (a *assets) isOpaque(img *image.NRGBA) bool { return a.opaque.get(img, (*image.NRGBA).Opaque) }

// memo makes each value once, however many goroutines ask for it.
type memo[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]func() V
}

func (m *memo[K, V]) get(key K, build func(K) V) V { return m.promise(key, build)() }

// promise returns a function that makes the value when it is first called.
func (m *memo[K, V]) promise(key K, build func(K) V) func() V {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	value := m.values[key]
	if value == nil {
		if m.values == nil {
			m.values = map[K]func() V{}
		}
		value = lazily(key, build)
		m.values[key] = value
	}
	return value
}

// lazily is apart from promise so that a key that is found is not moved to the heap.
func lazily[K, V any](key K, build func(K) V) func() V {
	return sync.OnceValue(func() V { return build(key) })
}
