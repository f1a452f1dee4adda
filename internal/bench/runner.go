package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
)

const (
	// Without a count of repeats, a batch goes on until each subject has had timeEach, within these bounds.
	timeEach         = 2 * time.Second
	leastGateRepeats = 10
	mostUsualRepeats = 30

	// A batch's processes are all alive at once, so it has at most this many rows and pixels.
	batchRows, batchPixels = 16, 1 << 26
)

// subject is one case, loaded by one program.
type subject interface {
	Warm(ctx context.Context, passes int) (record.Facts, error)
	Pass(ctx context.Context) (meter.Pass, error)
	Breakdown(ctx context.Context) (meter.Breakdown, error)
	Close()
}

// program loads cases.
type program func(ctx context.Context, c record.Case) (subject, error)

// runner decides what is measured when.
type runner struct {
	clock meter.Clock
	// repeats is 0 for as many as time allows, and at least leastRepeats.
	repeats, leastRepeats int
	// hurried gives up on leastRepeats once twice the time is spent.
	hurried bool
	warmUp  int
	say     func(format string, args ...any)
}

// measure returns each program's results for the rows. The rows of one scene take turns, and so do
// the programs, so that all that is compared meets the same machine. Only the first program's
// stages are timed.
func (r runner) measure(ctx context.Context, rows []Row, programs ...program) ([][]record.Result, error) {
	batches := inBatches(rows)
	// A mistake in the last scene should not wait for all the others.
	for _, batch := range batches[1:] {
		s, err := programs[0](ctx, batch[0].Case)
		if err != nil {
			return nil, err
		}
		s.Close()
	}
	results := make([][]record.Result, len(programs))
	for i, batch := range batches {
		r.say("measuring %s (%d of %d)", batch[0].Case.Scene, i+1, len(batches))
		tallies, err := r.measureBatch(ctx, batch, programs)
		if err != nil {
			return nil, err
		}
		for j, t := range tallies {
			results[j%len(programs)] = append(results[j%len(programs)], t.result())
		}
	}
	return results, nil
}

func inBatches(rows []Row) (batches [][]Row) {
	pixels := 0
	for _, row := range rows {
		area, last := row.Case.Size.Width*row.Case.Size.Height, len(batches)-1
		if last < 0 || batches[last][0].Case.Scene != row.Case.Scene || len(batches[last]) == batchRows || pixels+area > batchPixels {
			batches, last, pixels = append(batches, nil), last+1, 0
		}
		batches[last], pixels = append(batches[last], row), pixels+area
	}
	return batches
}

// measureBatch returns a tally for each program of each row.
func (r runner) measureBatch(ctx context.Context, rows []Row, programs []program) (tallies []*tally, err error) {
	for _, row := range rows {
		for _, load := range programs {
			s, err := load(ctx, row.Case)
			if err != nil {
				return nil, err
			}
			defer s.Close()
			tallies = append(tallies, &tally{Row: row, subject: s})
		}
	}
	for _, t := range tallies {
		if t.facts, err = t.Warm(ctx, r.warmUp); err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
	}
	eachRow := func(do func(sides []*tally) error) error {
		for sides := range slices.Chunk(tallies, len(programs)) {
			if err := do(sides); err != nil {
				return fmt.Errorf("%s: %w", sides[0].Name, err)
			}
		}
		return nil
	}
	start := r.clock.Now().Wall
	for repeat := 0; r.wants(repeat, (r.clock.Now().Wall-start)/time.Duration(len(tallies))); repeat++ {
		if err := eachRow(func(sides []*tally) error { return takeTurns(ctx, sides, repeat) }); err != nil {
			return nil, err
		}
	}
	return tallies, eachRow(func(sides []*tally) error { return sides[0].timeStages(ctx) })
}

func (r runner) wants(repeat int, spentEach time.Duration) bool {
	if r.repeats > 0 {
		return repeat < r.repeats
	}
	if r.hurried && spentEach > 2*timeEach {
		return repeat == 0
	}
	return repeat < r.leastRepeats || repeat < mostUsualRepeats && spentEach < timeEach
}

// takeTurns makes one repeat of one row. Who goes first alternates, which cancels a steady drift.
func takeTurns(ctx context.Context, sides []*tally, repeat int) error {
	for i := range sides {
		t := sides[(i+repeat)%len(sides)]
		pass, err := t.Pass(ctx)
		if err != nil {
			return err
		}
		t.passes = append(t.passes, pass)
	}
	if len(sides) > 1 { // Stages wait until the end: more drawing would leave one side warmer than the other.
		return nil
	}
	return sides[0].timeStages(ctx)
}

// timeStages makes a breakdown for each pass that has none, if the subject has stages.
func (t *tally) timeStages(ctx context.Context) error {
	for len(t.breakdowns) < len(t.passes) {
		breakdown, err := t.Breakdown(ctx)
		if err != nil || len(breakdown.Stages) == 0 {
			return err
		}
		t.breakdowns = append(t.breakdowns, breakdown)
	}
	return nil
}
