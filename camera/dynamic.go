package camera

import (
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/unfused"
)

// shared shows the whole cast in one view.
func (r *rig) shared(s *shot) {
	l := r.wholeFrame(r.offset(r.cast.first()))
	camera := r.group(&l)
	for i := range r.cast.all() {
		s.seats[i].pose = camera
	}
	r.placeSites(s)
}

// dynamic gives each player a camera that leans towards the others, so that near players share one.
func (r *rig) dynamic(s *shot) {
	l := r.wholeFrame(r.offset(r.cast.first()))
	followed := r.trail(&l)
	var places [MaxPlayers]vector
	var corners [MaxPlayers][8]vector
	for i := range r.cast.all() {
		places[i] = l.fromWorld(followed[i].Sub(followed[r.cast.first()]))
		corners[i] = l.corners(r.actors[i].Body)
	}
	var k [MaxPlayers][MaxPlayers]float64
	for i, j := range r.cast.pairs() {
		k[i][j] = r.closeness(&l, followed[j].Sub(followed[i]), &corners[i], &corners[j])
		k[j][i] = k[i][j]
	}
	targets := squeeze(r.cast, &places, &k)
	for i, j := range r.cast.pairs() {
		parted := targets[j].Sub(targets[i])
		shown := places[j].Sub(places[i]).Sub(parted)
		s.borders[i][j] = r.border(parted.Length(), shown.Length(), r.screen.Distance.measure(followed[j].Sub(followed[i])))
	}
	for i := range r.cast.all() {
		targets[i] = followed[r.cast.first()].Add(l.toWorld(targets[i]))
	}
	r.aimAll(s, &l, &followed, &targets, &corners)
	r.placeSites(s)
	if r.cast.count() > 1 && r.screen.Force == ForceSplit {
		r.forceSplit(s)
	} else if r.cast.count() > 1 && r.screen.Framing == Centroid {
		r.holdAtCentroids(s)
	}
}

// closeness returns k: the share of the way between two players that the frame can show.
func (r *rig) closeness(l *lens, way vector, from, to *[8]vector) float64 {
	k := 1.0
	if d := r.screen.Distance.measure(way); d >= 0.001 {
		k = min(1, r.screen.MaxSeparation/d)
	}
	if r.screen.KeepOnScreen {
		half := l.fromWorld(way).MulScalar(0.5)
		k = min(k, l.reach(from, half.Negate()), l.reach(to, half))
		// Players who split must be well apart on screen, or their line would spin.
		k = max(k, min(1, r.gap(l)/(2*length(across(half))+slack*slack)))
	}
	if k > 1-slack/1000 {
		return 1
	}
	return k
}

// squeeze returns each player's target. On each axis it shrinks the gap between neighbours by the
// largest k of any pair that straddles it, and centres what is left on the target.
func squeeze(cast set, places *[MaxPlayers]vector, k *[MaxPlayers][MaxPlayers]float64) (targets [MaxPlayers]vector) {
	var along [3][MaxPlayers]float64
	for i := range cast.all() {
		along[0][i], along[1][i], along[2][i] = places[i].X, places[i].Y, places[i].Z
	}
	for axis, at := range along {
		var order [MaxPlayers]int
		n := 0
		for i := range cast.all() {
			slot := n
			for ; slot > 0 && at[order[slot-1]] > at[i]; slot-- {
				order[slot] = order[slot-1]
			}
			order[slot] = i
			n++
		}
		// Adding up what is taken out leaves players with k = 1 on the very same target.
		var removed, largest [MaxPlayers]float64
		for gap := 1; gap < n; gap++ {
			kept := 0.0
			for _, j := range order[gap:n] {
				largest[j] = max(largest[j], k[order[gap-1]][j])
				kept = max(kept, largest[j])
			}
			removed[gap] = removed[gap-1] + (1-kept)*(at[order[gap]]-at[order[gap-1]])
		}
		middle := (at[order[0]] + at[order[n-1]] - removed[n-1]) / 2
		for slot, i := range order[:n] {
			along[axis][i] = middle + removed[slot]
		}
	}
	for i := range cast.all() {
		targets[i] = fauxgl.V(along[0][i], along[1][i], along[2][i])
	}
	return targets
}

