// Package memo makes the value for each key once, however many goroutines ask for it.
package memo

import "sync"

// Map holds the values. The zero value is empty, and values of different keys are made in parallel.
type Map[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]func() V
}

// Get returns a key's value, which build makes if no call has yet.
func (m *Map[K, V]) Get(key K, build func(K) V) V { return m.Promise(key, build)() }

// Promise returns a function that makes a key's value when it is first called.
func (m *Map[K, V]) Promise(key K, build func(K) V) func() V {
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

// lazily is apart from Promise so that a key that is found is not moved to the heap.
func lazily[K, V any](key K, build func(K) V) func() V {
	return sync.OnceValue(func() V { return build(key) })
}
