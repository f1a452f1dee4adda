package camera

import (
	"reflect"

	"github.com/splitframe/splitframe/region"
)

// Director plans the frames of one script. It is safe for concurrent use.
type Director struct{ script Script }

// New checks a script, and returns its director or an *Error. The script's slices must not change afterwards.
func New(script Script) (*Director, error) {
	if err := script.check(); err != nil {
		return nil, err
	}
	return &Director{script}, nil
}

// Plan returns the plan of a frame of the given size at time t. At any size the framing is that of
// the script's own: lengths in pixels scale with the height.
func (d *Director) Plan(t float64, width, height int) Plan { return Plan{} }

// Cuts returns the times, in order, at which the script makes cameras jump.
func (d *Director) Cuts() []float64 { return nil }

// Divide shares a frame between 1 to MaxPlayers players who are seen at the given pixels.
// It returns each one's region and the dividers, which take their look from style.
func Divide(players []region.Point, width, height int, style Divider) ([]region.Region, []Divider) {
	return nil, nil
}

// Log turns successive plans into the lines of the debug log.
type Log struct {
	// Interval is the seconds of scene time between lines of state. At 0 every plan gets one.
	Interval float64
}

// Lines returns what the log says of the next plan, without line ends.
func (l *Log) Lines(p Plan) []string { return nil }

func (s *Settings) changed(from, to *Settings) *Settings { _ = reflect.ValueOf(s); return to }
