package record

import (
	"fmt"
	"strconv"

	"github.com/splitframe/splitframe/internal/frames"
)

// Case says what to measure. A field left at zero keeps the scene's own setting.
type Case struct {
	// Scene is the name of a built-in workload, or the path of a file.
	Scene   string `json:"scene"`
	Size    Size   `json:"size,omitzero"`
	Samples int    `json:"samples,omitempty"`
	Engine  string `json:"engine,omitempty"`
	Workers int    `json:"workers,omitempty"`
	// Players, Angle and Split each make the cameras follow stand-ins in place of the scene's players.
	Players int `json:"players,omitempty"`
	// Angle is the line's, in degrees counter-clockwise from level.
	Angle *float64 `json:"angle,omitempty"`
	Split string   `json:"split,omitempty"`
	// Method is how the compositor workload joins its two buffers.
	Method string `json:"method,omitempty"`
	// Frames is a list such as "0-59:10".
	Frames string   `json:"frames,omitempty"`
	Set    []string `json:"set,omitempty"`
	Debug  string   `json:"debug,omitempty"`
}

// The values of Case.Split.
const (
	Merged = "merged" // one view
	Whole  = "whole"  // all of each view, and then the compositor
	Owned  = "owned"  // only the pixels that each view owns
)

// The values of Case.Method.
const (
	Copy     = "copy"      // one buffer, with no split
	Spans    = "spans"     // the compositor
	Marked   = "marked"    // the compositor, with tints and markers
	PerPixel = "per-pixel" // a loop that decides each pixel, as a shader does
)

// Setting is one part of a row's name.
type Setting struct{ Key, Value string }

func (s Setting) String() string { return s.Key + "=" + s.Value }

// Settings lists what tells the case from others of its scene. Set and Debug are left out, so that
// a run with them can be held against a run without.
func (c Case) Settings() (settings []Setting) {
	add := func(key, value string, given bool) {
		if given {
			settings = append(settings, Setting{key, value})
		}
	}
	add("size", c.Size.String(), c.Size != Size{})
	add("samples", strconv.Itoa(c.Samples), c.Samples != 0)
	add("engine", c.Engine, c.Engine != "")
	add("workers", strconv.Itoa(c.Workers), c.Workers != 0)
	add("players", strconv.Itoa(c.Players), c.Players != 0)
	add("split", c.Split, c.Split != "")
	add("method", c.Method, c.Method != "")
	if c.Angle != nil {
		add("angle", fmt.Sprint(*c.Angle), true)
	}
	add("frames", c.Frames, c.Frames != "")
	return settings
}

// Size is written as 1920x1080.
type Size struct{ Width, Height int }

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// MarshalText implements encoding.TextMarshaler.
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Size) UnmarshalText(text []byte) error {
	point, err := frames.ParseSize(string(text))
	*s = Size{point.X, point.Y}
	return err
}
