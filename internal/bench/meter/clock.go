package meter

import (
	"sync"
	"sync/atomic"
	"time"
)

// Clock is all that a benchmark knows of time.
type Clock interface {
	// Now returns the times since some fixed moment.
	Now() Times
	// Pace returns how long a fixed piece of work takes just now, on some threads.
	Pace(threads int) time.Duration
}

// Times is time by the clock, and the processor time of all of the process's threads.
type Times struct {
	Wall time.Duration `json:"wall"`
	CPU  time.Duration `json:"cpu"`
}

func (t *Times) add(other Times) {
	t.Wall += other.Wall
	t.CPU += other.CPU
}

// SystemClock returns the real clock.
func SystemClock() Clock { return systemClock{time.Now()} }

type systemClock struct{ start time.Time }

func (c systemClock) Now() Times { return Times{time.Since(c.start), processorTime()} }

// Pace runs chains of multiplications, whose speed follows the processor's clock and the share of it
// that the process gets, and not the compiler. Baselines hold its times, so the work must never change.
func (systemClock) Pace(threads int) time.Duration {
	const chainsEach, links = 100, 100_000
	var taken, result atomic.Uint64
	var group sync.WaitGroup
	start := time.Now()
	for range threads {
		group.Go(func() {
			for taken.Add(1) <= uint64(chainsEach*threads) {
				x := result.Load() | 3
				for range links {
					x *= x
				}
				result.Store(x)
			}
		})
	}
	group.Wait()
	return time.Since(start)
}
