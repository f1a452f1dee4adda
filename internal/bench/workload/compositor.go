package workload

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/raster"
	"github.com/splitframe/splitframe/region"
)

const (
	// halfTurn is the length of the compositor workload, in which frame n has its line at n degrees.
	halfTurn = 180
	// compositorFrames is more than usualFrames because each is so short.
	compositorFrames = 18
	lineThickness    = 3
)

// loadCompositor makes a workload that joins two finished buffers, on one thread.
func loadCompositor(c record.Case) (*Workload, error) {
	size := image.Point{X: cmp.Or(c.Size.Width, 1920), Y: cmp.Or(c.Size.Height, 1080)}
	if max(size.X, size.Y) > raster.MaxSide {
		return nil, fmt.Errorf("size %v: the limit is %d pixels a side", c.Size, raster.MaxSide)
	}
	list, err := chooseFrames(c.Frames, halfTurn, compositorFrames)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Scene, err)
	}
	one, two := paving(size, 1), paving(size, 2)
	return &Workload{
		Facts: record.Facts{Width: size.X, Height: size.Y, Workers: 1, Frames: list},
		Draw: func(_ context.Context, dst *image.RGBA, n int) (splitframe.Stats, error) {
			degrees := float64(n)
			if c.Angle != nil {
				degrees = *c.Angle
			}
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			return splitframe.Stats{}, join(c.Method, dst, one, two, region.Point{X: sin, Y: cos})
		},
	}, nil
}

// join splits a frame by a line through its centre, whose unit normal points at view two.
func join(method string, dst, one, two *image.RGBA, normal region.Point) error {
	switch method {
	case record.Copy:
		copy(dst.Pix, one.Pix)
	case record.Spans:
		return splitAcross(dst.Rect.Size(), normal, 0).Draw(dst, one, two)
	case record.Marked:
		return splitAcross(dst.Rect.Size(), normal, composite.ShowColors|composite.ShowCenters).Draw(dst, one, two)
	case record.PerPixel:
		joinEachPixel(dst, one, two, normal)
	default:
		return fmt.Errorf("unknown method %q", method)
	}
	return nil
}

func splitAcross(size image.Point, normal region.Point, debug composite.Debug) composite.Split {
	reach := 0.3 / float64(max(size.X, size.Y))
	dx, dy := normal.X*float64(size.X)*reach, normal.Y*float64(size.Y)*reach
	return composite.Split{
		P1: region.Point{X: 0.5 - dx, Y: 0.5 - dy}, P2: region.Point{X: 0.5 + dx, Y: 0.5 + dy},
		Thickness: lineThickness, Debug: debug,
	}
}

// joinEachPixel is a split-screen shader written plainly in Go. Its line has hard edges.
func joinEachPixel(dst, one, two *image.RGBA, normal region.Point) {
	size := dst.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			distance := (float64(x)+0.5-float64(size.X)/2)*normal.X + (float64(y)+0.5-float64(size.Y)/2)*normal.Y
			i := y*dst.Stride + 4*x
			switch pixel := (*[4]byte)(dst.Pix[i:]); {
			case math.Abs(distance) < lineThickness:
				*pixel = [4]byte{0, 0, 0, 255}
			case distance > 0:
				*pixel = [4]byte(two.Pix[i:])
			default:
				*pixel = [4]byte(one.Pix[i:])
			}
		}
	}
}
