package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"strconv"
	"strings"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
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

// picture is a scene that is ready to draw.
type picture struct {
	*splitframe.Renderer
	scene  *scene.Scene
	set    []string
	isDemo bool
}

func (a sceneArg) prepare(s *scene.Scene, set []string, o splitframe.Options) (picture, error) {
	o.Workers = 1
	r, err := splitframe.New(s, o)
	return picture{r, s, set, a.Scene == ""}, err
}

// spares refuses an output that would replace one of the scene's own files, such as a texture.
func (p picture) spares(output string) error {
	existing, err := os.Stat(output)
	if err != nil || p.isDemo {
		return nil
	}
	for _, path := range p.scene.Files {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, existing) {
			return fmt.Errorf("%s is one of the scene's own files: choose another output", output)
		}
	}
	return nil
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
				splitframe.PictureVersion, o.Engine, o.Width, o.Height, o.Samples, o.Debug, o.Transparent, p.set, name)
			if p.isDemo {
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
