package composite

import (
	"fmt"
	"image"
)

// planes is a row of linear light, premultiplied: all its reds, then greens, blues and alphas.
type planes []float32

// Exposure averages frames in linear light, for motion blur. The zero value is empty.
type Exposure struct {
	size   image.Point
	frames int
	sum    []float32
}

// Add adds one frame. It panics unless all frames up to the next Resolve have one size.
func (e *Exposure) Add(frame *image.RGBA) {
	if e.frames == 0 {
		e.size = frame.Rect.Size()
		e.sum = resize(e.sum, 4*e.size.X*e.size.Y)
		clear(e.sum)
	}
	e.mustFit(frame)
	e.frames++
	for y := range e.size.Y {
		gatherRow(e.row(y), rowOf(frame, frame.Rect.Min.Y+y), e.size.X, 1)
	}
}

// Resolve writes the average to dst, which must have the frames' size, and empties the exposure
// for reuse. An empty exposure leaves dst alone.
func (e *Exposure) Resolve(dst *image.RGBA) {
	if e.frames == 0 {
		return
	}
	e.mustFit(dst)
	weight := 1 / float32(e.frames)
	e.frames = 0
	for y := range e.size.Y {
		developRow(rowOf(dst, dst.Rect.Min.Y+y), e.row(y), e.size.X, weight)
	}
}

func (e *Exposure) row(y int) planes { return e.sum[4*e.size.X*y:][:4*e.size.X] }

func (e *Exposure) mustFit(img *image.RGBA) {
	if img.Rect.Size() != e.size {
		panic(fmt.Sprintf("composite: an image of size %v in an exposure of size %v", img.Rect.Size(), e.size))
	}
}
