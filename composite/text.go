package composite

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"unicode/utf8"
)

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

// MaxTextLength is the most characters in one Text.
const MaxTextLength = 10000

// Graphic draws the text. Asking again for a recent text costs nothing. It is an error if the font
// lacks a character, so call it for every text before the first frame.
func (t Text) Graphic() (*Graphic, error) {
	if t.Font == nil {
		t.Font = defaultFont()
	}
	if g := t.Font.recent.get(t); g != nil {
		return g, nil
	}
	g, err := t.draw()
	if err != nil {
		return nil, fmt.Errorf("text %.40q: %w", t.Content, err)
	}
	t.Font.recent.put(t, g)
	return g, nil
}

func (t Text) check() error {
	// These keep the work of a border in proportion to the text.
	const mostSize = 1 << 14
	switch {
	case utf8.RuneCountInString(t.Content) > MaxTextLength:
		return fmt.Errorf("it is past the limit of %d characters", MaxTextLength)
	case !(t.Size > 0 && t.Size <= mostSize):
		return fmt.Errorf("its size is %v pixels, and must be above 0 and at most %d", t.Size, mostSize)
	case !(t.Outline >= 0 && t.Outline <= t.Size && t.Shadow >= 0 && t.Shadow <= t.Size):
		return fmt.Errorf("its outline and shadow are %v and %v pixels, and must be from 0 to its size, %v", t.Outline, t.Shadow, t.Size)
	case !(t.MaxWidth >= 0):
		return fmt.Errorf("its greatest width is %v, and must be 0 or more", t.MaxWidth)
	}
	return nil
}

func (t Text) draw() (*Graphic, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	letters, size, err := typeset(t)
	if err != nil {
		return nil, err
	}
	fall := int(math.Ceil(t.Shadow))
	bounds := letters.bounds().Inset(-int(math.Ceil(t.Outline)) - 2*fall - 1)
	if err := checkGraphicSize(float64(bounds.Dx()), float64(bounds.Dy())); err != nil {
		return nil, err
	}
	fill := newMask(bounds)
	letters.fill(fill)
	body := fill
	if t.Outline > 0 {
		body = fill.clone()
		letters.stroke(body, t.Outline)
	}

	pixels := image.NewRGBA(bounds)
	if fall > 0 {
		body.blurred((fall+1)/2).paint(pixels, fall, cmp.Or(t.ShadowColor, color.NRGBA{A: 200}))
	}
	if t.Outline > 0 {
		body.paint(pixels, 0, cmp.Or(t.OutlineColor, black))
	}
	fill.paint(pixels, 0, cmp.Or(t.Color, white))
	return &Graphic{pixels, size}, nil
}
