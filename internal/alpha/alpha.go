// Package alpha converts the premultiplied pixels of frames to the straight alpha that files hold.
package alpha

// Straighten divides each colour of src by its alpha, rounding to nearest. dst may be src.
func Straighten(dst, src []uint32) {
	for i, pixel := range src {
		switch a := pixel >> 24; a {
		case 0:
			pixel = 0
		case 255:
		default:
			r, g, b := pixel&0xff, pixel>>8&0xff, pixel>>16&0xff
			pixel = divide(r, a) | divide(g, a)<<8 | divide(b, a)<<16 | a<<24
		}
		dst[i] = pixel
	}
}

func divide(level, a uint32) uint32 { return min((level*255+a/2)/a, 255) }
