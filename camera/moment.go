package camera

import "sort"

// moment is one time and one size of frame.
type moment struct {
	*Director
	time float64
	size point
	// pixel is the frame's pixels for each of the scene's own.
	pixel     float64
	positions [MaxPlayers]vector
	// present players have their full place on screen, and changing ones are gaining or losing it.
	present, changing set
}

func (d *Director) moment(t float64, size point) moment {
	m := moment{Director: d, time: t, size: size, pixel: size.Y / float64(d.script.Height)}
	for i := range d.actors {
		a := &d.actors[i]
		m.positions[i] = a.at(t)
		if a.arrival.holds(t) || a.departure.holds(t) {
			m.changing |= only(i)
		} else if t >= a.arrival.end && t < a.departure.end {
			m.present |= only(i)
		}
	}
	return m
}

// anchor returns where the middle of a player's body lands, or a point not too far outside the frame.
func (m *moment) anchor(p *pose, i int) point {
	center := times(m.size, 0.5)
	way := sub(p.pixel(m.positions[i].Add(m.actors[i].middle)), center)
	return add(center, times(way, 1/max(1, length(way)/(2*(m.size.X+m.size.Y)))))
}

// seat blends the shots with and without the players who are arriving or departing, all in the one ease.
func (m *moment) seat(s *shot) {
	m.shoot(s, m.present)
	if m.changing == 0 {
		return
	}
	a := &m.actors[m.changing.first()]
	ease, presence := a.arrival, a.arrival.progress(m.time)
	if !ease.holds(m.time) {
		ease, presence = a.departure, 1-a.departure.progress(m.time)
	}
	var with shot
	m.shoot(&with, m.present|m.changing)
	m.blend(s, &with, presence, m.castRoute(m.changing, ease.middle()))
}

// shoot fills in the shot of a cast under the settings of the moment.
func (m *moment) shoot(s *shot, cast set) {
	over := sort.Search(len(m.settled), func(i int) bool { return m.settled[i] > m.time })
	m.direct(s, cast, m.script.screen(over), over)
}

// direct applies the changes from next on to some settings. One that is under way is a blend of the
// shots with and without it, so any key can ease, and changes that overlap keep their own paces.
func (m *moment) direct(s *shot, cast set, screen *Settings, next int) {
	for ; next < len(m.script.Changes) && m.script.Changes[next].At <= m.time; next++ {
		change := &m.script.Changes[next]
		ease := interval{change.At, change.At + change.Duration}
		after := screen.changed(m.script.screen(next), &change.Screen)
		if m.time >= ease.end {
			screen = after
		} else if ease.holds(m.time) {
			var end shot
			m.direct(s, cast, screen, next+1)
			m.direct(&end, cast, after, next+1)
			m.blend(s, &end, ease.progress(m.time), m.changeRoute(cast, screen, after, ease.middle()))
			return
		}
	}
	m.take(s, screen, cast)
}
