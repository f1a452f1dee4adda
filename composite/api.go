package composite

import (
	"image"
	"image/color"

	"github.com/splitframe/splitframe/region"
)

// Divider is an anti-aliased line with round ends. Where dividers meet, the strongest one shows
// alone, so a joint is no darker than its arms.
type Divider struct {
	From, To region.Point
	// Thickness is how far the line reaches to each side, in pixels. At 0 there is no line.
	Thickness float64
	Color     color.NRGBA
	// Opacity goes from 0, unseen, to 1. It multiplies the colour's alpha.
	Opacity float64
}

// EffectKind says what an Effect does.
type EffectKind int

// The kinds of effect.
const (
	// Tint mixes the picture evenly with a colour: by default red, at 0.4.
	Tint EffectKind = iota
	// Flash covers the picture with a colour, white by default, which is gone after FlashSeconds.
	Flash
	// Haze is drifting clouds, green by default.
	Haze
	// HueCycle sends waves of changing hue across the picture. It takes no colour.
	HueCycle
)

// FlashSeconds is how long a Flash lasts.
const FlashSeconds = 0.4

// ParseEffectKind reads "tint", "flash", "haze" or "hue_cycle".
func ParseEffectKind(name string) (EffectKind, error) { return 0, nil }

// Effect recolours a region, and leaves alpha as it is.
type Effect struct {
	Kind EffectKind
	// Region is what the effect covers. Its pattern is fixed to the frame, not to the region.
	Region region.Region
	// Color replaces the kind's own colour, unless it is zero. Its alpha is how much of it shows at most.
	Color color.NRGBA
	// Strength goes from 0, no effect, to 1.
	Strength float64
	// Time is the seconds since the effect began.
	Time float64
}

// Overlay places a graphic on the frame.
type Overlay struct {
	Graphic *Graphic
	// At is where the anchor goes. The graphic is moved to the nearest whole pixel, so it stays sharp.
	At region.Point
	// Anchor is a point of the graphic: (0, 0) is its top left and (1, 1) its bottom right.
	Anchor region.Point
	// Opacity goes from 0, unseen, to 1.
	Opacity float64
}

// Graphic is text or a logo, ready to be drawn any number of times. It never changes.
type Graphic struct{}

// Size returns the width and height that an anchor refers to. Outlines and shadows lie outside it.
func (g *Graphic) Size() image.Point { return image.Point{} }

// NewLogo scales a picture to size, in linear light. If one side of size is 0 it keeps the picture's shape.
func NewLogo(picture image.Image, size image.Point) (*Graphic, error) { return &Graphic{}, nil }

// Font is a typeface. It remembers the texts that it drew last.
type Font struct{}

// ParseFont reads a TrueType or OpenType font, or the first of a collection.
func ParseFont(data []byte) (*Font, error) { return &Font{}, nil }

// Align says how the lines of a text line up with each other.
type Align int

// The alignments.
const (
	AlignCenter Align = iota
	AlignLeft
	AlignRight
)

// Text is one or more lines in one style. Lengths are in pixels.
type Text struct {
	// Content has a line feed between lines.
	Content string
	// Font is the embedded Go Bold if nil.
	Font *Font
	// Size is the height of an em.
	Size float64
	// Color is white if zero.
	Color color.NRGBA
	Align Align
	// MaxWidth, unless 0, wraps longer lines at spaces.
	MaxWidth float64
	// Outline is the width of a border around the letters. OutlineColor is black if zero.
	Outline      float64
	OutlineColor color.NRGBA
	// Shadow is how far a soft shadow falls, down and to the right. ShadowColor is translucent black if zero.
	Shadow      float64
	ShadowColor color.NRGBA
}

// Graphic draws the text. Asking again for a recent text costs nothing. It is an error if the font
// lacks a character, so call it for every text before the first frame.
func (t Text) Graphic() (*Graphic, error) { return &Graphic{}, nil }

// Exposure averages frames in linear light, for motion blur. The zero value is empty.
type Exposure struct{}

// Add adds one frame. All frames up to the next Resolve must have one size.
func (e *Exposure) Add(frame *image.RGBA) {}

// Resolve writes the average to dst, which has the frames' size, and empties the exposure for reuse.
func (e *Exposure) Resolve(dst *image.RGBA) {}

// Split is the two-player split screen: a line through the centre, square to the players.
type Split struct {
	// P1 and P2 are the players, from (0, 0) at the top left of the frame to (1, 1) at the bottom right.
	P1, P2 region.Point
	// Thickness is how far the line reaches to each side, in pixels.
	Thickness float64
	// Color is the line's, and black if zero.
	Color color.NRGBA
	Debug Debug
}

// Draw fills dst from one on P1's side of the line and from two on P2's. All three have one size.
func (s Split) Draw(dst, one, two *image.RGBA) error { return nil }
