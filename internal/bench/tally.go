package bench

import (
	"cmp"
	"slices"
	"time"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
)

// slowestFrames is how many of them a result names.
const slowestFrames = 3

// tally gathers the measurements of one subject, and sums them up.
type tally struct {
	Row
	subject
	facts      record.Facts
	passes     []meter.Pass
	breakdowns []meter.Breakdown
}

func (t *tally) result() record.Result {
	frames := float64(len(t.facts.Frames))
	fewest := slices.MinFunc(t.passes, func(a, b meter.Pass) int { return cmp.Compare(a.Allocations, b.Allocations) })
	r := record.Result{
		Name: t.Name, Case: t.Case, Facts: t.facts, Cost: t.cost(t.total),
		Allocations: record.Tidy(float64(fewest.Allocations) / frames), AllocatedBytes: record.Tidy(float64(fewest.Allocated) / frames),
	}
	for _, pass := range t.passes {
		r.Pace = append(r.Pace, float64(pass.Pace))
	}
	r.FrameMS, r.Slowest = t.frameTimes()
	if len(t.breakdowns) > 0 {
		encode := t.cost(func(repeat int) meter.Times { return t.breakdowns[repeat].Encode })
		r.Encode, r.PNGBytes = &encode, t.breakdowns[0].PNGBytes/len(t.facts.Frames)
		for i, stage := range t.breakdowns[0].Stages {
			cost := t.cost(func(repeat int) meter.Times { return t.stage(repeat, i) })
			r.Stages = append(r.Stages, record.Stage{Name: stage.Name, Cost: cost})
		}
	}
	return r
}

// cost sums up what something took in each repeat.
func (t *tally) cost(of func(repeat int) meter.Times) record.Cost {
	pixels := float64(t.facts.Width) * float64(t.facts.Height) * float64(len(t.facts.Frames))
	var wall, cpu []float64
	for repeat := range t.passes {
		times := of(repeat)
		wall, cpu = append(wall, float64(times.Wall)/pixels), append(cpu, float64(times.CPU)/pixels)
	}
	return record.Cost{Wall: record.Summarize(wall), CPU: record.Summarize(cpu)}
}

func (t *tally) total(repeat int) meter.Times {
	total := meter.Times{CPU: t.passes[repeat].CPU}
	for _, d := range t.passes[repeat].Frames {
		total.Wall += d
	}
	return total
}

// stage gives a stage its share of the pass that had no stopwatches, since they slow a frame down.
func (t *tally) stage(repeat, i int) meter.Times {
	stages, total := t.breakdowns[repeat].Stages, t.total(repeat)
	var wall, cpu time.Duration
	for _, s := range stages {
		wall, cpu = wall+s.Wall, cpu+s.CPU
	}
	share := func(total, part, whole time.Duration) time.Duration {
		return time.Duration(float64(total) * float64(part) / float64(max(whole, 1)))
	}
	return meter.Times{Wall: share(total.Wall, stages[i].Wall, wall), CPU: share(total.CPU, stages[i].CPU, cpu)}
}

// frameTimes returns each frame's median, and the numbers of the slowest frames.
func (t *tally) frameTimes() (medians []float64, slowest []int) {
	var order []int
	for i := range t.facts.Frames {
		var times []float64
		for _, pass := range t.passes {
			times = append(times, meter.Milliseconds(pass.Frames[i]))
		}
		medians, order = append(medians, record.Summarize(times).Median), append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(medians[b], medians[a]) })
	for _, i := range order[:min(len(order), slowestFrames)] {
		slowest = append(slowest, t.facts.Frames[i])
	}
	return medians, slowest
}
