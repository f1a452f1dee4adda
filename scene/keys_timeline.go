package scene

import "image/color"

type eventKeys struct {
	origin
	// When the change starts, in seconds.
	At float64 `yaml:"at" need:"" min:"0"`
	// How many seconds the change takes. 0 is a cut.
	Over *float64 `yaml:"over" min:"0"`
	// When an effect or a speed ends.
	Until *float64 `yaml:"until" min:"0"`
	// Screen settings to change. The others stay as they are.
	Screen *screenKeys `yaml:"screen"`
	// How fast the scene's time runs from here on: 0.25 is slow motion.
	Speed float64 `yaml:"speed" min:"0.001" max:"1000"`
	// Starts from this colour and fades to the picture.
	FadeFrom *color.NRGBA `yaml:"fade_from"`
	// Fades the picture to this colour, which stays.
	FadeTo *color.NRGBA `yaml:"fade_to"`
	// An effect over the side of each player that it is on.
	Effect *effectKeys `yaml:"effect"`
	// The name of the object whose animation changes.
	Object string `yaml:"object"`
	// The animation that the object cross-fades to.
	Animation *animationKeys `yaml:"animation"`
}

type effectKeys struct {
	origin
	// What the effect does.
	Kind string `yaml:"kind,short" need:"" enum:"tint,flash,haze,hue_cycle"`
	// The players that it is on, by name or number. By default it is on all.
	Players []string `yaml:"players"`
	// Replaces the effect's own colour.
	Color color.NRGBA `yaml:"color"`
	// From 0, no effect, to 1.
	Strength float64 `yaml:"strength" default:"1" min:"0" max:"1"`
}

type overlayKeys struct {
	origin
	// A TrueType or OpenType file for all text, in place of the embedded font.
	Font string `yaml:"font"`
	// Text that names players.
	Labels []labelKeys `yaml:"labels"`
	// Large text, by default in the middle.
	Titles []textKeys `yaml:"titles"`
	// Small text, by default at the bottom.
	Captions []textKeys `yaml:"captions"`
	// An image with alpha, or a list of them.
	Logo []logoKeys `yaml:"logo"`
}

type spanKeys struct {
	// When it appears, in seconds. By default it is there from the start.
	At *float64 `yaml:"at"`
	// When it has gone. By default it stays to the end.
	Until *float64 `yaml:"until"`
	// The seconds that it takes to appear, and to go.
	Fade float64 `yaml:"fade" default:"0.3" min:"0"`
	// From 0, unseen, to 1.
	Opacity float64 `yaml:"opacity" default:"1" min:"0" max:"1"`
}

type styleKeys struct {
	// The height of the letters, in pixels of the scene's size.
	Size float64 `yaml:"size" above:"0" max:"4096"`
	// The colour of the letters.
	Color *color.NRGBA `yaml:"color"`
	// The width of a border around the letters, in pixels.
	Outline *float64 `yaml:"outline" min:"0" max:"100"`
	// The border's colour.
	OutlineColor color.NRGBA `yaml:"outline_color" default:"black"`
	// How far a soft shadow falls, in pixels.
	Shadow *float64 `yaml:"shadow" min:"0" max:"100"`
}

type labelKeys struct {
	origin
	// The player's name or number, or "all".
	Player string `yaml:"player,short" default:"all"`
	// What the label says: by default the player's name.
	Text string `yaml:"text"`
	// Whether the label floats above the player, or sits in a corner of the player's part of the screen.
	Place string `yaml:"place" default:"above" enum:"above,corner"`

	styleKeys `yaml:",inline"`
	spanKeys  `yaml:",inline"`
}

type textKeys struct {
	origin
	// What it says. It may have several lines, and long ones wrap.
	Text string `yaml:"text,short" need:""`
	// Where it goes, from [0, 0] at the frame's top left to [1, 1] at its bottom right.
	Position *[2]float64 `yaml:"position" min:"-1" max:"2"`
	// The point of the text that goes there, from [0, 0] at its top left to [1, 1].
	Anchor *[2]float64 `yaml:"anchor" min:"0" max:"1"`
	// How its lines line up.
	Align string `yaml:"align" default:"center" enum:"left,center,right"`

	styleKeys `yaml:",inline"`
	spanKeys  `yaml:",inline"`
}

type logoKeys struct {
	origin
	// The image file.
	Image string `yaml:"image,short" need:""`
	// Its height in pixels of the scene's size: by default the image's own, up to a fifth of the frame.
	Height float64 `yaml:"height" above:"0" max:"15360"`
	// Where it goes, from [0, 0] at the frame's top left to [1, 1] at its bottom right.
	Position *[2]float64 `yaml:"position" min:"-1" max:"2"`
	// The point of the image that goes there, from [0, 0] at its top left to [1, 1].
	Anchor *[2]float64 `yaml:"anchor" min:"0" max:"1"`

	spanKeys `yaml:",inline"`
}
