package scene

import (
	"image/color"

	"github.com/fogleman/fauxgl"
)

type objectKeys struct {
	origin
	// A name for players, labels, the timeline and --set to refer to.
	Name string `yaml:"name"`
	// "player" makes the object a player, unless players are chosen by name or slot.
	Group string `yaml:"group"`
	// Makes the object player 1, 2 and so on.
	Slot int `yaml:"slot" min:"1" max:"8"`
	// A player's own offset from its camera's target to the camera.
	CameraOffset *fauxgl.Vector `yaml:"camera_offset"`
	// The width and height of what the cameras keep on screen of a player. By default they are measured.
	Body *[2]float64 `yaml:"body" above:"0"`
	// The time at which the object appears.
	Join *float64 `yaml:"join"`
	// The time at which the object goes.
	Leave *float64 `yaml:"leave"`

	// A built-in shape.
	Shape string `yaml:"shape" enum:"box,sphere,cylinder,cone,plane,capsule"`
	// A glTF, GLB, OBJ, STL or PLY file.
	Model string `yaml:"model"`
	// Parts of the model to leave out, by node or mesh name.
	Hide []string `yaml:"hide"`
	// An image that lies flat and unlit, centred on the object, one unit a pixel.
	Sprite string `yaml:"sprite"`
	// Objects that are placed relative to this one, and take the look that it sets.
	Children []objectKeys `yaml:"children"`

	lookKeys `yaml:",inline"`

	// Where the object is. With a path or a track, it is added to theirs.
	Position fauxgl.Vector `yaml:"position"`
	// Degrees counter-clockwise about X, Y and Z, applied Z, X, then Y. It stops the object turning to where it goes.
	Rotation *fauxgl.Vector `yaml:"rotation"`
	// One factor, or one for each axis.
	Scale factors `yaml:"scale" default:"1"`
	// Degrees a second that are added to the rotation.
	Spin fauxgl.Vector `yaml:"spin"`
	// Keys that move, turn and scale the object.
	Path []keyframeKeys `yaml:"path"`
	// Joins the path's positions by a smooth curve instead of straight lines.
	Spline bool `yaml:"spline"`
	// The easing of every key that has none of its own.
	Ease string `yaml:"ease" enum:"linear,in,out,in-out"`
	// Repeats the path or the track for ever.
	Loop bool `yaml:"loop"`
	// A CSV file of recorded play.
	Track *trackKeys `yaml:"track"`
	// The seconds that the object takes to turn to a new heading.
	TurnTime float64 `yaml:"turn_time" default:"0.3" min:"0" max:"10"`
	// Degrees added to the heading, for a model whose front is not +Z.
	Facing float64 `yaml:"facing"`
	// The model's clip, or clips chosen by ground speed.
	Animation *animationKeys `yaml:"animation"`

	// Makes copies in rows, rings or a grid.
	Repeat []repeatKeys `yaml:"repeat"`
	// Makes copies at random places.
	Scatter *scatterKeys `yaml:"scatter"`
}

// lookKeys are the keys that children inherit. Nil means not set.
type lookKeys struct {
	// Multiplies the surface's colour.
	Color *color.NRGBA `yaml:"color"`
	// An image file that replaces the surface's colour texture.
	Texture *string `yaml:"texture"`
	// How often the texture repeats across the surface: one number, or [u, v].
	TextureRepeat *tiling `yaml:"texture_repeat"`
	// Keeps a texture's or a sprite's pixels square when it is magnified.
	Pixelated *bool `yaml:"pixelated"`
	// Shows colour × texture exactly, whatever the light.
	Unlit *bool `yaml:"unlit"`
	// From 0, unseen, to 1, solid.
	Opacity *float64 `yaml:"opacity" min:"0" max:"1"`
	// From 0, paint or plastic, to 1, metal. It turns highlights on.
	Metallic *float64 `yaml:"metallic" min:"0" max:"1"`
	// From 0, polished, to 1, dull. It turns highlights on.
	Roughness *float64 `yaml:"roughness" min:"0" max:"1"`
	// Light that the surface gives off.
	Emissive *color.NRGBA `yaml:"emissive"`
	// Multiplies the emissive light.
	EmissiveStrength *float64 `yaml:"emissive_strength" min:"0" max:"1000"`
	// Draws back faces too.
	DoubleSided *bool `yaml:"double_sided"`
	// Whether the object casts a shadow.
	CastShadow *bool `yaml:"cast_shadow"`
}

