package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/splitframe/splitframe/internal/bench/record"
)

// Benchstat writes a run in Go's benchmark format, a line for each repeat.
func Benchstat(w io.Writer, run *record.Run) error {
	// benchstat never compares files whose keys differ, so the versions and the hashes are comments.
	m := run.Machine
	var text bytes.Buffer
	fmt.Fprintf(&text, "# %s\ngoos: %s\ngoarch: %s\ncpu: %s\n", oneLine(m.String()), oneLine(m.OS), oneLine(m.Arch), oneLine(m.CPU))
	for _, unit := range []string{"triangles-in/op", "triangles-drawn/op", "fragments/op"} {
		fmt.Fprintf(&text, "Unit %s better=lower assume=exact\n", unit)
	}
	lines := benchfmt.NewWriter(&text)
	for _, r := range run.Results {
		fmt.Fprintf(&text, "# %s: pixel hash %s\n", oneLine(r.Name), oneLine(r.Hash))
		for _, line := range benchmarkLines(&r) {
			if err := lines.Write(line); err != nil {
				return err
			}
		}
	}
	_, err := text.WriteTo(w)
	return err
}

func benchmarkLines(r *record.Result) (lines []*benchfmt.Result) {
	row := "/scene=" + strings.Join(strings.Fields(oneLine(r.Name)), "_")
	add := func(name string, frames int, values ...benchfmt.Value) {
		lines = append(lines, &benchfmt.Result{Name: benchfmt.Name(name), Iters: frames, Values: values})
	}
	value := func(v float64, unit string) benchfmt.Value { return benchfmt.Value{Value: record.Tidy(v), Unit: unit} }
	repeats := func(name string, c record.Cost, more ...benchfmt.Value) {
		for i, wall := range c.Wall.Values {
			add(name, len(r.Frames), append([]benchfmt.Value{value(wall, "ns/px"), value(c.CPU.Values[i], "cpu-ns/px")}, more...)...)
		}
	}
	var counters []benchfmt.Value
	if r.Views > 0 {
		counters = []benchfmt.Value{
			value(r.PerFrame(r.TrianglesIn), "triangles-in/op"), value(r.PerFrame(r.TrianglesDrawn), "triangles-drawn/op"),
			value(r.PerFrame(r.Fragments), "fragments/op"),
		}
	}
	repeats("Frame"+row, r.Cost, append(counters, value(r.Allocations, "allocs/op"), value(r.AllocatedBytes, "B/op"))...)
	for _, stage := range r.Stages {
		repeats("Stage"+row+"/stage="+strings.Join(strings.Fields(stage.Name), "_"), stage.Cost)
	}
	if r.Encode != nil {
		repeats("Encode"+row, *r.Encode)
		add("Load"+row, 1, value(r.LoadMS*1e6, "ns/op"), value(float64(r.PeakBytes), "peak-B"))
	}
	return lines
}
