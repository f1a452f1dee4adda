package occlusion

import (
	"math"
	"slices"
	"sync"
)

const (
	// tickRate is how many times a second sights are cast, whatever the frame rate.
	tickRate = 30
	// windowTicks is how many ticks a fade takes: 0.3 s.
	windowTicks = 9
)

// Cover says how far the fade of an object in a player's way has come, from 0 to 1.
type Cover struct {
	Hit
	Amount float64
}

// Prober appends the hits at a time. The same time must always give the same hits.
type Prober interface {
	Probe(hits []Hit, t float64) []Hit
}

// History eases hits into covers. It remembers recent ticks, so a run of frames probes each once.
// The zero value is ready, and it is safe for concurrent use.
type History struct {
	ticks [128]tick
}

type tick struct {
	sync.Mutex
	known bool
	time  float64
	hits  []Hit
}

// Covers returns the covers at time t, reusing dst. Each depends on the share of the window before t
// for which its object was in the way. Nothing before since counts, so a shot opens fully faded.
func (h *History) Covers(dst []Cover, t, since float64, prober Prober) []Cover {
	dst = dst[:0]
	now := float64(t * tickRate)
	last := math.Floor(now)
	for n := last - windowTicks; n <= last; n++ {
		share := min(n+1, now) - max(n, now-windowTicks)
		if share <= 0 {
			continue
		}
		tickTime := max(n/tickRate, since)
		tick := &h.ticks[uint64(max(n, math.Floor(since*tickRate), 0))%uint64(len(h.ticks))]
		tick.Lock()
		if !tick.known || tick.time != tickTime {
			tick.known, tick.time, tick.hits = true, tickTime, prober.Probe(tick.hits[:0], tickTime)
		}
		for _, hit := range tick.hits {
			i := slices.IndexFunc(dst, func(c Cover) bool { return c.Hit == hit })
			if i < 0 {
				i, dst = len(dst), append(dst, Cover{Hit: hit})
			}
			dst[i].Amount += share
		}
		tick.Unlock()
	}
	for i := range dst {
		x := min(1, dst[i].Amount/windowTicks)
		dst[i].Amount = x * x * (3 - float64(2*x))
	}
	return dst
}
