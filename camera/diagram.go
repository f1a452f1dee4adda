package camera

import (
	"math"

	"github.com/splitframe/splitframe/region"
)

// maxSites lets every player hold two cells.
const maxSites = 2 * MaxPlayers

// diagram is a Voronoi diagram whose cells belong to players.
type diagram struct {
	n      int
	sites  [maxSites]point
	owners [maxSites]int
}

// add rounds a site as region does, so that outlines and pixels agree.
func (d *diagram) add(owner int, at point) {
	const subpixels, reach = 1 << 10, 1 << 18
	round := func(v float64) float64 { return math.Round(clamp(v, -reach, reach)*subpixels) / subpixels }
	d.sites[d.n] = pt(round(at.X), round(at.Y))
	d.owners[d.n] = owner
	d.n++
}

// polygon is a convex outline.
type polygon struct {
	n       int
	corners [maxSites + 4]point
	// beyond is the site across the side that leaves each corner, or frameSide.
	beyond [maxSites + 4]int8
}

const frameSide = -1

// outline returns site i's cell within a frame that has been grown by margin all round.
func (d *diagram) outline(i int, size point, margin float64) polygon {
	lo, hi := pt(-margin, -margin), add(size, pt(margin, margin))
	p := polygon{n: 4}
	copy(p.corners[:], []point{lo, pt(hi.X, lo.Y), hi, pt(lo.X, hi.Y)})
	copy(p.beyond[:], []int8{frameSide, frameSide, frameSide, frameSide})
	own := d.sites[i]
	for j, other := range d.sites[:d.n] {
		switch {
		case other != own:
			normal := sub(other, own)
			p.clip(normal, dot(normal, between(own, other, 0.5)), j)
		case j < i:
			p.n = 0
		}
	}
	return p
}

// clip keeps the points q for which normal·q is at most limit.
func (p *polygon) clip(normal point, limit float64, site int) {
	var over [len(p.corners)]float64
	cut := false
	for i, c := range p.corners[:p.n] {
		over[i] = dot(normal, c) - limit
		cut = cut || over[i] > 0
	}
	if !cut {
		return
	}
	old := *p
	p.n = 0
	keep := func(corner point, beyond int8) {
		if p.n < len(p.corners) {
			p.corners[p.n], p.beyond[p.n] = corner, beyond
			p.n++
		}
	}
	for i := range old.n {
		next := (i + 1) % old.n
		inside := over[i] <= 0
		if inside {
			keep(old.corners[i], old.beyond[i])
		}
		if inside != (over[next] <= 0) {
			beyond := old.beyond[i]
			if inside {
				beyond = int8(site)
			}
			keep(between(old.corners[i], old.corners[next], over[i]/(over[i]-over[next])), beyond)
		}
	}
}

func (p *polygon) side(i int) (from, to point) { return p.corners[i], p.corners[(i+1)%p.n] }

// centroid returns the centre of the polygon's area, and that area.
func (p *polygon) centroid() (center point, area float64) {
	for i := 1; i+1 < p.n; i++ {
		a, b := sub(p.corners[i], p.corners[0]), sub(p.corners[i+1], p.corners[0])
		triangle := (a.X*b.Y - a.Y*b.X) / 2
		center, area = add(center, times(add(a, b), triangle/3)), area+triangle
	}
	if area < slack {
		return p.corners[0], 0
	}
	return add(p.corners[0], times(center, 1/area)), area
}

// room returns half the side of the largest upright square around center that the polygon holds.
func (p *polygon) room(center point) float64 {
	room := math.Inf(1)
	for i := range p.n {
		from, to := p.side(i)
		if way := sub(to, from); length(way) > minLength {
			room = min(room, dot(pt(-way.Y, way.X), sub(center, from))/(math.Abs(way.X)+math.Abs(way.Y)))
		}
	}
	return room
}

// visible returns the diagram without the sites that own no part of the frame.
func (d *diagram) visible(size point) (kept diagram) {
	for i, site := range d.sites[:d.n] {
		outline := d.outline(i, size, 0)
		if _, area := outline.centroid(); area > 0 {
			kept.add(d.owners[i], site)
		}
	}
	if kept.n == 0 {
		kept.add(d.owners[0], point{})
	}
	return kept
}

// regions returns the pixels of each player. An owner's sites must be neighbours in the list.
func (d *diagram) regions() (regions [MaxPlayers]region.Region) {
	cells := region.Voronoi(d.sites[:d.n])
	for i, owner := range d.owners[:d.n] {
		regions[owner] = cells[i-len(regions[owner]) : i+1 : i+1]
	}
	return regions
}

// dividers returns a line for each border between two players, in the style that they ask for.
// Lines run past the frame by more than reach, so that their round ends do not show.
func (d *diagram) dividers(size point, reach float64, style func(i, j int) Divider) (dividers []Divider) {
	for i := range d.n - 1 {
		outline := d.outline(i, size, reach+2)
		for side, j := range outline.beyond[:outline.n] {
			if int(j) < i || d.owners[i] == d.owners[j] {
				continue
			}
			line := style(d.owners[i], d.owners[j])
			line.From, line.To = outline.side(side)
			if line.Thickness > 0 && line.Opacity > 0 && length(sub(line.To, line.From)) > minLength {
				if dividers == nil {
					dividers = make([]Divider, 0, 2*d.n-3)
				}
				dividers = append(dividers, line)
			}
		}
	}
	return dividers
}

// screenNormal returns the normal, in pixels, of a line that is square to way in 0..1 screen coordinates.
func screenNormal(way, size point) point { return pt(way.X/(size.X*size.X), way.Y/(size.Y*size.Y)) }

// unit returns v at length 1, or the way to the right if v has no direction to speak of.
func unit(v point) point {
	if l := length(v); l > 1e-15 {
		return times(v, 1/l)
	}
	return pt(1, 0)
}

// mirrored returns sites close to two players whose border is the line through a point with a unit normal.
func mirrored(one, two, through, normal, size point) (first, second point) {
	along := pt(-normal.Y, normal.X)
	slide := clamp(dot(sub(between(one, two, 0.5), through), along), -size.Y, size.Y)
	middle := add(through, times(along, slide))
	// Sites that are well apart keep the line's angle when they are rounded.
	reach := clamp(length(sub(two, one))/2, size.Y/8, size.X+size.Y)
	return sub(middle, times(normal, reach)), add(middle, times(normal, reach))
}

// Divide shares a frame between players who are seen at the given pixels, as the dynamic layout
// does: two by a line through the centre, more by their Voronoi cells. It returns each player's
// region, and dividers that take their look from style. Players past MaxPlayers get no pixels.
func Divide(players []region.Point, width, height int, style Divider) ([]region.Region, []Divider) {
	if len(players) == 0 {
		return nil, nil
	}
	size := pt(float64(width), float64(height))
	var d diagram
	if len(players) == 2 {
		// A lever this long leaves nothing of the sites' rounding in the line.
		center, way := times(size, 0.5), times(unit(screenNormal(sub(players[1], players[0]), size)), 1<<16)
		d.add(0, sub(center, way))
		d.add(1, add(center, way))
	} else {
		for i, at := range players[:min(len(players), MaxPlayers)] {
			d.add(i, at)
		}
	}
	d = d.visible(size)
	owned, regions := d.regions(), make([]region.Region, len(players))
	copy(regions, owned[:])
	return regions, d.dividers(size, style.Thickness, func(int, int) Divider { return style })
}
