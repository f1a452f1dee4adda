package bench

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
)

func TestLoadingAndEncodingStayOutOfTheCost(t *testing.T) {
	for _, frames := range []int{10, 100} {
		r := fake{machine: steady(), frames: frames, cost: costing(1)}.measure(t, 6)
		near(t, "wall", r.Wall.Median, 1000, 0.001)
		near(t, "the slowest repeat", slices.Max(r.Wall.Values), 1000, 0.001)
		near(t, "CPU", r.CPU.Median, 1800, 0.001)
		near(t, "loading", r.LoadMS, 2000, 0.001)
		near(t, "the first frame", r.FirstFrameMS, 1010, 0.001)
		near(t, "encoding", r.Encode.Wall.Median, 3000, 0.001)
		near(t, "a file's size", float64(r.PNGBytes), 500, 0)
		near(t, "triangles", r.PerFrame(r.TrianglesIn), 100, 0)
	}
}

func TestStagesShareOutTheCostWithoutTheStopwatches(t *testing.T) {
	want := map[string][2]float64{
		"pose": {100, 100}, "cull": {}, "geometry": {}, "raster": {200, 400}, "shade": {600, 1200},
		"composite": {}, "overlay-text": {100, 100},
	}
	r := fake{machine: steady(), frames: 4, cost: costing(1)}.measure(t, 6)
	if len(r.Stages) != len(want) {
		t.Fatalf("the stages are %v", r.Stages)
	}
	for _, stage := range r.Stages {
		near(t, stage.Name+" wall", stage.Wall.Median, want[stage.Name][0], 0.001)
		near(t, stage.Name+" CPU", stage.CPU.Median, want[stage.Name][1], 0.001)
	}
}

func TestSlowestFramesGoByTheirMedians(t *testing.T) {
	draws := 0
	r := fake{machine: steady(), frames: 5, cost: func(n int) float64 {
		if draws++; draws == 7 { // One bad moment, in the first repeat's frame 0.
			return 100
		}
		return map[int]float64{0: 1, 10: 3, 20: 1, 30: 5, 40: 2}[n]
	}}.measure(t, 7)
	if !slices.Equal(r.Slowest, []int{30, 10, 40}) || !slices.Equal(r.FrameMS, []float64{10, 30, 10, 50, 20}) {
		t.Errorf("the slowest are %v, of %v", r.Slowest, r.FrameMS)
	}
	if r.Wall.Values[0] < 20000 || r.Wall.Median != 2400 {
		t.Errorf("the figure is %+v", r.Wall)
	}
}

func TestRepeatsFitTheTime(t *testing.T) {
	for _, c := range []struct{ frames, least, most int }{{1, 15, 29}, {100, leastGateRepeats, leastGateRepeats}} {
		r := fake{machine: steady(), frames: c.frames, cost: costing(0.5)}.measure(t, 0)
		if n := len(r.Wall.Values); n < c.least || n > c.most {
			t.Errorf("%d frames were repeated %d times", c.frames, n)
		}
	}
	m := steady()
	hurried := m.runner(0)
	hurried.hurried = true
	if results, err := hurried.measure(t.Context(), oneRow, fake{m, "", 8, costing(30)}.load); err != nil || len(results[0][0].Wall.Values) != 1 {
		t.Errorf("a very slow row in a hurry: %v, %v", results, err)
	}
	if steady().runner(0).wants(mostUsualRepeats, 0) {
		t.Error("a quick row is repeated for ever")
	}
}

func TestRowsAndProgramsTakeTurns(t *testing.T) {
	m := steady()
	labelled := func(side string) program {
		return func(ctx context.Context, c record.Case) (subject, error) {
			return fake{m, side + c.Engine, 1, costing(1)}.load(ctx, c)
		}
	}
	rows := []Row{{"1", record.Case{Engine: "1"}}, {"2", record.Case{Engine: "2"}}}
	if _, err := m.runner(3).measure(t.Context(), rows, labelled("A"), labelled("B")); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(m.passes, " "); got != "A1 B1 A2 B2 B1 A1 B2 A2 A1 B1 A2 B2" || m.open != 0 {
		t.Errorf("the order is %s, and %d are left open", got, m.open)
	}
}

func TestABadLastSceneStopsTheRunAtOnce(t *testing.T) {
	m, bad := steady(), errors.New("bad scene")
	load := func(ctx context.Context, c record.Case) (subject, error) {
		if c.Scene == "c" {
			return nil, bad
		}
		return fake{m, c.Scene, 1, costing(1)}.load(ctx, c)
	}
	rows := []Row{{"a", record.Case{Scene: "a"}}, {"b", record.Case{Scene: "b"}}, {"c", record.Case{Scene: "c"}}}
	if _, err := m.runner(3).measure(t.Context(), rows, load); !errors.Is(err, bad) || len(m.passes) > 0 || m.open != 0 {
		t.Errorf("got %v after %d passes, with %d left open", err, len(m.passes), m.open)
	}
}

func TestBatchesBoundMemory(t *testing.T) {
	lengths := func(count int, size record.Size) (list []int) {
		for _, batch := range inBatches(slices.Repeat([]Row{{Case: record.Case{Size: size}}}, count)) {
			list = append(list, len(batch))
		}
		return list
	}
	if got := lengths(20, record.Size{}); !slices.Equal(got, []int{16, 4}) {
		t.Errorf("small rows: %v", got)
	}
	if got := lengths(3, record.Size{Width: 7680, Height: 4320}); !slices.Equal(got, []int{2, 1}) {
		t.Errorf("8K rows: %v", got)
	}
}

// watched notes each breakdown among the machine's passes.
type watched struct {
	subject
	m *machine
}

func (w watched) Breakdown(ctx context.Context) (meter.Breakdown, error) {
	w.m.passes = append(w.m.passes, "stages")
	return w.subject.Breakdown(ctx)
}

func TestNeitherProgramDrawsMoreWhileTheyTakeTurns(t *testing.T) {
	m := steady()
	ours := func(ctx context.Context, c record.Case) (subject, error) {
		s, err := fake{m, "A", 1, costing(1)}.load(ctx, c)
		return watched{s, m}, err
	}
	_, err := m.runner(2).measure(t.Context(), oneRow, ours, fake{m, "B", 1, costing(1)}.load)
	if got := strings.Join(m.passes, " "); got != "A B B A stages stages" || err != nil {
		t.Errorf("the order is %s, %v", got, err)
	}
}
