package composite

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
)

// NewLogo scales a picture to size, in linear light. If one side of size is 0 it keeps the picture's
// shape, and if both are it keeps its size.
func NewLogo(picture image.Image, size image.Point) (*Graphic, error) {
	own := picture.Bounds().Size()
	if own.X <= 0 || own.Y <= 0 {
		return nil, errors.New("the logo has no pixels")
	}
	if size.X < 0 || size.Y < 0 {
		return nil, fmt.Errorf("the logo's size, %d×%d, is negative", size.X, size.Y)
	}
	width, height := float64(size.X), float64(size.Y)
	switch {
	case size == image.Point{}:
		width, height = float64(own.X), float64(own.Y)
	case size.X == 0:
		width = max(1, math.Round(height*float64(own.X)/float64(own.Y)))
	case size.Y == 0:
		height = max(1, math.Round(width*float64(own.Y)/float64(own.X)))
	}
	if err := checkGraphicSize(width, height); err != nil {
		return nil, fmt.Errorf("the logo is too large: %w", err)
	}
	src := image.NewRGBA(image.Rectangle{Max: own})
	draw.Draw(src, src.Rect, picture, picture.Bounds().Min, draw.Src)
	dst := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	scale(dst, src)
	return &Graphic{dst, dst.Rect.Size()}, nil
}

// scale fills dst from src with a tent filter, which cannot ring. Both start at (0, 0).
func scale(dst, src *image.RGBA) {
	srcWidth, dstWidth := src.Rect.Dx(), dst.Rect.Dx()
	across := tents(dstWidth, srcWidth)
	wide, narrow := make(planes, 4*srcWidth), make(planes, 4*dstWidth)
	for y, rows := range tents(dst.Rect.Dy(), src.Rect.Dy()) {
		clear(wide)
		for i, weight := range rows.weights {
			gatherRow(wide, rowOf(src, rows.first+i), srcWidth, weight)
		}
		for channel := range 4 {
			for x, t := range across {
				narrow[channel*dstWidth+x] = t.apply(wide[channel*srcWidth:])
			}
		}
		developRow(rowOf(dst, y), narrow, dstWidth, 1)
	}
}

// tent holds the weights of the source pixels, from first on, that make one pixel.
type tent struct {
	first   int
	weights []float32
}

func (t tent) apply(values []float32) (sum float32) {
	for i, weight := range t.weights {
		sum += float32(weight * values[t.first+i])
	}
	return sum
}

// tents returns the filters that make n pixels out of from. They measure in units of which a source
// pixel has 2n, so that every centre is a whole number.
func tents(n, from int) []tent {
	all := make([]tent, n)
	radius := 2 * max(n, from)
	for i := range all {
		center, total := (2*i+1)*from, 0
		t := tent{first: max(0, (center-radius+n)/(2*n))}
		for j := t.first; j < from && (2*j+1)*n < center+radius; j++ {
			offset := (2*j+1)*n - center
			weight := radius - max(offset, -offset)
			t.weights = append(t.weights, float32(weight))
			total += weight
		}
		for j := range t.weights {
			t.weights[j] /= float32(total)
		}
		all[i] = t
	}
	return all
}
