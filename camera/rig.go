package camera

import (
	"math"

	"github.com/splitframe/splitframe/world"
)

// rig places cameras for one cast under one set of settings.
type rig struct {
	*moment
	screen *Settings
	cast   set
	// lag is how far each player is ahead of its smoothed position.
	lag [MaxPlayers]vector
}

// take fills in the shot of a cast under some settings.
func (m *moment) take(s *shot, screen *Settings, cast set) {
	r := rig{moment: m, screen: screen, cast: m.followed(screen, cast)}
	if screen.Smoothing > 0 {
		for i := range cast.all() {
			r.lag[i] = m.positions[i].Sub(m.actors[i].smoothed(m.time, screen.Smoothing))
		}
	}
	c := screen.SplitLineColor
	*s = shot{cast: r.cast, seated: r.cast, look: look{
		[4]float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)},
		screen.SplitLineThickness * m.pixel, screen.OcclusionFade,
	}}
	switch layout := screen.Layout; {
	case len(screen.FreeCamera) > 0 && (layout == Free || cast == 0):
		s.seated, s.free = only(0), 1
		s.seats[0].pose = r.free()
	case cast == 0:
		// Only two overlapping changes of the free camera's keys can lead here.
		s.seated, s.free = only(0), 1
		s.seats[0].pose = r.wholeFrame(r.offset(0)).pose
	case layout == GridLayout || layout == Rows || layout == Columns || layout == PictureInPicture:
		r.fixed(s)
	case layout == Shared || screen.Force == ForceMerge:
		r.shared(s)
	default:
		r.dynamic(s)
	}
	for i := range screen.Insets {
		s.insets[MaxPlayers+i] = r.extraView(&screen.Insets[i])
	}
}

// offset returns where a player's own camera stands.
func (r *rig) offset(i int) orbit {
	if i < len(r.actors) && r.actors[i].CameraOffset != (vector{}) {
		return orbitOf(r.actors[i].CameraOffset)
	}
	return orbitOf(r.screen.CameraOffset)
}

// pose returns a camera with no target yet, whose field of view spans height pixels.
func (r *rig) pose(offset orbit, center point, fov, height float64) pose {
	p := pose{orbit: offset, center: center, near: r.screen.Near, far: r.screen.Far}
	if r.screen.Projection == Orthographic {
		p.flat, p.focal = 1, r.screen.PixelsPerUnit*r.pixel*offset.distance()
	} else {
		p.focal = world.FocalLength(fov, height)
	}
	return p
}

func (r *rig) wholeFrame(offset orbit) lens {
	center := times(r.size, 0.5)
	return newLens(r.pose(offset, center, r.screen.FOV, r.size.Y), center, min(leastDepth*r.scale, 0.36*offset.distance()))
}

// gap returns how far apart, across the picture, two players must be to split. It gives way to a small
// max_separation, and to a close camera, which would have to pull far back to give them the whole gap.
func (r *rig) gap(l *lens) float64 {
	least := 5.0
	if r.cast.count() <= 2 {
		// Their line gives way to them, so two players need less.
		least = 4
	}
	return clamp(min(0.75*l.distance*l.slope.Y/safeArea, r.screen.MaxSeparation), least*r.scale, leastGap*r.scale)
}

// spare returns how much of the gap must survive perspective and smoothing, for two bodies to be clear of their divider.
func (r *rig) spare(l *lens) float64 {
	if r.cast.count() <= 2 {
		return r.gap(l) / 2
	}
	return max(r.gap(l)/2, 3.5*r.scale)
}

// cell returns the lens of a view that reaches room pixels from the pose's centre.
// It holds only its own player, so it may stand as near as it is told to.
func (r *rig) cell(p pose, room point) lens {
	return newLens(p, pt(max(room.X, 0.5), max(room.Y, 0.5)), min(leastDepth*r.scale, p.distance()/4))
}

// follow aims a lens at one player, lift above its origin.
func (r *rig) follow(l *lens, i int, lift float64) pose {
	lag, up := r.lag[i], vector{Y: lift}
	var need fit
	if r.screen.KeepOnScreen {
		lag = l.leash(lag)
		corners := l.corners(r.actors[i].Body)
		need = l.fit(&corners, l.fromWorld(lag.Sub(up)))
	}
	return l.aim(r.positions[i].Sub(lag).Add(up), need.zoom(), need.depth)
}

// group aims a lens at the middle of the whole cast, from far enough to show them all.
func (r *rig) group(l *lens) pose {
	if r.cast == 0 {
		return l.pose
	}
	followed := r.trail(l)
	lo := l.fromWorld(followed[r.cast.first()])
	hi := lo
	for i := range r.cast.all() {
		v := l.fromWorld(followed[i])
		lo, hi = lo.Min(v), hi.Max(v)
	}
	target := l.toWorld(lo.Lerp(hi, 0.5))
	need := anyFit
	for i := range r.cast.all() {
		corners := l.corners(r.actors[i].Body)
		need = need.and(l.fit(&corners, l.fromWorld(r.framed(i).Sub(target))))
	}
	move, zoom := l.balance(need)
	return l.aim(target.Add(move), zoom, need.depth)
}

// sphere aims a lens at the cast's bounding sphere, from far enough to show all of it.
func (r *rig) sphere(l *lens) pose {
	followed := r.trail(l)
	lo := followed[r.cast.first()].Add(r.actors[r.cast.first()].middle)
	hi := lo
	for i := range r.cast.all() {
		middle := followed[i].Add(r.actors[i].middle)
		lo, hi = lo.Min(middle), hi.Max(middle)
	}
	center, radius := lo.Lerp(hi, 0.5), 0.0
	for i := range r.cast.all() {
		a := &r.actors[i]
		radius = max(radius, r.framed(i).Add(a.middle).Distance(center)+a.Body.Size().Length()/2)
	}
	slope := min(l.slope.X, l.slope.Y)
	distance := radius * math.Sqrt(1/(slope*slope)+l.perspective)
	return l.aim(center, distance/l.distance, (radius+l.minDepth)/l.distance)
}

// framed returns where a player is for the sake of pulling back: where it truly is, if it must stay on screen.
func (r *rig) framed(i int) vector {
	if r.screen.KeepOnScreen {
		return r.positions[i]
	}
	return r.positions[i].Sub(r.lag[i])
}

// trail returns the smoothed positions that a lens follows. With keep_on_screen they trail no
// further than the view has room for, nor so unevenly that two players could meet on screen.
func (r *rig) trail(l *lens) (followed [MaxPlayers]vector) {
	lag, share := r.lag, 1.0
	if r.screen.KeepOnScreen && r.screen.Smoothing > 0 {
		for i := range r.cast.all() {
			lag[i] = l.leash(lag[i])
		}
		for i, j := range r.cast.pairs() {
			share = min(share, (r.gap(l)-r.spare(l))/(lag[i].Distance(lag[j])+slack))
		}
	}
	for i := range r.cast.all() {
		followed[i] = r.positions[i].Sub(lag[i].MulScalar(share))
	}
	return followed
}

// measure returns the length of a way between two players.
func (m Measure) measure(way vector) float64 {
	if m == Ground {
		way.Y = 0
	}
	return way.Length()
}
