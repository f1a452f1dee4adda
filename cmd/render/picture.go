package main

import (
	"context"
	"fmt"
	"image"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
)

// picture is a scene that is ready to draw.
type picture struct {
	*splitframe.Renderer
	scene loaded
}

// prepare gives each frame one goroutine, which is what most jobs ask for.
func (l loaded) prepare(o splitframe.Options) (picture, error) {
	o.Workers = 1
	r, err := splitframe.New(l.Scene, o)
	return picture{r, l}, err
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
		Size: p.Bounds().Size(), Count: p.Frames(), Transparent: o.Transparent, Files: p.scene.files,
		Rate: frames.Rate{Num: p.Rate().Num, Den: p.Rate().Den},
		Inputs: func() (string, error) {
			digest, err := p.scene.digest()
			if err != nil {
				return "", err
			}
			return job.Digest(fmt.Sprintf("picture %d %v %dx%d %d %v %v %q %s",
				splitframe.PictureVersion, o.Engine, o.Width, o.Height, o.Samples, o.Debug, o.Transparent, name, digest))
		},
		Start: func(_ context.Context, _ []int, threads int) (_ job.DrawFunc, err error) {
			r := p.Renderer
			if threads != o.Workers {
				threaded := o
				threaded.Workers = threads
				r, err = splitframe.New(p.scene.Scene, threaded)
			}
			return func(ctx context.Context, frame int, dst *image.RGBA) error { return draw(ctx, r, frame, dst) }, err
		},
	}
}
