package raster

import (
	"cmp"
	"image"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/world"
)

// pass says how a surface joins the picture. Solids are drawn first, and then cutouts.
type pass int

const (
	solid       pass = iota // shaded once visibility is known
	cutout                  // shaded first, since alpha decides whether it hides anything
	veil                    // sets depth alone, so that only the nearest surface of a faded object is blended
	translucent             // blended, from back to front
)

// draw is an item as one lens sees it.
type draw struct {
	item     *item
	mesh     *mesh
	material *material
	pass     pass
	// opacity multiplies the alpha of what is left once alphas below cutoff are dropped.
	opacity, cutoff float32
	side            holeSide
	marksVoid       bool // as a veil, it leaves voidMark
	masked          bool // alphas at or above cutoff count as 1

	// clipFromModel gives x, y and w.
	clipFromModel  affine
	depthFromModel row
	// eyeFromModel gives the offset from the eye, along the world's axes.
	eyeFromModel, normalFromModel affine
	// sunFromModel and widestFromModel are the planes of the lens's sunView, if there are shadows.
	sunFromModel    affine
	widestFromModel row
	// handedness is -1 if the instance is mirrored, and 1 if not.
	handedness float32
	twoSided   bool
	// snug says that its own boxes leave its surface in the sun.
	snug bool
	// closed is the closure of the triangles whose backs are skipped, though the draw is two-sided.
	closed []float32
	// eye and eyeWeight are the eye in model space, in homogeneous coordinates.
	eye       vec3
	eyeWeight float32
	distance  float64
}

// drawList holds what one view can see, in the order in which it is drawn.
type drawList struct {
	lens    lens
	draws   []draw
	delayed []draw
	limits  []plane
	faded   []fadedObject
	// holeTiles lies around the tiles that the lens's peepholes touch.
	holeTiles image.Rectangle
}

type fadedObject struct {
	number   int
	distance float64
}

// look lists what a view sees of a stage. Its region lies within bounds.
func (list *drawList) look(s *stage, v *View, bounds image.Rectangle) {
	peepholes := list.lens.peepholes[:0]
	if list.lens = lensOf(&v.Camera); s.light.shadows {
		list.lens.sun = s.sun.viewFrom(&v.Camera, &list.lens)
	}
	list.limits = list.lens.appendLimits(list.limits[:0], bounds, v.Region)
	list.empty()
	list.openPeepholes(peepholes, s, v)
	for i := range s.items {
		it := &s.items[i]
		if !it.bounds.reaches(list.limits) {
			continue
		}
		m := s.material(it)
		d := draw{item: it, mesh: it.mesh, material: m, opacity: 1, twoSided: m.source.DoubleSided, masked: m.source.Alpha != world.Blend}
		if d.distance = list.distanceTo(it); s.light.shadows {
			d.aimAtSun(&list.lens.sun)
		}
		if m.source.Alpha == world.Mask {
			d.pass, d.cutoff = cutout, m.cutoff
		} else if !d.masked {
			d.pass = translucent
		}
		opacity := 1.0
		if at := slices.IndexFunc(v.Fades, func(f Fade) bool { return f.Object == it.Object && f.Opacity < 1 }); at >= 0 {
			opacity, d.distance = v.Fades[at].Opacity, list.fadedDistance(s, it.Object)
		}
		if distance, holed := list.holeDistance(it); holed {
			list.addHoled(d, opacity, distance)
		} else {
			list.add(d, opacity)
		}
	}
	list.finish()
}

// add lists a draw, which is faded if its opacity is less than 1.
func (list *drawList) add(d draw, opacity float64) {
	if opacity < 1 || d.side == insideHoles {
		if d.masked {
			d.pass, d.marksVoid = veil, opacity >= 1
			list.place(&d)
		}
		d.pass, d.opacity = translucent, float32(max(opacity, 0))
	}
	if d.twoSided && d.pass == solid && list.isOutside(d.item) {
		d.skipHiddenBacks()
	}
	list.place(&d)
}

// addHoled is add for an object with peepholes, whose inside is blended at a distance.
func (list *drawList) addHoled(d draw, opacity, distance float64) {
	d.side = awayFromHoles
	list.add(d, opacity)
	if d.side = outsideHoles; d.pass == solid && opacity >= 1 {
		// It keeps its turn among the solids, which settles what shows where surfaces are level.
		d.pass = cutout
		d.aim(&list.lens)
		list.draws = append(list.draws, d)
	} else {
		list.add(d, opacity)
	}
	if opacity < 1 { // The veil of the inside would hide the outside.
		distance = min(distance, justBefore(d.distance))
	}
	d.side, d.distance = insideHoles, distance
	list.add(d, opacity)
}

