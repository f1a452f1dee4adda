package composite

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// typesetter places a text's glyphs. It measures in the font's own units, which are whole numbers.
type typesetter struct {
	face   *sfnt.Font
	buffer sfnt.Buffer
	// em, given to sfnt as the size, makes it answer in font units.
	em fixed.Int26_6
	// size is the height of an em in subpixels.
	size int64
}

type glyph struct {
	index sfnt.GlyphIndex
	x     int64
}

// line is a row of glyphs. Its width leaves out spaces at the end.
type line struct {
	glyphs []glyph
	width  int64
}

var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ")

// typeset returns the outlines of t's letters, and the size of the box around its lines.
func typeset(t Text) (shape, image.Point, error) {
	s := typesetter{face: t.Font.face, em: fixed.Int26_6(t.Font.face.UnitsPerEm()), size: int64(math.Round(t.Size * subpixels))}
	metrics, err := s.face.Metrics(&s.buffer, s.em, font.HintingNone)
	if err != nil {
		return nil, image.Point{}, err
	}
	var lines []line
	// Composing lets an accent typed as a mark of its own use the font's accented letter.
	content := strings.TrimRight(plainSpacing.Replace(norm.NFC.String(t.Content)), "\n")
	for paragraph := range strings.SplitSeq(content, "\n") {
		if lines, err = s.appendLines(lines, paragraph, t.MaxWidth); err != nil {
			return nil, image.Point{}, err
		}
	}
	var widest int64
	for _, l := range lines {
		widest = max(widest, l.width)
	}
	height := int64(len(lines)-1)*int64(metrics.Height) + int64(metrics.Ascent+metrics.Descent)
	size := image.Pt(wholePixels(s.scale(widest)), wholePixels(s.scale(height)))
	if err := checkGraphicSize(float64(size.X), float64(size.Y)); err != nil {
		return nil, image.Point{}, err
	}

	var letters shape
	for i, l := range lines {
		// Baselines lie between pixel rows, which keeps small text crisp.
		baseline := int64(wholePixels(s.scale(int64(metrics.Ascent)+int64(i)*int64(metrics.Height)))) * subpixels
		indent := t.Align.indent(int64(size.X)*subpixels - s.scale(l.width))
		for _, g := range l.glyphs {
			if letters, err = s.appendGlyph(letters, g.index, vertex{indent + s.scale(g.x), baseline}); err != nil {
				return nil, image.Point{}, err
			}
		}
	}
	return letters, size, nil
}

func (a Align) indent(room int64) int64 {
	switch a {
	case AlignLeft:
		return 0
	case AlignRight:
		return room
	default:
		return room / 2
	}
}

// scale takes font units to subpixels.
func (s *typesetter) scale(units int64) int64 { return units * s.size / int64(s.em) }

// appendLines sets a paragraph, moving to the next line each word that would pass maxWidth.
func (s *typesetter) appendLines(lines []line, paragraph string, maxWidth float64) ([]line, error) {
	var current line
	var pen int64
	var wordStart int // the glyph after the last space
	var widthBeforeWord int64
	for _, char := range paragraph {
		if unicode.In(char, unicode.Cf, unicode.Variation_Selector) {
			continue
		}
		index, kern, advance, err := s.measure(current.glyphs, char)
		if err != nil {
			return nil, err
		}
		current.glyphs = append(current.glyphs, glyph{index, pen + kern})
		pen += kern + advance
		if char == ' ' {
			wordStart, widthBeforeWord = len(current.glyphs), current.width
			continue
		}
		if maxWidth > 0 && widthBeforeWord > 0 && float64(s.scale(pen)) > maxWidth*subpixels {
			lines = append(lines, line{current.glyphs[:wordStart], widthBeforeWord})
			current.glyphs, widthBeforeWord = current.glyphs[wordStart:], 0
			shift := current.glyphs[0].x
			for i := range current.glyphs {
				current.glyphs[i].x -= shift
			}
			pen -= shift
		}
		current.width = pen
	}
	return append(lines, current), nil
}

// measure returns char's glyph, its kerning against the last of before, and its advance.
func (s *typesetter) measure(before []glyph, char rune) (index sfnt.GlyphIndex, kern, advance int64, err error) {
	if index, err = s.face.GlyphIndex(&s.buffer, char); err != nil {
		return 0, 0, 0, err
	}
	if index == 0 {
		return 0, 0, 0, fmt.Errorf("the font has no %q (%U): choose a font that has", char, char)
	}
	if len(before) > 0 {
		k, err := s.face.Kern(&s.buffer, before[len(before)-1].index, index, s.em, font.HintingNone)
		if err != nil && !errors.Is(err, sfnt.ErrNotFound) {
			return 0, 0, 0, err
		}
		kern = int64(k)
	}
	a, err := s.face.GlyphAdvance(&s.buffer, index, s.em, font.HintingNone)
	return index, kern, int64(a), err
}

func (s *typesetter) appendGlyph(letters shape, index sfnt.GlyphIndex, origin vertex) (shape, error) {
	segments, err := s.face.LoadGlyph(&s.buffer, index, s.em, nil)
	if err != nil {
		return nil, err
	}
	var curve [4]vertex // the pen, then the segment's points
	for _, segment := range segments {
		for i, p := range segment.Args {
			curve[i+1] = vertex{origin.x + s.scale(int64(p.X)), origin.y + s.scale(int64(p.Y))}
		}
		last := 1
		switch segment.Op {
		case sfnt.SegmentOpQuadTo:
			last = 2
		case sfnt.SegmentOpCubeTo:
			last = 3
		}
		if segment.Op != sfnt.SegmentOpMoveTo {
			letters = letters.appendCurve(curve[:last+1], 0)
		}
		curve[0] = curve[last]
	}
	if len(letters) > mostEdges {
		return nil, fmt.Errorf("its letters are past the limit of %d edges", mostEdges)
	}
	return letters, nil
}
