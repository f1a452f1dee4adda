package camera

import (
	"image/color"
	"math"
)

// shot is a frame's cameras and cells in a form that can be blended. Its arrays go by player.
type shot struct {
	// cast is who the cameras follow, and seated is those of them who have a cell.
	cast, seated set
	seats        [MaxPlayers]seat
	// borders has an entry for each pair, the lower index first.
	borders [MaxPlayers][MaxPlayers]border
	// insets has one window for each player, then one for each extra view.
	insets [MaxPlayers + MaxInsets]window
	// tracking is 1 if the sites follow the players, and 0 if they are fixed in the frame.
	tracking float64
	// loose marks a single view with no cells of its own. In a blend it takes the other shot's.
	loose bool
	look  look
}

// seat is one player's camera and cell.
type seat struct {
	pose   pose
	site   point
	weight float64
	// twin, unless it is zero, gives the player two cells, this far to either side of the site.
	twin point
}

// border is how two players are divided.
type border struct {
	// fade is 0 when they share a camera, and 1 when they are fully apart.
	fade float64
	// thickness is in pixels, and ink is that times the line's opacity.
	thickness, ink float64
}

// look is what a shot takes from its settings as it is.
type look struct {
	// color is red, green, blue and alpha, from 0 to 255.
	color                    [4]float64
	thickness, occlusionFade float64
}

func (l look) nrgba() color.NRGBA {
	part := func(i int) uint8 { return uint8(math.Round(l.color[i] + slack)) }
	return color.NRGBA{R: part(0), G: part(1), B: part(2), A: part(3)}
}

func (l look) mix(to look, u float64) look {
	for i := range l.color {
		l.color[i] = lerp(l.color[i], to.color[i], u)
	}
	return look{l.color, lerp(l.thickness, to.thickness, u), lerp(l.occlusionFade, to.occlusionFade, u)}
}

func (s *shot) border(i, j int) *border { return &s.borders[min(i, j)][max(i, j)] }

func (s *shot) diagram() (d diagram) {
	for i := range s.seated.all() {
		seat := &s.seats[i]
		d.add(i, sub(seat.site, seat.twin), seat.weight)
		if seat.twin != (point{}) {
			d.add(i, add(seat.site, seat.twin), seat.weight)
		}
	}
	return d
}

// blend moves shot a the share u of the way to b, and spoils b. Sites travel on arcs if bend is not 0.
func (m *moment) blend(a, b *shot, u, bend float64) {
	if a.loose {
		a.adopt(b)
	} else if b.loose {
		b.adopt(a)
	}
	both := a.seated & b.seated
	a.admit(b, both, m.size)
	b.admit(a, both, m.size)
	tracking := max(a.tracking, b.tracking)
	if a.loose || b.loose {
		tracking = 0
	}
	bend *= 4 * u * (1 - u)
	for i, j := range both.pairs() {
		// Players who share a view from start to end must not be swung apart.
		bend *= min(1, 10*max(a.borders[i][j].fade, b.borders[i][j].fade))
	}

	a.cast, a.seated = a.cast|b.cast, a.seated|b.seated
	for i := range a.seated.all() {
		from, to := &a.seats[i], &b.seats[i]
		now := seat{from.pose.mix(&to.pose, u), between(from.site, to.site, u), lerp(from.weight, to.weight, u), between(from.twin, to.twin, u)}
		if both.has(i) {
			if tracking > 0 {
				// A player does not cross the frame at an even pace while its camera zooms.
				even := between(m.anchor(&from.pose, i), m.anchor(&to.pose, i), u)
				now.site = add(now.site, times(sub(m.anchor(&now.pose, i), even), tracking))
			}
			swing := m.swing(now.site, sub(to.site, from.site), bend)
			now.site, now.pose.center = add(now.site, swing), add(now.pose.center, swing)
		}
		*from = now
	}
	for i, j := range a.seated.pairs() {
		from, to := &a.borders[i][j], &b.borders[i][j]
		*from = border{lerp(from.fade, to.fade, u), lerp(from.thickness, to.thickness, u), lerp(from.ink, to.ink, u)}
	}
	for i := range a.insets {
		a.insets[i].mix(&b.insets[i], u)
	}
	a.tracking, a.loose, a.look = lerp(a.tracking, b.tracking, u), a.loose && b.loose, a.look.mix(b.look, u)
}

// adopt shows a loose shot's one camera in the cells of another shot.
func (s *shot) adopt(other *shot) {
	camera := s.seats[s.seated.first()].pose
	s.seated, s.seats = other.seated, other.seats
	for i := range s.seated.all() {
		s.seats[i].pose = camera
	}
}

// admit gives each player who is seated only in other a seat here, whose cell is just empty.
// One who shares a view there gets that view's camera here, and so goes on sharing it.
func (s *shot) admit(other *shot, both set, size point) {
	newcomers := other.seated &^ s.seated
	if newcomers == 0 {
		return
	}
	d := s.diagram()
	for j := range newcomers.all() {
		seat := other.seats[j]
		seat.weight = math.Inf(1)
		for cell := range d.n {
			outline := d.outline(cell, size, 0)
			for _, corner := range outline.corners[:outline.n] {
				left, right := sub(corner, sub(seat.site, seat.twin)), sub(corner, add(seat.site, seat.twin))
				seat.weight = min(seat.weight, min(dot(left, left), dot(right, right))-power(d.sites[cell], corner))
			}
		}
		total := 1.0
		for i := range both.all() {
			fade := other.border(i, j).fade
			pull := (1 - fade) / max(fade, 1e-18)
			total += pull
			seat.pose = seat.pose.mix(&s.seats[i].pose, pull/total)
		}
		s.seats[j] = seat
	}
}

// swing returns how far a site that travels the given way is pushed aside, short of the frame's edge.
func (m *moment) swing(site, way point, bend float64) point {
	aside := func(at, push, size float64) float64 {
		return clamp(push, min(0, 0.12*size-at), max(0, 0.88*size-at))
	}
	aspect := m.size.X / m.size.Y
	return pt(aside(site.X, -way.Y*aspect*bend, m.size.X), aside(site.Y, way.X/aspect*bend, m.size.Y))
}

// bend returns the least bend with which cells pass around each other between two shots.
// On straight ways, two players who change sides would meet, and their line would flip.
func (m *moment) bend(a, b *shot) float64 {
	const steps, enough = 16, 0.5
	best, most := 0.0, 0.0
	if a.loose || b.loose {
		return 0
	}
	both := a.seated & b.seated
	for _, bend := range [...]float64{0, 0.2, -0.2, 0.4, -0.4} {
		clearance := enough
		for step := 1; step < steps; step++ {
			u := float64(step) / steps
			var sites [MaxPlayers]point
			for i := range both.all() {
				from, to := a.seats[i].site, b.seats[i].site
				sites[i] = between(from, to, u)
				sites[i] = add(sites[i], m.swing(sites[i], sub(to, from), bend*4*u*(1-u)))
			}
			for i, j := range both.pairs() {
				ends := min(length(sub(a.seats[i].site, a.seats[j].site)), length(sub(b.seats[i].site, b.seats[j].site)))
				clearance = min(clearance, length(sub(sites[i], sites[j]))/(ends+slack))
			}
		}
		if clearance == enough {
			return bend
		}
		if clearance > most+slack {
			best, most = bend, clearance
		}
	}
	return best
}
