//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

func (v *vectors) at(i lanes.Index) vec3 { return vec3{v.x[i], v.y[i], v.z[i]} }

func (v *vectors) of(k int) vec3 { return vec3{v.x[k], v.y[k], v.z[k]} }

func (v *vectors) set(i lanes.Index, to vec3) { v.x[i], v.y[i], v.z[i] = to.x, to.y, to.z }

func (a *attribute) set(i lanes.Index, first, toSecond, toThird float32) {
	a.first[i], a.toSecond[i], a.toThird[i] = first, toSecond, toThird
}

func (a *attribute) of(k int) ramp { return ramp{a.first[k], a.toSecond[k], a.toThird[k]} }

func (r ramp) at(u, v float32) float32 { return r.first + u*r.toSecond + v*r.toThird }

func (r ramp) scale(k float32) ramp { return ramp{r.first * k, r.toSecond * k, r.toThird * k} }

func setVectors(a *[4]attribute, i lanes.Index, first, toSecond, toThird vec3) {
	a[0].set(i, first.x, toSecond.x, toThird.x)
	a[1].set(i, first.y, toSecond.y, toThird.y)
	a[2].set(i, first.z, toSecond.z, toThird.z)
}

func vectorsAt(a *[4]attribute, i lanes.Index) (first, toSecond, toThird vec3) {
	return vec3{a[0].first[i], a[1].first[i], a[2].first[i]},
		vec3{a[0].toSecond[i], a[1].toSecond[i], a[2].toSecond[i]}, vec3{a[0].toThird[i], a[1].toThird[i], a[2].toThird[i]}
}

// prepareTriangles fetches positions and normals, and finds the planes from which any pixel's place
// on a triangle follows. They hold in clip space, so a triangle that crosses the near plane needs no care.
//
//lanes:kernel
func prepareTriangles(b *batch, d *draw, indices []int32, positions, places bool) {
	m := d.mesh
	// With the corners found first, the loads of vertices need not wait for their addresses.
	for i := range lanes.Padded(b.triangleCount) {
		corners := lanes.Quad(indices, b.triangles[i]*3)
		b.corners[0][i], b.corners[1][i], b.corners[2][i] = corners[0], corners[1], corners[2]
	}
	for i := range lanes.Padded(b.triangleCount) {
		var p, n [3]vec3
		for k := range 3 {
			first, second := lanes.Quad(m.vertices, b.corners[k][i]), lanes.Quad(m.vertices[4:], b.corners[k][i])
			p[k], n[k] = vec3{first[0], first[1], first[2]}, vec3{first[3], second[0], second[1]}
		}
		toSecond, toThird := p[1].sub(p[0]), p[2].sub(p[0])
		if m.normal == 0 {
			flat := toSecond.unit().cross(toThird.unit())
			n = [3]vec3{flat, flat, flat}
		}
		start, e1, e2 := d.clipFromModel.point(p[0]), d.clipFromModel.direction(toSecond), d.clipFromModel.direction(toThird)
		divisor := e1.cross(e2)
		b.uPlane.set(i, e2.cross(start))
		b.vPlane.set(i, start.cross(e1))
		b.divisor.set(i, divisor)
		side := lanes.Select(d.twoSided && divisor.dot(start)*d.handedness > 0, float32(-1), 1)
		b.side[i] = side
		first := d.normalFromModel.direction(n[0]).scale(side)
		if m.faceted {
			setVectors(&b.normals, i, first.unit(), vec3{}, vec3{})
		} else {
			second, third := d.normalFromModel.direction(n[1]).scale(side), d.normalFromModel.direction(n[2]).scale(side)
			setVectors(&b.normals, i, first, second.sub(first), third.sub(first))
		}
		if positions {
			setVectors(&b.positions, i, d.eyeFromModel.point(p[0]), d.eyeFromModel.direction(toSecond), d.eyeFromModel.direction(toThird))
		}
		if places {
			setVectors(&b.places, i, d.sunFromModel.point(p[0]), d.sunFromModel.direction(toSecond), d.sunFromModel.direction(toThird))
			b.places[3].set(i, d.widestFromModel.at(p[0]), d.widestFromModel.dot(toSecond), d.widestFromModel.dot(toThird))
		}
	}
}

// fetchPair fetches two neighbouring attributes of each triangle. Rows u and v make new ones from (first, second, 1).
//
//lanes:kernel
func fetchPair(b *batch, vertices []float32, u, v *vec3, out *[2]attribute) {
	for i := range lanes.Padded(b.triangleCount) {
		var first, second [3]float32
		for k := range 3 {
			x, y := lanes.Pair(vertices, b.corners[k][i])
			first[k], second[k] = u.x*x+u.y*y+u.z, v.x*x+v.y*y+v.z
		}
		out[0].set(i, first[0], first[1]-first[0], first[2]-first[0])
		out[1].set(i, second[0], second[1]-second[0], second[2]-second[0])
	}
}

