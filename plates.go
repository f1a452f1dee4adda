package splitframe

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/region"
)

// PlateNames returns, sorted, the name of every camera in any frame: "player1", "player2" and so on
// for the players', and "extra1", "extra2" and so on for the others, such as a minimap.
func (r *Renderer) PlateNames() []string {
	names := map[string]bool{}
	for n := range r.Frames() {
		plan := r.framePlan(n)
		for _, p := range platesOf(&plan) {
			names[p.name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// DrawPlate sets dst to the whole picture of one camera in frame n, with no divider, effect or overlay.
// While the camera is absent the picture is black, or with Options.Transparent clear.
func (r *Renderer) DrawPlate(ctx context.Context, dst *image.RGBA, n int, name string) error {
	if err := r.checkPlate(dst, n, name); err != nil {
		return err
	}
	plan := r.framePlan(n)
	view, _ := findPlate(&plan, name)
	if view == nil {
		blank := image.Black
		if r.options.Transparent {
			blank = image.Transparent
		}
		draw.Draw(dst, dst.Rect, blank, image.Point{}, draw.Src)
		return ctx.Err()
	}
	f := r.borrowFrame(dst)
	defer r.returnFrame(f)
	return f.expose(ctx, n, func(dst *image.RGBA, t float64) {
		f.planViews(t)
		f.findCovers(t)
		f.pose(t)
		now, _ := findPlate(&f.current, name)
		if now == nil {
			now = view // The camera came or went while the shutter was open.
		}
		f.fades, f.peepholes = f.fades[:0], f.peepholes[:0]
		view := f.viewOf(now, dst)
		view.Region = wholeFrame
		f.engine.Draw(&f.posed.World, view)
		f.markPlayers(dst, now)
	})
}

// DrawMatte sets dst to white where frame n shows a plate, and to black elsewhere. Each pixel is white
// in exactly one matte: of players who share a camera, the first has it.
func (r *Renderer) DrawMatte(dst *image.RGBA, n int, name string) error {
	if err := r.checkPlate(dst, n, name); err != nil {
		return err
	}
	plan := r.framePlan(n)
	var owned region.Region
	if view, first := findPlate(&plan, name); first {
		owned = view.Region
	}
	composite.Matte(&image.RGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: r.Bounds()}, owned)
	return nil
}

func (r *Renderer) checkPlate(dst *image.RGBA, n int, name string) error {
	kind := strings.TrimRight(name, "0123456789")
	number, _ := strconv.Atoi(name[len(kind):])
	if number < 1 || kind != "extra" && (kind != "player" || number > len(r.scene.Players)) {
		return fmt.Errorf("there is no plate %q: use a name from PlateNames, such as player1", name)
	}
	return r.checkFrame(dst, n)
}

// plate names one of a plan's views.
type plate struct {
	name string
	view int
}

func platesOf(plan *camera.Plan) (plates []plate) {
	for _, player := range plan.Players {
		plates = append(plates, plate{fmt.Sprint("player", player.Index+1), player.View})
	}
	for view := range plan.Views {
		if !slices.ContainsFunc(plates, func(p plate) bool { return p.view == view }) {
			plates = append(plates, plate{fmt.Sprint("extra", len(plates)-len(plan.Players)+1), view})
		}
	}
	return plates
}

// findPlate returns the view that a name stands for, or nil, and whether it is the view's first name.
func findPlate(plan *camera.Plan, name string) (view *camera.View, first bool) {
	plates := platesOf(plan)
	i := slices.IndexFunc(plates, func(p plate) bool { return p.name == name })
	if i < 0 {
		return nil, false
	}
	return &plan.Views[plates[i].view], !slices.ContainsFunc(plates[:i], func(p plate) bool { return p.view == plates[i].view })
}
