package composite

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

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

// pen draws a set of dividers. A row has only a few pixels near a divider, so the pen packs
// those of a band of rows into one list, paints the list, and puts them back.
type pen struct {
	strokes []stroke
	// near is the strokes that pass through the band.
	near   []*stroke
	spans  []region.Span
	runs   [][]uint32
	places places
}

// places lists pixels by their distances from an origin, with the strongest stroke found at each.
type places struct {
	xs, ys, opacities []float32
	pixels, colors    []uint32
}

// reserve makes room for n places.
func (p *places) reserve(n int) {
	if n > len(p.xs) {
		n *= 2
		p.xs, p.ys, p.opacities = resize(p.xs, n), resize(p.ys, n), resize(p.opacities, n)
		p.pixels, p.colors = resize(p.pixels, n), resize(p.colors, n)
	}
}

func (p *pen) prepare(dividers []Divider) {
	p.strokes = p.strokes[:0]
	for _, d := range dividers {
		if s, ok := newStroke(d); ok {
			p.strokes = append(p.strokes, s)
		}
	}
}

func (p *pen) draw(dst *image.RGBA, band image.Rectangle) {
	p.near = p.near[:0]
	for i := range p.strokes {
		if s := &p.strokes[i]; s.least.Y < float64(band.Max.Y) && s.most.Y > float64(band.Min.Y) {
			p.near = append(p.near, s)
		}
	}
	if len(p.near) == 0 {
		return
	}
	n := p.pack(dst, band)
	for _, s := range p.near {
		s.mark(&p.places, n, band.Min)
	}
	// Painting leaves the opacities at 0 for the next band.
	paintRow(p.places.pixels, p.places.colors, p.places.opacities, n)
	painted := p.places.pixels
	for _, run := range p.runs {
		painted = painted[copy(run, painted):]
	}
}

// pack lists, once each, the pixels of the band that a stroke may touch, and counts them.
func (p *pen) pack(dst *image.RGBA, band image.Rectangle) (n int) {
	p.runs = p.runs[:0]
	for y := band.Min.Y; y < band.Max.Y; y++ {
		p.spans = p.spans[:0]
		for _, s := range p.near {
			p.spans = append(p.spans, s.span(y, columns(band)))
		}
		if len(p.spans) > 1 {
			slices.SortFunc(p.spans, func(a, b region.Span) int { return cmp.Compare(a.X0, b.X0) })
		}
		done := band.Min.X
		for _, s := range p.spans {
			if s.X0 >= s.X1 || s.X1 <= done {
				continue
			}
			s.X0, done = max(s.X0, done), s.X1
			run := runOf(dst, y, s)
			p.runs = append(p.runs, run)
			p.places.reserve(n + len(run))
			packRun(&p.places, n, run, len(run), s.X0-band.Min.X, y-band.Min.Y)
			n += len(run)
		}
	}
	return n
}

// stroke is a divider in the form that markPlaces takes.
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
	// The origin's distances from the axis and past each end, and the direction again.
	across, before, after, x, y float32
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
	s.x, s.y = float32(s.direction.X), float32(s.direction.Y)
	return s, true
}

func inReach(p region.Point) bool { return math.Abs(p.X) <= farthest && math.Abs(p.Y) <= farthest }

// span returns the pixels of a row, within limits, that the stroke may touch.
func (s *stroke) span(row int, limits region.Span) region.Span {
	y := float64(row) + 0.5
	if y < s.least.Y || y > s.most.Y {
		return region.Span{}
	}
	axis := s.from.X + float64((y-s.from.Y)*s.slope)
	return between(limits, max(s.least.X, axis-s.halfRun), min(s.most.X, axis+s.halfRun))
}

// mark records the stroke at those of the first n places where it is the strongest so far.
func (s *stroke) mark(p *places, n int, origin image.Point) {
	dx, dy := float64(origin.X)+0.5-s.from.X, float64(origin.Y)+0.5-s.from.Y
	along := float64(dx*s.direction.X) + float64(dy*s.direction.Y)
	s.across = float32(float64(dx*s.direction.Y) - float64(dy*s.direction.X))
	s.before, s.after = float32(-along), float32(along-s.length)
	markPlaces(p, n, s)
}
