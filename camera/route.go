package camera

import (
	"math"
	"slices"
)

// route says how cells get from one shot to another. It is chosen from one look at the players, so
// that it holds for the whole of a blend. The zero route goes straight.
type route struct {
	// bend pushes sites aside, in proportion to how far they travel.
	bend float64
	// carry holds each player on its site on the way, and guard pulls back to keep everyone in the frame.
	carry, guard bool
	// doors is for players who have a cell at only one end.
	doors [MaxPlayers]door
}

// door is where a cell comes from, or goes to: out of the view of a host, or else from outside the frame.
type door struct {
	host set
	side point
}

// changeRoute plans a change of settings as the players stand at the given time.
func (m *moment) changeRoute(cast set, from, to *Settings, at float64) route {
	if from.Layout == to.Layout && from.Force == to.Force && from.CameraOffset == to.CameraOffset &&
		from.Projection == to.Projection && slices.Equal(from.Players, to.Players) {
		return route{}
	}
	var a, b shot
	then := m.moment(at, m.size)
	then.take(&a, from, cast)
	then.take(&b, to, cast)
	if a.loose() || b.loose() {
		return route{}
	}
	// Cells that wait outside the frame have no player to keep in it.
	shown := func(s *shot) bool { return s.tracking > 0 || m.inFrame(s) == s.seated }
	inFrame := shown(&a) && shown(&b)
	way := m.route(&a, &b)
	way.carry, way.guard = inFrame && from.Layout != to.Layout, inFrame && from.KeepOnScreen && to.KeepOnScreen
	return way
}

// castRoute plans the coming or going of some players as they stand at the given time.
func (m *moment) castRoute(movers set, at float64) route {
	var a, b shot
	then := m.moment(at, m.size)
	then.shoot(&a, (then.present|then.changing)&^movers)
	then.shoot(&b, then.present|then.changing)
	if a.loose() || b.loose() {
		return route{}
	}
	return m.route(&a, &b)
}

// enough is the share of their distance at either end that two sites should keep on the way.
// On straight ways, two players who change sides would meet, and their line would flip.
const enough = 0.5

// route chooses doors and a bend with which cells pass around each other. It spoils both shots.
func (m *moment) route(a, b *shot) (way route) {
	both := a.seated & b.seated
	placed := both
	for j := range (a.seated ^ b.seated).all() {
		without, with := a, b
		if a.seated.has(j) {
			without, with = b, a
		}
		placed |= only(j)
		door := &way.doors[j]
		door.host = m.host(with, j, both)
		sides := [...]point{unit(sub(with.seats[j].site, times(m.size, 0.5))), {X: 1}, {X: -1}, {Y: 1}, {Y: -1}}
		door.side = sides[clearest(len(sides), func(side int) float64 {
			door.side = sides[side]
			m.admit(without, with, j, &way)
			return m.clearance(a, b, placed, only(j), 0)
		})]
		m.admit(without, with, j, &way)
	}
	bends := [...]float64{0, 0.2, -0.2, 0.4, -0.4}
	way.bend = bends[clearest(len(bends), func(bend int) float64 { return m.clearance(a, b, both, both, bends[bend]) })]
	return way
}

// clearest returns the first of n choices that has enough clearance, or else the one that has most.
func clearest(n int, clearance func(choice int) float64) int {
	best, most := 0, 0.0
	for choice := 0; choice < n && most < enough; choice++ {
		if c := clearance(choice); c > most+slack {
			best, most = choice, c
		}
	}
	return best
}

