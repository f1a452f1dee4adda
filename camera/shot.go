package camera

import (
	"image/color"
	"math"

	"github.com/splitframe/splitframe/internal/unfused"
)

// shot is a frame's cameras and cells in a form that can be blended. Its arrays go by player.
type shot struct {
	// cast is who the cameras follow, and seated is who has a seat: the same, except under a free camera.
	cast, seated set
	seats        [MaxPlayers]seat
	// borders has an entry for each pair, the lower index first.
	borders [MaxPlayers][MaxPlayers]border
	// insets has one window for each player, then one for each extra view.
	insets [MaxPlayers + MaxInsets]window
	// tracking is 1 if the sites follow the players, and 0 if they are fixed in the frame.
	tracking float64
	// free goes from 0 to 1 as the free camera takes over.
	free float64
	// merged goes from 0 to 1 as fixed cells become one view.
	merged float64
	look   look
}

// loose reports whether the shot is the free camera's, which has no cells. In a blend it takes the other shot's.
func (s *shot) loose() bool { return s.free == 1 }

// seat is one player's camera and cell.
type seat struct {
	pose pose
	site point
	// twin, unless it is zero, gives the player two cells, this far to either side of the site.
	twin point
}

// border is how two players are divided.
type border struct {
	// fade is 0 when they share a camera, and 1 when they are fully apart.
	fade float64
	// thickness is in pixels, and ink is that times the line's opacity.
	thickness, ink float64
}

// look is what a shot takes from its settings as it is.
type look struct {
	// color is red, green, blue and alpha, from 0 to 255.
	color                    [4]float64
	thickness, occlusionFade float64
}

func (l look) nrgba() color.NRGBA {
	part := func(i int) uint8 { return uint8(math.Round(l.color[i] + slack)) }
	return color.NRGBA{R: part(0), G: part(1), B: part(2), A: part(3)}
}

func (l look) mix(to look, u float64) look {
	for i := range l.color {
		l.color[i] = unfused.Lerp(l.color[i], to.color[i], u)
	}
	return look{l.color, unfused.Lerp(l.thickness, to.thickness, u), unfused.Lerp(l.occlusionFade, to.occlusionFade, u)}
}

func (s *shot) border(i, j int) *border { return &s.borders[min(i, j)][max(i, j)] }

func (s *shot) diagram() (d diagram) {
	for i := range s.seated.all() {
		seat := &s.seats[i]
		d.add(i, sub(seat.site, seat.twin))
		if seat.twin != (point{}) {
			d.add(i, add(seat.site, seat.twin))
		}
	}
	return d
}
