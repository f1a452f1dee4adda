package raster

import (
	"unsafe"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/world"
)

// shader colours fragments, for both engines. A fragment's colour depends on its draw, its triangle
// and its pixel, and not on what else is in the batch. Each feature is a kernel that runs only if it is used.
type shader struct {
	batch
	stage  *stage
	lens   *lens
	pages  heldPages
	claims []claim
	// daylight is dappled, except while a clearing or a batch of streaks is shaded.
	daylight daylight
	// alphaOnly skips the light, for casters of shadows.
	alphaOnly bool
	fragments int
}

// shade sets the colours of the batch, and its alphas unless the draw is solid.
func (s *shader) shade(d *draw) {
	s.locate(d, s.needsPositions(d), d.material.textured)
	if s.looksUpShadows(d) && d.mesh.faceted {
		if s.claimShadows(d); s.isFlatInEvenLight(d) {
			s.readLookups(&fragmentReader)
			s.shadeStreaks(d)
			return
		}
	}
	s.shadeLocated(d)
}

func (s *shader) needsPositions(d *draw) bool {
	return s.stage.light.foggy || d.material.source.Shading == world.Physical || d.isHoled()
}

func (s *shader) shadeLocated(d *draw) {
	b, light := &s.batch, &s.stage.light
	s.fragments += b.count
	s.paint(d)
	if s.needsPositions(d) {
		interpolatePositions(b)
	}
	if d.isHoled() && cutPeepholes(b, d, s.lens, d.item.Object) == 0 || s.alphaOnly || d.pass == veil {
		return
	}
	if d.material.source.Shading != world.Unlit {
		s.light(d)
	}
	if light.foggy {
		applyFog(b, light)
	}
	if d.pass != translucent {
		packColors(b)
	}
}

// locate places each fragment on its triangle.
func (s *shader) locate(d *draw, positions, slopes bool) {
	s.prepare(d, positions)
	locate(&s.batch, slopes)
}

// prepare fetches the batch's triangles.
func (s *shader) prepare(d *draw, positions bool) {
	b := &s.batch
	clear(b.triangles[b.triangleCount:][:lanes.Most])
	prepareTriangles(b, d, unsafe.Slice(&d.mesh.triangles[0][0], 3*cap(d.mesh.triangles)), positions, s.looksUpShadows(d))
}

func (s *shader) takesShadows(d *draw) bool {
	return !s.alphaOnly && s.stage.light.shadows && d.material.source.Shading != world.Unlit
}

func (s *shader) looksUpShadows(d *draw) bool { return s.daylight == dappled && s.takesShadows(d) }

// paint finds the surface's own colour and alpha.
func (s *shader) paint(d *draw) {
	b, m := &s.batch, d.material
	tint(&b.color, b.count, &m.color, s.sample(d, &m.colorMap, &b.color))
	if d.pass != solid {
		fillColumn(b.alpha[:], b.count, m.alpha)
	}
	if m.alphaMap.mipmaps != nil {
		s.filter(&m.alphaMap, &b.texel)
		applyAlphaMap(b)
	}
	if d.mesh.color != 0 {
		s.fetchExtra(d.mesh, d.mesh.color)
		applyVertexColors(b, m.source.Alpha != world.Opaque)
	}
	if d.pass != solid {
		settleAlpha(b, d)
	}
}

func (s *shader) light(d *draw) {
	b, m, light := &s.batch, d.material, &s.stage.light
	interpolateNormals(b, d.mesh.faceted)
	switch {
	case s.daylight == inSun:
		fillColumn(b.sunlight[:], b.count, 1)
	case s.daylight == inShade:
		fillColumn(b.sunlight[:], b.count, 0)
	case s.looksUpShadows(d):
		// The lookups of a faceted mesh need no fragment's normal, and have been under way since it was located.
		if !d.mesh.faceted {
			s.claimShadows(d)
		}
		s.readLookups(&fragmentReader)
	}
	if d.mesh.tangent != 0 && s.sample(d, &m.normalMap, &b.texel) {
		s.fetchExtra(d.mesh, d.mesh.tangent)
		applyNormalMap(b, d)
	}
	s.sample(d, &m.occlusionMap, &b.occlusion)
	if m.source.Shading == world.Physical {
		tint(&b.metalRough, b.count, &vec3{0, m.roughness, m.metallic}, s.sample(d, &m.metalRoughMap, &b.metalRough))
		lightPhysical(b, light, m, &s.lens.optics)
	} else {
		lightMatte(b, light, m)
	}
	if m.emissive != (vec3{}) || light.toneMap || light.exposure != 1 {
		tint(&b.emissive, b.count, &m.emissive, s.sample(d, &m.emissiveMap, &b.emissive))
		develop(b, light)
	}
}

// sample reads a map into out, and reports whether the material has it.
func (s *shader) sample(d *draw, from *sampler, out *vectors) bool {
	if from.mipmaps == nil {
		return false
	}
	u, v, at := from.u, from.v, d.mesh.uv[from.uvSet]
	if at == 0 {
		u, v = vec3{z: u.z}, vec3{z: v.z}
	}
	uv := (*[2]attribute)(s.extra[:])
	fetchPair(&s.batch, d.mesh.vertices[at:], &u, &v, uv)
	mapTexture(&s.batch, from, uv)
	s.trilinear = findTexels(&s.batch, from.mipmaps, from.nearest) > 0
	s.filter(from, out)
	return true
}

// filter reads the texels that sample last found, from a map of the same size.
func (s *shader) filter(from *sampler, out *vectors) {
	filterTexels(&s.batch, from.texels, out, false)
	if s.trilinear {
		filterTexels(&s.batch, from.texels, out, true)
	}
}

// fetchExtra fetches a vertex attribute with four parts.
func (s *shader) fetchExtra(m *mesh, at int) {
	for part := 0; part < 4; part += 2 {
		fetchPair(&s.batch, m.vertices[at+part:], &vec3{x: 1}, &vec3{y: 1}, (*[2]attribute)(s.extra[part:]))
	}
}

// shadeSky sets the colours of a batch of background pixels.
func (s *shader) shadeSky() {
	paintSky(&s.batch, &s.stage.light, &s.lens.optics)
	packColors(&s.batch)
}

// resolve leaves in the first plane the pixels that one or four planes of samples make.
func (l *lighting) resolve(planes ...[]uint32) {
	last := len(planes) - 1
	a, b, c, d := planes[0], planes[min(1, last)], planes[min(2, last)], planes[last]
	if !l.isOpaque() {
		resolveClear(a, b, c, d)
	} else if last > 0 {
		resolveOpaque(a, b, c, d)
	}
}
