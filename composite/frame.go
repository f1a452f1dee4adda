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

	"github.com/splitframe/splitframe/region"
)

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
	// Image has the destination's coordinates. It may be the destination itself, and then nothing is copied.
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
func Draw(dst *image.RGBA, f *Frame) {}

// Matte makes the pixels of dst that r owns white, and the others black.
func Matte(dst *image.RGBA, r region.Region) {}
