package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"os"

	"github.com/splitframe/splitframe/internal/frames"
)

type traceCommand struct {
	sceneArg
	framesFlag
	cameraFlags
}

func (c *traceCommand) Run(ctx context.Context) error {
	s, err := c.load(c.Set...)
	if err != nil {
		return err
	}
	p, err := c.prepare(s, c.Set, c.options())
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
