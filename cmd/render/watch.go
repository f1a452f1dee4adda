package main

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/splitframe/splitframe/internal/watch"
	"github.com/splitframe/splitframe/scene"
)

type watchFlag struct {
	Watch bool `help:"Draw again whenever the scene or one of its files is saved, until Ctrl-C."`
}

// eachSave loads the scene and draws it: once, or with --watch after every change. A mistake in
// the scene then only prints a message, and the last good picture stays.
func (w watchFlag) eachSave(ctx context.Context, f sceneArg, set []string, draw func(*scene.Scene) error) error {
	if w.Watch && f.Scene == "" {
		return errors.New("--watch needs a scene file")
	}
	files := watch.Files{}
	for {
		files.Add(f.Scene)
		s, err := f.load(set...)
		if err == nil {
			if w.Watch {
				files.Add(s.Files...)
			}
			err = draw(s)
		}
		if !w.Watch {
			return err
		}
		if errors.Is(err, fs.ErrNotExist) { // The missing file may yet be put beside the scene.
			files.Add(filepath.Dir(f.Scene))
		} else {
			delete(files, filepath.Dir(f.Scene))
		}
		if err != nil && ctx.Err() == nil {
			say("render: %v", err)
		}
		if files.Wait(ctx) != nil {
			return nil // Ctrl-C is how watching ends.
		}
	}
}
