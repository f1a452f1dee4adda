package camera

import "github.com/splitframe/splitframe/internal/unfused"

// blend moves shot a the share u of the way to b, and spoils b.
func (m *moment) blend(a, b *shot, u float64, way route) {
	if a.loose() {
		a.adopt(b)
	} else if b.loose() {
		b.adopt(a)
	}
	both, leaving := a.seated&b.seated, a.seated&^b.seated
	for j := range (b.seated &^ both).all() {
		m.admit(a, b, j, &way)
	}
	for j := range leaving.all() {
		m.admit(b, a, j, &way)
	}
	tracking := max(a.tracking, b.tracking) * (1 - max(a.free, b.free))
	// The more of a shot is the free camera's, the less say it has in the cells.
	cells := u
	if say := unfused.Lerp(1-a.free, 1-b.free, u); say > 0 {
		cells = u * (1 - b.free) / say
	}
	// Players who share a view from start to end must not be moved apart.
	apart := 1.0
	for i, j := range both.pairs() {
		apart = min(apart, 10*max(a.borders[i][j].fade, b.borders[i][j].fade))
	}
	// Care fades out at both ends, where the shots must be as they are.
	care, carry := unfused.Smoothstep(4*min(u, 1-u)), 0.0
	if way.carry && both.count() > 1 {
		carry = care * apart
	}

	var poses [MaxPlayers]pose
	a.cast, a.seated = a.cast|b.cast, a.seated|b.seated
	for i := range a.seated.all() {
		poses[i] = a.seats[i].pose.mix(&b.seats[i].pose, u)
	}
	if way.guard {
		m.guard(&poses, a.seated, both, min(1, 100*min(u, 1-u)))
	}
	for i := range a.seated.all() {
		from, to := &a.seats[i], &b.seats[i]
		now := seat{poses[i], between(from.site, to.site, cells), between(from.twin, to.twin, cells)}
		if both.has(i) {
			// A player does not cross the frame at an even pace while its camera zooms or turns.
			anchor := m.anchor(&now.pose, i)
			drift := sub(anchor, between(m.anchor(&from.pose, i), m.anchor(&to.pose, i), u))
			now.site = add(now.site, times(drift, tracking*(1-carry)))
			shift := m.within(anchor, times(sub(now.site, anchor), carry))
			swing := m.within(add(anchor, shift), m.swing(now.site, sub(to.site, from.site), way.bend*apart*4*u*(1-u)))
			now.pose.center = add(now.pose.center, add(swing, shift))
			now.site = add(now.site, swing)
			if from.twin != to.twin {
				now.twin = times(now.twin, 1-care)
			}
		} else if way.doors[i].host&both != 0 {
			// The border starts out across the host, and gets clear while the two cameras are still alike.
			rush := 1 - (1-u)*(1-u)*(1-u)*(1-u)
			if leaving.has(i) {
				rush = u * u * u * u
			}
			now.site = between(from.site, to.site, rush)
		}
		*from = now
	}
	for i, j := range a.seated.pairs() {
		from, to := &a.borders[i][j], &b.borders[i][j]
		*from = border{unfused.Lerp(from.fade, to.fade, u), unfused.Lerp(from.thickness, to.thickness, u), unfused.Lerp(from.ink, to.ink, u)}
	}
	for i := range a.insets {
		a.insets[i].mix(&b.insets[i], u)
	}
	a.tracking, a.free, a.merged = unfused.Lerp(a.tracking, b.tracking, u), unfused.Lerp(a.free, b.free, u), unfused.Lerp(a.merged, b.merged, u)
	a.look = a.look.mix(b.look, u)
}

// guard pulls the seated players' cameras back alike, by a share of what keeps the watched in the frame.
func (m *moment) guard(poses *[MaxPlayers]pose, seated, watched set, share float64) {
	zoom := 1.0
	for i := range watched.all() {
		p := &poses[i]
		room := pt(max(min(p.center.X, m.size.X-p.center.X), m.size.X/16), max(min(p.center.Y, m.size.Y-p.center.Y), m.size.Y/16))
		l := newLens(*p, room, 0)
		corners := l.corners(m.actors[i].Body)
		zoom = max(zoom, l.fit(&corners, l.fromWorld(m.positions[i].Sub(p.target))).zoom())
	}
	for i := range seated.all() {
		poses[i] = poses[i].pulledBack(unfused.Lerp(1, zoom, share))
	}
}

// adopt shows a loose shot's one camera in the cells of another shot.
func (s *shot) adopt(other *shot) {
	camera := s.seats[s.seated.first()].pose
	s.seated, s.seats = other.seated, other.seats
	for i := range s.seated.all() {
		s.seats[i].pose = camera
	}
}
