package splitframe

import (
	"fmt"
	"io"
	"math"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/camera"
)

// Trace says where the cameras and the players of one frame are. It is made to be written as JSON.
type Trace struct {
	Frame int `json:"frame"`
	// Time is the seconds into the video, and SceneTime those on the scene's clock, which slow motion holds back.
	Time      float64 `json:"time"`
	SceneTime float64 `json:"scene_time"`
	Layout    string  `json:"layout"`
	// Split reports whether the players are shown by more than one camera.
	Split bool `json:"split"`
	// LineThickness is how far the thickest divider reaches to each side, in pixels.
	LineThickness float64       `json:"line_thickness"`
	Views         []TraceView   `json:"views"`
	Players       []TracePlayer `json:"players"`
}

// TraceView is one camera of a Trace.
type TraceView struct {
	Eye    [3]float64 `json:"eye"`
	Target [3]float64 `json:"target"`
	// Share is the part of the frame that the view owns, from 0 to 1.
	Share float64 `json:"share"`
	Inset bool    `json:"inset,omitempty"`
}

// TracePlayer is one player of a Trace.
type TracePlayer struct {
	Name     string     `json:"name"`
	Position [3]float64 `json:"position"`
	// Pixel is where the player's origin lands in the finished frame.
	Pixel [2]float64 `json:"pixel"`
	// View indexes the trace's Views.
	View int `json:"view"`
}

// Trace describes frame n without drawing it. Lengths are rounded to a millionth.
func (r *Renderer) Trace(n int) Trace {
	plan := r.framePlan(n)
	trace := Trace{
		Frame: n, Time: r.Time(n), SceneTime: plan.Time, Layout: string(plan.Layout),
		Split: plan.Split, LineThickness: tidy(plan.LineThickness),
		Views: make([]TraceView, len(plan.Views)), Players: make([]TracePlayer, len(plan.Players)),
	}
	for i, view := range plan.Views {
		share := float64(view.Region.Area(r.Bounds())) / float64(plan.Width*plan.Height)
		trace.Views[i] = TraceView{triple(view.Camera.Eye), triple(view.Camera.Target), share, view.Inset}
	}
	for i, p := range plan.Players {
		trace.Players[i] = TracePlayer{p.Name, triple(p.Position), [2]float64{tidy(p.Pixel.X), tidy(p.Pixel.Y)}, p.View}
	}
	return trace
}

func triple(v fauxgl.Vector) [3]float64 { return [3]float64{tidy(v.X), tidy(v.Y), tidy(v.Z)} }

// tidy rounds a length. JSON has no infinity, which is where a point beside a camera lands.
func tidy(v float64) float64 {
	const far = 1e15
	if math.IsNaN(v) {
		return far
	}
	if v = math.Round(max(-far, min(far, v))*1e6) / 1e6; v == 0 {
		return 0 // and not -0
	}
	return v
}

// Log writes the debug log of frames first to last: the state, the distance and the cameras every
// interval seconds of scene time, or at 0 for each frame, and one line at each split and merge.
func (r *Renderer) Log(w io.Writer, first, last int, interval float64) error {
	log := camera.Log{Interval: interval}
	for n := first; n <= last; n++ {
		for _, line := range log.Lines(r.framePlan(n)) {
			if _, err := fmt.Fprintln(w, line); err != nil {
				return err
			}
		}
	}
	return nil
}

// Transition is a frame whose players are shown by more cameras, or fewer, than in the frame before.
type Transition struct {
	Frame int
	// Time is the seconds into the video.
	Time float64
	// Split is true if cameras parted, and false if they merged.
	Split bool
	// Views is how many cameras show the players from here on.
	Views int
}

// Transitions returns every split and merge, partial ones included, in order. It draws nothing.
func (r *Renderer) Transitions() []Transition {
	var transitions []Transition
	before := 0
	for n := range r.Frames() {
		plan := r.director.Plan(r.scene.Time(float64(n)), r.options.Width, r.options.Height)
		views := plan.Cameras()
		if n > 0 && views != before {
			transitions = append(transitions, Transition{n, r.Time(n), views > before, views})
		}
		before = views
	}
	return transitions
}
