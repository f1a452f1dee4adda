// Command bench measures what a pixel costs, stage by stage, and guards against regressions.
// docs/bench.md is its reference.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"github.com/splitframe/splitframe/internal/bench"
	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/interrupt"
)

func main() { os.Exit(run()) }

func run() int {
	var f flags
	if _, err := newParser(&f).Parse(os.Args[1:]); err != nil {
		say("bench: %v (see bench --help)", err)
		return 2
	}
	regressed, err := f.run()
	switch {
	case errors.Is(err, context.Canceled):
		say("bench: interrupted")
		return 2
	case err != nil:
		say("bench: %v", err)
		return 2
	case regressed:
		return 1
	}
	return 0
}

func newParser(f *flags) *kong.Kong {
	return kong.Must(f,
		kong.Name("bench"),
		kong.Description("Measure what a pixel of a Splitframe scene costs. Lists of settings are measured in every combination."),
		kong.Vars{"version": meter.ThisMachine().String()},
	)
}

func (f *flags) run() (regressed bool, err error) {
	if f.Worker {
		signal.Ignore(os.Interrupt) // Ctrl-C reaches the parent too, which ends its workers.
		return false, bench.Serve(context.Background(), os.Stdin, os.Stdout)
	}
	ctx, stop := interrupt.Context()
	defer stop()

	job := f.job()
	if job.Self, err = os.Executable(); err != nil {
		return false, err
	}
	err = job.Run(ctx, func(run *record.Run) error {
		regressed = run.Regressed()
		return f.format()(os.Stdout, run)
	})
	return regressed, err
}

// say writes a line to standard error, which keeps standard output free for data.
func say(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
