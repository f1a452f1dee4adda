package footage

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/clip"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/internal/overlay"
	"github.com/splitframe/splitframe/region"
)

// Source returns the split screen's frames, for one job. The picture version is part of their digest.
func (f *Footage) Source(pictureVersion int) job.Source {
	return job.Source{
		Size: f.size, Count: f.count, Rate: f.rate, Files: f.files(),
		Transparent: slices.ContainsFunc(f.clips, func(c *clip.Clip) bool { return c.Transparent }),
		Inputs:      func() (string, error) { return f.digest(pictureVersion) },
		Start:       f.start,
	}
}

// Close stops reading the clips.
func (f *Footage) Close() {
	for _, r := range f.readers {
		r.Close()
	}
}

func (f *Footage) files() []string {
	files := slices.Clone(f.scene.Files)
	for _, c := range f.clips {
		files = append(files, c.Files...)
	}
	return files
}

func (f *Footage) digest(pictureVersion int) (string, error) {
	o := f.options
	settings := fmt.Sprintf("footage %d %v %v %q %v %v %v", pictureVersion, f.rate, o.Debug, o.Set, o.PlayerHeight, o.Thickness != nil, f.line(0))
	return job.Digest(settings+fmt.Sprint(f.tracks), f.files()...)
}

func (f *Footage) start(ctx context.Context, list []int, _ int) (job.DrawFunc, error) {
	f.scratch.New = func() any { return image.NewRGBA(image.Rectangle{Max: f.size}) }
	f.stills = make([]*image.RGBA, len(f.clips))
	for i, c := range f.clips {
		wanted := list
		if c.Count < f.count {
			wanted, f.stills[i] = []int{0}, f.scratch.Get().(*image.RGBA)
		}
		reader, err := c.Start(ctx, wanted)
		if err != nil {
			return nil, err
		}
		f.readers = append(f.readers, reader)
		if f.stills[i] != nil {
			if err := reader.Read(ctx, 0, f.stills[i]); err != nil {
				return nil, err
			}
		}
	}
	return f.draw, nil
}

func (f *Footage) draw(ctx context.Context, n int, dst *image.RGBA) error {
	frame, err := f.plan(n)
	if err != nil {
		return err
	}
	// The first clip goes straight into the frame, and the others take turns in one buffer.
	scratch := f.scratch.Get().(*image.RGBA)
	defer f.scratch.Put(scratch)
	for i := range frame.Views {
		view := &frame.Views[i]
		if view.Image = f.stills[i]; view.Image == nil {
			if view.Image = scratch; i == 0 {
				view.Image = dst
			}
			if err := f.readers[i].Read(ctx, n, view.Image); err != nil {
				return err
			}
		}
		composite.Draw(dst, &composite.Frame{Views: frame.Views[i : i+1]})
		view.Image = dst
	}
	composite.Draw(dst, frame)
	return nil
}

// plan describes frame n, with a view for each clip that has yet to get its image.
func (f *Footage) plan(n int) (*composite.Frame, error) {
	frame, t := &composite.Frame{Debug: f.options.Debug}, f.rate.Time(n)
	width, height := float64(f.size.X), float64(f.size.Y)
	split := 0.0
	for i := range f.tracks {
		s := f.tracks[i].at(n)
		frame.Players = append(frame.Players, region.Point{X: s.at.X * width, Y: s.at.Y * height})
		split = max(split, s.split)
	}
	if len(frame.Players) == 2 && frame.Players[0] == frame.Players[1] {
		split = 0
	}
	line := f.line(t)
	line.Thickness *= split
	sides, dividers := camera.Divide(frame.Players, f.size.X, f.size.Y, line)

	solid := frame.Debug.Has(composite.SolidSplit)
	turning := 1.0
	if solid {
		turning = 0
	}
	players := make([]overlay.Player, len(sides))
	for i, at := range frame.Players {
		shown := sides[i]
		switch {
		case solid:
			sides[i] = column(i, len(sides), f.size)
			shown, dividers = sides[i], nil
		case split == 0 && i == 0:
			shown = region.Whole()
		case split == 0:
			shown = nil
		}
		frame.Views = append(frame.Views, composite.View{Region: shown})
		onScreen := at.X >= 0 && at.Y >= 0 && at.X < width && at.Y < height
		players[i] = overlay.Player{
			Index: i, Side: sides[i], Cell: sides[i], Turning: turning,
			Head:   region.Point{X: at.X, Y: at.Y - float64(f.options.PlayerHeight*height)},
			Unseen: !onScreen || (solid || split > 0) && !sides[i].Owns(int(at.X), int(at.Y)),
		}
	}
	for _, d := range dividers {
		frame.Dividers = append(frame.Dividers, composite.Divider(d))
	}
	return frame, f.overlays.Fill(frame, t, players)
}

// column returns the ith of n equal columns. A pixel on a border goes to the left.
func column(i, n int, size image.Point) region.Region {
	border := func(i int) int { return (2*i*size.X + n) / (2 * n) }
	return region.Region{region.Rect(image.Rect(border(i), 0, border(i+1), size.Y))}
}

// line returns the look of a whole divider at time t.
func (f *Footage) line(t float64) camera.Divider {
	screen := &f.scene.Script.Screen
	for i := range f.scene.Script.Changes {
		if change := &f.scene.Script.Changes[i]; change.At <= t {
			screen = &change.Screen
		}
	}
	thickness := screen.SplitLineThickness * float64(f.size.Y) / float64(f.scene.Height)
	if f.options.Thickness != nil {
		thickness = *f.options.Thickness
	}
	return camera.Divider{Thickness: thickness, Color: screen.SplitLineColor, Opacity: 1}
}
