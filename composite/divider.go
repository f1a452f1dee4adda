package composite

import (
	"image"
	"image/color"
	"math"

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

// pen draws a set of dividers, one row at a time.
type pen struct {
	strokes []stroke
	spans   []region.Span
	// The strongest stroke at each pixel of the row. Between rows the opacities are all 0.
	opacities []float32
	colors    []uint32
}

func (p *pen) prepare(bounds image.Rectangle, dividers []Divider) {
	p.strokes = p.strokes[:0]
	for _, d := range dividers {
		if s, ok := newStroke(d); ok {
			p.strokes = append(p.strokes, s)
		}
	}
	p.opacities = resize(p.opacities, max(0, bounds.Dx()))
	p.colors = resize(p.colors, len(p.opacities))
}

func (p *pen) draw(r row) {
	p.spans = p.spans[:0]
	for i := range p.strokes {
		if s := p.strokes[i].mark(r, p.opacities, p.colors); s.X0 < s.X1 {
			p.spans = append(p.spans, s)
		}
	}
	// Painting zeroes the opacities, so where spans overlap the second finds nothing to do.
	for _, s := range p.spans {
		paintRow(r.at(s), p.colors[s.X0-r.x0:], p.opacities[s.X0-r.x0:], s.X1-s.X0, sharedCurves())
	}
}

// stroke is a divider in the form that markRow takes.
type stroke struct {
	from, direction region.Point
	length          float64
	// No pixel whose centre is outside the box, or further along its row from the axis than halfRun, is touched.
	least, most    region.Point
	slope, halfRun float64

	color              uint32
	thickness, opacity float32
	// Seen across the line, a pixel's area is spread as a trapezoid: it ends at halfBase, and rises
	// over ramp to height. rampArea is the area under the ramp's first unit.
	halfBase, ramp, height, rampArea float32
	// The first pixel's distances from the axis and past each end, and their steps to the next pixel.
	across, before, after, acrossStep, alongStep float32
}

// farthest bounds lengths, so that their squares fit a float32.
const farthest = 1e9

// newStroke reports false for a divider that cannot be seen or is not made of numbers.
func newStroke(d Divider) (stroke, bool) {
	opacity := unit(d.Opacity) * float64(d.Color.A) / 255
	if !(d.Thickness > 0 && opacity > 0 && inReach(d.From) && inReach(d.To)) {
		return stroke{}, false
	}
	dx, dy := d.To.X-d.From.X, d.To.Y-d.From.Y
	s := stroke{from: d.From, direction: region.Point{X: 1}, length: math.Sqrt(float64(dx*dx) + float64(dy*dy))}
	if s.length > 0 {
		s.direction = region.Point{X: dx / s.length, Y: dy / s.length}
	}
	x, y := math.Abs(s.direction.X), math.Abs(s.direction.Y)
	wide, narrow := max(x, y), max(min(x, y), 1e-6)
	halfBase, thickness := float64((x+y)/2), min(d.Thickness, farthest)
	reach := thickness + halfBase

	s.least = region.Point{X: min(d.From.X, d.To.X) - reach, Y: min(d.From.Y, d.To.Y) - reach}
	s.most = region.Point{X: max(d.From.X, d.To.X) + reach, Y: max(d.From.Y, d.To.Y) + reach}
	s.halfRun = math.Inf(1)
	if y > 1e-9 {
		s.slope, s.halfRun = s.direction.X/s.direction.Y, reach/y
	}
	s.color, s.thickness, s.opacity = word(opaque(d.Color)), float32(thickness), float32(opacity)
	s.halfBase, s.ramp, s.height, s.rampArea = float32(halfBase), float32(narrow), float32(1/wide), float32(0.5/(wide*narrow))
	s.acrossStep, s.alongStep = float32(s.direction.Y), float32(s.direction.X)
	return s, true
}

func inReach(p region.Point) bool { return math.Abs(p.X) <= farthest && math.Abs(p.Y) <= farthest }

// mark records the stroke at the pixels of r where it is the strongest so far, and returns those it looked at.
func (s *stroke) mark(r row, opacities []float32, colors []uint32) region.Span {
	y := float64(r.y) + 0.5
	if y < s.least.Y || y > s.most.Y {
		return region.Span{}
	}
	dy := y - s.from.Y
	axis := s.from.X + float64(dy*s.slope)
	span := r.between(max(s.least.X, axis-s.halfRun), min(s.most.X, axis+s.halfRun))
	if span.X0 >= span.X1 {
		return span
	}
	dx := float64(span.X0) + 0.5 - s.from.X
	along := float64(dx*s.direction.X) + float64(dy*s.direction.Y)
	s.across = float32(float64(dx*s.direction.Y) - float64(dy*s.direction.X))
	s.before, s.after = float32(-along), float32(along-s.length)
	markRow(opacities[span.X0-r.x0:], colors[span.X0-r.x0:], span.X1-span.X0, s)
	return span
}
