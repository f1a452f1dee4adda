package camera

import (
	"cmp"
	"image"
	"math"

	"github.com/splitframe/splitframe/internal/unfused"
)

const (
	// insetHeight is an inset's default share of the frame's height, and insetMargin that of the gap around it.
	insetHeight = 0.3
	insetMargin = 0.025
)

// window is a view in a rectangle around its pose's centre.
type window struct {
	pose pose
	// room is half of its size, in pixels.
	room point
	// open goes from 0, when there is no such window, to 1.
	open    float64
	serves  set
	minimap bool
}

// mix eases a window to another. If only one of them exists, it opens or closes about its centre.
func (w *window) mix(to *window, u float64) {
	switch {
	case to.open == 0:
		w.open *= 1 - u
	case w.open == 0:
		*w = *to
		w.open *= u
	default:
		// The more open one has more say, so that nothing jumps as the other comes or goes.
		open := unfused.Lerp(w.open, to.open, u)
		u *= to.open / open
		center := between(w.pose.center, to.pose.center, u)
		*w = window{w.pose.mix(&to.pose, u), between(w.room, to.room, u), open, w.serves | to.serves, w.minimap && to.minimap}
		w.pose.center = center
	}
}

func (w *window) rect() image.Rectangle {
	round := func(p point) image.Point { return image.Pt(int(math.Round(p.X+slack)), int(math.Round(p.Y+slack))) }
	room := times(w.room, w.open)
	return image.Rectangle{Min: round(sub(w.pose.center, room)), Max: round(add(w.pose.center, room))}
}

// pictureInPicture gives the first player the frame, and the others insets along its bottom.
func (r *rig) pictureInPicture(s *shot) {
	first, center := r.cast.first(), times(r.size, 0.5)
	l := r.cell(r.pose(r.offset(first), center, r.screen.FOV, r.size.Y), center)
	s.seats[first] = seat{pose: r.follow(&l, first, 0), site: center}

	others := r.cast &^ only(first)
	left, margin := float64(others.count()), insetMargin*min(r.size.X, r.size.Y)
	room := times(center, min(insetHeight, ((r.size.X-margin)/max(left, 1)-margin)/r.size.X))
	for i := range others.all() {
		left--
		at := sub(r.size, pt(margin+room.X+left*(2*room.X+margin), margin+room.Y))
		// Twice the zoom of a view scaled down to this size keeps the player large enough to see.
		p := r.pose(r.offset(i), at, r.screen.FOV, r.size.Y)
		p.focal *= 2 * room.Y / center.Y
		l := r.cell(p, room)
		s.insets[i] = window{r.follow(&l, i, 0), room, 1, only(i), false}

		// Its cell waits below the frame, ready to slide in if the layout changes.
		below := pt(at.X, r.size.Y+length(center)+3*s.look.thickness)
		l = r.cell(r.pose(r.offset(i), below, r.screen.FOV, r.size.Y), center)
		s.seats[i] = seat{pose: r.follow(&l, i, 0), site: below}
	}
	s.divideAll()
}

// extraView returns the window of one of the settings' insets.
func (r *rig) extraView(in *Inset) window {
	player := -1
	if in.Follow != "" {
		player = r.script.find(in.Follow)
		if !r.cast.has(player) {
			return window{}
		}
	}
	aspect, span, offset := r.size.X/r.size.Y, in.Span, orbitOf(r.screen.CameraOffset)
	if in.Minimap {
		aspect, span = 1, cmp.Or(span, 3*r.screen.MaxSeparation)
		offset = orbit{offset.yaw, 0, max(offset.distance(), min(span, r.screen.Far/2))}
	}
	if in.CameraOffset != (vector{}) {
		offset = orbitOf(in.CameraOffset)
	}
	margin := insetMargin * min(r.size.X, r.size.Y)
	room := times(pt(cmp.Or(in.Aspect, aspect), 1), cmp.Or(in.Height, insetHeight)*r.size.Y/2)
	room = times(room, min(1, (r.size.X/2-margin)/room.X))
	center := add(room, pt(min(margin+in.Shift*r.pixel, r.size.X-2*room.X), margin))
	if in.Corner != TopLeft && in.Corner != BottomLeft {
		center.X = r.size.X - center.X
	}
	if in.Corner == BottomLeft || in.Corner == BottomRight {
		center.Y = r.size.Y - center.Y
	}

	p := r.pose(offset, center, cmp.Or(in.FOV, r.screen.FOV), 2*room.Y)
	if span > 0 {
		p.flat, p.focal = 1, 2*room.Y/span*offset.distance()
	}
	l := r.cell(p, room)
	if player >= 0 {
		return window{r.follow(&l, player, 0), room, 1, only(player), in.Minimap}
	}
	return window{r.group(&l), room, 1, r.cast, in.Minimap}
}

// outside returns the dividers less their parts inside a rectangle.
func outside(dividers []Divider, r image.Rectangle) []Divider {
	rest := make([]Divider, 0, len(dividers)+6)
	for _, d := range dividers {
		enter, leave := 0.0, 1.0
		slab := func(from, to float64, lo, hi int) {
			if from != to {
				a, b := (float64(lo)-from)/(to-from), (float64(hi)-from)/(to-from)
				enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
			} else if from <= float64(lo) || from >= float64(hi) {
				leave = 0
			}
		}
		slab(d.From.X, d.To.X, r.Min.X, r.Max.X)
		slab(d.From.Y, d.To.Y, r.Min.Y, r.Max.Y)
		if enter >= leave {
			rest = append(rest, d)
			continue
		}
		before, after := d, d
		before.To, after.From = between(d.From, d.To, enter), between(d.From, d.To, leave)
		if enter > 0 {
			rest = append(rest, before)
		}
		if leave < 1 {
			rest = append(rest, after)
		}
	}
	return rest
}

// appendFrame appends the four sides of a rectangle in the given style.
func appendFrame(dividers []Divider, r image.Rectangle, style Divider) []Divider {
	x0, y0, x1, y1 := float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)
	style.To = pt(x0, y1)
	for _, corner := range [...]point{pt(x0, y0), pt(x1, y0), pt(x1, y1), pt(x0, y1)} {
		style.From, style.To = style.To, corner
		dividers = append(dividers, style)
	}
	return dividers
}