// border returns the line between two players, given how far apart their targets are, how much of
// the way between them is shown, and their distance.
func (r *rig) border(parted, shown, distance float64) border {
	var fade, early, earlyFade float64
	if parted > slack*shown/1000 {
		fade = min(1, parted/shown)
	} else {
		parted = 0
	}
	if from := r.screen.SplitLineFrom; from > 0 && distance > from+slack {
		early, earlyFade = distance-from, min(1, distance/from-1)
	}
	thickness := r.screen.SplitLineThickness
	switch past := max(parted, early); {
	case past == 0:
		thickness = 0
	case !r.screen.AdaptiveSplitLineThickness:
	case r.screen.SplitLineGrowth > 0:
		thickness = min(thickness, r.screen.SplitLineGrowth*past)
	default:
		thickness *= max(fade, earlyFade)
	}
	return border{fade, thickness * r.pixel, thickness * r.pixel}
}

// aimAll points each player's camera at its target, and pulls them all back alike to keep everyone on screen.
func (r *rig) aimAll(s *shot, base *lens, followed, targets *[MaxPlayers]vector, corners *[MaxPlayers][8]vector) {
	var lenses [MaxPlayers]lens
	var offsets [MaxPlayers]vector
	need, aims := anyFit, *targets
	for i := range r.cast.all() {
		l := &lenses[i]
		*l = *base
		if r.ownOffsets {
			var shift vector
			*l, shift = r.ownLens(s, i, base, followed, targets)
			aims[i], corners[i] = aims[i].Add(shift), l.corners(r.actors[i].Body)
		}
		if r.screen.KeepOnScreen {
			offsets[i] = l.fromWorld(r.positions[i].Sub(aims[i]))
			need = need.and(l.fit(&corners[i], offsets[i]))
			offsets[i] = offsets[i].MulScalar(base.distance / l.distance)
		}
	}
	zoom := need.zoom()
	if r.screen.KeepOnScreen {
		for i, j := range r.cast.pairs() {
			zoom = max(zoom, base.perspective*unstacked(offsets[i], offsets[j], r.gap(base), r.spare(base))/base.distance)
		}
	}
	for i := range r.cast.all() {
		s.seats[i].pose = lenses[i].aim(aims[i], zoom, need.depth)
	}
}

// unstacked returns the distance from which perspective leaves the share spare / least of the gap between two offsets.
func unstacked(a, b vector, least, spare float64) float64 {
	gap := sub(across(b), across(a))
	return least / (least - spare) * dot(sub(times(across(a), b.Z), times(across(b), a.Z)), gap) / max(dot(gap, gap), least*least)
}

// ownLens returns a player's lens where players have their own offsets, and how far its target moves.
// A shared view has the offset of its first player, and the others ease to their own as they part.
func (r *rig) ownLens(s *shot, player int, base *lens, followed, targets *[MaxPlayers]vector) (lens, vector) {
	offset, lean, weight := r.offset(player), vector{}, 0.0
	for i := r.cast.last(); i >= 0; i-- {
		apart := s.border(i, player).fade
		if r.cast.count() > 2 {
			// Unlike the fade, this is the same for everyone in a view.
			apart = min(1, targets[i].Distance(targets[player])/r.screen.MaxSeparation)
		}
		if r.cast.has(i) && apart < 1 {
			offset = r.offset(i).mix(offset, apart)
			lean, weight = lean.Add(followed[i].Sub(targets[i]).MulScalar(1-apart)), weight+1-apart
		}
	}
	l := r.wholeFrame(offset)
	if !r.screen.KeepOnScreen {
		return l, vector{}
	}
	// Seen from another side or distance, the same lean would put the view's players elsewhere on screen.
	lean = lean.DivScalar(weight)
	scale := l.distance / l.pose.focal / (base.distance / base.pose.focal)
	if r.cast.count() == 2 {
		scale = min(1, scale)
	}
	return l, lean.Sub(l.toWorld(base.fromWorld(lean)).MulScalar(scale))
}

