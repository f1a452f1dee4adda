package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/splitframe/splitframe/internal/inspect"
	"github.com/splitframe/splitframe/internal/interrupt"
	"github.com/splitframe/splitframe/model"
)

type inspectCommand struct {
	File string `arg:"" help:"A model or a scene."`
	JSON bool   `name:"json" help:"Print one JSON object."`
}

func (c *inspectCommand) Run(ctx context.Context) error {
	summary, err := c.summary(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(summary)
	}
	_, err = fmt.Print(summary)
	return err
}

func (c *inspectCommand) summary(ctx context.Context) (fmt.Stringer, error) {
	if !model.IsModelFile(c.File) {
		s, err := sceneArg{c.File}.load(ctx)
		if err != nil {
			return nil, err
		}
		return inspect.OfScene(s.Scene)
	}
	m, err := interrupt.Await(ctx, func() (*model.Model, error) { return model.Load(c.File) })
	if err != nil {
		return nil, err
	}
	warn(m.Warnings())
	return inspect.OfModel(m), nil
}
