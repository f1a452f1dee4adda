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

// share is the stretch of a task's parts with which one goroutine starts. Goroutines that work far apart
// seldom wait for the same shadow page, and each finds more in its own cache.
type share struct {
	next atomic.Int64
	end  int
	_    [48]byte // fills a cache line
}

// counter hands one goroutine the parts of its own share, and then what is left of the others.
type counter struct {
	shares        []share
	own, finished int
}

func (c *counter) take() (part int, ok bool) {
	for ; c.finished < len(c.shares); c.finished++ {
		s := &c.shares[(c.own+c.finished)%len(c.shares)]
		if part = int(s.next.Add(1)) - 1; part < s.end {
			return part, true
		}
	}
	return 0, false
}

// crew runs one task after another.
type crew struct {
	workers  int
	shares   []share
	counters []counter
	group    sync.WaitGroup
}

func (c *crew) run(t task, parts int) {
	workers := max(min(parts, c.workers), 1)
	c.shares, c.counters = resized(c.shares, workers), resized(c.counters, workers)
	for i := range workers {
		c.shares[i].next.Store(int64(parts * i / workers))
		c.shares[i].end, c.counters[i] = parts*(i+1)/workers, counter{shares: c.shares, own: i}
	}
	for i := 1; i < workers; i++ {
		next := &c.counters[i]
		c.group.Go(func() { t.work(next) })
	}
	t.work(&c.counters[0])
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
