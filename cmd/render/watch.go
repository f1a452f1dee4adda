package main

import (
	"context"
	"errors"
)

type watchFlag struct {
	Watch bool `help:"Draw again whenever the scene or one of its files is saved, until Ctrl-C."`
}

// eachSave loads the scene and draws it: once, or with --watch after every change. A mistake in
// the scene then only prints a message, and the last good picture stays.
func (w watchFlag) eachSave(ctx context.Context, f sceneArg, set []string, draw func(loaded) error) error {
	if w.Watch && f.Scene == "" {
		return errors.New("--watch needs a scene file")
	}
	for {
		s, err := f.load(ctx, set...)
		if err == nil {
			err = draw(s)
		}
		if !w.Watch {
			return err
		}
		if err != nil && ctx.Err() == nil {
			say("render: %v", err)
		}
		if s.sought.Wait(ctx) != nil {
			return nil // Ctrl-C is how watching ends.
		}
	}
}
