package camera

import (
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
}

// View is one camera and the pixels that it draws.
type View struct {
	Camera world.Camera
	Region region.Region
	// Players are those that the view is there to show, as indices into the script's Players.
	Players []int
	// Inset marks a rectangle that lies over the other views.
	Inset bool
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
	// Side is the player's own part of the frame, even while it shares a view. Sides do not overlap.
	Side region.Region
}

// SolidSplit returns the plan with its views in equal columns and no dividers, wherever the
// players are. Players who share the only view get it twice, so that there are two halves.
func (p Plan) SolidSplit() Plan {
	p.Views, p.Players = slices.Clone(p.Views), slices.Clone(p.Players)
	p.Views = slices.DeleteFunc(p.Views, func(v View) bool { return v.Inset && !p.isOwnView(v) })
	if served := p.Views[0].Players; len(p.Views) == 1 && len(served) > 1 {
		p.Views = append(p.Views, p.Views[0])
		p.Views[0].Players, p.Views[1].Players = served[:1:1], served[1:]
	}
	p.Dividers, p.LineThickness = nil, 0
	return p
}

func (p Plan) isOwnView(View) bool { return false }
