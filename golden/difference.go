package golden

import (
	"image"

	"github.com/splitframe/splitframe/internal/lanes"
)

// Difference draws a pale copy of the actual picture, with the pixels that differ in red, darker
// for a larger gap, and the tolerated ones in blue.
func Difference(expected, actual image.Image, tolerance Tolerance) *image.RGBA {
	return newComparison(newPicture(expected), newPicture(actual), tolerance).draw()
}

func (c *comparison) draw() *image.RGBA {
	img := image.NewRGBA(c.actual.bounds())
	for y := range c.actual.size.Y {
		row := lanes.Words(img.Pix[y*img.Stride:][:img.Stride])
		shared := 0
		if y < c.shared.Dy() {
			shared = c.shared.Dx()
			if c.scan(y) == 0 {
				clear(c.gaps)
			}
			paintGaps(row, c.actual.words(y, c.spare[1]), c.gaps, shared)
		}
		for x := shared; x < len(row); x++ {
			row[x] = beyondColor
		}
	}
	return img
}

// Colours are words with red lowest.
const (
	toleratedColor = 0xffff9030
	beyondColor    = 0xff0000ff // for what the expected picture does not reach
)
