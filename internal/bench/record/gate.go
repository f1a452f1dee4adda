package record

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

// Gate holds a run against a baseline.
type Gate struct {
	// Baseline is the path of the saved run, or of the other program.
	Baseline    string  `json:"baseline"`
	Machine     Machine `json:"machine"`
	Interleaved bool    `json:"interleaved"`
	// Threshold is the share by which a row may be slower, such as 0.05.
	Threshold float64  `json:"threshold"`
	Changes   []Change `json:"changes"`
}

// Change compares one row with the baseline's.
type Change struct {
	Name string `json:"name"`
	// Before and After are median wall nanoseconds a pixel, as they were measured.
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Ratio is after over before, with the machine's drift taken out.
	Ratio float64 `json:"ratio"`
	// Low and High bound the ratio of interleaved runs at 95% confidence.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// P is the U-test's, for runs that were not interleaved.
	P            float64  `json:"p,omitempty"`
	Verdict      Verdict  `json:"verdict"`
	PixelsDiffer bool     `json:"pixels_differ"`
	Counters     Counters `json:"counters_added"`
}

// Interleaved reports whether the two sides took turns.
func (c *Change) Interleaved() bool { return c.High != 0 }

// Verdict says what a change means.
type Verdict string

// The verdicts. Unclear is a ratio past the threshold that noise could explain.
const (
	Same    Verdict = "no change"
	Unclear Verdict = "unclear"
	Faster  Verdict = "faster"
	Slower  Verdict = "slower"
)

// Regressed reports whether a run has a gate, and a row that fails it.
func (r *Run) Regressed() bool {
	return r.Gate != nil && slices.ContainsFunc(r.Gate.Changes, func(c Change) bool { return c.Verdict == Slower })
}

// CompareInterleaved compares results whose repeats took turns. Each pair of repeats met the same
// machine, so the ratios of pairs are free of drift.
func CompareInterleaved(before, after *Result, threshold float64) Change {
	ratio := Summarize(quotients(after.Wall.Values, before.Wall.Values))
	change := judge(before, after, ratio.Median, threshold, ratio.High != 0 && (ratio.Low > 1 || ratio.High < 1))
	change.Low, change.High = ratio.Low, ratio.High
	return change
}

// CompareSaved compares results from different times. Each repeat counts relative to the machine's
// pace. That is only an estimate, so a change counts only if the plain times show it too.
func CompareSaved(before, after *Result, threshold float64) Change {
	then, now := sampleOf(quotients(before.Wall.Values, before.Pace)), sampleOf(quotients(after.Wall.Values, after.Pace))
	median := func(s *benchmath.Sample) float64 { return benchmath.AssumeNothing.Summary(s, confidence).Center }
	test := benchmath.AssumeNothing.Compare(then, now)
	ratio := Tidy(median(now) / median(then))
	agreed := direction(after.Wall.Median/before.Wall.Median, threshold) == direction(ratio, threshold)
	change := judge(before, after, ratio, threshold, agreed && test.P < test.Alpha)
	change.P = test.P
	return change
}

func judge(before, after *Result, ratio, threshold float64, significant bool) Change {
	verdict := direction(ratio, threshold)
	if verdict != Same && !significant {
		verdict = Unclear
	}
	return Change{
		Name: after.Name, Before: before.Wall.Median, After: after.Wall.Median,
		Ratio: ratio, Verdict: verdict, PixelsDiffer: before.Hash != after.Hash,
		Counters: Counters{
			Views:          after.Views - before.Views,
			TrianglesIn:    after.TrianglesIn - before.TrianglesIn,
			TrianglesDrawn: after.TrianglesDrawn - before.TrianglesDrawn,
			Fragments:      after.Fragments - before.Fragments,
		},
	}
}

func direction(ratio, threshold float64) Verdict {
	switch {
	case ratio > 1+threshold:
		return Slower
	case ratio < 1/(1+threshold):
		return Faster
	}
	return Same
}

func quotients(above, below []float64) []float64 {
	result := make([]float64, len(above))
	for i := range result {
		result[i] = above[i] / below[i]
	}
	return result
}
