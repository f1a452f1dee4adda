package model

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/fogleman/fauxgl"
	"github.com/qmuntal/gltf"

	"github.com/splitframe/splitframe/world"
)

type gltfMaterial struct {
	*world.Material
	// uvSets says which TEXCOORD attribute goes in each of a mesh's two sets.
	uvSets [2]int
}

// materialReader reads one material. It keeps its first error.
type materialReader struct {
	*gltfReader
	gltfMaterial
	slotUsed [2]bool
	err      error
}

func (r *gltfReader) material(index *int) (*gltfMaterial, error) {
	if index == nil {
		return &gltfMaterial{Plain, [2]int{0, 1}}, nil
	}
	return once(r.materials, r.doc.Materials, "material", *index, func(from *gltf.Material) (*gltfMaterial, error) {
		m := &materialReader{gltfReader: r, gltfMaterial: gltfMaterial{new(world.Material), [2]int{0, 1}}}
		pbr := m.metallicRoughness(from)
		m.readColor(from, pbr)
		if _, unlit := from.Extensions[extUnlit]; unlit {
			m.Shading = world.Unlit
		} else {
			m.readLighting(from, pbr)
		}
		return &m.gltfMaterial, m.err
	})
}

// metallicRoughness converts a specular-glossiness material, unless the file has a textured fallback for it.
func (m *materialReader) metallicRoughness(from *gltf.Material) *gltf.PBRMetallicRoughness {
	pbr := cmp.Or(from.PBRMetallicRoughness, new(gltf.PBRMetallicRoughness))
	old, err := extension[specularGlossiness](from.Extensions, extSpecularGloss)
	if m.err = err; old == nil || pbr.BaseColorTexture != nil {
		return pbr
	}
	if old.SpecularGlossinessTexture != nil {
		m.src.warn("specular-glossiness maps are not drawn, so their surfaces are dull; convert them with `gltf-transform metalrough IN OUT`")
	}
	return old.converted()
}

// specularGlossiness is the KHR_materials_pbrSpecularGlossiness extension.
type specularGlossiness struct {
	DiffuseFactor                             *[4]float64
	SpecularFactor                            *[3]float64
	GlossinessFactor                          *float64
	DiffuseTexture, SpecularGlossinessTexture *gltf.TextureInfo
}

// converted makes a metal of a surface that has next to no diffuse colour, and paint of any other.
func (s *specularGlossiness) converted() *gltf.PBRMetallicRoughness {
	const black = 0.04
	color, specular := *cmp.Or(s.DiffuseFactor, &[4]float64{1, 1, 1, 1}), cmp.Or(s.SpecularFactor, &[3]float64{1, 1, 1})
	metallic, roughness := 0.0, 1-*cmp.Or(s.GlossinessFactor, new(1.0))
	switch {
	case s.SpecularGlossinessTexture != nil:
		roughness = 1
	case slices.Max(color[:3]) < black && slices.Max(specular[:]) > black:
		metallic = 1
		copy(color[:], specular[:])
	}
	return &gltf.PBRMetallicRoughness{BaseColorFactor: &color, BaseColorTexture: s.DiffuseTexture, MetallicFactor: &metallic, RoughnessFactor: &roughness}
}

func (m *materialReader) readColor(from *gltf.Material, pbr *gltf.PBRMetallicRoughness) {
	c := pbr.BaseColorFactorOrDefault()
	m.Color = fauxgl.Color{R: clamp01(c[0]), G: clamp01(c[1]), B: clamp01(c[2]), A: clamp01(c[3])}
	m.ColorMap = m.texture(pbr.BaseColorTexture)
	m.DoubleSided = from.DoubleSided
	switch from.AlphaMode {
	case gltf.AlphaMask:
		m.Alpha, m.Cutoff = world.Mask, from.AlphaCutoffOrDefault()
	case gltf.AlphaBlend:
		m.Alpha = world.Blend
	}
}

func (m *materialReader) readLighting(from *gltf.Material, pbr *gltf.PBRMetallicRoughness) {
	m.Shading = world.Physical
	m.Metallic, m.Roughness = clamp01(pbr.MetallicFactorOrDefault()), clamp01(pbr.RoughnessFactorOrDefault())
	m.MetalRoughMap = m.texture(pbr.MetallicRoughnessTexture)
	if t := from.NormalTexture; t != nil && t.Index != nil {
		m.NormalMap = m.texture(&gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions})
		m.NormalScale = t.ScaleOrDefault()
	}
	if t := from.OcclusionTexture; t != nil && t.Index != nil {
		m.OcclusionMap = m.texture(&gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions})
		m.OcclusionStrength = clamp01(t.StrengthOrDefault())
	}

	strength := 1.0
	boost, err := extension[struct{ EmissiveStrength *float64 }](from.Extensions, extEmissiveStrength)
	if m.err = cmp.Or(m.err, err); boost != nil && boost.EmissiveStrength != nil {
		strength = max(*boost.EmissiveStrength, 0)
	}
	if e := from.EmissiveFactor; e != [3]float64{} && strength > 0 {
		m.Emissive = fauxgl.Color{R: clamp01(e[0]) * strength, G: clamp01(e[1]) * strength, B: clamp01(e[2]) * strength, A: 1}
		m.EmissiveMap = m.texture(from.EmissiveTexture)
	}
}

