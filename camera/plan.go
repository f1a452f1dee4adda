package camera

import (
	"image"
	"image/color"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/region"
	"github.com/splitframe/splitframe/world"
)

// Plan says what to draw where in one frame. Lengths are in the pixels of that frame.
type Plan struct {
	Time          float64
	Width, Height int
	Layout        Layout
	// Views have disjoint regions that cover the frame. Insets come last.
	Views    []View
	Dividers []Divider
	// Players are those in the game at this time, in the script's order.
	Players []Placement
	// Split reports whether the players are shown by more than one camera. Extra views do not count.
	Split bool
	// Fade goes from 0, merged, to 1, fully split. With more than two players it is the greatest of any pair.
	Fade float64
	// LineThickness is how far the thickest line between players reaches to each side.
	LineThickness float64
	// Distance is the greatest distance between two players, measured as the settings say.
	Distance float64
	// OcclusionFade is how transparent an object becomes when it hides a player.
	OcclusionFade float64
	// Turning is 0 while the cells have fixed borders, 1 while they turn with the players or have merged, and eases between.
	Turning float64
}

// View is one camera and the pixels that it draws.
type View struct {
	Camera world.Camera
	Region region.Region
	// Players are those that the view is there to show, as indices into the script's Players.
	Players []int
	// Inset marks a rectangle that lies over the other views, and Minimap one on which players get a dot.
	Inset, Minimap bool
}

// Divider is a line with round ends. It converts to a composite.Divider.
type Divider struct {
	From, To region.Point
	// Thickness is how far the line reaches to each side.
	Thickness float64
	Color     color.NRGBA
	// Opacity goes from 0 to 1, and multiplies the colour's alpha.
	Opacity float64
}

// Placement says where one player is shown.
type Placement struct {
	// Index is the player's place in the script's Players.
	Index    int
	Name     string
	Position fauxgl.Vector
	// View indexes the plan's Views.
	View int
	// Pixel is where the player's origin lands, through that view's camera.
	Pixel region.Point
	// Behind reports that the origin is behind that camera, so that Pixel shows something else.
	Behind bool
	// Side is the player's own part of the frame, even while it shares a view. Sides do not overlap.
	Side region.Region
	// Cell is the same, except that it stays where it was when fixed cells merge, or slides away with them.
	Cell region.Region
}

// Cameras returns how many views show the players. Extra views do not count.
func (p *Plan) Cameras() (n int) {
	for i := range p.Views {
		if !p.isExtra(i) {
			n++
		}
	}
	return n
}

func (p *Plan) isExtra(view int) bool {
	return p.Views[view].Inset && !slices.ContainsFunc(p.Players, func(at Placement) bool { return at.View == view })
}

// SolidSplit returns the plan with the players' views in equal columns and no dividers, wherever
// the players are. Players who share the only view get it twice, so that there are two halves.
func (p Plan) SolidSplit() Plan {
	var views []View
	for i, v := range p.Views {
		if !p.isExtra(i) {
			views = append(views, View{Camera: v.Camera, Players: v.Players})
		}
	}
	if served := views[0].Players; len(views) == 1 && len(served) > 1 {
		views = []View{{Camera: views[0].Camera, Players: served[:1:1]}, {Camera: views[0].Camera, Players: served[1:]}}
	}
	p.Players = slices.Clone(p.Players)
	for i := range views {
		v := &views[i]
		v.Region = region.Region{region.Rect(image.Rect(i*p.Width/len(views), 0, (i+1)*p.Width/len(views), p.Height))}
		for j := range p.Players {
			if at := &p.Players[j]; slices.Contains(v.Players, at.Index) {
				at.View, at.Side = i, nil
				if v.Players[0] == at.Index {
					at.Side = v.Region
				}
				at.Cell = at.Side
			}
		}
	}
	p.Views, p.Dividers, p.LineThickness, p.Turning = views, nil, 0, 0
	return p
}
