// Package raster draws a world from one camera into one region of an RGBA buffer.
//
// Two engines stand behind one interface. They share culling, materials, textures and shading,
// and differ in how they find the surface that each sample sees.
package raster

import (
	"image"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

// MaxSide is the greatest width or height of a buffer, in pixels.
const MaxSide = 15360

// Engine draws worlds. It is safe for concurrent use, and keeps what it learns of meshes and
// textures for as long as it lives.
type Engine interface {
	// Draw sets the pixels of each view's Dst that its Region owns, and touches no others.
	// Views may share a buffer if their regions do not overlap.
	Draw(w *world.World, views ...View) Stats
}

// View is one camera's part of a frame.
type View struct {
	// Dst receives sRGB pixels. The camera and the region are in its coordinates.
	Dst    *image.RGBA
	Camera world.Camera
	Region region.Region
	// Fades lists the objects that are translucent in this view only.
	Fades []Fade
	// Peepholes lists the parts of objects that are.
	Peepholes []Peephole
}

// Fade makes every instance of one object translucent.
type Fade struct {
	// Object is matched against world.Instance.Object.
	Object  int
	Opacity float64
}

// Options configure an engine. The zero value draws one sample a pixel on every CPU.
type Options struct {
	// Multisample takes four samples a pixel instead of one.
	Multisample bool
	// Workers is the most goroutines that one call of Draw uses. Zero means GOMAXPROCS.
	Workers int
	// Timed fills in the times of Stats, at a small cost.
	Timed bool
}

// ShaderFunc returns the shader with which the fauxgl engine draws an instance, or nil for the
// built-in one. The shader's vertices are in model space, and clipFromModel takes them to clip space.
// Its colours are sRGB, with straight alpha.
type ShaderFunc func(instance *world.Instance, clipFromModel fauxgl.Matrix) fauxgl.Shader
