package golden

import (
	"strings"
	"unicode"
)

// Status is the outcome of one check.
type Status string

// The outcomes. The last four come only from updating.
const (
	Passed    Status = "passed"
	Different Status = "different"
	Missing   Status = "missing"  // a picture has no golden
	Orphaned  Status = "orphaned" // a golden has no picture
	Errored   Status = "error"    // a file could not be read or written

	Added   Status = "added"
	Updated Status = "updated"
	Removed Status = "removed"
	Kept    Status = "kept" // an orphan that the store did not write, and so does not remove
)

// Failed reports whether the outcome should fail a test.
func (s Status) Failed() bool {
	return s == Different || s == Missing || s == Orphaned || s == Errored
}

// Result is what one check found.
type Result struct {
	Name   string
	Status Status
	// Message explains the status in one line. It is empty for an exact match.
	Message string
	// Diff is nil unless two pictures were compared.
	Diff *Diff
	// Tolerance is the one that they were compared with.
	Tolerance Tolerance
	// ExpectedFile, ActualFile and DifferenceFile are the paths of those pictures that are on disk.
	ExpectedFile, ActualFile, DifferenceFile string
}

func (r Result) String() string {
	text := string(r.Status) + " " + r.Name
	if r.Message != "" {
		text += ": " + r.Message
	}
	if r.DifferenceFile != "" {
		return oneLine(text) + "\n\tsee " + oneLine(r.DifferenceFile)
	}
	return oneLine(text)
}

// oneLine keeps a name from steering a terminal, or starting a line that a CI server takes for a command.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

func (r Result) with(status Status, message string) Result {
	r.Status, r.Message = status, message
	return r
}

func (r Result) withDiff(d Diff) Result {
	r.Status, r.Diff = Passed, &d
	if !d.Match {
		r.Status = Different
	}
	if !d.Match || d.Pixels+d.Tolerated > 0 {
		r.Message = d.String()
	}
	return r
}
