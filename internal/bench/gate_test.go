package bench

import (
	"fmt"
	"testing"

	"github.com/splitframe/splitframe/internal/bench/record"
)

var verdicts = map[float64]record.Verdict{1: record.Same, 1.03: record.Same, 1.1: record.Slower, 0.9: record.Faster}

func TestInterleavingSeesThroughDrift(t *testing.T) {
	for seed := range uint64(3) {
		for cost, want := range verdicts {
			for name, m := range drifts(seed) {
				r := m.runner(0)
				try := r.againstProgram(t.Context(), fake{m, "B", 8, costing(cost)}.load, fake{m, "A", 8, costing(1)}.load, 0.05)
				// The drift begins with the repeats, after two loads and two first frames.
				drift := m.slowness
				m.slowness = func(seconds float64) float64 { return drift(max(0, seconds-7)) }
				_, changes, err := r.confirm(try, oneRow)
				if err != nil {
					t.Fatal(err)
				}
				what := fmt.Sprintf("%s, seed %d, cost %v", name, seed, cost)
				near(t, what, changes[0].Ratio, cost, 0.015)
				if c := changes[0]; c.Verdict != want || c.PixelsDiffer || c.Low > c.Ratio || c.High < c.Ratio {
					t.Errorf("%s: %+v", what, c)
				}
			}
		}
	}
}

func TestASavedRunAllowsForTheMachinesPace(t *testing.T) {
	for _, c := range []struct {
		slowness, cost float64
		want           record.Verdict
	}{
		{1.15, 1, record.Same}, {1 / 1.15, 1, record.Same}, {1, 1.1, record.Slower}, {1.15, 1.1, record.Slower},
		{1, 0.9, record.Faster}, {1 / 1.15, 1.1, record.Unclear}, // The plain times fell.
	} {
		m := drifts(1)["waving"]
		baseline := &record.Run{Results: []record.Result{fake{m, "A", 8, costing(1)}.measure(t, 20)}}
		waving := m.slowness
		m.slowness = func(seconds float64) float64 { return c.slowness * waving(seconds) }
		r := m.runner(20)
		_, changes, err := r.confirm(r.againstSaved(t.Context(), fake{m, "B", 8, costing(c.cost)}.load, baseline, 0.05), oneRow)
		if err != nil {
			t.Fatal(err)
		}
		near(t, fmt.Sprint(c), changes[0].Ratio, c.cost, 0.02)
		if changes[0].Verdict != c.want {
			t.Errorf("%v: %+v", c, changes[0])
		}
	}
}

func TestARowFailsOnlyIfSlowerTwice(t *testing.T) {
	const same, unclear, slower = record.Same, record.Unclear, record.Slower
	for _, c := range []struct {
		trials []record.Verdict
		want   record.Verdict
	}{
		{[]record.Verdict{same}, same},
		{[]record.Verdict{slower, same}, same},
		{[]record.Verdict{slower, slower}, slower},
		{[]record.Verdict{unclear, unclear}, unclear},
		{[]record.Verdict{unclear, slower, slower}, slower},
		{[]record.Verdict{slower, unclear, slower}, slower},
		{[]record.Verdict{unclear, slower, unclear}, unclear},
	} {
		made := 0
		_, changes, err := steady().runner(6).confirm(func([]Row) ([]record.Result, []record.Change, error) {
			made++
			return make([]record.Result, 1), []record.Change{{Ratio: 1.04, Verdict: c.trials[made-1]}}, nil
		}, oneRow)
		if err != nil || changes[0].Verdict != c.want || made != len(c.trials) {
			t.Errorf("%v: %v after %d trials, %v", c.trials, changes[0].Verdict, made, err)
		}
	}
}

func TestARowFailsIfThreeInterleavedTrialsAreAllPastTheThreshold(t *testing.T) {
	const same, unclear, slower = record.Same, record.Unclear, record.Slower
	for want, trials := range map[record.Verdict][]record.Verdict{slower: {unclear, unclear, unclear}, same: {unclear, slower, same}} {
		_, changes, err := steady().runner(6).confirm(func([]Row) ([]record.Result, []record.Change, error) {
			verdict := trials[0]
			trials = trials[1:]
			return make([]record.Result, 1), []record.Change{{Ratio: 1.04, Low: 0.9, High: 1.7, Verdict: verdict}}, nil
		}, oneRow)
		if err != nil || changes[0].Verdict != want || len(trials) > 0 {
			t.Errorf("got %v with %d trials to go, %v; want %v", changes[0].Verdict, len(trials), err, want)
		}
	}
}
