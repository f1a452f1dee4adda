package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
)

type drawCommand struct {
	sceneArg
	outputFlags
	pictureFlags
	Plates bool `help:"Also write each camera's clean plate and its matte."`
	watchFlag
	Log         bool     `help:"Print the cameras' state every second of scene time, and each split and merge."`
	LogInterval *float64 `placeholder:"SECONDS" help:"Print that log at another interval, or with 0 for every frame."`
}

func (c *drawCommand) Run(ctx context.Context) error {
	out := c.job()
	to, err := job.ParseTarget(out.Output)
	switch {
	case err != nil:
		return err
	case c.Watch && to.Kind != job.Still:
		return errors.New("--watch redraws one picture: use --frames N -o still.png, or render sheet --watch")
	case c.Plates && to.Kind == job.Stream:
		return errors.New("--plates needs files as the output")
	case c.LogInterval != nil && !(*c.LogInterval >= 0):
		return fmt.Errorf("--log-interval is %v: want 0 or more seconds", *c.LogInterval)
	}
	return c.eachSave(ctx, c.sceneArg, c.Set, func(s loaded) error {
		p, err := s.prepare(c.options())
		if err != nil {
			return err
		}
		if err := c.log(p); err != nil {
			return err
		}
		if err := c.run(ctx, p.frames(), out); err != nil || !c.Plates {
			return err
		}
		return c.deliverPlates(ctx, p, to)
	})
}

// deliverPlates makes each layer a job of its own, so that it resumes, shards and encodes as frames do.
func (c *drawCommand) deliverPlates(ctx context.Context, p picture, to job.Target) error {
	deliver := func(layer string, src job.Source) error {
		out := c.job()
		out.Output, out.Music = to.Beside(layer), ""
		return c.run(ctx, src, out)
	}
	for _, camera := range p.PlateNames() {
		if err := deliver(camera, p.plate(camera)); err != nil {
			return err
		}
		if err := deliver(camera+"-matte", p.matte(camera)); err != nil {
			return err
		}
	}
	return nil
}

// log prints the debug log before any drawing, so that it is in order whatever the workers do.
func (c *drawCommand) log(p picture) error {
	if !c.Log && c.LogInterval == nil {
		return nil
	}
	interval := 1.0
	if c.LogInterval != nil {
		interval = *c.LogInterval
	}
	list, err := frames.Parse(c.Frames, p.Frames())
	if err != nil {
		return err
	}
	return p.Log(os.Stderr, list[0], list[len(list)-1], interval)
}