// textureTransform is the KHR_texture_transform extension.
type textureTransform struct {
	Offset   [2]float64
	Rotation float64
	Scale    *[2]float64
	TexCoord *int
}

// matrix scales, turns counter-clockwise as the image is seen, and then offsets. It is nil for no change.
func (t *textureTransform) matrix() *[6]float64 {
	size := cmp.Or(t.Scale, &[2]float64{1, 1})
	sin, cos := sinCos(t.Rotation)
	matrix := [6]float64{cos * size[0], sin * size[1], t.Offset[0], -sin * size[0], cos * size[1], t.Offset[1]}
	if matrix == [6]float64{0: 1, 4: 1} {
		return nil
	}
	return &matrix
}

// texture returns nil if there is nothing to draw.
func (m *materialReader) texture(info *gltf.TextureInfo) *world.Texture {
	if info == nil || m.err != nil {
		return nil
	}
	texture, err := m.readTexture(info)
	m.err = err
	return texture
}

func (m *materialReader) readTexture(info *gltf.TextureInfo) (*world.Texture, error) {
	from, err := item(m.doc.Textures, "texture", info.Index)
	if err != nil {
		return nil, err
	}
	transform, err := extension[textureTransform](info.Extensions, extTextureTransform)
	if err != nil {
		return nil, err
	}
	webp, err := extension[struct{ Source *int }](from.Extensions, extWebP)
	if err != nil {
		return nil, err
	}
	source := from.Source
	if webp != nil {
		source = cmp.Or(webp.Source, source)
	}
	if source == nil {
		m.src.warn("textures without a PNG, JPEG or WebP image are not drawn")
		return nil, nil
	}

	texture, set := new(world.Texture), info.TexCoord
	if transform != nil {
		texture.Transform, set = transform.matrix(), *cmp.Or(transform.TexCoord, &set)
	}
	if texture.UVSet = m.slot(set); texture.UVSet == absent {
		m.src.warn("textures that need a third set of coordinates in one material are not drawn")
		return nil, nil
	}
	if from.Sampler != nil {
		sampler, err := item(m.doc.Samplers, "sampler", *from.Sampler)
		if err != nil {
			return nil, err
		}
		texture.WrapU, texture.WrapV = wrapMode(sampler.WrapS), wrapMode(sampler.WrapT)
		texture.Nearest = sampler.MagFilter == gltf.MagNearest
		texture.NoMipmaps = sampler.MinFilter == gltf.MinNearest || sampler.MinFilter == gltf.MinLinear
	}
	picture, err := m.picture(*source)
	if err != nil {
		return nil, err
	}
	m.src.request(m.imageName(*source), picture, texture)
	return texture, m.src.countImage(picture.likeness, picture.texels)
}

// slot returns which of a mesh's two sets holds a TEXCOORD attribute, or absent if both are taken.
func (m *materialReader) slot(set int) int {
	slot := slices.Index(m.uvSets[:], set)
	if slot == absent {
		if slot = 1; m.slotUsed[slot] {
			slot = 0
		}
		if m.slotUsed[slot] {
			return absent
		}
	}
	m.uvSets[slot], m.slotUsed[slot] = set, true
	return slot
}

func wrapMode(mode gltf.WrappingMode) world.Wrap {
	switch mode {
	case gltf.WrapClampToEdge:
		return world.Clamp
	case gltf.WrapMirroredRepeat:
		return world.Mirror
	}
	return world.Repeat
}

func (r *gltfReader) picture(i int) (*picture, error) {
	return once(r.pictures, r.doc.Images, "image", i, func(image *gltf.Image) (*picture, error) {
		var data *io.SectionReader
		var err error
		switch {
		case image.BufferView != nil:
			data, err = r.bufferView(*image.BufferView)
		case isDataURI(image.URI):
			data, err = openDataURI(image.URI, r.payloads)
		default:
			path, err := r.findURI(image.URI)
			if err != nil {
				return nil, err
			}
			return r.src.loader.pictureAt(path)
		}
		if err != nil {
			return nil, err
		}
		return r.src.loader.picture(data, func() {})
	})
}

func (r *gltfReader) imageName(i int) string {
	if uri := r.doc.Images[i].URI; uri != "" && !isDataURI(uri) {
		return uri
	}
	return fmt.Sprint("image ", i)
}
