// Package meter measures one workload in this process: its times, counters, memory and profiles.
package meter

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"runtime"
	"time"

	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/workload"
)

// Meter draws the frames of one workload, over and over.
type Meter struct {
	clock    Clock
	workload *workload.Workload
	facts    record.Facts
	frame    *image.RGBA
	timed    workload.DrawFunc
	png      []byte
}

// Pass is one drawing of all the frames, with no stopwatch inside. It crosses the pipe between
// versions of bench, as Breakdown does: add fields, and never rename one.
type Pass struct {
	Frames      []time.Duration `json:"frames"`
	CPU         time.Duration   `json:"cpu"`
	Pace        time.Duration   `json:"pace"`
	Allocations uint64          `json:"allocations"`
	Allocated   uint64          `json:"allocated"`
}

// New times the loading of a workload.
func New(clock Clock, load func() (*workload.Workload, error)) (*Meter, error) {
	start := clock.Now()
	w, err := load()
	if err != nil {
		return nil, err
	}
	m := &Meter{clock: clock, workload: w, facts: w.Facts}
	m.facts.LoadMS = Milliseconds(m.since(start).Wall)
	return m, nil
}

// Warm draws the frames at least once, and comes before all else. The first pass gives the hash and the counters.
func (m *Meter) Warm(ctx context.Context, passes int) (record.Facts, error) {
	f, hash := &m.facts, sha256.New()
	m.frame = image.NewRGBA(image.Rect(0, 0, f.Width, f.Height))
	for i, n := range f.Frames {
		start := m.clock.Now()
		stats, err := m.workload.Draw(ctx, m.frame, n)
		if err != nil {
			return *f, err
		}
		if i == 0 {
			f.FirstFrameMS = Milliseconds(m.since(start).Wall)
		}
		hash.Write(m.frame.Pix)
		f.Views += int64(stats.Views)
		f.TrianglesIn += int64(stats.TrianglesIn)
		f.TrianglesDrawn += int64(stats.TrianglesDrawn)
		f.Fragments += int64(stats.Fragments)
	}
	f.Hash = hex.EncodeToString(hash.Sum(nil)[:8])
	for range passes - 1 {
		if err := m.drawAll(ctx, m.workload.Draw); err != nil {
			return *f, err
		}
	}
	f.PeakBytes = peakMemory()
	return *f, nil
}

// Pass times each frame.
func (m *Meter) Pass(ctx context.Context) (Pass, error) {
	frames := m.facts.Frames
	pass := Pass{Frames: make([]time.Duration, len(frames))}
	// Another process has had the caches and the cores since the last pass.
	if _, err := m.workload.Draw(ctx, m.frame, frames[len(frames)-1]); err != nil {
		return pass, err
	}
	pass.Pace = m.clock.Pace(m.facts.Workers)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := m.clock.Now()
	last := start
	for i, n := range frames {
		if _, err := m.workload.Draw(ctx, m.frame, n); err != nil {
			return pass, err
		}
		now := m.clock.Now()
		pass.Frames[i], last = max(now.Wall-last.Wall, time.Nanosecond), now // A coarse clock may not tick.
	}
	runtime.ReadMemStats(&after)
	pass.CPU = last.CPU - start.CPU
	pass.Allocations, pass.Allocated = after.Mallocs-before.Mallocs, after.TotalAlloc-before.TotalAlloc
	return pass, nil
}

func (m *Meter) drawAll(ctx context.Context, draw workload.DrawFunc) error {
	for _, n := range m.facts.Frames {
		if _, err := draw(ctx, m.frame, n); err != nil {
			return err
		}
	}
	return nil
}

func (m *Meter) since(start Times) Times {
	now := m.clock.Now()
	return Times{now.Wall - start.Wall, now.CPU - start.CPU}
}

// Milliseconds returns a duration as it is stored.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
