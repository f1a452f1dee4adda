package scene

import (
	"image"
	"image/color"

	"github.com/splitframe/splitframe/internal/unfused"
)

// Overlays is what goes over the finished picture, as plain data. Colours are sRGB, and lengths
// are in pixels of the scene's own size.
type Overlays struct {
	// Font holds the user's font file, and FontPath its path. They are empty for the embedded font.
	Font     []byte
	FontPath string
	Effects  []Effect
	Labels   []Label
	// Texts holds the titles and then the captions.
	Texts []Text
	Logos []Logo

	fades []fade
}

// Span is the stretch of scene time in which something shows. At and Until may be infinite.
type Span struct {
	At, Until float64
	// Fade is the seconds that it takes to come after At, and to go before Until.
	Fade float64
	// Peak is its opacity, or strength, in between.
	Peak float64
}

// Amount returns the opacity, or strength, at scene time t.
func (s Span) Amount(t float64) float64 {
	if t < s.At || t >= s.Until {
		return 0
	}
	return s.Peak * unfused.Smoothstep(progress(min(t-s.At, s.Until-t), min(s.Fade, (s.Until-s.At)/2)))
}

// Effect recolours the side of each player that it is on.
type Effect struct {
	Span
	// Kind is "tint", "flash", "haze" or "hue_cycle".
	Kind string
	// Players indexes Scene.Players. It is nil for an effect on the whole frame.
	Players []int
	// Color is zero for the kind's own colour.
	Color color.NRGBA
}

// Lettering is a text and its style.
type Lettering struct {
	Content string
	// Size is the height of an em.
	Size         float64
	Color        color.NRGBA
	Outline      float64
	OutlineColor color.NRGBA
	Shadow       float64
	// Source is the file and line that asked for the text, to start an error message with.
	Source string
}

// Label names one player.
type Label struct {
	Span
	Lettering
	// Player indexes Scene.Players.
	Player int
	// Corner puts the label in a corner of the player's part of the screen, and not above the player.
	Corner bool
}

// Placement puts the Anchor of a graphic at a Position in the frame. Both run from (0, 0) at the
// top left to (1, 1) at the bottom right.
type Placement struct {
	Position, Anchor [2]float64
}

// Text is a title or a caption.
type Text struct {
	Span
	Lettering
	Placement
	// Align is "left", "center" or "right".
	Align string
}

// Logo is an image over the frame.
type Logo struct {
	Span
	Placement
	Image  *image.NRGBA
	Height float64
}

// fade takes the whole frame from one amount of a colour to another.
type fade struct {
	at, over float64
	color    color.NRGBA
	from, to float64
}

// Fade returns the colour that covers the frame at scene time t, and how much, from 0 to 1.
func (o *Overlays) Fade(t float64) (c color.NRGBA, amount float64) {
	i := lastAtOrBefore(o.fades, t, func(f *fade) float64 { return f.at })
	if i < 0 {
		return color.NRGBA{}, 0
	}
	f := o.fades[i]
	return f.color, unfused.Lerp(f.from, f.to, unfused.Smoothstep(progress(t-f.at, f.over)))
}
