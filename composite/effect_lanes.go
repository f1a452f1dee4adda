//go:build lanes

package composite

import "github.com/splitframe/splitframe/internal/lanes"

// cloudsRow gives the haze's density, from 0 to 1: layers of noise that rise at different speeds,
// bent by a slower one so that they curl.
//
//lanes:kernel
func cloudsRow(density []float32, n int, f *field) {
	for i := range lanes.Range(n) {
		x, y, t := f.left+float32(int32(i))*f.step, f.y, f.time
		curl := noise(2.3*x+0.11*t, 2.3*y-0.07*t+40)
		x, y = x+0.22*curl, y-0.16*curl
		cloud := 0.56 * noise(3.2*x-0.2*t, 4*y+0.35*t)
		cloud += 0.3 * noise(6*x+4*y+0.3*t, 8*y-4*x+0.8*t+90)
		cloud += 0.14 * noise(14*x-9*y-0.7*t, 17*y+9*x+1.3*t+170)
		density[i] = 0.2 + 0.8*smoothstep(lanes.Min(lanes.Max(1.6*cloud-0.3, 0), 1))
	}
}

// wavesRow gives the hue cycle's angle, in turns: rings that spread from the centre, and wobble.
//
//lanes:kernel
func wavesRow(turns []float32, n int, f *field) {
	for i := range lanes.Range(n) {
		x, y, t := f.left+float32(int32(i))*f.step, f.y, f.time
		x, y = x+0.07*sine(2.1*y+0.45*t), y+0.07*sine(1.7*x-0.35*t)
		turns[i] = 1.4*lanes.Sqrt(x*x+y*y+0.01) - fraction(0.5*t)
	}
}

//lanes:kernel
func hazeRow(pix []uint32, above, below []float32, n int, f *field, w *wash) {
	redBlue, greenAlpha, most := w.redBlue, w.greenAlpha, float32(int32(w.weight))
	for i := range lanes.Range(n) {
		density := lerp(above[i], below[i], f.share)
		pix[i] = tinted(pix[i], redBlue, greenAlpha, uint32(int32(density*most)))
	}
}

// hueRow turns each colour about the grey axis. It first adds some colour, so that greys cycle too.
//
//lanes:kernel
func hueRow(pix []uint32, above, below []float32, n int, f *field, w *wash) {
	const invSqrt3 = 0.57735027
	strength := float32(int32(w.weight)) * (1.0 / fullWeight)
	keep, sinScale, cosScale := 1-strength, 16*invSqrt3*strength, 16*strength
	for i := range lanes.Range(n) {
		p := pix[i]
		r, g, b, a := float32(int32(p&255)), float32(int32(p>>8&255)), float32(int32(p>>16&255)), float32(int32(p>>24))
		x := 0.5 - fraction(lerp(above[i], below[i], f.share))
		sin, cos := arch(x)*sinScale, arch(lanes.Abs(x)-0.25)*cosScale

		// The colour's offset from grey, and the same a quarter turn on. Blue is what the others leave.
		grey := (r + g + b) * (1.0 / 3)
		dye := 0.08 * grey
		red, green := r-grey, g-grey
		newRed := red*keep + (red+dye+dye)*cos + (b-g)*sin
		newGreen := green*keep + (green-dye)*cos + (r-b+3*dye)*sin
		pix[i] = level(grey+newRed, a) | level(grey+newGreen, a)<<8 | level(grey-newRed-newGreen, a)<<16 | p&0xff000000
	}
}

func level(v, most float32) uint32 { return uint32(lanes.Round(lanes.Min(lanes.Max(v, 0), most))) }

// sine is within 0.06 of the sine of an angle in turns, and as smooth.
func sine(turns float32) float32 { return 16 * arch(0.5-fraction(turns)) }

// arch is a sixteenth of sine, for angles within half a turn of 0.
func arch(turns float32) float32 { return turns * (0.5 - lanes.Abs(turns)) }

// noise is smooth, from 0 to 1, with one random value at each whole x and y.
func noise(x, y float32) float32 {
	const stepX, stepY = 0x27d4eb2f, 0x165667b1
	left, top := lanes.Floor(x), lanes.Floor(y)
	u, v := smoothstep(x-left), smoothstep(y-top)
	corner := uint32(int32(left))*stepX + uint32(int32(top))*stepY
	upper := lerp(random(corner), random(corner+stepX), u)
	lower := lerp(random(corner+stepY), random(corner+stepX+stepY), u)
	return lerp(upper, lower, v)
}

func random(seed uint32) float32 {
	return float32(int32((seed^seed>>15)*0x2c1b3c6d>>8)) * (1.0 / (1 << 24))
}

func fraction(v float32) float32   { return v - lanes.Floor(v) }
func lerp(a, b, t float32) float32 { return a + (b-a)*t }
func smoothstep(t float32) float32 { return t * t * (3 - 2*t) }
