// Package alpha converts the premultiplied pixels of frames to the straight alpha that files hold.
package alpha

//go:generate go run ../lanes/lanegen

// Straighten divides each colour of src by its alpha, rounding to nearest. dst may be src.
func Straighten(dst, src []uint32) { straighten(dst[:len(src)], src, len(src)) }
