package camera

import "github.com/splitframe/splitframe/internal/unfused"

// fixed gives each player a set part of the frame, and merges them as far as the latch says.
func (r *rig) fixed(s *shot) {
	merged := *s
	if r.screen.Layout == PictureInPicture {
		r.pictureInPicture(s)
	} else {
		r.cells(s)
	}
	fraction := 0.0
	switch {
	case r.cast.count() < 2 || r.screen.Force == ForceSplit:
	case r.screen.Force == ForceMerge:
		fraction = 1
	case r.screen.Merge.Enabled:
		fraction = r.latch(r.screen).fraction(r.time)
	}
	if fraction == 0 {
		return
	}

	offset := r.offset(r.cast.first())
	if r.screen.Layout == GridLayout {
		offset = offset.times(r.gridOffset(r.cast.first()).distance() / offset.distance())
	}
	l := r.cell(r.wholeFrame(offset).pose, times(r.size, 0.5))
	group := r.sphere(&l)
	merged.seats, merged.merged = s.seats, 1
	if r.screen.Merge.Style == Peel && r.screen.Layout != PictureInPicture {
		r.peel(&merged)
		merged.seats[merged.seated.first()].pose = group
	} else {
		for i := range merged.seated.all() {
			merged.seats[i].pose = group
		}
		for i, j := range merged.seated.pairs() {
			merged.borders[i][j].thickness = s.look.thickness
		}
	}
	if fraction == 1 {
		*s = merged
	} else {
		r.blend(s, &merged, unfused.Smoothstep(fraction), route{})
	}
}

// tiling returns the columns and rows that n players get.
func (r *rig) tiling(n int) (columns, rows int) {
	long, short := n, 1
	if r.screen.Layout == GridLayout && n > 2 {
		long, short = (n+1)/2, 2
	}
	if r.screen.Layout == Rows || r.screen.Layout == GridLayout && r.size.Y > r.size.X {
		return short, long
	}
	return long, short
}

// cells seats the cast in reading order. In a grid with a cell to spare, the last player gets two.
func (r *rig) cells(s *shot) {
	n := r.cast.count()
	columns, rows := r.tiling(n)
	size := pt(r.size.X/float64(columns), r.size.Y/float64(rows))
	slot := 0
	for i := range r.cast.all() {
		seat, room := &s.seats[i], times(size, 0.5)
		seat.site = add(room, pt(size.X*float64(slot%columns), size.Y*float64(slot/columns)))
		if slot++; slot == n && n < columns*rows {
			seat.twin, seat.site.X, room.X = pt(size.X/2, 0), seat.site.X+size.X/2, size.X
		}
		if r.screen.Layout == GridLayout {
			l := r.cell(r.pose(r.gridOffset(i), seat.site, r.screen.FOV, size.Y), room)
			seat.pose = r.follow(&l, i, r.gridLift(i))
		} else {
			l := r.cell(r.pose(r.offset(i), seat.site, r.screen.FOV, r.size.Y), room)
			seat.pose = r.follow(&l, i, 0)
		}
	}
	s.divideAll()
}

// thirdPerson reports whether a player's grid camera is set by distance and height. One with its
// own offset keeps that, and so does one without perspective, which looks down on a map.
func (r *rig) thirdPerson(i int) bool {
	return r.actors[i].CameraOffset == (vector{}) && r.screen.Projection == Perspective
}

// gridLift returns how far above a player's origin its grid camera looks.
func (r *rig) gridLift(i int) float64 {
	if r.thirdPerson(i) {
		return r.actors[i].middle.Y
	}
	return 0
}

func (r *rig) gridOffset(i int) orbit {
	offset := r.offset(i)
	if r.thirdPerson(i) {
		offset.radius, offset.height = r.screen.Grid.Distance, r.screen.Grid.Height-r.gridLift(i)
	}
	return offset
}

// peel slides the cells, with their pictures and dividers, until the first one fills the frame.
func (r *rig) peel(s *shot) {
	columns, rows := r.tiling(s.seated.count())
	slide := func(size float64, parts int) float64 {
		if parts == 1 {
			return 0
		}
		return size - size/float64(parts) + s.look.thickness + 1
	}
	way := pt(slide(r.size.X, columns), slide(r.size.Y, rows))
	for i := range s.seated.all() {
		seat := &s.seats[i]
		seat.site, seat.pose.center = add(seat.site, way), add(seat.pose.center, way)
	}
	for i, j := range s.seated.pairs() {
		s.borders[i][j] = border{0, s.look.thickness, s.look.thickness}
	}
}