// placeSites puts each player's site on its body. Exactly two players get a line through the centre.
func (r *rig) placeSites(s *shot) {
	s.tracking = 1
	for i := range r.cast.all() {
		s.seats[i].site = r.anchor(&s.seats[i].pose, i)
	}
	if r.cast.count() != 2 {
		return
	}
	i, j := r.cast.first(), r.cast.last()
	one, two := &s.seats[i], &s.seats[j]
	normal := sub(two.pose.pixel(r.positions[j]), one.pose.pixel(r.positions[i]))
	switch r.screen.SplitLineAngle {
	case ScreenAngle:
		normal = screenNormal(normal, r.size)
	case BearingAngle:
		normal = r.bearing(one.pose.yaw, r.positions[j].Sub(r.positions[i]), normal)
	}
	normal = unit(normal)
	through := times(r.size, 0.5)
	if r.screen.KeepOnScreen {
		// Smoothing lets players stray from their places. The line gives way rather than cut one.
		lo, hi := r.extent(&one.pose, i, through, normal), -r.extent(&two.pose, j, through, times(normal, -1))
		middle := (lo + hi) / 2
		through = add(through, times(normal, clamp(0, min(lo, middle), max(hi, middle))))
	}
	one.site, two.site = mirrored(one.site, two.site, through, normal, r.size)
}

// bearing returns the way between two players as on a map turned to the camera. Height can put
// them elsewhere on screen, and with keep_on_screen the bearing then stays within 45° of that.
func (r *rig) bearing(yaw float64, way vector, seen point) point {
	sin, cos := math.Sincos(yaw)
	bearing := pt(way.X*cos-way.Z*sin, way.X*sin+way.Z*cos)
	if !r.screen.KeepOnScreen {
		return bearing
	}
	seen = unit(seen)
	ahead, aside := dot(bearing, seen), math.Abs(bearing.X*seen.Y-bearing.Y*seen.X)
	return add(bearing, times(seen, max(0, max(aside, math.Abs(way.Y)/2)-ahead)))
}

// extent returns how far a player's body reaches on screen from a point, along a unit normal.
func (r *rig) extent(p *pose, i int, from, normal point) float64 {
	l := newLens(*p, r.size, 0)
	offset, most := l.fromWorld(r.positions[i].Sub(p.target)), math.Inf(-1)
	for _, corner := range l.corners(r.actors[i].Body) {
		v := corner.Add(offset)
		most = max(most, (v.X*normal.X-v.Y*normal.Y)*p.focal/(l.distance+v.Z*l.perspective))
	}
	return most + dot(sub(p.center, from), normal)
}

// holdAtCentroids moves each player who has a view of its own to the centroid of its cell.
func (r *rig) holdAtCentroids(s *shot) {
	d := s.diagram()
	for cell, i := range d.owners[:d.n] {
		apart := 1.0
		for j := range (r.cast &^ only(i)).all() {
			apart = min(apart, s.border(i, j).fade)
		}
		if apart > 0 {
			// The camera keeps the direction that it has eased to, and gives up its pull-back.
			lean := s.seats[i].pose.orbit
			own := r.atCentroid(&d, cell, lean.times(r.offset(i).distance()/lean.distance()))
			s.seats[i].pose = s.seats[i].pose.mix(&own, unfused.Smoothstep(apart/r.screen.CentroidEase))
		}
	}
}

func (r *rig) atCentroid(d *diagram, cell int, offset orbit) pose {
	outline := d.outline(cell, r.size, 0)
	center, area := outline.centroid()
	room := 0.0
	if area > 0 {
		room = outline.room(center)
	}
	l := r.cell(r.pose(offset, center, r.screen.FOV, r.size.Y), pt(room, room))
	return r.follow(&l, d.owners[cell], 0)
}

// forceSplit gives every player a view, however near the others are.
func (r *rig) forceSplit(s *shot) {
	if r.cast.count() > 2 {
		for i := range r.cast.all() {
			// A nudge parts players who stand on one point.
			sin, cos := math.Sincos(2.4 * float64(i))
			at := s.seats[i].site
			s.seats[i].site = add(pt(clamp(at.X, 0, r.size.X), clamp(at.Y, 0, r.size.Y)), times(pt(-cos, sin), r.size.Y/100))
		}
		// Moving sites to their cells' centroids evens out the cells of a huddle.
		for range 4 {
			d := s.diagram()
			for cell, i := range d.owners[:d.n] {
				outline := d.outline(cell, r.size, 0)
				if center, area := outline.centroid(); area > 0 {
					s.seats[i].site = center
				}
			}
		}
	}
	d := s.diagram()
	for cell, i := range d.owners[:d.n] {
		s.seats[i].pose = r.atCentroid(&d, cell, r.offset(i))
	}
	s.divideAll()
}

// divideAll puts a whole line between every two players.
func (s *shot) divideAll() {
	for i, j := range s.seated.pairs() {
		s.borders[i][j] = border{1, s.look.thickness, s.look.thickness}
	}
}
