package world

import (
	"image"

	"github.com/fogleman/fauxgl"
)

// Material says how a surface answers light.
type Material struct {
	Shading Shading
	// Color multiplies ColorMap. Its alpha counts unless Alpha is Opaque.
	Color    fauxgl.Color
	ColorMap *Texture
	Alpha    AlphaMode
	// Cutoff is the least alpha that a Mask surface draws.
	Cutoff      float64
	DoubleSided bool

	// Emissive multiplies EmissiveMap, and is added to the light of a Matte or Physical surface.
	Emissive    fauxgl.Color
	EmissiveMap *Texture
	// NormalMap is in tangent space, and NormalScale multiplies its slopes.
	NormalMap   *Texture
	NormalScale float64
	// OcclusionMap's red dims ambient light by up to OcclusionStrength.
	OcclusionMap      *Texture
	OcclusionStrength float64

	// Metallic and Roughness multiply the blue and green of MetalRoughMap on a Physical surface.
	Metallic, Roughness float64
	MetalRoughMap       *Texture
}

// Shading names a lighting formula.
type Shading uint8

// The lighting formulas.
const (
	Matte    Shading = iota // colour × (ambient + sun × max(N·L, 0))
	Unlit                   // the colour itself
	Physical                // glTF's metallic-roughness model, with highlights
)

// AlphaMode says what a surface does with its alpha.
type AlphaMode uint8

// The alpha modes, as in glTF.
const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Texture is an image and the way to sample it. Colour and emissive maps are sRGB; the others are linear.
type Texture struct {
	Image        *image.NRGBA
	WrapU, WrapV Wrap
	// Nearest keeps texels square when the image is magnified.
	Nearest bool
	// NoMipmaps samples the full-size image at any distance.
	NoMipmaps bool
	// UVSet chooses one of Mesh.UVs.
	UVSet int
	// Transform, if set, maps coordinates to (t[0]·u + t[1]·v + t[2], t[3]·u + t[4]·v + t[5]).
	Transform *[6]float64
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)
