package splitframe

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/internal/occlusion"
	"github.com/splitframe/splitframe/internal/overlay"
	"github.com/splitframe/splitframe/internal/spare"
	"github.com/splitframe/splitframe/raster"
	"github.com/splitframe/splitframe/scene"
)

// Renderer draws the frames of one scene. All of its methods are safe for concurrent use.
type Renderer struct {
	scene    *scene.Scene
	options  Options
	director *camera.Director
	engine   raster.Engine
	overlays *overlay.Set
	// cuts are the times, in order, at which a player or a camera jumps.
	cuts []float64

	finder  occlusion.Finder
	history occlusion.History

	// idle holds the working memory of finished frames.
	idle spare.List[frame]
}

// New returns a renderer for a scene, which must not change afterwards.
func New(s *scene.Scene, options Options) (*Renderer, error) {
	switch o := &options; {
	case o.Width == 0 && o.Height == 0:
		o.Width, o.Height = s.Width, s.Height
	case o.Width == 0:
		o.Width = max(1, (o.Height*s.Width+s.Height/2)/s.Height)
	case o.Height == 0:
		o.Height = max(1, (o.Width*s.Height+s.Width/2)/s.Width)
	}
	options.Samples = cmp.Or(options.Samples, s.Samples)
	if err := options.check(); err != nil {
		return nil, err
	}
	director, err := camera.New(s.Script)
	if err != nil {
		return nil, err
	}
	overlays, err := overlay.New(s, image.Pt(options.Width, options.Height))
	if err != nil {
		return nil, err
	}
	cuts := slices.Concat(s.Cuts(), director.Cuts())
	slices.Sort(cuts)
	return &Renderer{
		scene: s, options: options, director: director, engine: newEngine(options),
		overlays: overlays, cuts: slices.Compact(cuts),
	}, nil
}

// Options returns the renderer's options, with the size and the samples filled in.
func (r *Renderer) Options() Options { return r.options }

// Bounds returns the rectangle of a frame. Its top left is (0, 0).
func (r *Renderer) Bounds() image.Rectangle {
	return image.Rect(0, 0, r.options.Width, r.options.Height)
}

// Frames returns the number of frames. They count from 0.
func (r *Renderer) Frames() int { return r.scene.Frames }

// Rate returns the frames a second.
func (r *Renderer) Rate() scene.Rate { return r.scene.Rate }

// Time returns the seconds into the video at which frame n shows. In slow motion the scene's own
// clock falls behind it.
func (r *Renderer) Time(n int) float64 { return r.scene.Rate.Seconds(float64(n)) }

func (r *Renderer) checkFrame(dst *image.RGBA, n int) error {
	if dst == nil || dst.Rect.Size() != r.Bounds().Size() {
		return fmt.Errorf("the image to draw into must be %dx%d", r.options.Width, r.options.Height)
	}
	if n < 0 || n >= r.Frames() {
		return fmt.Errorf("there is no frame %d: the scene has frames 0 to %d", n, r.Frames()-1)
	}
	return nil
}

// plan returns the plan at scene time t, as it is drawn.
func (r *Renderer) plan(t float64) camera.Plan {
	plan := r.director.Plan(t, r.options.Width, r.options.Height)
	if r.options.Debug.Has(composite.SolidSplit) {
		return plan.SolidSplit()
	}
	return plan
}

// framePlan returns the plan of frame n, as it is drawn.
func (r *Renderer) framePlan(n int) camera.Plan { return r.plan(r.scene.Time(float64(n))) }
