package camera

import (
	"image"
	"slices"

	"github.com/splitframe/splitframe/region"
)

// assembly turns a shot into a plan.
type assembly struct {
	*moment
	*shot
	result Plan
	// playing is those of the cast who are in the game.
	playing set
	// views and poses say, for each player, which view shows it and through what camera.
	views [MaxPlayers]int
	poses [MaxPlayers]*pose
	// cells are the layout's parts of the frame, and sides the same unless the cells have merged.
	cells, sides [MaxPlayers]region.Region
}

func (m *moment) plan(s *shot) Plan {
	screen := m.screenAt(m.time)
	a := assembly{moment: m, shot: s, result: Plan{
		Time: m.time, Width: int(m.size.X), Height: int(m.size.Y), Layout: screen.Layout,
		OcclusionFade: s.look.occlusionFade, Turning: min(1, s.tracking+s.free+s.merged),
	}}
	if len(m.actors) == 0 {
		a.result.Layout = Free
	}
	for i := range s.cast.all() {
		if m.actors[i].playing(m.time) {
			a.playing |= only(i)
		}
	}
	for i, j := range a.playing.pairs() {
		a.result.Distance = max(a.result.Distance, screen.Distance.measure(m.positions[j].Sub(m.positions[i])))
	}
	a.addCells()
	for slot := range s.insets {
		a.addInset(slot)
	}
	a.addPlayers()
	return a.result
}

// addCells gives one view to the cells of each camera, and draws the lines between them.
func (a *assembly) addCells() {
	all := a.diagram()
	d := all.visible(a.size)
	a.cells = d.regions()
	a.sides = a.cells
	var shown set
	for _, i := range d.owners[:d.n] {
		shown |= only(i)
	}
	views := make([]View, 0, shown.count())
	for i := range shown.all() {
		a.views[i], a.poses[i] = len(views), &a.seats[i].pose
		for j := range (shown & (only(i) - 1)).all() {
			if a.poses[i].matches(a.poses[j]) {
				a.views[i], a.poses[i] = a.views[j], a.poses[j]
				break
			}
		}
		if v := a.views[i]; v < len(views) {
			views[v].Region = append(views[v].Region, a.sides[i]...)
		} else {
			views = append(views, View{Camera: a.poses[i].camera(), Region: a.sides[i]})
		}
	}
	for i := range (a.playing &^ shown).all() {
		a.poses[i] = a.poses[shown.first()]
	}

	reach := 0.0
	for i, j := range shown.pairs() {
		b := a.borders[i][j]
		reach = max(reach, b.thickness)
		a.result.Fade = max(a.result.Fade, b.fade)
	}
	color := a.look.nrgba()
	a.result.Dividers = d.dividers(a.size, reach, func(i, j int) Divider {
		b := a.border(i, j)
		if b.ink <= 0 {
			return Divider{}
		}
		return Divider{Thickness: b.thickness, Color: color, Opacity: min(1, b.ink/b.thickness)}
	})
	for _, line := range a.result.Dividers {
		a.result.LineThickness = max(a.result.LineThickness, line.Thickness)
	}
	a.result.Views, a.result.Split = views, len(views) > 1
	if !a.result.Split {
		views[0].Region = region.Whole()
		hasInset := slices.ContainsFunc(a.insets[:MaxPlayers], func(w window) bool { return w.open > 0 })
		if len(a.result.Dividers) == 0 && a.tracking == 0 && !hasInset {
			a.shareSides()
		}
	}
}

// shareSides gives players in the one view the pixels nearest to them, in place of cells that are gone.
func (a *assembly) shareSides() {
	var d diagram
	for i := range a.playing.all() {
		d.add(i, a.anchor(a.poses[i], i))
	}
	a.sides = d.regions()
	if a.loose() {
		a.cells = a.sides
	}
}