func (list *drawList) empty() {
	list.draws, list.delayed, list.faded = list.draws[:0], list.delayed[:0], list.faded[:0]
}

// isOutside reports whether the near plane leaves an item uncut.
func (list *drawList) isOutside(it *item) bool {
	near := &list.limits[nearPlane]
	return near.at(it.bounds.center) > it.bounds.spread(near)
}

// skipHiddenBacks is for an opaque, two-sided draw that is seen from outside. Exporters make most materials double-sided.
func (d *draw) skipHiddenBacks() {
	closure := d.mesh.closure()
	d.twoSided, d.closed = !closure.whole, closure.triangles
}

func (list *drawList) distanceTo(it *item) float64 { return list.lens.distanceTo(it.bounds.center) }

// fadedDistance is that of an object's first part, in view or not, so that its parts stay together and keep their place among others.
func (list *drawList) fadedDistance(s *stage, object int) float64 {
	if known := slices.IndexFunc(list.faded, func(o fadedObject) bool { return o.number == object }); known >= 0 {
		return list.faded[known].distance
	}
	distance := list.distanceTo(&s.items[slices.IndexFunc(s.items, func(it item) bool { return it.Object == object })])
	list.faded = append(list.faded, fadedObject{object, distance})
	return distance
}

func (list *drawList) place(d *draw) {
	if d.aim(&list.lens); d.pass == solid {
		list.draws = append(list.draws, *d)
	} else {
		list.delayed = append(list.delayed, *d)
	}
}

// aim works out a draw's transforms.
func (d *draw) aim(l *lens) {
	worldFromModel := &d.item.WorldFromModel
	x, y, w := l.x.after(worldFromModel), l.y.after(worldFromModel), l.w.after(worldFromModel)
	d.clipFromModel, d.depthFromModel = affine{x.narrow(), y.narrow(), w.narrow()}, l.z.after(worldFromModel).narrow()

	a, b, c := rowsOf(worldFromModel)
	a.offset, b.offset, c.offset = a.offset-l.eye.X, b.offset-l.eye.Y, c.offset-l.eye.Z
	d.eyeFromModel = affine{a.narrow(), b.narrow(), c.narrow()}
	// Cofactors carry normals even where a scale is zero.
	bc, ca, ab := b.normal.Cross(c.normal), c.normal.Cross(a.normal), a.normal.Cross(b.normal)
	sign := 1.0
	if a.normal.Dot(bc) < 0 {
		sign = -1
	}
	d.handedness = float32(sign)
	scale := sign / (largest(bc) + largest(ca) + largest(ab))
	d.normalFromModel = affine{row{vec3: narrow(bc.MulScalar(scale))}, row{vec3: narrow(ca.MulScalar(scale))}, row{vec3: narrow(ab.MulScalar(scale))}}

	// The eye is where x, y and w are all zero.
	yw := y.normal.Cross(w.normal)
	eye := yw.MulScalar(x.offset).Add(w.normal.Cross(x.normal).MulScalar(y.offset)).Add(x.normal.Cross(y.normal).MulScalar(w.offset))
	weight := x.normal.Dot(yw)
	scale = sign / (largest(eye) + sign*weight)
	d.eye, d.eyeWeight = narrow(eye.MulScalar(-scale)), float32(weight*scale)
}

func (d *draw) aimAtSun(v *sunView) {
	d.snug = d.item.NoShadow || d.item.snug
	m := &d.item.WorldFromModel
	d.sunFromModel = affine{v.planes[0].after(m).narrow(), v.planes[1].after(m).narrow(), v.planes[2].after(m).narrow()}
	d.widestFromModel = v.widest.after(m).narrow()
}

func largest(v fauxgl.Vector) float64 { return max(v.X, -v.X, v.Y, -v.Y, v.Z, -v.Z) }

func (list *drawList) finish() {
	slices.SortStableFunc(list.delayed, func(a, b draw) int {
		if a.pass == cutout || b.pass == cutout {
			return cmp.Compare(a.pass, b.pass)
		}
		return cmp.Or(cmp.Compare(settled(b.distance), settled(a.distance)), cmp.Compare(a.pass, b.pass))
	})
	list.draws = append(list.draws, list.delayed...)
}

// settled drops the bits of a distance that differ between CPUs.
func settled(distance float64) float32 { return float32(distance+1) - 1 }

// nearness orders the triangles of a translucent draw: those with less are drawn first.
func (d *draw) nearness(triangle int32) float32 {
	corners := d.mesh.triangles[triangle]
	sum := d.mesh.vec3At(corners[0]).add(d.mesh.vec3At(corners[1])).add(d.mesh.vec3At(corners[2]))
	return d.depthFromModel.dot(sum) - d.clipFromModel.z.dot(sum)
}
