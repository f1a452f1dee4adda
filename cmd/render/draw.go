package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/scene"
)

type drawCommand struct {
	sceneArg
	outputFlags
	pictureFlags
	watchFlag
	Log         bool     `help:"Print the cameras' state every second of scene time, and each split and merge."`
	LogInterval *float64 `placeholder:"SECONDS" help:"Print that log at another interval, or with 0 for every frame."`
}

func (c *drawCommand) Run(ctx context.Context) error {
	to, err := job.ParseTarget(c.Output)
	switch {
	case err != nil:
		return err
	case c.Watch && to.Kind != job.Still:
		return errors.New("--watch redraws one picture: use --frames N -o still.png, or render sheet --watch")
	case c.LogInterval != nil && !(*c.LogInterval >= 0):
		return fmt.Errorf("--log-interval is %v: want 0 or more seconds", *c.LogInterval)
	}
	return c.eachSave(ctx, c.sceneArg, c.Set, func(s *scene.Scene) error {
		p, err := c.prepare(s, c.Set, c.options())
		if err != nil {
			return err
		}
		if err := p.spares(c.Output); err != nil {
			return err
		}
		if err := c.log(p); err != nil {
			return err
		}
		return c.deliver(ctx, p.frames())
	})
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
