package main

import (
	"context"

	"github.com/splitframe/splitframe/internal/diff"
)

type diffCommand struct {
	One      string `arg:"" help:"The expected picture, or a folder of them."`
	Two      string `arg:"" help:"The actual picture, or a folder of them."`
	Failures string `short:"o" aliases:"output" placeholder:"DIR" help:"Write the expected, actual and difference pictures of each pair that differs. For two files, a .png name gets the difference alone."`
	Workers  uint16 `placeholder:"N" help:"Pairs to compare at once. One for each CPU by default."`
	resultFlags
	Tolerance toleranceFlags `embed:"" group:"Tolerance (none by default)"`
}

func (c *diffCommand) Run(ctx context.Context) error {
	tolerance, err := c.Tolerance.tolerance()
	if err != nil {
		return err
	}
	report, err := diff.Run(ctx, c.One, c.Two, diff.Options{Tolerance: tolerance, Only: c.Only, FailureDir: c.Failures, Workers: int(c.Workers)})
	if err != nil {
		return err
	}
	return c.conclude(report)
}
