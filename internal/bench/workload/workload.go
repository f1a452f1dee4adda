// Package workload turns a case into something that draws frames.
package workload

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/fastpng"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/scene"
)

// usualFrames is how many frames of a scene stand for it, unless the case lists its own.
const usualFrames = 8

// DrawFunc draws frame n into dst.
type DrawFunc func(ctx context.Context, dst *image.RGBA, n int) (splitframe.Stats, error)

// Workload is a loaded case.
type Workload struct {
	// Facts has the settings, the frames and the warnings filled in.
	Facts record.Facts
	// Draw runs no stopwatch.
	Draw DrawFunc
	// NewTimed returns a DrawFunc that times its stages. It is nil if the workload has none.
	NewTimed func() (DrawFunc, error)
	// Encode appends a frame's file to dst. It goes with NewTimed.
	Encode func(dst []byte, frame *image.RGBA) []byte
}

// Load reads all that a case needs.
func Load(c record.Case) (*Workload, error) {
	if c.Scene == Compositor {
		return loadCompositor(c)
	}
	options, err := optionsOf(c)
	if err != nil {
		return nil, err
	}
	s, err := loadScene(c)
	if err != nil {
		return nil, err
	}
	if c.Players != 0 || c.Angle != nil || c.Split != "" {
		if s, err = withStandIns(s, c); err != nil {
			return nil, err
		}
	}
	list, err := chooseFrames(c.Frames, s.Frames, usualFrames)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Scene, err)
	}
	renderer, err := splitframe.New(s, options)
	if err != nil {
		return nil, err
	}
	options = renderer.Options()
	return &Workload{
		Facts: record.Facts{
			Width: options.Width, Height: options.Height, Samples: options.Samples,
			Engine: options.Engine.String(), Workers: options.Workers, Frames: list, Warnings: s.Warnings,
		},
		Draw: renderer.Draw,
		NewTimed: func() (DrawFunc, error) {
			options.Timed = true
			timed, err := splitframe.New(s, options)
			return timed.Draw, err
		},
		Encode: func(dst []byte, frame *image.RGBA) []byte { return fastpng.Append(dst, frame) },
	}, nil
}

func loadScene(c record.Case) (*scene.Scene, error) {
	if IsBuiltIn(c.Scene) {
		return loadBuiltIn(c.Scene, c.Set)
	}
	return splitframe.Load(c.Scene, c.Set...)
}

func optionsOf(c record.Case) (o splitframe.Options, err error) {
	o = splitframe.Options{
		Width: c.Size.Width, Height: c.Size.Height, Samples: c.Samples,
		Workers: cmp.Or(c.Workers, runtime.GOMAXPROCS(0)), WholeViews: c.Split == record.Whole,
	}
	if o.Engine, err = splitframe.ParseEngine(cmp.Or(c.Engine, splitframe.Tiled.String())); err != nil {
		return o, err
	}
	o.Debug, err = composite.ParseDebug(c.Debug)
	return o, err
}

// chooseFrames reads a list, or else takes the middle frame of each of some equal parts.
func chooseFrames(list string, count, parts int) ([]int, error) {
	if list != "" {
		return frames.Parse(list, count)
	}
	chosen := make([]int, min(count, parts))
	for i := range chosen {
		chosen[i] = (2*i + 1) * count / (2 * len(chosen))
	}
	return chosen, nil
}
