package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/footage"
	"github.com/splitframe/splitframe/internal/frames"
	"github.com/splitframe/splitframe/internal/video"
	"github.com/splitframe/splitframe/region"
)

type compositeCommand struct {
	Clips        []string        `arg:"" name:"clip" help:"For each player, a PNG file, a folder or pattern of PNG files, or a video."`
	P1           *screenPoint    `name:"p1" placeholder:"U,V" help:"Where the first player is, from 0,0 at the top left to 1,1 at the bottom right."`
	P2           *screenPoint    `name:"p2" placeholder:"U,V" help:"Where the second player is."`
	Positions    string          `placeholder:"FILE.csv" help:"Where each player is in each frame, in place of --p1 and --p2."`
	YUp          bool            `name:"y-up" help:"Positions count up from the bottom of the frame."`
	Thickness    *float64        `placeholder:"PX" help:"Pixels that the line reaches to each side: 3, or as the scene says. 0 draws none."`
	Scene        string          `placeholder:"SCENE" help:"A scene file whose overlays and line go over the footage."`
	Set          []string        `sep:"none" placeholder:"KEY=VALUE" help:"Change a key of the scene, such as screen.split_line_color=white. May be repeated."`
	PlayerHeight float64         `default:"0.1" placeholder:"SHARE" help:"How far above a position its label floats, as a share of the frame's height (0.1)."`
	FPS          frames.Rate     `name:"fps" placeholder:"RATE" help:"Frames a second, such as 60 or 30000/1001. By default that of the clips."`
	Debug        composite.Debug `placeholder:"MODE,..." help:"show-centers, show-colors, solid-split, force-red."`
	outputFlags
}

func (c *compositeCommand) Run(ctx context.Context) error {
	out := c.job()
	o := footage.Options{
		Clips: c.Clips, Positions: c.Positions, YUp: c.YUp, Scene: c.Scene, Set: c.Set, Thickness: c.Thickness,
		PlayerHeight: c.PlayerHeight, Rate: c.FPS, Debug: c.Debug, ToVideo: video.Writes(out.Output),
	}
	for _, p := range []*screenPoint{c.P1, c.P2} {
		if p != nil {
			o.Fixed = append(o.Fixed, region.Point(*p))
		}
	}
	f, err := footage.Open(ctx, o)
	if err != nil {
		return err
	}
	defer f.Close()
	warn(f.Warnings)
	return c.run(ctx, f.Source(splitframe.PictureVersion), out)
}

// screenPoint is a flag of the form U,V.
type screenPoint region.Point

func (p *screenPoint) UnmarshalText(text []byte) error {
	u, v, _ := strings.Cut(string(text), ",")
	var errU, errV error
	p.X, errU = strconv.ParseFloat(strings.TrimSpace(u), 64)
	p.Y, errV = strconv.ParseFloat(strings.TrimSpace(v), 64)
	if errU != nil || errV != nil {
		return fmt.Errorf("%q is not two numbers, such as 0.25,0.5", text)
	}
	return nil
}