type keyframeKeys struct {
	origin
	// The key's time in seconds.
	At float64 `yaml:"at" need:""`
	// Where the object is then.
	Position *fauxgl.Vector `yaml:"position"`
	// Its rotation then, in degrees. Angles are not wrapped, so 720 is two turns.
	Rotation *fauxgl.Vector `yaml:"rotation"`
	// Its scale then, which multiplies the object's own.
	Scale *factors `yaml:"scale"`
	// How the object arrives at this key.
	Ease string `yaml:"ease" enum:"linear,in,out,in-out"`
	// Jumps to this key at its time, as in a respawn.
	Cut bool `yaml:"cut"`
}

type trackKeys struct {
	origin
	// The CSV file, with columns time, x, y and z, and optionally name, yaw and cut.
	File string `yaml:"file,short" need:""`
	// Whose rows to take from a file with several names: by default the object's own name.
	Name string `yaml:"name"`
	// The time in the file that the scene starts at, in seconds.
	Start float64 `yaml:"start" min:"-1e12" max:"1e12"`
	// Multiplies the positions, such as 0.01 for centimetres or [1, 1, -1] for a left-handed game.
	Scale factors `yaml:"scale" default:"1"`
	// Takes any step longer than this for a cut.
	CutDistance float64 `yaml:"cut_distance" above:"0"`
}

type animationKeys struct {
	origin
	// The clip to play.
	Clip string `yaml:"clip,short"`
	// How fast the clip, or the idle clip, plays. A negative speed plays it backwards.
	Speed float64 `yaml:"speed" default:"1" min:"-1000" max:"1000"`
	// Whether the clip repeats, or holds its last pose.
	Loop bool `yaml:"loop" default:"true"`
	// The seconds into the clip at which it starts.
	Start float64 `yaml:"start" min:"0"`
	// The clip to play while the object stands still.
	Idle string `yaml:"idle"`
	// The clip to play while it moves, paced so that its feet do not slide.
	Walk string `yaml:"walk"`
	// The clip to play while it moves fast.
	Run string `yaml:"run"`
	// The ground speed that suits the walk clip, in units a second. By default it is measured from the feet.
	WalkSpeed float64 `yaml:"walk_speed" above:"0"`
	// The ground speed that suits the run clip.
	RunSpeed float64 `yaml:"run_speed" above:"0"`
}

type repeatKeys struct {
	origin
	// How many copies there are, the first included.
	Count int `yaml:"count" need:"" min:"1" max:"1000000"`
	// How far each copy is from the one before.
	Step fauxgl.Vector `yaml:"step"`
	// Degrees by which each copy is turned about the Y axis of the object's parent, for rings.
	Turn float64 `yaml:"turn"`
	// Seconds by which each copy's motion lags the one before.
	Delay float64 `yaml:"delay"`
}

type scatterKeys struct {
	origin
	// How many copies there are.
	Count int `yaml:"count" need:"" min:"0" max:"1000000"`
	// Chooses the arrangement. By default it comes from the scatter's place among those of the file.
	Seed *int `yaml:"seed"`
	// The width and depth of a rectangle, centred on the object, to fill.
	Area *[2]float64 `yaml:"area" min:"0"`
	// The radius of a disc, centred on the object, to fill.
	Radius float64 `yaml:"radius" above:"0"`
	// The radius of a hole in the middle.
	InnerRadius float64 `yaml:"inner_radius" min:"0"`
	// Discs to keep clear, each as [x, z, radius] in the space of the object's parent.
	Avoid [][3]float64 `yaml:"avoid"`
	// The least distance between copies.
	Spacing float64 `yaml:"spacing" min:"0"`
	// The range of heights that are added to copies.
	Height [2]float64 `yaml:"height"`
	// The range of factors that copies are scaled by.
	Scale [2]float64 `yaml:"scale" default:"[1, 1]" above:"0"`
	// The range of degrees that copies are turned by.
	Yaw [2]float64 `yaml:"yaw" default:"[0, 360]"`
	// The range of seconds by which the motion of copies lags.
	Delay [2]float64 `yaml:"delay"`
	// Colours, of which each copy takes one.
	Colors []color.NRGBA `yaml:"colors"`
}
