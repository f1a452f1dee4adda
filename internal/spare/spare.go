// Package spare keeps working memory between frames.
package spare

import "sync"

// List holds values that are not in use. Unlike a sync.Pool, it survives garbage collection, and
// never has more of them than were in use at once. The zero value is ready.
type List[T any] struct {
	mutex sync.Mutex
	free  []*T
}

// Take returns the value that was last put back, or else a new one.
func (l *List[T]) Take() *T {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.free) == 0 {
		return new(T)
	}
	last := l.free[len(l.free)-1]
	l.free = l.free[:len(l.free)-1]
	return last
}

// Put gives a value back.
func (l *List[T]) Put(value *T) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.free = append(l.free, value)
}
