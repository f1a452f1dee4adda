package raster

import (
	"image"
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// Peephole makes one object translucent around a line of sight, with soft edges. Only what is nearer
// than Center and higher than Floor fades, so a level keeps its ground and what stands behind.
// Where nothing solid lies behind, the object stays opaque.
type Peephole struct {
	// Object is matched against world.Instance.Object.
	Object int
	Center fauxgl.Vector
	// Radius is measured at Center. On the screen, the hole is the same size at every depth.
	Radius, Floor, Opacity float64
}

// peephole is a Peephole as one lens sees it. Its places are measured from the eye.
type peephole struct {
	object                          int
	center                          vec3
	radius, floor, clearness, depth float32
	// distance is where its inside is blended among the translucent draws.
	distance float64
}

// holeSide says which part of an object with peepholes a draw shows.
type holeSide int

const (
	bothSides holeSide = iota
	outsideHoles
	insideHoles
	// awayFromHoles is outsideHoles for the tiles that no hole touches, where nothing need be cut out.
	awayFromHoles
)

// openPeepholes gives the lens a view's peepholes, appended to room, and finds the tiles that they touch.
func (list *drawList) openPeepholes(room []peephole, s *stage, v *View) {
	l := &list.lens
	l.peepholes, list.holeTiles = room, image.Rectangle{}
	for _, p := range v.Peepholes {
		if !(l.w.at(p.Center) > 0 && p.Radius > 0 && p.Opacity < 1) {
			continue
		}
		center, pixels := narrow(p.Center.Sub(l.eye)), l.around(&v.Camera, p.Center, p.Radius)
		l.peepholes = append(l.peepholes, peephole{
			object: p.Object, center: center, radius: float32(p.Radius), floor: float32(p.Floor - l.eye.Y),
			clearness: float32(1 - max(p.Opacity, 0)), depth: center.dot(l.forward), distance: list.blendingDistance(s, &p, pixels),
		})
		list.holeTiles = list.holeTiles.Union(tilesOver(pixels))
	}
}

// blendingDistance returns the distance at which the inside of a peephole is blended. That is before the player,
// and before the object's own glass and any water under the floor, which its veil would otherwise hide.
func (list *drawList) blendingDistance(s *stage, p *Peephole, pixels image.Rectangle) float64 {
	l := &list.lens
	distance, frustum := l.distanceTo(p.Center)-p.Radius/2, l.frustum(pixels)
	for i := range s.items {
		it := &s.items[i]
		behind := it.Object == p.Object || it.bounds.center.Y+it.bounds.reach.Y <= p.Floor
		if behind && it.Material.Alpha == world.Blend && it.bounds.reaches(frustum[:]) {
			distance = min(distance, justBefore(list.distanceTo(it)))
		}
	}
	return distance
}

func justBefore(distance float64) float64 { return distance - 1e-3*(1+math.Abs(distance)) }

// around returns the pixels that a disc may cover, which faces the lens and is in front of it.
func (l *lens) around(c *world.Camera, center fauxgl.Vector, radius float64) image.Rectangle {
	w := l.w.at(center)
	x, y, reach := l.x.at(center)/w, l.y.at(center)/w, radius*c.Focal/w+2
	pixel := func(v float64) int { return int(math.Round(float64(clamp(float32(v), -4*MaxSide, 4*MaxSide)))) }
	return image.Rect(pixel(x-reach), pixel(y-reach), pixel(x+reach), pixel(y+reach)).Add(l.origin)
}

// holeDistance returns the distance at which the inside of an item's peepholes is blended, if any may reach it.
func (list *drawList) holeDistance(it *item) (distance float64, reached bool) {
	l := &list.lens
	distance = math.Inf(1)
	for _, p := range l.peepholes {
		if p.object == it.Object {
			distance = min(distance, p.distance)
			reached = reached || it.bounds.center.Y+it.bounds.reach.Y-l.eye.Y > float64(p.floor) &&
				list.distanceTo(it)-it.bounds.spread(&plane{normal: l.forward.widen()}) < float64(p.depth)
		}
	}
	return distance, reached
}

// showsIn reports whether a draw belongs in a tile.
func (list *drawList) showsIn(d *draw, tile image.Point) bool {
	return d.side == bothSides || tile.In(list.holeTiles) != (d.side == awayFromHoles)
}

// voidMark is what the veil of a peephole leaves in a sample that has nothing behind it. What is blended onto it is opaque.
const voidMark = idTag

func (d *draw) isHoled() bool { return d.side == outsideHoles || d.side == insideHoles }
