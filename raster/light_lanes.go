//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

//lanes:kernel
func fillColumn(c []float32, count int, value float32) {
	for i := range lanes.Padded(count) {
		c[i] = value
	}
}

// tint sets out to a colour, times out itself if mapped.
//
//lanes:kernel
func tint(out *vectors, count int, color *vec3, mapped bool) {
	for i := range lanes.Padded(count) {
		if mapped {
			out.set(i, out.at(i).mul(*color))
		} else {
			out.set(i, *color)
		}
	}
}

// applyAlphaMap takes the alphas in b.texel out of the colours, which were filtered with them.
//
//lanes:kernel
func applyAlphaMap(b *batch) {
	for i := range lanes.Padded(b.count) {
		alpha := b.texel.x[i]
		b.color.set(i, b.color.at(i).scale(1/lanes.Max(alpha, 1e-6)))
		b.alpha[i] *= alpha
	}
}

// settleAlpha leaves 0 where nothing is to be drawn.
//
//lanes:kernel
func settleAlpha(b *batch, d *draw) {
	for i := range lanes.Padded(b.count) {
		alpha := clamp(b.alpha[i], 0, 1)
		b.alpha[i] = lanes.Select(alpha >= d.cutoff, lanes.Select(d.masked, 1, alpha)*d.opacity, 0)
	}
}

// skyColor is the sky in a direction with the given height.
func (l *lighting) skyColor(height float32) vec3 {
	below := 1 - lanes.Max(height, 0)
	return l.zenith.mix(l.horizon, below*below*below).mix(l.ground, smoothstep(height*-4))
}

// skyAround is the mean of the sky over the half that a normal faces.
func (l *lighting) skyAround(height float32) vec3 {
	up := 0.5 + 0.5*height
	return l.ground.mix(l.horizon.mix(l.zenith, 0.4+0.45*up), up)
}

func (l *lighting) ambientAt(normal vec3) vec3 {
	ambient := l.ambient
	if l.sky {
		ambient = l.skyAround(normal.y).scale(l.skyLight)
	}
	return ambient
}

// exposed returns the share of ambient light and of sunlight that reach a fragment.
func (b *batch) exposed(i lanes.Index, l *lighting, m *material) (ambient, sun float32) {
	ambient, sun = 1, 1
	if m.occlusionMap.mipmaps != nil {
		ambient = mix(1, b.occlusion.x[i], m.occlusionStrength)
	}
	if l.shadows {
		sun = b.sunlight[i]
	}
	return ambient, sun
}

//lanes:kernel
func lightMatte(b *batch, l *lighting, m *material) {
	for i := range lanes.Padded(b.count) {
		normal := b.normal.at(i)
		ambient, sun := b.exposed(i, l, m)
		light := l.ambientAt(normal).scale(ambient).add(l.sun.scale(sun * lanes.Max(normal.dot(l.toSun), 0)))
		b.color.set(i, b.color.at(i).mul(light))
	}
}

func fifthPower(v float32) float32 { return v * v * (v * v) * v }

// lightPhysical is the metallic-roughness model of glTF 2.0, appendix B. The sun's colour is what
// a white matte surface shows when it faces the sun, which takes the π out of every term.
//
//lanes:kernel
func lightPhysical(b *batch, l *lighting, m *material, o *optics) {
	for i := range lanes.Padded(b.count) {
		base, normal := b.color.at(i), b.normal.at(i)
		metallic, roughness := clamp(b.metalRough.z[i], 0, 1), clamp(b.metalRough.y[i], 0.06, 1)
		sight := o.forward
		if o.perspective {
			sight = b.position.at(i).unit()
		}
		diffuse, headOn := base.scale(1-metallic), gray(0.04).mix(base, metallic)
		ambient, sun := b.exposed(i, l, m)
		toEye := clamp(-normal.dot(sight), 1e-3, 1)

		around := l.ambientAt(normal)
		mirrored := around
		if l.sky {
			height := sight.y + 2*toEye*normal.y
			mirrored = l.skyColor(height).scale(l.skyLight).mix(around, roughness)
		}
		gloss := headOn.mix(gray(1-roughness).greatest(headOn), fifthPower(1-toEye))
		color := diffuse.mul(around).mul(gray(1).sub(gloss)).add(mirrored.mul(gloss)).scale(ambient)

		toSun := normal.dot(l.toSun)
		if toSun*sun > 0 {
			half := l.toSun.sub(sight).unit()
			width := roughness * roughness * (roughness * roughness)
			aligned := clamp(normal.dot(half), 0, 1)
			lobe := aligned*aligned*(width-1) + 1
			masking := toSun*lanes.Sqrt(mix(width, 1, toEye*toEye)) + toEye*lanes.Sqrt(mix(width, 1, toSun*toSun))
			highlight := 0.5 * width / (lobe * lobe * masking)
			grazing := fifthPower(1 - clamp(half.dot(l.toSun), 0, 1))
			reflected := diffuse.scale(0.96 * (1 - grazing)).add(headOn.mix(gray(1), grazing).scale(highlight))
			color = color.add(reflected.mul(l.sun).scale(toSun * sun))
		}
		b.color.set(i, color)
	}
}

// knee is the brightness above which tone mapping compresses.
const knee = 0.7

// develop adds emitted light, and applies exposure and tone mapping.
//
//lanes:kernel
func develop(b *batch, l *lighting) {
	for i := range lanes.Padded(b.count) {
		color := b.color.at(i).add(b.emissive.at(i)).scale(l.exposure)
		if peak := lanes.Max(color.x, lanes.Max(color.y, color.z)); l.toneMap && peak > knee {
			// Scaling all channels alike keeps the hue. What is far too bright also pales.
			over := peak - knee
			rolled := knee + (1-knee)*over/(over+(1-knee))
			lost := peak - rolled
			color = color.scale(rolled/peak).mix(gray(rolled), lost/(lost+5))
		}
		b.color.set(i, color)
	}
}

//lanes:kernel
func applyFog(b *batch, l *lighting) {
	for i := range lanes.Padded(b.count) {
		thickness := smoothstep((b.position.at(i).length() - l.fogStart) * l.fogRate)
		b.color.set(i, b.color.at(i).least(gray(1)).mix(l.fog, thickness))
	}
}

//lanes:kernel
func paintSky(b *batch, l *lighting, o *optics) {
	for i := range lanes.Padded(b.count) {
		ray := o.rays.direction(vec3{b.x[i], b.y[i], 1})
		height := ray.y / ray.length()
		color := l.skyColor(height)
		if l.foggy { // It thickens to the horizon, where fogged ground meets it.
			color = l.fog.mix(color, smoothstep(height*8))
		}
		b.color.set(i, color)
	}
}

//lanes:kernel
func packColors(b *batch) {
	for i := range lanes.Padded(b.count) {
		b.packed[i] = encode(b.color.at(i)) | opaqueAlpha
	}
}
