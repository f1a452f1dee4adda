package main

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/interrupt"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/internal/watch"
	"github.com/splitframe/splitframe/scene"
)

type sceneArg struct {
	Scene string `arg:"" optional:"" help:"A scene file, or a model for a turntable. The built-in demo by default."`
}

// pictureFlags decide a scene's pixels.
type pictureFlags struct {
	Set         []string        `sep:"none" placeholder:"KEY=VALUE" help:"Change a key of the scene, such as screen.max_separation=12. May be repeated."`
	Size        size            `placeholder:"WxH" help:"The size in pixels. The framing stays the same."`
	Debug       composite.Debug `placeholder:"MODE,..." help:"Debug modes: show-centers, show-colors, solid-split, force-red."`
	Samples     *int            `enum:"1,4" placeholder:"1|4" help:"Samples a pixel. The scene's by default."`
	Engine      string          `enum:"tiled,fauxgl" default:"tiled" placeholder:"tiled|fauxgl" help:"The rasterizer, tiled by default."`
	Transparent bool            `help:"Leave the background transparent."`
}

// size is a flag such as 1920x1080. Zero means the scene's own.
type size image.Point

func (s *size) UnmarshalText(text []byte) error {
	point, err := frames.ParseSize(string(text))
	*s = size(point)
	return err
}

// loaded is a scene, and what it was made from.
type loaded struct {
	*scene.Scene
	// files are on disk, so the demo has none. sought has the missing ones too, and is set even if loading fails.
	files  []string
	sought watch.Files
	// digest sums up the files and the overrides. It reads them once, since they may be saved again during a long job.
	digest func() (string, error)
}

// load reads the scene and prints its warnings, unless ctx ends first.
func (a sceneArg) load(ctx context.Context, set ...string) (loaded, error) {
	l, err := interrupt.Await(ctx, func() (loaded, error) { return a.read(set) })
	if err == nil {
		warn(l.Warnings)
	}
	return l, err
}

func (a sceneArg) read(set []string) (l loaded, err error) {
	settings := fmt.Sprintf("%q", set)
	l.sought = watch.Files{}
	if a.Scene == "" {
		l.Scene, err = splitframe.Demo(set...)
	} else if l.Scene, err = scene.Load(a.Scene, scene.Options{Set: set, Visit: l.sought.Add}); err == nil {
		l.files = l.Files
	}
	if err != nil {
		return l, err
	}
	l.digest = sync.OnceValues(func() (string, error) {
		if a.Scene == "" {
			return job.DigestFS(splitframe.DemoFiles(), settings, l.Files...)
		}
		digest, err := job.Digest(settings, l.files...)
		if i := slices.IndexFunc(l.files, l.sought.Changed); i >= 0 { // Frames of the old text would be stamped with the new.
			return "", fmt.Errorf("%s changed while it was being read: run this again", l.files[i])
		}
		return digest, err
	})
	return l, nil
}

func warn(warnings []string) {
	for _, warning := range warnings {
		say("warning: %s", warning)
	}
}

func (f pictureFlags) options() splitframe.Options {
	o := splitframe.Options{Width: f.Size.X, Height: f.Size.Y, Debug: f.Debug, Transparent: f.Transparent}
	o.Engine, _ = splitframe.ParseEngine(f.Engine) // The parser has checked it.
	if f.Samples != nil {
		o.Samples = *f.Samples
	}
	return o
}
