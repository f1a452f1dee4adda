package main

import (
	"image"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/scene"
)

type sceneArg struct {
	Scene string `arg:"" optional:"" help:"A scene file, or a model for a turntable. The built-in demo by default."`
}

// cameraFlags decide a scene's cameras.
type cameraFlags struct {
	Set   []string        `sep:"none" placeholder:"KEY=VALUE" help:"Change a key of the scene, such as screen.max_separation=12. May be repeated."`
	Size  size            `placeholder:"WxH" help:"The size in pixels. The framing stays the same."`
	Debug composite.Debug `placeholder:"MODE,..." help:"Debug modes: show-centers, show-colors, solid-split, force-red."`
}

// pictureFlags decide a scene's pixels.
type pictureFlags struct {
	cameraFlags
	Samples     *int   `enum:"1,4" placeholder:"1|4" help:"Samples a pixel. The scene's by default."`
	Engine      string `enum:"tiled,fauxgl" default:"tiled" placeholder:"tiled|fauxgl" help:"The rasterizer, tiled by default."`
	Transparent bool   `help:"Leave the background transparent."`
}

// size is a flag such as 1920x1080. Zero means the scene's own.
type size image.Point

func (s *size) UnmarshalText(text []byte) error {
	point, err := frames.ParseSize(string(text))
	*s = size(point)
	return err
}

// load reads the scene and prints its warnings.
func (a sceneArg) load(set ...string) (s *scene.Scene, err error) {
	if a.Scene == "" {
		s, err = splitframe.Demo(set...)
	} else {
		s, err = splitframe.Load(a.Scene, set...)
	}
	if err == nil {
		warn(s.Warnings)
	}
	return s, err
}

func warn(warnings []string) {
	for _, warning := range warnings {
		say("warning: %s", warning)
	}
}

func (f cameraFlags) options() splitframe.Options {
	return splitframe.Options{Width: f.Size.X, Height: f.Size.Y, Debug: f.Debug}
}

func (f pictureFlags) options() splitframe.Options {
	o := f.cameraFlags.options()
	o.Engine, _ = splitframe.ParseEngine(f.Engine) // The parser has checked it.
	o.Transparent = f.Transparent
	if f.Samples != nil {
		o.Samples = *f.Samples
	}
	return o
}
