// Package world holds plain data to draw: meshes, materials, instances, light and a camera.
//
// Space is right-handed with Y up, and every colour is in linear light. Meshes, materials and
// images are shared by pointer, and must not change once they have been drawn.
package world

import "github.com/fogleman/fauxgl"

// World is everything that is visible at one moment.
type World struct {
	Instances   []Instance
	Environment Environment
}

// Instance places one mesh in the world.
type Instance struct {
	Mesh           *Mesh
	Material       *Material
	WorldFromModel fauxgl.Matrix
	// MorphWeights has one weight for each of the mesh's morph targets, or none.
	MorphWeights []float64
	// Joints carry a skinned mesh from its bind pose to model space. Without them it is drawn as stored.
	Joints []fauxgl.Matrix
	// Object numbers the thing that the instance is part of. Its parts fade together.
	Object int
	// NoShadow stops the instance from casting a shadow.
	NoShadow bool
}

// Environment is the light and the air.
type Environment struct {
	// Background shows where nothing is drawn and there is no Sky. An alpha of 0 leaves those
	// pixels transparent, with or without a Sky.
	Background fauxgl.Color
	// Ambient lights every surface evenly. A Sky takes its place.
	Ambient fauxgl.Color
	Sky     *Sky
	Sun     Sun
	Fog     Fog
	// ToneMap rolls highlights off instead of clipping them. Unlit surfaces and the sky keep their colours.
	ToneMap bool
	// Exposure brightens lit surfaces, in stops.
	Exposure float64
}

// Sky is a gradient that is both the background and the ambient light.
type Sky struct {
	Zenith, Horizon, Ground fauxgl.Color
	// Light is the share of the sky's colour that reaches surfaces as ambient light.
	Light float64
}

// Sun is a light at infinity.
type Sun struct {
	// Direction is the way that the light travels. It need not have unit length.
	Direction fauxgl.Vector
	Color     fauxgl.Color
	Shadows   bool
}

// Fog hides surfaces gradually between two distances from the eye. It is off unless End exceeds Start.
type Fog struct {
	Color      fauxgl.Color
	Start, End float64
}
