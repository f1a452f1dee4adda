package camera

import (
	"image/color"
	"reflect"

	"github.com/fogleman/fauxgl"
)

// Settings is the screen section of a scene file. Start from Defaults.
// Lengths in pixels are those of a frame of the scene's own size.
type Settings struct {
	// Preset changes the defaults of the other keys: three-camera or 2d.
	Preset Preset `yaml:"preset"`
	// Layout is how the players share the frame.
	Layout Layout `yaml:"layout"`
	// Players names the objects that the cameras follow.
	Players []string `yaml:"players"`
	// Force holds the screen split or merged, however far apart the players are.
	Force Force `yaml:"force"`

	// MaxSeparation is the distance between two players beyond which their views split.
	MaxSeparation float64 `yaml:"max_separation"`
	// Distance says whether MaxSeparation is measured along the ground or in 3D.
	Distance Measure `yaml:"distance"`
	// Framing is where a split view holds its player: leaning towards the others, or at the centroid of its side.
	Framing Framing `yaml:"framing"`
	// CentroidEase is how far past the split, as a share of the split distance, players go before they reach their centroids. 0 cuts.
	CentroidEase float64 `yaml:"centroid_ease"`
	// KeepOnScreen splits earlier, or pulls back, where a player would leave the frame.
	KeepOnScreen bool `yaml:"keep_on_screen"`
	// Smoothing is the seconds in which the cameras catch up half of the way with the players.
	Smoothing float64 `yaml:"smoothing"`

	// CameraOffset is where a camera stands, from the point that it looks at.
	CameraOffset fauxgl.Vector `yaml:"camera_offset"`
	// Projection is perspective or orthographic.
	Projection Projection `yaml:"projection"`
	// FOV is the vertical field of view of a perspective camera, in degrees.
	FOV float64 `yaml:"fov"`
	// PixelsPerUnit is the scale of an orthographic camera.
	PixelsPerUnit float64 `yaml:"pixels_per_unit"`
	// Near is the depth at which drawing starts.
	Near float64 `yaml:"near"`
	// Far is the depth at which drawing ends.
	Far float64 `yaml:"far"`
	// OcclusionFade is how transparent an object becomes when it hides a player, from 0 to 1.
	OcclusionFade float64 `yaml:"occlusion_fade"`

	// SplitLineThickness is how many pixels a divider reaches to each side. At 0 there is none.
	SplitLineThickness float64 `yaml:"split_line_thickness"`
	// SplitLineColor is the colour of dividers.
	SplitLineColor color.NRGBA `yaml:"split_line_color"`
	// AdaptiveSplitLineThickness grows the line from nothing as the players part.
	AdaptiveSplitLineThickness bool `yaml:"adaptive_split_line_thickness"`
	// SplitLineGrowth is the pixels that an adaptive line gains for each unit past the split. At 0 it is whole at twice the split distance.
	SplitLineGrowth float64 `yaml:"split_line_growth"`
	// SplitLineFrom is a distance from which the line shows although the cameras have not parted. At 0 it waits for them.
	SplitLineFrom float64 `yaml:"split_line_from"`
	// SplitLineAngle is what the line between two players is square to.
	SplitLineAngle LineAngle `yaml:"split_line_angle"`

	// JoinTime is the seconds that the screen takes to make room for a player, or to close up after one. 0 cuts.
	JoinTime float64 `yaml:"join_time"`
	// Grid places the cameras of the grid layout.
	Grid Grid `yaml:"grid"`
	// Merge fuses the views of grid, rows, columns and picture-in-picture when the players gather.
	Merge Merge `yaml:"merge"`
	// Insets are extra views over the frame, such as a minimap. Later ones lie on top.
	Insets []Inset `yaml:"insets"`
	// FreeCamera holds the keys of the free layout's camera, in order of time.
	FreeCamera []Key `yaml:"free_camera"`
}

// Grid places a third-person camera for each cell, on the side that CameraOffset points to.
type Grid struct {
	// Distance is how far from its player a camera stands, along the ground.
	Distance float64 `yaml:"distance"`
	// Height is how far above its player's origin a camera stands. It looks at the player's middle.
	Height float64 `yaml:"height"`
}

// Merge says when and how fixed cells become one view. The spread is the greatest distance between two players.
type Merge struct {
	// Enabled turns merging on.
	Enabled bool `yaml:"enabled"`
	// MergeDistance is the spread below which the cells merge.
	MergeDistance float64 `yaml:"merge_distance"`
	// SplitDistance is the spread above which they part again.
	SplitDistance float64 `yaml:"split_distance"`
	// Dwell is the seconds that the spread must stay past either distance.
	Dwell float64 `yaml:"dwell"`
	// Duration is the seconds that the change takes. 0 cuts.
	Duration float64 `yaml:"duration"`
	// Style is fuse, where the cells stay put, or peel, where they slide away.
	Style MergeStyle `yaml:"style"`
}

