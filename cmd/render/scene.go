package main

import (
	"context"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/scene"
)

// sceneFlags choose a scene and decide its cameras.
type sceneFlags struct {
	Scene string          `arg:"" optional:"" help:"A scene file, or a model for a turntable. The built-in demo by default."`
	Set   []string        `sep:"none" placeholder:"KEY=VALUE" help:"Change a key of the scene, such as screen.max_separation=12. May be repeated."`
	Size  size            `placeholder:"WxH" help:"The size in pixels. The framing stays the same."`
	Debug composite.Debug `placeholder:"MODE,..." help:"Debug modes: show-centers, show-colors, solid-split, force-red."`
}

// pictureFlags choose a scene and decide its pixels.
type pictureFlags struct {
	sceneFlags
	Samples     *int   `enum:"1,4" placeholder:"1|4" help:"Samples a pixel. The scene's by default."`
	Engine      string `enum:"tiled,fauxgl" default:"tiled" placeholder:"tiled|fauxgl" help:"The rasterizer, tiled by default."`
	Transparent bool   `help:"Leave the background transparent."`
}

// size is a flag such as 1920x1080. Zero means the scene's own.
type size image.Point

func (s *size) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(strings.ToLower(strings.Replace(string(text), "×", "x", 1)), "x")
	width, widthErr := strconv.Atoi(before)
	height, heightErr := strconv.Atoi(after)
	if widthErr != nil || heightErr != nil || width < 1 || height < 1 {
		return fmt.Errorf("%q is not a width and a height above 0, such as 1920x1080", text)
	}
	*s = size{width, height}
	return nil
}

// load reads the scene and prints its warnings.
func (f sceneFlags) load() (s *scene.Scene, err error) {
	if f.Scene == "" {
		s, err = splitframe.Demo(f.Set...)
	} else {
		s, err = splitframe.Load(f.Scene, f.Set...)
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

func (f sceneFlags) options() splitframe.Options {
	return splitframe.Options{Width: f.Size.X, Height: f.Size.Y, Debug: f.Debug}
}

func (f pictureFlags) options() splitframe.Options {
	o := f.sceneFlags.options()
	o.Engine, _ = splitframe.ParseEngine(f.Engine) // The parser has checked it.
	o.Transparent = f.Transparent
	if f.Samples != nil {
		o.Samples = *f.Samples
	}
	return o
}

// picture is a scene that is ready to draw.
type picture struct {
	*splitframe.Renderer
	scene *scene.Scene
	flags sceneFlags
}

func (f sceneFlags) prepare(s *scene.Scene, o splitframe.Options) (picture, error) {
	o.Workers = 1
	r, err := splitframe.New(s, o)
	return picture{r, s, f}, err
}

// frames returns the finished frames.
func (p picture) frames() job.Source {
	return p.layer("", func(ctx context.Context, r *splitframe.Renderer, frame int, dst *image.RGBA) error {
		_, err := r.Draw(ctx, dst, frame)
		return err
	})
}

// layer returns the frames of one layer of the picture.
func (p picture) layer(name string, draw func(context.Context, *splitframe.Renderer, int, *image.RGBA) error) job.Source {
	o := p.Options()
	return job.Source{
		Size: p.Bounds().Size(), Count: p.Frames(), Transparent: o.Transparent,
		Rate: frames.Rate{Num: p.Rate().Num, Den: p.Rate().Den},
		Inputs: func() (string, error) {
			settings := fmt.Sprintf("picture %d %v %dx%d %d %v %v %q %q",
				splitframe.PictureVersion, o.Engine, o.Width, o.Height, o.Samples, o.Debug, o.Transparent, p.flags.Set, name)
			if p.flags.Scene == "" {
				return job.Digest(settings + " demo " + splitframe.Version)
			}
			return job.Digest(settings, p.scene.Files...)
		},
		Start: func(_ context.Context, _ []int, threads int) (_ job.DrawFunc, err error) {
			r := p.Renderer
			if threads != o.Workers {
				threaded := o
				threaded.Workers = threads
				r, err = splitframe.New(p.scene, threaded)
			}
			return func(ctx context.Context, frame int, dst *image.RGBA) error { return draw(ctx, r, frame, dst) }, err
		},
	}
}
