package raster

import "github.com/splitframe/splitframe/world"

// material is a world.Material with its textures ready to sample.
type material struct {
	source *world.Material
	// A sampler with no mipmaps stands for a map that the material lacks.
	colorMap, alphaMap, emissiveMap, normalMap, occlusionMap, metalRoughMap sampler

	color, emissive                vec3
	alpha, cutoff                  float32
	metallic, roughness            float32
	normalScale, occlusionStrength float32
	textured                       bool
}

// sampler is a texture and the way to read it.
type sampler struct {
	*mipmaps
	wrapU, wrapV wrapMode
	nearest      bool
	uvSet        int
	// u and v give the transformed coordinates from (u, v, 1).
	u, v vec3
}

// wrapMode is world.Wrap as an int, which kernels can compare.
type wrapMode int

const (
	repeat = wrapMode(world.Repeat)
	mirror = wrapMode(world.Mirror)
)

func (m *material) prepare(source *world.Material, shared *assets) {
	*m = material{
		source: source, color: rgb(source.Color), alpha: 1, cutoff: float32(source.Cutoff),
		metallic: float32(source.Metallic), roughness: float32(source.Roughness),
		normalScale: float32(source.NormalScale), occlusionStrength: float32(source.OcclusionStrength),
	}
	use := func(t *world.Texture, c content) sampler {
		if t == nil || t.Image == nil || t.Image.Rect.Empty() {
			return sampler{}
		}
		m.textured = true
		s := sampler{
			mipmaps: shared.mipmaps.Get(keyOf(t, c), newMipmaps), wrapU: wrapMode(t.WrapU), wrapV: wrapMode(t.WrapV),
			nearest: t.Nearest, uvSet: t.UVSet & 1, u: vec3{x: 1}, v: vec3{y: 1},
		}
		if k := t.Transform; k != nil {
			s.u, s.v = vec3{float32(k[0]), float32(k[1]), float32(k[2])}, vec3{float32(k[3]), float32(k[4]), float32(k[5])}
		}
		return s
	}
	if source.Alpha != world.Opaque {
		m.alpha = float32(source.Color.A)
	}
	if t := source.ColorMap; source.Alpha == world.Opaque || t == nil || t.Image == nil || shared.isOpaque(t.Image) {
		m.colorMap = use(t, colors)
	} else {
		m.colorMap, m.alphaMap = use(t, weightedColors), use(t, alphas)
	}
	if source.Shading == world.Unlit {
		return
	}
	m.emissive, m.emissiveMap = rgb(source.Emissive), use(source.EmissiveMap, colors)
	m.normalMap, m.occlusionMap = use(source.NormalMap, data), use(source.OcclusionMap, data)
	if source.Shading == world.Physical {
		m.metalRoughMap = use(source.MetalRoughMap, data)
	}
}

// leastFacing is the cosine to the sun below which a surface takes no sunlight. A normal map can turn it a little way back.
func (m *material) leastFacing() float32 {
	if m.normalMap.mipmaps != nil {
		return -0.1
	}
	return 0
}