// Inset is an extra view in a rectangle. A field left at zero takes its default.
type Inset struct {
	// Follow names the player to follow. Without it the inset frames them all.
	Follow string `yaml:"follow"`
	// Minimap looks straight down, without perspective.
	Minimap bool `yaml:"minimap"`
	// Corner is where the inset sits: top-right by default.
	Corner Corner `yaml:"corner"`
	// Height is the inset's share of the frame's height: 0.3 by default.
	Height float64 `yaml:"height"`
	// Aspect is its width over its height: 1 for a minimap, otherwise the frame's.
	Aspect float64 `yaml:"aspect"`
	// Shift moves it this many pixels further from its corner, sideways.
	Shift float64 `yaml:"shift"`
	// CameraOffset is where its camera stands. By default it is the screen's.
	CameraOffset fauxgl.Vector `yaml:"camera_offset"`
	// FOV is its vertical field of view, in degrees. By default it is the screen's.
	FOV float64 `yaml:"fov"`
	// Span is the least number of units from its top to its bottom, without perspective. By default it is three times MaxSeparation for a minimap.
	Span float64 `yaml:"span"`
}

// Key places the free camera at one time.
type Key struct {
	// At is the time, in seconds.
	At float64 `yaml:"at"`
	// Position is where the camera stands.
	Position fauxgl.Vector `yaml:"position"`
	// Target is the point that it looks at.
	Target fauxgl.Vector `yaml:"target"`
	// FOV is its vertical field of view, in degrees. By default it is the screen's.
	FOV float64 `yaml:"fov"`
	// Ease is how the camera comes here from the key before: linear by default.
	Ease Ease `yaml:"ease"`
}

// Defaults returns the settings of a scene that has no screen section.
func Defaults() Settings {
	return Settings{
		Preset: NoPreset, Layout: Dynamic, Force: Auto,
		MaxSeparation: 20, Distance: Ground, Framing: Lean, CentroidEase: 0.5, KeepOnScreen: true,
		CameraOffset: fauxgl.V(0, 10, 10), Projection: Perspective, FOV: 75, PixelsPerUnit: 1,
		Near: 0.1, Far: 1000, OcclusionFade: 0.75,
		SplitLineThickness: 3, SplitLineColor: color.NRGBA{A: 255},
		AdaptiveSplitLineThickness: true, SplitLineAngle: ScreenAngle,
		JoinTime: 0.6,
		Grid:     Grid{Distance: 7, Height: 2},
		Merge:    Merge{MergeDistance: 5, SplitDistance: 11, Dwell: 0.25, Duration: 0.6, Style: Fuse},
	}
}

// WithPreset returns s with the keys of its old preset back at their defaults and those of a new one
// set, for a scene of the given size. To let a file override them, decode it again over the result.
// The old preset is s.Preset, so call this on the settings as they were before the file named the new one.
func (s Settings) WithPreset(preset Preset, width, height int) Settings {
	from, to := s.Preset.settings(width, height), preset.settings(width, height)
	return *s.changed(&from, &to)
}

func (p Preset) settings(width, height int) Settings {
	s, sides := Defaults(), float64(width+height)
	switch s.Preset = p; p {
	case ThreeCamera:
		s.Distance, s.Framing = Space, Centroid
		s.SplitLineAngle, s.SplitLineGrowth = BearingAngle, 1
	case Flat:
		s.Projection, s.CameraOffset = Orthographic, fauxgl.V(0, 500, 0)
		s.MaxSeparation, s.SplitLineFrom = 2*sides/5, sides/4
		s.SplitLineAngle, s.SplitLineGrowth = PixelAngle, 0.05
		s.Smoothing, s.OcclusionFade = fifthEachSixtieth, 0
	}
	return s
}

// changed returns s with every key that differs between from and to set as it is in to.
func (s *Settings) changed(from, to *Settings) *Settings {
	if s == from {
		return to
	}
	result := *s
	copyChanges(reflect.ValueOf(&result).Elem(), reflect.ValueOf(from).Elem(), reflect.ValueOf(to).Elem())
	return &result
}

func copyChanges(dst, from, to reflect.Value) {
	for i := range dst.NumField() {
		field := dst.Field(i)
		switch {
		case field.Type() == reflect.TypeFor[Grid](), field.Type() == reflect.TypeFor[Merge]():
			copyChanges(field, from.Field(i), to.Field(i))
		case !same(from.Field(i), to.Field(i)):
			field.Set(to.Field(i))
		}
	}
}

func same(a, b reflect.Value) bool {
	if a.Kind() == reflect.Slice {
		return reflect.DeepEqual(a.Interface(), b.Interface())
	}
	return a.Equal(b)
}

// fifthEachSixtieth is the half-life that closes 20% of a gap in 1/60 s: ln 0.5 / ln 0.8 / 60.
const fifthEachSixtieth = 0.05177139532508983
