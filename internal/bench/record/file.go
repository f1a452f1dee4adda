package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const mostFileBytes = 64 << 20

// JSON returns the run as it is stored.
func (r *Run) JSON() ([]byte, error) {
	data, err := json.MarshalIndent(r, "", "  ")
	return append(data, '\n'), err
}

// ReadFile reads a run that this or any earlier version saved.
func ReadFile(path string) (*Run, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// PowerShell's > writes UTF-16.
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), mostFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > mostFileBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MB", path, mostFileBytes>>20)
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*Run, error) {
	var run Run
	// A field of the wrong type does not stop the decoding, so a later format is known as such.
	err := json.Unmarshal(data, &run)
	if run.Format > Format {
		return nil, fmt.Errorf("%s: a later version of bench saved it, in format %d; this one reads up to %d", path, run.Format, Format)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: not a run saved by bench --save or --json: %w", place(path, data, err), err)
	}
	if run.Format < 1 || len(run.Results) == 0 {
		return nil, fmt.Errorf(`%s: not a run saved by bench --save or --json: it needs a "format" and "results"`, path)
	}
	names := map[string]bool{}
	for i := range run.Results {
		r := &run.Results[i]
		if err := r.check(); err != nil {
			return nil, fmt.Errorf("%s: results[%d]: %w", path, i, err)
		}
		if names[r.Name] {
			return nil, fmt.Errorf("%s: results[%d]: there are two rows named %q", path, i, r.Name)
		}
		names[r.Name] = true
	}
	return &run, nil
}

// place adds to a path the line of an error, if that is known.
func place(path string, data []byte, err error) string {
	var offset int64
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = e.Offset
	} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = e.Offset
	} else {
		return path
	}
	return fmt.Sprint(path, ":", 1+bytes.Count(data[:offset], []byte("\n")))
}

// check finds what the reports and the gate could not work with.
func (r *Result) check() error {
	repeats := len(r.Wall.Values)
	positive := func(values []float64) bool { return len(values) > 0 && slices.Min(values) > 0 }
	uneven := func(c Cost) bool { return len(c.Wall.Values) != repeats || len(c.CPU.Values) != repeats }
	switch {
	case r.Name == "" || r.Case.Scene == "":
		return errors.New("it needs a name and a case")
	case r.Width < 1 || r.Height < 1:
		return errors.New("it needs a width and a height above 0")
	case len(r.Frames) == 0 || len(r.FrameMS) != len(r.Frames):
		return errors.New("frames and frame_ms must be lists of one length")
	case !positive(r.Wall.Values) || r.Wall.Median <= 0 || !positive(r.Pace):
		return errors.New("wall_ns_per_pixel and pace_ns need values above 0")
	case len(r.Pace) != repeats || uneven(r.Cost) || r.Encode != nil && uneven(*r.Encode) ||
		slices.ContainsFunc(r.Stages, func(s Stage) bool { return uneven(s.Cost) }):
		return fmt.Errorf("every figure needs a value for each of the %d repeats", repeats)
	}
	return nil
}
