// Package composite joins views into one split-screen frame, and draws dividers, effects, text,
// logos and debug marks over it. It knows nothing of 3D.
//
// It takes any *image.RGBA, with sRGB colours premultiplied by alpha, and gives the same pixels on
// every CPU. Every position is in the pixels of the destination. Everything here is safe for
// concurrent use on different destinations, except an Exposure.
package composite

import (
	"image"
	"image/color"
	"slices"
	"sync"

	"github.com/splitframe/splitframe/region"
)

//go:generate go run ../internal/lanes/lanegen

// Frame describes one picture. Its parts are drawn in the order of its fields, and any may be empty.
type Frame struct {
	Views    []View
	Effects  []Effect
	Dividers []Divider
	Overlays []Overlay
	Fade     Fade
	// Debug chooses the debug marks. ShowColors goes under the effects, and the others on top of all.
	Debug Debug
	// Players are the places that ShowCenters marks.
	Players []region.Point
}

// View is one camera's picture, and the part of the frame that shows it.
type View struct {
	// Image has the destination's coordinates. It may be the destination itself, and then nothing is
	// copied. If it is nil, or does not reach a pixel, the destination keeps that pixel.
	Image *image.RGBA
	// Region must not overlap that of another view.
	Region region.Region
}

// Fade mixes the whole frame with a colour.
type Fade struct {
	Color color.NRGBA
	// Amount goes from 0, the picture, to 1, only the colour.
	Amount float64
}

// Draw composites f into dst. Where no view supplies a pixel it draws over what dst already holds,
// so a frame can be built by several calls.
func Draw(dst *image.RGBA, f *Frame) {
	if dst.Rect.Empty() {
		return
	}
	if f.Debug.Has(ForceRed) {
		Draw(dst, &Frame{Fade: Fade{Color: red, Amount: 1}})
		return
	}
	p := painters.Get().(*painter)
	defer painters.Put(p)
	p.draw(dst, f)
}

func (p *painter) draw(dst *image.RGBA, f *Frame) {
	p.prepare(dst.Rect, f)
	for band := dst.Rect; band.Min.Y < dst.Rect.Max.Y; band.Min.Y = band.Max.Y {
		band.Max.Y = min(band.Min.Y+bandHeight, dst.Rect.Max.Y)
		p.drawViews(dst, band, f.Views)
		p.drawEffects(dst, band)
		p.pen.draw(dst, band)
		for i := range p.stamps {
			p.stamps[i].draw(dst, band)
		}
		for y := band.Min.Y; y < band.Max.Y && p.fade.weight > 0; y++ {
			p.fade.cover(rowOf(dst, y))
		}
		for i := range p.discs {
			p.discs[i].draw(dst, band)
		}
	}
}

// bandHeight is the rows that are finished together: few enough to stay in cache, and enough for
// the pixels of a steep divider to fill whole vectors.
const bandHeight = 32

// painter holds a Frame in the form that kernels take. It is pooled, so a warm Draw allocates nothing.
type painter struct {
	spans   []region.Span
	tints   []wash
	effects []activeEffect
	pen     pen
	stamps  []stamp
	fade    wash
	discs   []disc
}

var painters = sync.Pool{New: func() any { return new(painter) }}

func (p *painter) prepare(bounds image.Rectangle, f *Frame) {
	p.tints = resize(p.tints, len(f.Views))
	for i := range p.tints {
		p.tints[i] = viewTint(i, f.Debug)
	}
	p.effects = resize(p.effects, len(f.Effects))
	for i := range p.effects {
		p.effects[i].prepare(bounds, &f.Effects[i])
	}
	p.pen.prepare(f.Dividers)
	p.stamps = appendStamps(p.stamps[:0], f.Overlays)
	p.fade = newWash(f.Fade.Color, f.Fade.Amount)
	p.discs = p.discs[:0]
	if f.Debug.Has(ShowCenters) {
		p.discs = appendDiscs(p.discs, bounds, f.Players)
	}
}

func (p *painter) drawViews(dst *image.RGBA, band image.Rectangle, views []View) {
	for i, v := range views {
		if v.Image == nil {
			continue
		}
		both := band.Intersect(v.Image.Rect)
		for y := both.Min.Y; y < both.Max.Y; y++ {
			p.spans = v.Region.AppendSpans(p.spans[:0], y, both.Min.X, both.Max.X)
			for _, s := range p.spans {
				p.tints[i].tint(runOf(dst, y, s), runOf(v.Image, y, s), dst.Stride/4, v.Image.Stride/4)
			}
		}
	}
}

func (p *painter) drawEffects(dst *image.RGBA, band image.Rectangle) {
	for i := range p.effects {
		for y := band.Min.Y; y < band.Max.Y; y++ {
			p.spans = p.effects[i].region.AppendSpans(p.spans[:0], y, band.Min.X, band.Max.X)
			for _, s := range p.spans {
				p.effects[i].draw(runOf(dst, y, s), s.X0-band.Min.X, y)
			}
		}
	}
}

// Matte makes the pixels of dst that r owns white, and the others black.
func Matte(dst *image.RGBA, r region.Region) {
	Draw(dst, &Frame{Fade: Fade{Color: black, Amount: 1}})
	Draw(dst, &Frame{Effects: []Effect{{Kind: Tint, Region: r, Color: white, Strength: 1}}})
}

// resize returns s with length n. Elements keep what they held, and with it their buffers.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
