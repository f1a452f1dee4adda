package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/report"
	"github.com/splitframe/splitframe/internal/bench/workload"
	"github.com/splitframe/splitframe/internal/fastpng"
)

// Each case is measured in a process of its own, started with this flag. That gives it its own peak
// memory and garbage collector, and lets another version of bench take part on equal terms.
//
// The worker writes a greeting, and then a reply to each request, all as JSON. Versions that differ
// talk to each other: add fields and steps, and never rename one.
const workerFlag = "--worker"

type request struct {
	Step   step          `json:"step"`
	Case   record.Case   `json:"case,omitzero"`
	Passes int           `json:"passes,omitempty"`
	Length time.Duration `json:"length,omitempty"`
	Frame  int           `json:"frame,omitempty"`
	Title  string        `json:"title,omitempty"`
}

type step string

const (
	loadStep        step = "load"
	warmStep        step = "warm"
	passStep        step = "pass"
	breakdownStep   step = "breakdown"
	cpuProfileStep  step = "cpu-profile"
	heapProfileStep step = "heap-profile"
	heatMapStep     step = "heat-map"
)

type reply struct {
	// Format and Machine are the greeting.
	Format    int             `json:"format,omitempty"`
	Machine   record.Machine  `json:"machine,omitzero"`
	Error     string          `json:"error,omitempty"`
	Facts     record.Facts    `json:"facts,omitzero"`
	Pass      meter.Pass      `json:"pass,omitzero"`
	Breakdown meter.Breakdown `json:"breakdown,omitzero"`
	File      []byte          `json:"file,omitempty"`
}

// Serve is the life of a worker. It ends when in does.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	requests, replies := json.NewDecoder(in), json.NewEncoder(out)
	requests.DisallowUnknownFields() // To ignore a later version's setting would be to measure something else.
	var w worker
	answer := reply{Format: record.Format, Machine: meter.ThisMachine()}
	for {
		if err := replies.Encode(answer); err != nil {
			return err
		}
		var q request
		err := requests.Decode(&q)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("this version cannot read the request: %w", err)
		}
		if answer, err = w.do(ctx, q); err != nil {
			answer = reply{Error: err.Error()}
		}
	}
}

type worker struct {
	meter *meter.Meter
	warm  bool
}

func (w *worker) do(ctx context.Context, q request) (r reply, err error) {
	switch {
	case q.Step == loadStep && w.meter == nil:
		w.meter, err = meter.New(meter.SystemClock(), func() (*workload.Workload, error) { return workload.Load(q.Case) })
	case q.Step == warmStep && w.meter != nil && !w.warm:
		r.Facts, err = w.meter.Warm(ctx, q.Passes)
		w.warm = err == nil
	case q.Step == passStep && w.warm:
		r.Pass, err = w.meter.Pass(ctx)
	case q.Step == breakdownStep && w.warm:
		r.Breakdown, err = w.meter.Breakdown(ctx)
	case q.Step == cpuProfileStep && w.warm:
		r.File, err = w.meter.CPUProfile(ctx, q.Length)
	case q.Step == heapProfileStep && w.warm:
		r.File, err = w.meter.HeapProfile()
	case q.Step == heatMapStep && w.warm:
		r.File, err = w.heatMap(ctx, q)
	default:
		err = fmt.Errorf("the step %q is unknown or out of turn", q.Step)
	}
	if q.Step == warmStep || q.Step == breakdownStep {
		runtime.GC() // No pass should pay for the garbage of loading or of stopwatches.
	}
	return r, err
}

func (w *worker) heatMap(ctx context.Context, q request) ([]byte, error) {
	heat, err := w.meter.Heat(ctx, q.Frame)
	if err != nil {
		return nil, err
	}
	picture, err := report.HeatMap(heat, q.Title)
	if err != nil {
		return nil, err
	}
	return fastpng.Append(nil, picture), nil
}
