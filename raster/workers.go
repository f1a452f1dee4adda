package raster

import (
	"sync"
	"sync/atomic"
)

// task is work in numbered parts, which several goroutines take in turn.
type task interface {
	// work does parts until none are left.
	work(next *counter)
}

// counter hands out the parts of a task.
type counter struct {
	taken atomic.Int64
	parts int
}

func (c *counter) take() (part int, ok bool) {
	part = int(c.taken.Add(1)) - 1
	return part, part < c.parts
}

// crew runs one task after another.
type crew struct {
	workers int
	next    counter
	group   sync.WaitGroup
}

func (c *crew) run(t task, parts int) {
	c.next.taken.Store(0)
	c.next.parts = parts
	for range min(parts, c.workers) - 1 {
		c.group.Go(func() { t.work(&c.next) })
	}
	t.work(&c.next)
	c.group.Wait()
}

// tally adds up what several goroutines did.
type tally struct {
	mutex sync.Mutex
	total Stats
}

func (t *tally) add(stats Stats) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.total.Add(stats)
}