// addInset lays a window over all that the plan has so far.
func (a *assembly) addInset(slot int) {
	w, plan := &a.insets[slot], &a.result
	if w.open == 0 {
		return
	}
	rect := w.rect().Intersect(image.Rect(0, 0, plan.Width, plan.Height))
	if rect.Empty() {
		return
	}
	hole := region.Rect(rect)
	for i := range plan.Views {
		plan.Views[i].Region = a.without(plan.Views[i].Region, rect)
	}
	view := View{Camera: w.pose.camera(), Region: region.Region{hole}, Inset: true, Minimap: w.minimap}
	style := Divider{Thickness: a.look.thickness * w.open, Color: a.look.nrgba(), Opacity: 1}
	for i := range a.playing.all() {
		a.cells[i], a.sides[i] = a.without(a.cells[i], rect), a.without(a.sides[i], rect)
	}
	if slot < MaxPlayers {
		a.cells[slot], a.sides[slot] = append(a.cells[slot], hole), append(a.sides[slot], hole)
		// While an inset opens or closes, its player belongs to whichever view has more of it.
		if w.open > 0.5 {
			a.views[slot], a.poses[slot] = len(plan.Views), &w.pose
		}
		plan.Split, plan.Fade, plan.LineThickness = true, max(plan.Fade, w.open), max(plan.LineThickness, style.Thickness)
	} else {
		view.Players = slices.Collect((w.serves & a.playing).all())
	}
	plan.Views, plan.Dividers = append(plan.Views, view), outside(plan.Dividers, rect)
	if style.Thickness > 0 {
		plan.Dividers = appendFrame(plan.Dividers, rect, style)
	}
}

// without cuts a rectangle from a region, and keeps no piece that is plainly empty.
// Otherwise each inset would multiply the cells by four.
func (a *assembly) without(r region.Region, rect image.Rectangle) region.Region {
	frame, hole := image.Rect(0, 0, a.result.Width, a.result.Height), region.Rect(rect)
	rest := make(region.Region, 0, len(r)+3)
	for i, cell := range r {
		if misses(cell, rect) {
			rest = append(rest, cell)
			continue
		}
		for _, piece := range r[i : i+1].Without(hole) {
			if !misses(piece, frame) {
				rest = append(rest, piece)
			}
		}
	}
	return rest
}

// misses reports whether a cell plainly owns nothing of a rectangle: its upright and level edges
// leave none of it, or a slanted one has all that they leave outside.
func misses(cell region.Cell, r image.Rectangle) bool {
	for i, e := range cell {
		if e.B == 0 {
			span := cell[i:i+1].Span(0, r.Min.X, r.Max.X)
			r.Min.X, r.Max.X = span.X0, span.X1
		} else if e.A == 0 {
			span := region.Cell{{A: e.B, C: e.C}}.Span(0, r.Min.Y, r.Max.Y)
			r.Min.Y, r.Max.Y = span.X0, span.X1
		}
	}
	return r.Empty() || slices.ContainsFunc(cell, func(e region.Edge) bool {
		return max(e.A*int64(r.Min.X), e.A*int64(r.Max.X-1))+max(e.B*int64(r.Min.Y), e.B*int64(r.Max.Y-1))+e.C < 0
	})
}

func (a *assembly) addPlayers() {
	plan := &a.result
	plan.Players = make([]Placement, 0, a.playing.count())
	for i := range a.playing.all() {
		pixel, behind := a.poses[i].project(a.positions[i])
		plan.Players = append(plan.Players, Placement{
			Index: i, Name: a.actors[i].Name, Position: a.positions[i], View: a.views[i], Pixel: pixel, Behind: behind,
			Side: a.sides[i], Cell: a.cells[i],
		})
	}
	served := make([]int, 0, len(plan.Players))
	for v := range plan.Views {
		start := len(served)
		for _, p := range plan.Players {
			if p.View == v {
				served = append(served, p.Index)
			}
		}
		if len(served) > start {
			plan.Views[v].Players = slices.Clip(served[start:])
		}
	}
}
