package camera

// Layout is a way for players to share the frame.
type Layout string

// The layouts.
const (
	Dynamic          Layout = "dynamic"
	GridLayout       Layout = "grid"
	Columns          Layout = "columns"
	Rows             Layout = "rows"
	Shared           Layout = "shared"
	PictureInPicture Layout = "picture-in-picture"
	Free             Layout = "free"
)

// Choices lists the values.
func (Layout) Choices() []string {
	return names(Dynamic, GridLayout, Columns, Rows, Shared, PictureInPicture, Free)
}

// Preset names a set of settings.
type Preset string

// The presets.
const (
	NoPreset    Preset = "none"
	ThreeCamera Preset = "three-camera"
	Flat        Preset = "2d"
)

// Choices lists the values.
func (Preset) Choices() []string { return names(NoPreset, ThreeCamera, Flat) }

// Force overrides a layout's own choice between one view and several.
type Force string

// The states to force.
const (
	Auto       Force = "none"
	ForceSplit Force = "split"
	ForceMerge Force = "merge"
)

// Choices lists the values.
func (Force) Choices() []string { return names(Auto, ForceSplit, ForceMerge) }

// Measure is a way to measure the distance between players.
type Measure string

// The measures.
const (
	Ground Measure = "ground"
	Space  Measure = "3d"
)

// Choices lists the values.
func (Measure) Choices() []string { return names(Ground, Space) }

// Framing is where a view of the dynamic layout holds its player.
type Framing string

// The framings.
const (
	Lean     Framing = "lean"
	Centroid Framing = "centroid"
)

// Choices lists the values.
func (Framing) Choices() []string { return names(Lean, Centroid) }

// Projection is a kind of lens.
type Projection string

// The projections.
const (
	Perspective  Projection = "perspective"
	Orthographic Projection = "orthographic"
)

// Choices lists the values.
func (Projection) Choices() []string { return names(Perspective, Orthographic) }

// LineAngle is what the line between two players is square to.
type LineAngle string

// The line is square to the players in 0..1 screen coordinates, in pixels, or on the ground.
const (
	ScreenAngle  LineAngle = "screen"
	PixelAngle   LineAngle = "pixels"
	BearingAngle LineAngle = "bearing"
)

// Choices lists the values.
func (LineAngle) Choices() []string { return names(ScreenAngle, PixelAngle, BearingAngle) }

// MergeStyle is how fixed cells become one view.
type MergeStyle string

// The styles of merge.
const (
	Fuse MergeStyle = "fuse"
	Peel MergeStyle = "peel"
)

// Choices lists the values.
func (MergeStyle) Choices() []string { return names(Fuse, Peel) }

// Corner is a corner of the frame.
type Corner string

// The corners.
const (
	TopRight    Corner = "top-right"
	TopLeft     Corner = "top-left"
	BottomRight Corner = "bottom-right"
	BottomLeft  Corner = "bottom-left"
)

// Choices lists the values.
func (Corner) Choices() []string { return names(TopRight, TopLeft, BottomRight, BottomLeft) }

// Ease is how the free camera comes to a key.
type Ease string

// The eases. Spline curves through the neighbouring keys, and Cut waits at the key before and jumps.
const (
	Linear    Ease = "linear"
	EaseIn    Ease = "in"
	EaseOut   Ease = "out"
	EaseInOut Ease = "in-out"
	Spline    Ease = "spline"
	Cut       Ease = "cut"
)

// Choices lists the values.
func (Ease) Choices() []string { return names(Linear, EaseIn, EaseOut, EaseInOut, Spline, Cut) }

func names[T ~string](values ...T) []string {
	list := make([]string, len(values))
	for i, v := range values {
		list[i] = string(v)
	}
	return list
}
