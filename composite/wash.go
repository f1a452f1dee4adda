package composite

import (
	"image/color"
	"math"

	"github.com/splitframe/splitframe/internal/lanes"
)

// wash mixes stored 8-bit values with one colour. Two channels share a word, 16 bits apart.
// The zero value changes nothing.
type wash struct {
	redBlue, greenAlpha uint32 // premultiplied
	weight              uint32 // out of fullWeight
}

const (
	fullWeight = 256
	// alternate picks every other channel of a pixel, and halves rounds both of them.
	alternate = 0x00ff00ff
	halves    = 0x00800080
)

func newWash(c color.NRGBA, amount float64) wash {
	times := func(v uint8) uint32 { return (uint32(v)*uint32(c.A) + 127) / 255 }
	return wash{
		redBlue:    times(c.R) | times(c.B)<<16,
		greenAlpha: times(c.G) | uint32(c.A)<<16,
		weight:     uint32(math.Round(unit(amount) * fullWeight)),
	}
}

// cover moves pix towards the colour, alpha included.
func (w *wash) cover(pix []uint32) { coverRow(pix, len(pix), w) }

// tint sets dst to src moved towards the colour, which must be opaque, and keeps src's alpha.
// The two have one length, which is not 0, and may be the same pixels.
//
// The CPU's own prefetching runs on past the end of a span, into pixels that the view does not own.
// So the kernels ask for the next row, which is a stride of pixels further on. That saves a third.
func (w *wash) tint(dst, src []uint32, dstStride, srcStride int) {
	switch {
	case w.weight > 0:
		tintRow(dst, src, len(dst), dstStride, srcStride, w)
	case &dst[0] == &src[0]:
	case lanes.Active == lanes.Portable:
		copy(dst, src)
	default:
		copyRow(dst, src, len(dst), dstStride, srcStride)
	}
}
