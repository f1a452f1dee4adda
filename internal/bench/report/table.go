package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
)

// Tables writes a run for people to read.
func Tables(w io.Writer, run *record.Run) error {
	tables := []table{
		costs(run.Results),
		stages("Stages, wall ns/px", run.Results, func(c record.Cost) record.Figure { return c.Wall }),
		stages("Stages, CPU ns/px", run.Results, func(c record.Cost) record.Figure { return c.CPU }),
		counters(run.Results),
		apart(run.Results),
	}
	text := oneLine(run.Machine.String()) + "\n"
	for _, t := range tables {
		text += t.String()
	}
	if run.Gate != nil {
		text += gate(run.Gate)
	}
	_, err := io.WriteString(w, text)
	return err
}

// table is a header and rows. The first column is aligned left, and the others right.
type table [][]string

// String leaves out a column that has nothing in it, and a table that has no rows.
func (t table) String() string {
	if len(t) < 2 {
		return ""
	}
	lines := make([]string, len(t))
	for column := range t[0] {
		if !slices.ContainsFunc(t[1:], func(row []string) bool { return row[column] != "" }) {
			continue
		}
		width := 0
		for _, row := range t {
			width = max(width, utf8.RuneCountInString(row[column]))
		}
		format := "  %*s"
		if column == 0 {
			format = "%-*s"
		}
		for i, row := range t {
			lines[i] += fmt.Sprintf(format, width, oneLine(row[column]))
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func costs(results []record.Result) table {
	t := table{{"Drawing", "size", "samples", "workers", "ms/frame", "wall ns/px", "95%", "CPU ns/px", "relative", "repeats", "pixel hash"}}
	for i, r := range results {
		samples, spread := "", "?"
		if r.Samples > 0 {
			samples = strconv.Itoa(r.Samples)
		}
		if share, known := r.Wall.Spread(); known {
			spread = fmt.Sprintf("±%.0f%%", 100*share)
		}
		t = append(t, []string{
			r.Name, record.Size{Width: r.Width, Height: r.Height}.String(), samples, strconv.Itoa(r.Workers),
			figure(r.Milliseconds(r.Wall.Median)), figure(r.Wall.Median), spread, figure(r.CPU.Median),
			relative(results, i), strconv.Itoa(len(r.Wall.Values)), r.Hash,
		})
	}
	return t
}

// relative sets a row's cost beside that of the first in its sweep, if it is in one.
func relative(results []record.Result, i int) string {
	var sweep []record.Result
	for _, r := range results {
		if sameSweep(r.Case, results[i].Case) {
			sweep = append(sweep, r)
		}
	}
	if len(sweep) < 2 {
		return ""
	}
	return fmt.Sprintf("%.2fx", results[i].Wall.Median/sweep[0].Wall.Median)
}

// sameSweep puts the compositor's methods with the copy of their size.
func sameSweep(a, b record.Case) bool {
	if a.Method != "" {
		return a.Scene == b.Scene && a.Size == b.Size
	}
	return a.Scene == b.Scene && slices.EqualFunc(a.Settings(), b.Settings(), func(x, y record.Setting) bool { return x.Key == y.Key })
}

func stages(title string, results []record.Result, of func(record.Cost) record.Figure) table {
	names := stageNames(results)
	t := table{{title}}
	for _, name := range names {
		t[0] = append(t[0], strings.TrimPrefix(name, meter.OverlayPrefix))
	}
	for _, r := range results {
		if len(r.Stages) == 0 {
			continue
		}
		row := append([]string{r.Name}, make([]string, len(names))...)
		for _, stage := range r.Stages {
			row[1+slices.Index(names, stage.Name)] = figure(of(stage.Cost).Median)
		}
		t = append(t, row)
	}
	return t
}

func counters(results []record.Result) table {
	t := table{{"Each frame", "views", "triangles in", "drawn", "fragments", "allocations", "bytes", "slowest frames (ms)"}}
	for _, r := range results {
		if r.Views == 0 {
			continue
		}
		var slowest []string
		for _, n := range r.Slowest {
			if i := slices.Index(r.Frames, n); i >= 0 {
				slowest = append(slowest, fmt.Sprintf("%d (%s)", n, figure(r.FrameMS[i])))
			}
		}
		t = append(t, []string{
			r.Name, fmt.Sprintf("%.1f", r.PerFrame(r.Views)), count(r.PerFrame(r.TrianglesIn)), count(r.PerFrame(r.TrianglesDrawn)),
			count(r.PerFrame(r.Fragments)), count(r.Allocations), count(r.AllocatedBytes), strings.Join(slowest, ", "),
		})
	}
	return t
}

func apart(results []record.Result) table {
	t := table{{"Not in drawing", "load ms", "first frame ms", "encode wall ns/px", "CPU ns/px", "PNG kB", "peak memory MB"}}
	for _, r := range results {
		if r.Encode != nil {
			t = append(t, []string{
				r.Name, figure(r.LoadMS), figure(r.FirstFrameMS), figure(r.Encode.Wall.Median), figure(r.Encode.CPU.Median),
				count(float64(r.PNGBytes) / 1e3), count(float64(r.PeakBytes) / 1e6),
			})
		}
	}
	return t
}

func gate(g *record.Gate) string {
	t := table{{"Gate", "before ns/px", "now ns/px", "change", "95%", "p", "verdict", "also differs"}}
	slower, unclear := 0, 0
	for _, c := range g.Changes {
		interval, p, verdict := "", "", string(c.Verdict)
		if g.Interleaved {
			interval = percent(c.Low) + " to " + percent(c.High)
		} else {
			p = fmt.Sprintf("%.3f", c.P)
		}
		if c.Verdict == record.Slower {
			slower, verdict = slower+1, strings.ToUpper(verdict)
		}
		if c.Verdict == record.Unclear {
			unclear++
		}
		t = append(t, []string{c.Name, figure(c.Before), figure(c.After), percent(c.Ratio), interval, p, verdict, differences(c)})
	}
	how := "allowing for the machine's pace"
	if g.Interleaved {
		how = "interleaved"
	}
	text := fmt.Sprintf("%s\nBaseline: %s\n%d of %d slower by more than %.4g%%, %s.\n",
		t, oneLine(g.Baseline+", "+g.Machine.String()), slower, len(g.Changes), 100*g.Threshold, how)
	if unclear > 0 {
		text += fmt.Sprintf("%d too noisy to judge: use more --repeats, or a quieter machine.\n", unclear)
	}
	return text
}

func differences(c record.Change) string {
	var list []string
	if c.PixelsDiffer {
		list = append(list, "pixels")
	}
	if c.Counters != (record.Counters{}) {
		list = append(list, "counters")
	}
	return strings.Join(list, ", ")
}

func percent(ratio float64) string { return fmt.Sprintf("%+.1f%%", 100*(ratio-1)) }

// count rounds a number, and groups its digits.
func count(v float64) string {
	text := strconv.FormatFloat(math.Round(v), 'f', 0, 64)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
