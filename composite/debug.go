package composite

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/splitframe/splitframe/region"
)

// Debug is a set of debug modes.
type Debug uint8

// The debug modes, which combine freely.
const (
	// ShowCenters marks the players, the frame's centre and the centres of its halves.
	ShowCenters Debug = 1 << iota
	// ShowColors tints each view: the first red, the second blue.
	ShowColors
	// SolidSplit puts view 1 on the left and view 2 on the right, with no line. Whoever makes
	// the regions obeys it: Split does, and Draw has nothing to do.
	SolidSplit
	// ForceRed makes every pixel red.
	ForceRed
)

var debugNames = []string{"show-centers", "show-colors", "solid-split", "force-red"}

// ParseDebug reads mode names separated by commas, such as "show-centers,show-colors".
func ParseDebug(list string) (Debug, error) {
	var modes Debug
	for _, name := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		i := slices.Index(debugNames, strings.ReplaceAll(strings.ToLower(name), "_", "-"))
		if i < 0 {
			return 0, fmt.Errorf("unknown debug mode %q: choose from %s", name, strings.Join(debugNames, ", "))
		}
		modes |= 1 << i
	}
	return modes, nil
}

// Has reports whether mode is in the set.
func (d Debug) Has(mode Debug) bool { return d&mode != 0 }

// String lists the modes as ParseDebug reads them.
func (d Debug) String() string {
	var names []string
	for i, name := range debugNames {
		if d.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// MarshalText lists the modes as String does.
func (d Debug) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText adds the listed modes to the set, so a flag of this type may be repeated.
func (d *Debug) UnmarshalText(list []byte) error {
	modes, err := ParseDebug(string(list))
	*d |= modes
	return err
}

var (
	red     = color.NRGBA{255, 0, 0, 255}
	orange  = color.NRGBA{255, 128, 0, 255}
	yellow  = color.NRGBA{255, 255, 0, 255}
	green   = color.NRGBA{0, 255, 0, 255}
	cyan    = color.NRGBA{0, 255, 255, 255}
	blue    = color.NRGBA{0, 0, 255, 255}
	violet  = color.NRGBA{128, 0, 255, 255}
	magenta = color.NRGBA{255, 0, 255, 255}
	white   = color.NRGBA{255, 255, 255, 255}
	black   = color.NRGBA{0, 0, 0, 255}

	viewTints    = [...]color.NRGBA{red, blue, green, yellow, magenta, cyan, orange, violet, white}
	playerColors = [...]color.NRGBA{green, yellow, magenta, orange, red, blue, violet, black}
)

func viewTint(view int, modes Debug) wash {
	if !modes.Has(ShowColors) {
		return wash{}
	}
	return newWash(viewTints[view%len(viewTints)], 0.3)
}

// disc is one mark of ShowCenters.
type disc struct {
	center region.Point
	radius float64
	wash   wash
}

func appendDiscs(discs []disc, frame image.Rectangle, players []region.Point) []disc {
	radius := 0.015 * float64(frame.Dx())
	for i, p := range players {
		discs = append(discs, disc{p, radius, newWash(playerColors[i%len(playerColors)], 0.8)})
	}
	return append(discs,
		disc{within(frame, region.Point{X: 0.5, Y: 0.5}), 0.6 * radius, newWash(white, 0.9)},
		disc{within(frame, region.Point{X: 0.25, Y: 0.5}), 0.6 * radius, newWash(cyan, 0.9)},
		disc{within(frame, region.Point{X: 0.75, Y: 0.5}), 0.6 * radius, newWash(cyan, 0.9)},
	)
}

// draw washes the pixels of the band whose centres are inside the disc.
func (d *disc) draw(dst *image.RGBA, band image.Rectangle) {
	rows := between(region.Span{X0: band.Min.Y, X1: band.Max.Y}, d.center.Y-d.radius, d.center.Y+d.radius)
	for y := rows.X0; y < rows.X1; y++ {
		dy := float64(y) + 0.5 - d.center.Y
		half := math.Sqrt(float64(d.radius*d.radius) - float64(dy*dy))
		if s := between(columns(band), d.center.X-half, d.center.X+half); s.X0 < s.X1 {
			d.wash.cover(runOf(dst, y, s))
		}
	}
}

// within takes a point that goes from 0 to 1 across r to pixels.
func within(r image.Rectangle, p region.Point) region.Point {
	return region.Point{
		X: float64(r.Min.X) + float64(p.X*float64(r.Dx())),
		Y: float64(r.Min.Y) + float64(p.Y*float64(r.Dy())),
	}
}
