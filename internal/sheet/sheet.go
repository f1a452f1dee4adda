// Package sheet lays frames out as a contact sheet, each with its time.
package sheet

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/job"
	"github.com/splitframe/splitframe/raster"
	"github.com/splitframe/splitframe/region"
)

const (
	margin      = 8
	labelHeight = 24
	textSize    = 15
)

var paper = color.RGBA{0x20, 0x22, 0x26, 0xff}

// Spread returns up to n frames of a list, evenly spaced from its first to its last.
func Spread(list []int, n int) []int {
	if n >= len(list) {
		return list
	}
	spread := make([]int, n)
	for i := range spread {
		spread[i] = list[i*(len(list)-1)/max(n-1, 1)]
	}
	return spread
}

// Of returns a source of one frame: a sheet of the listed frames of cells, at their own size.
// If columns is 0 the sheet is about as many cells wide as high.
func Of(cells job.Source, list []int, columns int) (job.Source, error) {
	if columns == 0 {
		columns = int(math.Ceil(math.Sqrt(float64(len(list)))))
	}
	s := sheet{cells, list, min(columns, len(list))}
	rows := (len(list) + s.columns - 1) / s.columns
	size := s.corner(s.columns, rows)
	if max(size.X, size.Y) > raster.MaxSide {
		return job.Source{}, fmt.Errorf("the sheet would be %dx%d, and the limit is %d pixels a side: use fewer frames or a smaller --size",
			size.X, size.Y, raster.MaxSide)
	}
	return job.Source{
		Size: size, Count: 1, Rate: cells.Rate, Files: cells.Files,
		Inputs: func() (string, error) {
			inputs, err := cells.Inputs()
			if err != nil {
				return "", err
			}
			return job.Digest(fmt.Sprint("sheet", inputs, list, s.columns))
		},
		Start: func(_ context.Context, _ []int, threads int) (job.DrawFunc, error) {
			return func(ctx context.Context, _ int, dst *image.RGBA) error { return s.draw(ctx, dst, threads) }, nil
		},
	}, nil
}

type sheet struct {
	cells   job.Source
	list    []int
	columns int
}

func (s sheet) corner(column, row int) image.Point {
	return image.Pt(margin+column*(s.cells.Size.X+margin), margin+row*(s.cells.Size.Y+labelHeight+margin))
}

func (s sheet) draw(ctx context.Context, dst *image.RGBA, threads int) error {
	draw.Draw(dst, dst.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	group, ctx := errgroup.WithContext(ctx)
	drawCell, err := s.cells.Start(ctx, s.list, 1)
	if err != nil {
		return err
	}
	group.SetLimit(threads)
	labels := make([]composite.Overlay, len(s.list))
	for i, frame := range s.list {
		group.Go(func() error {
			cell, at := image.NewRGBA(image.Rectangle{Max: s.cells.Size}), s.corner(i%s.columns, i/s.columns)
			if err := drawCell(ctx, frame, cell); err != nil {
				return err
			}
			draw.Draw(dst, cell.Rect.Add(at), cell, image.Point{}, draw.Over)
			text, err := composite.Text{Content: fmt.Sprintf("%.2f s   #%d", s.cells.Rate.Time(frame), frame), Size: textSize}.Graphic()
			labels[i] = composite.Overlay{
				Graphic: text, Opacity: 1, Anchor: region.Point{Y: 0.5},
				At: region.Point{X: float64(at.X), Y: float64(at.Y + s.cells.Size.Y + labelHeight/2)},
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	composite.Draw(dst, &composite.Frame{Overlays: labels})
	return nil
}
