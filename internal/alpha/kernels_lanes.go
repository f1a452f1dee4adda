//go:build lanes

package alpha

import "github.com/splitframe/splitframe/internal/lanes"

//lanes:kernel
func straighten(dst, src []uint32, n int) {
	for i := range lanes.Range(n) {
		pixel := src[i]
		a := pixel >> 24
		if a != 0 && a != 255 {
			pixel = divide(pixel&0xff, a) | divide(pixel>>8&0xff, a)<<8 | divide(pixel>>16&0xff, a)<<16 | a<<24
		}
		dst[i] = lanes.Select(a == 0, 0, pixel)
	}
}

// divide is exact: the operands are far too small for a float's rounding to reach the next integer.
func divide(level, a uint32) uint32 {
	return uint32(int32(lanes.Min(float32(level*255+a>>1)/float32(a), 255)))
}
