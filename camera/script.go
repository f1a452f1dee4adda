// Package camera plans the frames of a split screen: players' positions and settings go in, and
// cameras, regions and dividers come out. It knows nothing of meshes, pixels or files.
//
// A plan is a pure function of a Script and a time. Whatever needs history is solved on a fixed
// step, so plans do not depend on the frame rate or on the order in which they are asked for.
//
// Inside, a rig gives each player a pose and a layout gives each a site, whose Voronoi cell is its
// side of the frame. Together they are a shot. Every transition is a blend of two shots.
package camera

import (
	"slices"

	"github.com/fogleman/fauxgl"
)

// Limits on a Script.
const (
	MaxPlayers = 8
	MaxInsets  = 8
	// MaxOverlap is how many eased changes may be under way at once.
	MaxOverlap = 4
)

// Script is all that decides the cameras of a scene.
type Script struct {
	// Width and Height are the scene's own size, to which lengths in pixels refer.
	Width, Height int
	// Screen holds until the first change.
	Screen Settings
	// Changes are in order of time.
	Changes []Change
	Players []Player
}

// Change replaces the settings at a time.
type Change struct {
	// At is when the change starts, in seconds.
	At float64
	// Duration is how long it eases for. 0 cuts.
	Duration float64
	// Screen is the whole of the new settings: a copy of those before, with some keys changed.
	Screen Settings
}

// Player is something for a camera to follow.
type Player struct {
	Name string
	// Position gives the player's origin at any time. It must be pure, quick and safe for concurrent use.
	Position func(t float64) fauxgl.Vector
	// Body bounds the player around its origin, scaled but not turned. Zero means 1 × 1.8 × 1, standing on the origin.
	Body fauxgl.Box
	// CameraOffset replaces the screen's, unless it is zero.
	CameraOffset fauxgl.Vector
	// The player is in the game from Join until Leave. A Leave of 0 means that it never leaves.
	Join, Leave float64
	// Cuts are the times, in order, at which Position jumps. At a cut it gives the new place.
	Cuts []float64
}

// Bounds returns Body, or the standard one if it has no size.
func (p *Player) Bounds() fauxgl.Box {
	if p.Body.Size() == (vector{}) {
		return standardBody
	}
	return p.Body
}

// screen returns the settings once the first n changes are over.
func (s *Script) screen(n int) *Settings {
	if n == 0 {
		return &s.Screen
	}
	return &s.Changes[n-1].Screen
}

// recasts reports whether change n eases from following some players to following others.
func (s *Script) recasts(n int) bool {
	return s.Changes[n].Duration > 0 && !slices.Equal(s.screen(n).Players, s.screen(n+1).Players)
}

// find returns the index of the named player, or -1.
func (s *Script) find(name string) int {
	return slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == name })
}
