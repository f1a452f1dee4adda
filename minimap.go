package splitframe

import (
	"image"
	"image/color"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/composite"
	"github.com/splitframe/splitframe/region"
)

// dotRadius is the share of the frame's height that a player's dot on a minimap reaches.
const dotRadius = 0.007

// markPlayers gives each player a dot of its colour, with a white rim, if the view is a minimap.
func (f *frame) markPlayers(dst *image.RGBA, view *camera.View) {
	if !view.Minimap {
		return
	}
	radius := dotRadius * float64(f.options.Height)
	for _, p := range f.current.Players {
		x, y, _ := view.Camera.Project(p.Position)
		at := region.Point{X: settle(x), Y: settle(y)}
		if !f.owns(view, at) {
			continue
		}
		for _, dot := range [...]composite.Divider{
			{From: at, To: at, Thickness: 1.35 * radius, Color: color.NRGBA{255, 255, 255, 255}, Opacity: 1},
			{From: at, To: at, Thickness: radius, Color: f.scene.Players[p.Index].Color, Opacity: 1},
		} {
			f.layers.Dividers = append(f.layers.Dividers[:0], dot)
			composite.Draw(dst, &composite.Frame{Dividers: f.layers.Dividers})
		}
	}
}
