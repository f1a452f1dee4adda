package scene

import (
	"cmp"
	"image"
	"image/color"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/internal/srgb"
	"github.com/splitframe/splitframe/world"
)

// optional is a value that may be unset. Unlike a pointer, it compares by value.
type optional[T comparable] struct {
	value T
	set   bool
}

func optionalOf[T comparable](p *T) optional[T] {
	if p == nil {
		return optional[T]{}
	}
	return optional[T]{*p, true}
}

func (o optional[T]) or(absent T) T {
	if o.set {
		return o.value
	}
	return absent
}

// look is what a scene changes in a surface's own material.
type look struct {
	texture *image.NRGBA
	// flat marks a sprite or a map, whose texture does not wrap.
	flat flatness

	color, emissive                                optional[color.NRGBA]
	repeat                                         optional[tiling]
	opacity, metallic, roughness, emissiveStrength optional[float64]
	pixelated, unlit, doubleSided, castShadow      optional[bool]
}

type flatness uint8

const (
	notFlat flatness = iota
	flatMap
	flatSprite
)

func lookOf(k *lookKeys, texture *image.NRGBA) look {
	return look{
		texture: texture, color: optionalOf(k.Color), emissive: optionalOf(k.Emissive), repeat: optionalOf(k.TextureRepeat),
		opacity: optionalOf(k.Opacity), metallic: optionalOf(k.Metallic), roughness: optionalOf(k.Roughness),
		emissiveStrength: optionalOf(k.EmissiveStrength), pixelated: optionalOf(k.Pixelated), unlit: optionalOf(k.Unlit),
		doubleSided: optionalOf(k.DoubleSided), castShadow: optionalOf(k.CastShadow),
	}
}

// under fills what a look leaves unset from its parent's.
func (l look) under(parent *look) look {
	return look{
		texture: cmp.Or(l.texture, parent.texture), flat: l.flat,
		color: cmp.Or(l.color, parent.color), emissive: cmp.Or(l.emissive, parent.emissive), repeat: cmp.Or(l.repeat, parent.repeat),
		opacity: cmp.Or(l.opacity, parent.opacity), metallic: cmp.Or(l.metallic, parent.metallic),
		roughness: cmp.Or(l.roughness, parent.roughness), emissiveStrength: cmp.Or(l.emissiveStrength, parent.emissiveStrength),
		pixelated: cmp.Or(l.pixelated, parent.pixelated), unlit: cmp.Or(l.unlit, parent.unlit),
		doubleSided: cmp.Or(l.doubleSided, parent.doubleSided), castShadow: cmp.Or(l.castShadow, parent.castShadow),
	}
}

// palette makes materials and textures, and gives equal ones the same pointer.
type palette struct {
	materials  map[world.Material]*world.Material
	textures   map[world.Texture]*world.Texture
	transforms map[[6]float64]*[6]float64
	alphas     map[*image.NRGBA]world.AlphaMode
}

func newPalette() *palette {
	return &palette{
		map[world.Material]*world.Material{}, map[world.Texture]*world.Texture{},
		map[[6]float64]*[6]float64{}, map[*image.NRGBA]world.AlphaMode{},
	}
}

func intern[T comparable](known map[T]*T, v T) *T {
	p := known[v]
	if p == nil {
		p = new(v)
		known[v] = p
	}
	return p
}

// material returns a surface's own material with a look applied.
func (p *palette) material(own *world.Material, l *look) *world.Material {
	m := *own
	if l.texture != nil {
		m.ColorMap = &world.Texture{Image: l.texture}
		if l.flat != notFlat {
			m.ColorMap.WrapU, m.ColorMap.WrapV = world.Clamp, world.Clamp
		}
		if alpha := p.alphaOf(l); alpha > m.Alpha {
			m.Alpha, m.Cutoff = alpha, 0.5
		}
	}
	for _, t := range [...]**world.Texture{&m.ColorMap, &m.EmissiveMap, &m.NormalMap, &m.OcclusionMap, &m.MetalRoughMap} {
		if *t != nil {
			*t = p.texture(**t, l)
		}
	}
	tint := srgb.Color(l.color.or(white))
	if tint.A *= l.opacity.or(1); tint.A < 1 {
		if own.Alpha == world.Opaque {
			m.Color.A = 1
		}
		m.Alpha = world.Blend
	}
	m.Color = m.Color.Mul(tint)
	if l.emissive.set {
		m.Emissive, m.EmissiveMap = srgb.Color(l.emissive.value), nil
	}
	m.Emissive = brighter(m.Emissive, l.emissiveStrength.or(1))
	m.DoubleSided = l.doubleSided.or(m.DoubleSided || l.flat != notFlat)
	l.shade(&m)
	return intern(p.materials, m)
}

func (l *look) shade(m *world.Material) {
	switch {
	case l.unlit.or(m.Shading == world.Unlit || l.flat != notFlat):
		m.Shading = world.Unlit
	case l.metallic.set || l.roughness.set:
		if m.Shading != world.Physical {
			m.Shading, m.Metallic, m.Roughness = world.Physical, 0, 0.5
		}
		m.Metallic, m.Roughness = l.metallic.or(m.Metallic), l.roughness.or(m.Roughness)
	case m.Shading == world.Unlit:
		m.Shading = world.Matte
	}
}

func brighter(c fauxgl.Color, by float64) fauxgl.Color {
	return fauxgl.Color{R: c.R * by, G: c.G * by, B: c.B * by, A: c.A}
}

func (p *palette) texture(t world.Texture, l *look) *world.Texture {
	t.Nearest = l.pixelated.or(t.Nearest)
	if repeat := l.repeat.or(tiling{1, 1}); repeat != (tiling{1, 1}) {
		transform := [6]float64{1, 0, 0, 0, 1, 0}
		if t.Transform != nil {
			transform = *t.Transform
		}
		for i := range transform {
			transform[i] *= repeat[i/3]
		}
		t.Transform = intern(p.transforms, transform)
		if l.flat != notFlat {
			t.WrapU, t.WrapV = world.Repeat, world.Repeat
		}
	}
	return intern(p.textures, t)
}

// alphaOf returns the cheapest mode that shows a look's texture. Sprites always blend, so that
// they all overlap by one rule.
func (p *palette) alphaOf(l *look) world.AlphaMode {
	if l.flat == flatSprite {
		return world.Blend
	}
	mode, known := p.alphas[l.texture]
	for i := 3; !known && mode != world.Blend && i < len(l.texture.Pix); i += 4 {
		if alpha := l.texture.Pix[i]; alpha == 0 {
			mode = world.Mask
		} else if alpha < 255 {
			mode = world.Blend
		}
	}
	p.alphas[l.texture] = mode
	return mode
}
