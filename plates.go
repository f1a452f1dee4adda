package splitframe

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/raster"
	"github.com/splitframe/splitframe/region"
)

// Plate is the whole picture of one camera, with no divider, effect or overlay.
type Plate struct {
	// Name is "player1", "player2" and so on for a player's camera, and "extra1", "extra2" and so on
	// for the others, such as a minimap. A camera keeps its name from frame to frame.
	Name  string
	Image *image.RGBA
	// Matte is white where the frame shows this plate, and black elsewhere. Each pixel is white in
	// exactly one of a frame's mattes.
	Matte *image.Gray
}

// Plates draws a plate for each player in frame n, and then for each other camera. Players who share
// a camera share one Image, and the first of them has its matte.
func (r *Renderer) Plates(ctx context.Context, n int) ([]Plate, error) {
	if err := r.checkFrame(n); err != nil {
		return nil, err
	}
	plan := r.plan(r.scene.Time(float64(n)))
	pictures := make([]*image.RGBA, len(plan.Views))
	var plates []Plate
	for _, source := range plateSources(&plan) {
		plate := Plate{Name: source.name, Matte: image.NewGray(r.Bounds())}
		if pictures[source.view] == nil {
			pictures[source.view] = image.NewRGBA(r.Bounds())
			if err := r.drawPlate(ctx, pictures[source.view], n, &plan, source); err != nil {
				return nil, err
			}
			fillMatte(plate.Matte, plan.Views[source.view].Region)
		}
		plate.Image = pictures[source.view]
		plates = append(plates, plate)
	}
	return plates, nil
}

type plateSource struct {
	name string
	view int
}

func plateSources(plan *camera.Plan) []plateSource {
	var sources []plateSource
	for _, player := range plan.Players {
		sources = append(sources, plateSource{fmt.Sprint("player", player.Index+1), player.View})
	}
	for view := range plan.Views {
		if !slices.ContainsFunc(sources, func(s plateSource) bool { return s.view == view }) {
			sources = append(sources, plateSource{fmt.Sprint("extra", len(sources)-len(plan.Players)+1), view})
		}
	}
	return sources
}

// drawPlate is the pipeline for one camera alone.
func (r *Renderer) drawPlate(ctx context.Context, dst *image.RGBA, n int, plan *camera.Plan, source plateSource) error {
	f := r.borrowFrame(dst)
	defer r.returnFrame(f)
	return f.expose(ctx, n, func(dst *image.RGBA, t float64) {
		f.planViews(t)
		f.findCovers(t)
		f.pose(t)
		// A camera that comes or goes while the shutter is open stays as it is at the frame's time.
		view := &plan.Views[source.view]
		for _, s := range plateSources(&f.current) {
			if s.name == source.name {
				view = &f.current.Views[s.view]
			}
		}
		f.fades = f.fades[:0]
		f.engine.Draw(&f.posed.World, raster.View{Dst: dst, Camera: view.Camera, Region: wholeFrame, Fades: f.fadesIn(view)})
	})
}

func fillMatte(matte *image.Gray, owned region.Region) {
	var spans []region.Span
	for y := range matte.Rect.Dy() {
		spans = owned.AppendSpans(spans[:0], y, 0, matte.Rect.Dx())
		for _, span := range spans {
			for x := span.X0; x < span.X1; x++ {
				matte.Pix[y*matte.Stride+x] = 255
			}
		}
	}
}
