package splitframe

import (
	"image"
	"time"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/occlusion"
	"github.com/splitframe/splitframe/internal/overlay"
	"github.com/splitframe/splitframe/raster"
	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/scene"
)

// frame is the state of one frame on its way through the pipeline. Its memory serves the next.
type frame struct {
	*Renderer
	// dst is the caller's image, moved to the origin.
	dst   image.RGBA
	stats Stats
	// shown is the frame's own scene time, about which the shutter opens.
	shown float64

	posed     scene.Pose
	current   camera.Plan
	players   []overlay.Player
	sights    []occlusion.Sight
	covers    []occlusion.Cover
	fades     []raster.Fade
	peepholes []raster.Peephole
	views     []raster.View
	layers    composite.Frame

	// viewBuffers hold one view each, and moment one sub-frame of the exposure.
	viewBuffers []*image.RGBA
	moment      *image.RGBA
	exposure    composite.Exposure
}

var wholeFrame = region.Whole()

func (r *Renderer) borrowFrame(dst *image.RGBA) *frame {
	f := r.idle.Take()
	f.Renderer = r
	f.dst, f.stats = image.RGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: r.Bounds()}, Stats{}
	return f
}

func (r *Renderer) returnFrame(f *frame) {
	f.dst.Pix = nil
	r.idle.Put(f)
}

func (f *frame) pose(t float64) {
	defer f.charge(&f.stats.Pose, f.now())
	f.scene.PoseBlurred(&f.posed, t, f.shown)
	if f.options.Transparent {
		f.posed.World.Environment.Background.A = 0
	}
}

func (f *frame) planViews(t float64) {
	defer f.charge(&f.stats.Pose, f.now())
	f.current = f.plan(t)
}

// drawViews draws the plan's views. Their regions are disjoint, so they can go straight into dst.
func (f *frame) drawViews(dst *image.RGBA) {
	f.views, f.fades, f.peepholes = f.views[:0], f.fades[:0], f.peepholes[:0]
	for i := range f.current.Views {
		view := f.viewOf(&f.current.Views[i], dst)
		if f.options.WholeViews || f.options.Engine == Fauxgl {
			if i == len(f.viewBuffers) {
				f.viewBuffers = append(f.viewBuffers, image.NewRGBA(f.Bounds()))
			}
			view.Dst = f.viewBuffers[i]
		}
		if f.options.WholeViews {
			view.Region = wholeFrame
		}
		f.views = append(f.views, view)
	}
	f.stats.Views += len(f.views)
	f.stats.Add(f.engine.Draw(&f.posed.World, f.views...))
}

// now starts timing a stage, which charge ends.
func (f *frame) now() time.Time {
	if !f.options.Timed {
		return time.Time{}
	}
	return time.Now()
}

func (f *frame) charge(total *time.Duration, start time.Time) {
	if f.options.Timed {
		*total += time.Since(start)
	}
}
