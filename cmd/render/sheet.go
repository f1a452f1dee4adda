package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/internal/sheet"
)

type sheetCommand struct {
	sceneArg
	Output *string `short:"o" placeholder:"FILE.png" help:"The sheet, sheet.png by default."`
	runFlags
	Count   int `default:"16" placeholder:"N" help:"The most frames to show, spread evenly over --frames: 16 by default."`
	Columns int `placeholder:"N" help:"Frames in a row. By default about as many as there are rows."`
	pictureFlags
	watchFlag
}

// cellSide is the longer side of a frame on a sheet, unless --size is given.
const cellSide = 480

func (c *sheetCommand) Run(ctx context.Context) error {
	out := outputOr(c.Output, "sheet.png")
	if to, err := job.ParseTarget(out.Output); err != nil || to.Kind != job.Still {
		return fmt.Errorf("a sheet is one .png file, which %s is not", out.Output)
	}
	if c.Count < 1 || c.Columns < 0 {
		return errors.New("--count and --columns must be 1 or more")
	}
	return c.eachSave(ctx, c.sceneArg, c.Set, func(s loaded) error {
		o := c.options()
		if o.Width == 0 && s.Width >= s.Height {
			o.Width = cellSide
		} else if o.Width == 0 {
			o.Height = cellSide
		}
		p, err := s.prepare(o)
		if err != nil {
			return err
		}
		list, err := frames.Parse(c.Frames, p.Frames())
		if err != nil {
			return err
		}
		src, err := sheet.Of(p.frames(), sheet.Spread(list, c.Count), c.Columns)
		if err != nil {
			return err
		}
		return runFlags{Workers: c.Workers, Quiet: c.Quiet}.run(ctx, src, out)
	})
}