func (b *batch) has(i lanes.Index) bool { return int32(i) < int32(b.count) }

func (b *batch) fragment(i lanes.Index) fragment {
	return fragment{int(b.slot[int(i)]), b.slot[i], b.u[i], b.v[i]}
}

func (f fragment) of(c *column) float32 { return lanes.Near(c[:], f.firstSlot, f.slot) }

func (f fragment) ofEach(v *vectors) vec3 { return vec3{f.of(&v.x), f.of(&v.y), f.of(&v.z)} }

func (f fragment) corners(a *attribute) (first, toSecond, toThird float32) {
	return f.of(&a.first), f.of(&a.toSecond), f.of(&a.toThird)
}

func (f fragment) value(a *attribute) float32 {
	first, toSecond, toThird := f.corners(a)
	return ramp{first, toSecond, toThird}.at(f.u, f.v)
}

func (f fragment) vector(a *[4]attribute) vec3 {
	return vec3{f.value(&a[0]), f.value(&a[1]), f.value(&a[2])}
}

// overshoot is how far outside its triangle, in the triangle's own size, a fragment may be shaded.
// With four samples the centre of a pixel can lie outside, and far outside a sliver.
const overshoot = 0.5

// locate finds each fragment's place on its triangle and, for textures, how that changes across the screen.
//
//lanes:kernel
func locate(b *batch, slopes bool) {
	for i := range lanes.Padded(b.count) {
		f, x, y := b.fragment(i), b.x[i], b.y[i]
		uPlane, vPlane, divisor := f.ofEach(&b.uPlane), f.ofEach(&b.vPlane), f.ofEach(&b.divisor)
		scale := 1 / (divisor.x*x + divisor.y*y + divisor.z)
		u := clamp((uPlane.x*x+uPlane.y*y+uPlane.z)*scale, -overshoot, 1+overshoot)
		v := clamp((vPlane.x*x+vPlane.y*y+vPlane.z)*scale, -overshoot, 1+overshoot)
		b.u[i], b.v[i] = u, v
		if slopes {
			b.uByX[i], b.vByX[i] = (uPlane.x-u*divisor.x)*scale, (vPlane.x-v*divisor.x)*scale
			b.uByY[i], b.vByY[i] = (uPlane.y-u*divisor.y)*scale, (vPlane.y-v*divisor.y)*scale
		}
	}
}

// interpolateNormals has nothing to work out for a faceted mesh, whose triangles' normals are already units.
//
//lanes:kernel
func interpolateNormals(b *batch, faceted bool) {
	for i := range lanes.Padded(b.count) {
		if f, n := b.fragment(i), &b.normals; faceted {
			b.normal.set(i, vec3{f.of(&n[0].first), f.of(&n[1].first), f.of(&n[2].first)})
		} else {
			b.normal.set(i, f.vector(n).unit())
		}
	}
}

//lanes:kernel
func interpolatePositions(b *batch) {
	for i := range lanes.Padded(b.count) {
		b.position.set(i, b.fragment(i).vector(&b.positions))
	}
}

// applyVertexColors multiplies by the colours in b.extra.
//
//lanes:kernel
func applyVertexColors(b *batch, withAlpha bool) {
	for i := range lanes.Padded(b.count) {
		f := b.fragment(i)
		b.color.set(i, b.color.at(i).mul(f.vector(&b.extra).greatest(vec3{})))
		if withAlpha {
			b.alpha[i] *= f.value(&b.extra[3])
		}
	}
}

// applyNormalMap bends the normals by b.texel, along the tangents in b.extra.
//
//lanes:kernel
func applyNormalMap(b *batch, d *draw) {
	for i := range lanes.Padded(b.count) {
		f, normal := b.fragment(i), b.normal.at(i)
		tangent := d.eyeFromModel.direction(f.vector(&b.extra))
		tangent = tangent.sub(normal.scale(normal.dot(tangent))).unit()
		// A back face's normal is already reversed, and with it the bitangent.
		bitangent := normal.cross(tangent).scale(f.of(&b.extra[3].first) * d.handedness)
		bent, slope := b.texel.at(i).scale(2).sub(gray(1)), d.material.normalScale
		b.normal.set(i, tangent.scale(bent.x*slope*f.of(&b.side)).add(bitangent.scale(bent.y*slope)).add(normal.scale(bent.z)).unit())
	}
}
