package scene

import (
	"image/color"

	"github.com/fogleman/fauxgl"
	"go.yaml.in/yaml/v3"
)

// The structs in the keys*.go files are the scene format. The decoder, the JSON Schema and the test
// of the reference all read them, and a field's comment is its description in editors. Tags:
//
//	yaml     the key; ",short" marks the field that receives a value given in place of the mapping
//	default  the value when the key is absent
//	min, max, above  bounds on a number, or on each number of a list
//	enum     the words allowed
//	need     the key must be there

// sceneKeys is a whole scene file.
type sceneKeys struct {
	origin
	// The address of the JSON Schema, for editors. Splitframe ignores it.
	Schema string `yaml:"$schema"`
	// Anything, for YAML anchors that the rest of the file refers to. It is not drawn.
	Define *yaml.Node `yaml:"define"`
	// The frame's width and height in pixels.
	Size [2]int `yaml:"size" default:"[1920, 1080]" min:"1" max:"15360"`
	// Frames a second: a number, or a ratio such as 30000/1001.
	FPS Rate `yaml:"fps" default:"60"`
	// The length of the video in seconds. When absent it runs to the last key, or for 5 seconds.
	Duration *float64 `yaml:"duration" min:"0" max:"86400"`
	// Samples a pixel: 4 smooths edges, and 1 is faster.
	Samples int `yaml:"samples" default:"4" enum:"1,4"`
	// Blurs what moves, by averaging several moments for each frame.
	MotionBlur *motionBlurKeys `yaml:"motion_blur"`
	// The light and the air.
	Environment environmentKeys `yaml:"environment"`
	// The layout, the cameras and the dividers.
	Screen screenKeys `yaml:"screen"`
	// An image that lies on the ground, one unit a pixel, for 2D scenes.
	Map *mapKeys `yaml:"map"`
	// Everything in the world.
	Objects []objectKeys `yaml:"objects"`
	// What changes, and when.
	Timeline []eventKeys `yaml:"timeline"`
	// Text and logos, drawn once over the whole frame.
	Overlays overlayKeys `yaml:"overlays"`
}

// screenKeys stays as YAML until it can be laid over the camera.Settings that come before it.
type screenKeys struct{ origin }

type motionBlurKeys struct {
	origin
	// The part of a frame's time for which the shutter is open. 0.5 is a film camera's, and 0 is off.
	Shutter float64 `yaml:"shutter,short" default:"0.5" min:"0" max:"1"`
	// How many moments are averaged. Each costs as much as a frame.
	Samples int `yaml:"samples" default:"8" min:"1" max:"64"`
}

type environmentKeys struct {
	origin
	// The colour where nothing is drawn, or "transparent".
	Background color.NRGBA `yaml:"background" default:"'#9cc7ee'"`
	// Light that reaches every surface evenly. A sky takes its place.
	Ambient color.NRGBA `yaml:"ambient" default:"'#7d8496'"`
	// The one direct light.
	Sun sunKeys `yaml:"sun"`
	// A gradient that is both the background and the ambient light.
	Sky *skyKeys `yaml:"sky"`
	// Hides surfaces gradually with distance from the eye.
	Fog *fogKeys `yaml:"fog"`
	// Rolls highlights off instead of clipping them.
	ToneMap bool `yaml:"tone_map"`
	// Brightens lit surfaces, in stops.
	Exposure float64 `yaml:"exposure" min:"-16" max:"16"`
}

type sunKeys struct {
	origin
	// The way that the light travels.
	Direction fauxgl.Vector `yaml:"direction" default:"[-0.5, -1, -0.3]"`
	// The light's colour.
	Color color.NRGBA `yaml:"color" default:"'#dcd4c2'"`
	// Multiplies the colour, in linear light.
	Intensity float64 `yaml:"intensity" default:"1" min:"0" max:"1000"`
	// Whether objects cast shadows.
	Shadows bool `yaml:"shadows" default:"true"`
}

type skyKeys struct {
	origin
	// The colour straight up.
	Zenith color.NRGBA `yaml:"zenith" default:"'#5b9be0'"`
	// The colour at the horizon.
	Horizon color.NRGBA `yaml:"horizon" default:"'#d3e4f2'"`
	// The colour straight down.
	Ground color.NRGBA `yaml:"ground" default:"'#8d8a7e'"`
	// The share of the sky's colour that reaches surfaces as ambient light.
	Light float64 `yaml:"light" default:"0.6" min:"0" max:"100"`
}

type fogKeys struct {
	origin
	// The fog's colour: by default the sky's horizon, or else the background.
	Color *color.NRGBA `yaml:"color"`
	// The distance at which the fog begins.
	Start float64 `yaml:"start" default:"20" min:"0"`
	// The distance at which it hides everything.
	End float64 `yaml:"end" default:"120" above:"0"`
}

type mapKeys struct {
	origin
	// The image file. Its top left is at the origin, and its rows run along +Z.
	Image string `yaml:"image,short" need:""`
	// Where the image's top left corner is.
	Position fauxgl.Vector `yaml:"position"`
	// Units a pixel.
	Scale float64 `yaml:"scale" default:"1" above:"0"`
	// Keeps the image's pixels square when it is magnified.
	Pixelated bool `yaml:"pixelated"`
}
