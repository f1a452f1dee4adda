package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/splitframe/splitframe/internal/clip"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/internal/video"
)

type encodeCommand struct {
	Folder string      `arg:"" help:"A folder of numbered PNG files, or a pattern such as shot/%04d.png."`
	Output string      `short:"o" required:"" placeholder:"VIDEO" help:"A .mp4, .mov, .webm or .gif file."`
	FPS    frames.Rate `name:"fps" placeholder:"RATE" help:"Frames a second, such as 60 or 30000/1001. By default the rate that the frames were drawn for."`
	runFlags
	musicFlag
}

func (c *encodeCommand) Run(ctx context.Context) error {
	if !video.Writes(c.Output) {
		return fmt.Errorf("cannot write %s: videos are .mp4, .mov, .webm or .gif", c.Output)
	}
	in, err := clip.Open(ctx, c.Folder)
	if err != nil {
		return err
	}
	src := job.Source{Size: in.Size, Count: in.Count, Rate: cmp.Or(c.FPS, in.Rate), First: in.First, Transparent: in.Transparent, Files: in.Files}
	if src.Rate == (frames.Rate{}) {
		return fmt.Errorf("the files in %s do not say how fast they play: give --fps", c.Folder)
	}
	warnLeftOver(c.Folder, in.LeftOver)
	if in.Count < in.SceneCount {
		say("warning: %s has only %d of its scene's %d frames (%d-%d)", c.Folder, in.Count, in.SceneCount, in.First, in.First+in.Count-1)
	}
	var reader clip.Reader
	defer func() {
		if reader != nil {
			reader.Close()
		}
	}()
	src.Start = func(ctx context.Context, list []int, _ int) (job.DrawFunc, error) {
		if reader, err = in.Start(ctx, list); err != nil {
			return nil, err
		}
		return reader.Read, nil
	}
	return c.run(ctx, src, job.Options{Output: c.Output, Music: c.Music})
}