// clearance returns the least share of its distance that a pair among some players keeps, if one of the pair is watched.
func (m *moment) clearance(a, b *shot, among, watched set, bend float64) float64 {
	const steps = 24
	var ways [MaxPlayers][steps + 1]point
	for i := range among.all() {
		from, to := a.seats[i].site, b.seats[i].site
		for step := range ways[i] {
			u := float64(step) / steps
			site := between(from, to, u)
			ways[i][step] = add(site, m.swing(site, sub(to, from), bend*4*u*(1-u)))
		}
	}
	least := 1.0
	for i, j := range among.pairs() {
		if !watched.has(i) && !watched.has(j) {
			continue
		}
		last := sub(ways[i][0], ways[j][0])
		ends := min(length(last), length(sub(ways[i][steps], ways[j][steps])))
		for step := 1; step <= steps && ends > 1; step++ {
			gap := sub(ways[i][step], ways[j][step])
			move := sub(gap, last)
			nearest := between(last, gap, clamp(-dot(last, move)/(dot(move, move)+slack), 0, 1))
			least, last = min(least, length(nearest)/ends), gap
		}
	}
	return least
}

// inFrame returns the seated players whose sites are in the frame.
func (m *moment) inFrame(s *shot) (shown set) {
	for i := range s.seated.all() {
		if site := s.seats[i].site; site.X >= 0 && site.Y >= 0 && site.X <= m.size.X && site.Y <= m.size.Y {
			shown |= only(i)
		}
	}
	return shown
}

// host returns the one of some players whose view player j shares, or all but shares, if there is one.
func (m *moment) host(s *shot, j int, among set) (host set) {
	shown, least := m.inFrame(s), 0.4
	for i := range (among & shown).all() {
		if fade := s.border(i, j).fade; fade < least-slack && shown.has(j) {
			host, least = only(i), fade
		}
	}
	return host
}

// admit gives player j, who is seated only in other, a seat in s that changes nothing in its picture.
func (m *moment) admit(s, other *shot, j int, way *route) {
	through := way.doors[j]
	if through.host&s.seated != 0 {
		host := through.host.first()
		s.seats[j] = s.seats[host]
		for i := range s.seated.all() {
			*s.border(i, j) = *s.border(i, host)
		}
		for i := range (other.seated &^ s.seated &^ only(j)).all() {
			if own := way.doors[i].host & s.seated; own != 0 {
				*s.border(i, j) = *s.border(own.first(), host)
			}
		}
		return
	}
	// The site goes so far out that every corner of every cell is nearer to its own.
	seat, side, far := other.seats[j], unit(through.side), 0.0
	d := s.diagram()
	for cell, site := range d.sites[:d.n] {
		outline := d.outline(cell, m.size, other.look.thickness)
		for _, corner := range outline.corners[:outline.n] {
			far = max(far, dot(sub(corner, seat.site), side)+length(sub(corner, site))+length(seat.twin))
		}
	}
	seat.site, seat.pose.center = add(seat.site, times(side, far)), add(seat.pose.center, times(side, far*(1-other.free)))
	s.seats[j] = seat
	for i := range ((s.seated | other.seated) &^ only(j)).all() {
		line := *other.border(i, j)
		if !other.seated.has(i) {
			// One who comes and one who goes are divided in neither shot, but are on the way.
			line = border{0, other.look.thickness, other.look.thickness}
		}
		*s.border(i, j) = border{0, line.thickness, line.ink}
	}
}

// swing returns how far a site that travels the given way is pushed aside.
func (m *moment) swing(site, way point, bend float64) point {
	aspect := m.size.X / m.size.Y
	push := pt(-way.Y*aspect*bend, way.X/aspect*bend)
	// A hard limit would pile sites up on it.
	room := m.within(site, pt(math.Copysign(maxLength, push.X), math.Copysign(maxLength, push.Y)))
	soften := func(push, room float64) float64 { return push * math.Abs(room) / math.Sqrt(room*room+push*push+slack) }
	return pt(soften(push.X, room.X), soften(push.Y, room.Y))
}

// within shortens a push so that it takes a point no nearer to the frame's edge than a margin.
func (m *moment) within(at, push point) point {
	const margin = 0.15
	short := func(at, push, size float64) float64 {
		return clamp(push, min(0, margin*size-at), max(0, (1-margin)*size-at))
	}
	return pt(short(at.X, push.X, m.size.X), short(at.Y, push.Y, m.size.Y))
}
