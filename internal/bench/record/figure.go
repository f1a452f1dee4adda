package record

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const confidence = 0.95

// EnoughRepeats is the fewest values that give a median an interval at 95% confidence.
const EnoughRepeats = 6

// Figure is one quantity, measured several times.
type Figure struct {
	Median float64 `json:"median"`
	// Low and High bound the median at 95% confidence. They are zero if there are too few values.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Values are in the order in which they were measured.
	Values []float64 `json:"values"`
}

// Summarize returns the figure of at least one value.
func Summarize(values []float64) Figure {
	values = slices.Clone(values)
	for i, v := range values {
		values[i] = Tidy(v)
	}
	summary := benchmath.AssumeNothing.Summary(sampleOf(values), confidence)
	f := Figure{Median: Tidy(summary.Center), Values: values}
	if !math.IsInf(summary.Lo, 0) && !math.IsInf(summary.Hi, 0) {
		f.Low, f.High = summary.Lo, summary.Hi
	}
	return f
}

// Spread returns how far the interval reaches from the median, as a share of it, if there is one.
func (f Figure) Spread() (share float64, known bool) {
	if f.High == 0 || f.Median == 0 {
		return 0, false
	}
	return max(f.High-f.Median, f.Median-f.Low) / f.Median, true
}

// Tidy rounds to a millionth, far below any noise, which keeps stored files short.
func Tidy(v float64) float64 { return math.Round(v*1e6) / 1e6 }

// sampleOf copies the values, because benchmath sorts them.
func sampleOf(values []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
}
