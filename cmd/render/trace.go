package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"os"

	"github.com/splitframe/splitframe/internal/frames"
)

// traceCommand takes flags that change no camera too, so that a command that draws can be traced as it is.
type traceCommand struct {
	sceneArg
	runFlags
	pictureFlags
}

func (c *traceCommand) Run(ctx context.Context) error {
	s, err := c.load(ctx, c.Set...)
	if err != nil {
		return err
	}
	p, err := s.prepare(c.options())
	if err != nil {
		return err
	}
	list, err := frames.Parse(c.Frames, p.Frames())
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	lines := json.NewEncoder(out)
	for i := 0; i < len(list) && ctx.Err() == nil; i++ {
		if err := lines.Encode(p.Trace(list[i])); err != nil {
			return err
		}
	}
	return cmp.Or(out.Flush(), context.Cause(ctx))
}
