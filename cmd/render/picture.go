package main

import (
	"context"
	"fmt"
	"image"
	"os"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/scene"
)

// picture is a scene that is ready to draw.
type picture struct {
	*splitframe.Renderer
	scene  *scene.Scene
	set    []string
	isDemo bool
}

// prepare gives each frame one goroutine, which is what most jobs ask for.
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

func (p picture) plate(camera string) job.Source {
	return p.layer(camera, func(ctx context.Context, r *splitframe.Renderer, frame int, dst *image.RGBA) error {
		return r.DrawPlate(ctx, dst, frame, camera)
	})
}

func (p picture) matte(camera string) job.Source {
	src := p.layer(camera+" matte", func(_ context.Context, r *splitframe.Renderer, frame int, dst *image.RGBA) error {
		return r.DrawMatte(dst, frame, camera)
	})
	src.Transparent = false
	return src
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
