//go:build lanes

package composite

import "github.com/splitframe/splitframe/internal/lanes"

//lanes:kernel
func coverRow(pix []uint32, n int, w *wash) {
	keep := twice(fullWeight - w.weight)
	redBlue, greenAlpha := w.redBlue*w.weight+halves, w.greenAlpha*w.weight+halves
	for i := range lanes.Range(n) {
		pix[i] = weigh(pix[i], keep, redBlue, greenAlpha)
	}
}

//lanes:kernel
func tintRow(dst, src []uint32, n, dstStride, srcStride int, w *wash) {
	keep := twice(fullWeight - w.weight)
	redBlue, greenAlpha := w.redBlue*w.weight+halves, w.greenAlpha*w.weight+halves
	for i := range lanes.Range(n) {
		lanes.Prefetch(src, i+lanes.Index(srcStride))
		lanes.Prefetch(dst, i+lanes.Index(dstStride))
		p := src[i]
		mixed := weigh(p, keep, redBlue, greenAlpha)
		if p>>24 != 255 {
			mixed = tinted(p, w.redBlue, w.greenAlpha, w.weight)
		}
		dst[i] = mixed
	}
}

//lanes:kernel
func copyRow(dst, src []uint32, n, dstStride, srcStride int) {
	for i := range lanes.Range(n) {
		lanes.Prefetch(src, i+lanes.Index(srcStride))
		lanes.Prefetch(dst, i+lanes.Index(dstStride))
		dst[i] = src[i]
	}
}

// tinted moves p towards a colour that is premultiplied by p's own alpha.
func tinted(p, redBlue, greenAlpha, weight uint32) uint32 {
	alpha := p >> 24
	// This is weight × alpha / 255, rounded down so that no channel ends above alpha.
	product := lanes.MulHalves(alpha, weight)
	share := twice((product + product>>8 + 1) >> 8)
	redBlue = lanes.MulHalves(redBlue, share) + halves
	greenAlpha = lanes.MulHalves(greenAlpha, share) + halves
	return weigh(p, twice(fullWeight-weight), redBlue, greenAlpha)&0xffffff | alpha<<24
}

// weigh returns (p × keep + the other terms) / fullWeight for each channel.
func weigh(p, keep, redBlue, greenAlpha uint32) uint32 {
	redBlue += lanes.MulHalves(p&alternate, keep)
	greenAlpha += lanes.MulHalves(p>>8&alternate, keep)
	return redBlue>>8&alternate | greenAlpha&(alternate<<8)
}

func twice(v uint32) uint32 { return v | v<<16 }
