package composite

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/region"
)

// This file is the slow, obvious compositor that the real one is tested against, and its helpers.

func pt(x, y float64) region.Point { return region.Point{X: x, Y: y} }

func onEverySet(t *testing.T, test func(t *testing.T)) {
	defer func() { lanes.Active = lanes.Best() }()
	for set := lanes.Portable; set <= lanes.Best(); set++ {
		lanes.Active = set
		t.Run(set.String(), test)
	}
}

func flat(width, height int, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range lanes.Words(img.Pix) {
		copy(img.Pix[4*i:], []byte{c.R, c.G, c.B, c.A})
	}
	return img
}

// speckled returns random pixels in a buffer with any alignment, and random bytes between its rows.
func speckled(rng *rand.Rand, bounds image.Rectangle, translucent bool) *image.RGBA {
	stride, skip := 4*bounds.Dx()+rng.IntN(11), rng.IntN(7)
	pix := make([]byte, skip+stride*bounds.Dy()+64)
	for i := range pix {
		pix[i] = byte(rng.Uint32())
	}
	img := &image.RGBA{Pix: pix[skip:], Stride: stride, Rect: bounds}
	eachPixel(bounds, func(x, y int) {
		c := color.NRGBA(img.RGBAAt(x, y))
		if !translucent {
			c.A = 255
		}
		img.Set(x, y, c)
	})
	return img
}

func cloneImage(img *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: append([]byte(nil), img.Pix...), Stride: img.Stride, Rect: img.Rect}
}

func randomBounds(rng *rand.Rand) image.Rectangle {
	return image.Rect(0, 0, 1+rng.IntN(150), 1+rng.IntN(70)).Add(image.Pt(rng.IntN(41)-20, rng.IntN(41)-20))
}

func eachPixel(r image.Rectangle, do func(x, y int)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			do(x, y)
		}
	}
}

// expectNear compares every byte of two buffers of one layout, those between rows included.
func expectNear(t *testing.T, got, want *image.RGBA, tolerance int) {
	t.Helper()
	for i := range want.Pix {
		x, y, allowed := want.Rect.Min.X+i%want.Stride/4, want.Rect.Min.Y+i/want.Stride, 0
		if image.Pt(x, y).In(want.Rect) {
			allowed = tolerance
		}
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > allowed {
			t.Fatalf("at %d,%d of %v: got %v, want %v", x, y, want.Rect, got.RGBAAt(x, y), want.RGBAAt(x, y))
		}
	}
}

func plainMix(p color.RGBA, to color.NRGBA, amount float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*amount)) }
	return color.RGBA{mix(p.R, to.R), mix(p.G, to.G), mix(p.B, to.B), mix(p.A, to.A)}
}

// plainOver lays an opaque colour on p in linear light.
func plainOver(p color.RGBA, top color.NRGBA, opacity float64) color.RGBA {
	if opacity <= 0 {
		return p
	}
	under := float64(p.A) / 255 * (1 - opacity)
	alpha := under + opacity
	blend := func(stored, level uint8) uint8 {
		light := under*srgb.Decode(float64(stored)/max(1, float64(p.A))) + opacity*srgb.Decode(float64(level)/255)
		return uint8(math.Round(255 * alpha * srgb.Encode(light/alpha)))
	}
	return color.RGBA{blend(p.R, top.R), blend(p.G, top.G), blend(p.B, top.B), uint8(math.Round(255 * alpha))}
}

// plainCoverage clips pixel (x, y) to within thickness of a line, and returns the area left.
func plainCoverage(x, y int, through, normal region.Point, thickness float64) float64 {
	length := math.Hypot(normal.X, normal.Y)
	left, top := float64(x)-through.X, float64(y)-through.Y
	polygon := []region.Point{{X: left, Y: top}, {X: left + 1, Y: top}, {X: left + 1, Y: top + 1}, {X: left, Y: top + 1}}
	for _, side := range []float64{1, -1} {
		inside := func(p region.Point) float64 { return thickness - side*(p.X*normal.X+p.Y*normal.Y)/length }
		var clipped []region.Point
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			if inside(a) > 0 {
				clipped = append(clipped, a)
			}
			if inside(a) > 0 != (inside(b) > 0) {
				t := inside(a) / (inside(a) - inside(b))
				clipped = append(clipped, pt(a.X+t*(b.X-a.X), a.Y+t*(b.Y-a.Y)))
			}
		}
		polygon = clipped
	}
	area := 0.0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		area += (a.X*b.Y - b.X*a.Y) / 2
	}
	return area
}

// plainSplit is Split.Draw for opaque views, one pixel at a time.
func plainSplit(s Split, dst, one, two *image.RGBA) {
	size := dst.Rect.Size()
	w, h := float64(size.X), float64(size.Y)
	apart := pt(s.P2.X-s.P1.X, s.P2.Y-s.P1.Y)
	if s.Debug.Has(SolidSplit) {
		apart, s.Thickness = pt(1, 0), 0
	}
	normal := pt(apart.X/w, apart.Y/h)
	reach := (s.Thickness + 1) * math.Hypot(normal.X, normal.Y)
	eachPixel(image.Rectangle{Max: size}, func(x, y int) {
		cx, cy := float64(x)+0.5, float64(y)+0.5
		side := (cx/w-0.5)*apart.X + (cy/h-0.5)*apart.Y
		view, tint := one, red
		if side > 0 {
			view, tint = two, blue
		}
		p := view.RGBAAt(view.Rect.Min.X+x, view.Rect.Min.Y+y)
		if s.Debug.Has(ShowColors) {
			p = plainMix(p, tint, 0.3)
		}
		if math.Abs(side) < reach {
			p = plainOver(p, s.Color, plainCoverage(x, y, pt(w/2, h/2), normal, s.Thickness))
		}
		if s.Debug.Has(ShowCenters) {
			mark := func(at region.Point, radius float64, c color.NRGBA, amount float64) {
				if math.Hypot(cx-at.X*w, cy-at.Y*h) < radius*w {
					p = plainMix(p, c, amount)
				}
			}
			mark(s.P1, 0.015, green, 0.8)
			mark(s.P2, 0.015, yellow, 0.8)
			mark(pt(0.5, 0.5), 0.009, white, 0.9)
			mark(pt(0.25, 0.5), 0.009, cyan, 0.9)
			mark(pt(0.75, 0.5), 0.009, cyan, 0.9)
		}
		if s.Debug.Has(ForceRed) {
			p = color.RGBA{255, 0, 0, 255}
		}
		dst.SetRGBA(dst.Rect.Min.X+x, dst.Rect.Min.Y+y, p)
	})
}
