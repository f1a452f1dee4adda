package main

import (
	"context"
	"errors"
	"strings"

	"github.com/splitframe/splitframe/golden"
	"github.com/splitframe/splitframe/internal/check"
)

type checkCommand struct {
	Scenes    []string `arg:"" name:"scene" help:"Scene files, folders of them, or models for turntables."`
	Golden    string   `required:"" placeholder:"DIR" help:"The folder of goldens."`
	Update    bool     `help:"Write the goldens that are missing or differ, and remove the orphans."`
	Frames    string   `placeholder:"A-B" help:"Frames, counted from 0. By default a few, among them every split and merge."`
	EachDebug bool     `help:"Check each frame in each debug mode as well."`
	Complete  bool     `help:"Take every golden that this command does not check for an orphan."`
	Failures  string   `short:"o" aliases:"output" placeholder:"DIR" help:"Where the pictures of each failure go. DIR-failures by default."`
	Workers   uint16   `placeholder:"N" help:"CPUs to use. All that the process may use by default."`
	resultFlags
	pictureFlags

	Tolerance toleranceFlags `embed:"" group:"Tolerance (none by default)"`
}

func (c *checkCommand) Run(ctx context.Context) error {
	if c.Golden == "" {
		return errors.New("--golden needs the name of a folder")
	}
	tolerance, err := c.Tolerance.tolerance()
	if err != nil {
		return err
	}
	draw := c.options()
	draw.Workers = int(c.Workers)
	outcome, err := check.Run(ctx, c.Scenes, check.Options{
		Dir: c.Golden, FailureDir: c.Failures, Update: c.Update, Tolerance: tolerance, MaskFile: c.Tolerance.Mask,
		Draw: draw, Set: c.Set, Frames: c.Frames, EachDebug: c.EachDebug, Only: c.Only, Complete: c.Complete,
	})
	warn(outcome.Warnings)
	if err != nil {
		return err
	}
	if names := outcome.Unselected; len(names) > 0 {
		const mostNames = 3
		say("note: %d of the goldens were not selected, such as %s", len(names), strings.Join(names[:min(len(names), mostNames)], ", "))
	}
	err = c.conclude(outcome.Report)
	if !c.Update && outcome.Count(golden.Different)+outcome.Count(golden.Missing)+outcome.Count(golden.Orphaned) > 0 {
		say("If that is intended, run this again with --update.")
	}
	return err
}
