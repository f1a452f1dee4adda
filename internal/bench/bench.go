// Package bench measures the cost of a pixel, and holds it against a baseline. docs/bench.md has the method.
//
// A Plan gives rows. The runner has a worker process load each row, and makes them take turns. In the
// worker, package workload draws and package meter times. Package record holds and compares the
// results, and package report shows them.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/workload"
)

const mostRepeats = 1000

// Job is one call of bench.
type Job struct {
	Plan Plan
	// Repeats is 0 for as many as a few seconds allow. WarmUp counts the passes before them.
	Repeats, WarmUp int
	// Kept says that the delivered run may be compared later, so a slow row too needs enough repeats for that.
	Kept bool
	// Show is a saved run to use in place of measuring.
	Show string
	// Baseline is a saved run, and Against another bench program. A gate has one of them.
	Baseline, Against string
	// Threshold is the share by which a row may be slower.
	Threshold float64
	Files     Files
	// Self is the program that measures: this one, which calls Serve when given --worker.
	Self string
	// Say reports progress, and Warn what may mislead.
	Say, Warn func(format string, args ...any)
}

// Run measures and compares, writes the job's files, and calls deliver with the outcome.
func (j Job) Run(ctx context.Context, deliver func(*record.Run) error) error {
	if err := j.check(); err != nil {
		return err
	}
	var baseline, run *record.Run
	var err error
	if j.Baseline != "" {
		if baseline, err = record.ReadFile(j.Baseline); err != nil {
			return err
		}
	}
	if j.Show != "" {
		run, err = j.reopen(baseline)
	} else {
		run, err = j.measure(ctx, baseline)
	}
	if err != nil {
		return err
	}
	for _, warning := range warningsOf(run) {
		j.Warn("%s", warning)
	}
	// The reports come first, so that a closed pipe does not cost them.
	return errors.Join(j.Files.writeReports(run), deliver(run), j.writeStudies(ctx, run))
}

func (j Job) check() error {
	gate := j.Baseline != "" || j.Against != ""
	switch {
	case j.Repeats < 0 || j.Repeats > mostRepeats || j.WarmUp < 1 || j.WarmUp > mostRepeats:
		return fmt.Errorf("--repeats and --warm-up must be from 1 to %d", mostRepeats)
	case gate && j.Repeats != 0 && j.Repeats < record.EnoughRepeats:
		return fmt.Errorf("a gate needs at least %d repeats to tell a change from noise", record.EnoughRepeats)
	case !(j.Threshold >= 0 && j.Threshold <= 100):
		return errors.New("--threshold must be from 0 to 10000 per cent")
	case j.Show != "" && (!j.asksNothing() || j.Against != "" || len(j.Files.studies()) > 0):
		return errors.New("--show measures nothing, so it takes no scenes, settings, --against, profiles or heat map")
	}
	for _, scene := range j.Plan.Scenes {
		if _, err := os.Stat(scene); !workload.IsBuiltIn(scene) && errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("%q is neither a file nor a built-in workload (%s)", scene, strings.Join(workload.BuiltIn(), ", "))
		}
	}
	return j.Files.check(append([]string{j.Show, j.Baseline, j.Against}, j.Plan.Scenes...))
}

func (j Job) asksNothing() bool { return reflect.ValueOf(j.Plan).IsZero() }

func (j Job) reopen(baseline *record.Run) (*record.Run, error) {
	run, err := record.ReadFile(j.Show)
	if err != nil || baseline == nil {
		return run, err
	}
	rows := rowsOf(run)
	if err := cmp.Or(checkBaseline(j.Baseline, baseline, rows), checkBaseline(j.Show, run, rows)); err != nil {
		return nil, err
	}
	run.Gate = &record.Gate{
		Baseline: j.Baseline, Machine: baseline.Machine, Threshold: j.Threshold,
		Changes: compareSaved(baseline, run.Results, j.Threshold),
	}
	return run, nil
}

// rows returns the plan's, or the baseline's if the plan asks for nothing.
func (j Job) rows(baseline *record.Run) (rows []Row, err error) {
	if baseline != nil && j.asksNothing() {
		rows = rowsOf(baseline)
	} else if rows, err = j.Plan.Rows(); err != nil {
		return nil, err
	}
	if j.Files.HeatMap != "" && !slices.ContainsFunc(rows, func(r Row) bool { return hasTiles(r.Case) }) {
		return nil, errors.New("a heat map needs a scene drawn by the tiled engine")
	}
	if baseline != nil {
		err = checkBaseline(j.Baseline, baseline, rows)
	}
	return rows, err
}

func (j Job) measure(ctx context.Context, baseline *record.Run) (*record.Run, error) {
	rows, err := j.rows(baseline)
	if err != nil {
		return nil, err
	}
	ours, machine, err := programAt(ctx, j.Self)
	if err != nil {
		return nil, err
	}
	run := &record.Run{Format: record.Format, Date: time.Now().UTC().Truncate(time.Second), Machine: machine}
	r := runner{clock: meter.SystemClock(), repeats: j.Repeats, leastRepeats: leastGateRepeats, warmUp: j.WarmUp, say: j.Say}
	var try trial
	switch {
	case baseline != nil:
		run.Gate = &record.Gate{Baseline: j.Baseline, Machine: baseline.Machine, Threshold: j.Threshold}
		try = r.againstSaved(ctx, ours, baseline, j.Threshold)
	case j.Against != "":
		theirs, machine, err := programAt(ctx, j.Against)
		if err != nil {
			return nil, fmt.Errorf("--against: %w", err)
		}
		run.Gate = &record.Gate{Baseline: j.Against, Machine: machine, Threshold: j.Threshold, Interleaved: true}
		try = r.againstProgram(ctx, ours, blamed(theirs, j.Against), j.Threshold)
	default:
		r.leastRepeats, r.hurried = record.EnoughRepeats, !j.Kept && j.Files.Save == ""
		results, err := r.measure(ctx, rows, ours)
		if err != nil {
			return nil, err
		}
		run.Results = results[0]
		return run, nil
	}
	run.Results, run.Gate.Changes, err = r.confirm(try, rows)
	return run, err
}

// blamed names a program in the errors of its loading.
func blamed(p program, name string) program {
	return func(ctx context.Context, c record.Case) (subject, error) {
		s, err := p(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return s, nil
	}
}

func warningsOf(run *record.Run) (warnings []string) {
	for _, r := range run.Results {
		warnings = append(warnings, r.Warnings...)
	}
	slices.Sort(warnings)
	if g, m := run.Gate, run.Machine; g != nil && (g.Machine.CPU != m.CPU || g.Machine.Cores != m.Cores || g.Machine.Kernels != m.Kernels) {
		warnings = append(warnings, fmt.Sprintf("the baseline had %s, and this run has %s: the changes include that difference", g.Machine.Hardware(), m.Hardware()))
	}
	if run.Gate != nil {
		for _, c := range run.Gate.Changes {
			if c.Verdict == record.Unclear && c.Ratio > 1 {
				warnings = append(warnings, c.Name+" may be slower, but the gate passes it, since noise could explain that")
			}
		}
	}
	return slices.Compact(warnings)
}
