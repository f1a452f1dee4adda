package bench

import (
	"context"
	"fmt"
	"strings"

	"github.com/splitframe/splitframe/internal/bench/record"
)

// trial measures rows and compares them with a baseline.
type trial func(rows []Row) ([]record.Result, []record.Change, error)

// againstProgram takes turns with another program.
func (r runner) againstProgram(ctx context.Context, ours, theirs program, threshold float64) trial {
	return func(rows []Row) (_ []record.Result, changes []record.Change, _ error) {
		results, err := r.measure(ctx, rows, ours, theirs)
		if err != nil {
			return nil, nil, err
		}
		for i := range rows {
			changes = append(changes, record.CompareInterleaved(&results[1][i], &results[0][i], threshold))
		}
		return results[0], changes, nil
	}
}

// againstSaved compares with a run that has all of the rows.
func (r runner) againstSaved(ctx context.Context, ours program, baseline *record.Run, threshold float64) trial {
	return func(rows []Row) ([]record.Result, []record.Change, error) {
		results, err := r.measure(ctx, rows, ours)
		if err != nil {
			return nil, nil, err
		}
		return results[0], compareSaved(baseline, results[0], threshold), nil
	}
}

func compareSaved(baseline *record.Run, results []record.Result, threshold float64) (changes []record.Change) {
	for i := range results {
		changes = append(changes, record.CompareSaved(baseline.Find(results[i].Name), &results[i], threshold))
	}
	return changes
}

// A row fails the gate when it is slower in this many trials, out of at most mostTrials. A process can be
// unlucky in where its memory lies, and a machine can have a bad few seconds, but seldom twice.
const trialsToFail, mostTrials = 2, 3

// confirm runs a trial, and repeats it for each row for as long as that may be slower.
func (r runner) confirm(try trial, rows []Row) ([]record.Result, []record.Change, error) {
	results, changes, err := try(rows)
	if err != nil {
		return nil, nil, err
	}
	for i := range rows {
		change, slower := &changes[i], 0
		for trials := 1; change.Ratio > 1 && change.Verdict != record.Same; trials++ {
			if change.Verdict == record.Slower {
				slower++
			}
			// Interleaved trials are independent, so noise seldom takes all of them past the threshold.
			// Trials against one saved run share its luck.
			if slower == trialsToFail || trials == mostTrials && change.Interleaved() {
				change.Verdict = record.Slower
				break
			}
			if slower+mostTrials-trials < trialsToFail && !change.Interleaved() {
				change.Verdict = record.Unclear
				break
			}
			r.say("%s may be slower: measuring it again", rows[i].Name)
			result, again, err := try(rows[i : i+1])
			if err != nil {
				return nil, nil, err
			}
			results[i], *change = result[0], again[0]
		}
	}
	return results, changes, nil
}

// checkBaseline refuses a gate that could not fail.
func checkBaseline(path string, baseline *record.Run, rows []Row) error {
	for _, row := range rows {
		before := baseline.Find(row.Name)
		if before == nil {
			var names []string
			for _, r := range rowsOf(baseline) {
				names = append(names, r.Name)
			}
			return fmt.Errorf("%s has no row %s to compare with; it has %s", path, row.Name, strings.Join(names, ", "))
		}
		if n := len(before.Wall.Values); n < record.EnoughRepeats {
			return fmt.Errorf("%s: a gate needs at least %d repeats, and %s has %d", path, record.EnoughRepeats, row.Name, n)
		}
	}
	return nil
}

func rowsOf(run *record.Run) (rows []Row) {
	for _, r := range run.Results {
		rows = append(rows, Row{r.Name, r.Case})
	}
	return rows
}
