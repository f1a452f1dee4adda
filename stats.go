package splitframe

import (
	"time"

	"github.com/splitframe/splitframe/raster"
)

// Stats says what drawing one frame took. The counts are the same on every run, and the times are
// zero unless Options.Timed is set. With motion blur, everything is summed over the sub-frames.
type Stats struct {
	// Stats has the counts, the times of cull, geometry, raster and shade, and the tiles' costs.
	raster.Stats
	// Views counts the cameras that were drawn.
	Views int
	// Pose is the time spent posing the world, placing the cameras and finding what hides a player.
	Pose time.Duration
	// Composite is the time spent joining the views, drawing dividers and averaging sub-frames.
	Composite time.Duration
	// Overlays has the time of each overlay that the frame has, in the order of drawing.
	Overlays []OverlayCost
}

// OverlayCost is the time that one kind of overlay took.
type OverlayCost struct {
	Name string
	Time time.Duration
}
