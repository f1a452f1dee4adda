package workload

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/fogleman/fauxgl"

	"github.com/splitframe/splitframe/camera"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/scene"
)

// standInGap is the distance between neighbours on the ring, in split distances.
const standInGap = 2

// withStandIns returns a scene whose cameras follow unseen players on a ring around the scene's own.
// The world stays as it is, so any scene can be swept. Unless the case fixes the line's angle, the
// ring turns once in the scene's length: every count of players then looks at much the same things.
func withStandIns(original *scene.Scene, c record.Case) (*scene.Scene, error) {
	count := cmp.Or(c.Players, 2)
	switch {
	case count < 1 || count > camera.MaxPlayers:
		return nil, fmt.Errorf("there may be 1 to %d players, not %d", camera.MaxPlayers, count)
	case c.Angle != nil && count != 2:
		return nil, fmt.Errorf("an angle is that of the line between two players, not %d", count)
	case !slices.Contains([]string{"", record.Merged, record.Whole, record.Owned}, c.Split):
		return nil, fmt.Errorf("unknown split %q", c.Split)
	}
	s := *original
	s.Script.Screen, s.Script.Changes = heldScreen(s.Script.Screen, c), nil
	screen := &s.Script.Screen

	radius := standInGap * screen.MaxSeparation / (2 * math.Sin(math.Pi/float64(max(count, 2))))
	length := s.Time(float64(s.Frames))
	facing := math.Atan2(screen.CameraOffset.X, screen.CameraOffset.Z)
	s.Script.Players, s.Players = nil, slices.Clone(s.Players)
	for i := range count {
		name, place := fmt.Sprint("stand-in ", i+1), float64(i)/float64(count)
		if c.Split == record.Merged {
			place = 0
		}
		s.Script.Players = append(s.Script.Players, camera.Player{Name: name, Position: func(t float64) fauxgl.Vector {
			turns := t / length
			if c.Angle != nil {
				turns = *c.Angle / 360
			}
			sin, cos := math.Sincos(facing + 2*math.Pi*(turns+place))
			return middle(original.Script.Players, t).Add(fauxgl.V(sin, 0, cos).MulScalar(radius))
		}})
		if i == len(s.Players) {
			s.Players = append(s.Players, scene.Player{Name: name, Object: -1})
		}
	}
	return &s, nil
}

// heldScreen drops the settings that name the scene's players, or would keep the case from showing.
func heldScreen(screen camera.Settings, c record.Case) camera.Settings {
	screen.Players, screen.Insets, screen.FreeCamera, screen.Force = nil, nil, nil, camera.Auto
	screen.AdaptiveSplitLineThickness = false
	if c.Angle != nil || c.Split == record.Merged || screen.Layout == camera.Free || screen.Layout == camera.Shared {
		screen.Layout = camera.Dynamic
	}
	if c.Angle != nil {
		screen.SplitLineAngle = camera.BearingAngle
	}
	return screen
}

// middle returns the mean place of players, or the origin if there are none.
func middle(players []camera.Player, t float64) (mean fauxgl.Vector) {
	for _, p := range players {
		mean = mean.Add(p.Position(t).DivScalar(float64(len(players))))
	}
	return mean
}
