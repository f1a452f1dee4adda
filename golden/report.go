package golden

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// Report is the results of one run.
type Report struct {
	Title   string
	Results []Result
}

// Count returns the number of results with a status.
func (r Report) Count(status Status) int {
	n := 0
	for _, result := range r.Results {
		if result.Status == status {
			n++
		}
	}
	return n
}

// Failed reports whether any result is a failure, or there is none: a run that checks nothing proves nothing.
func (r Report) Failed() bool {
	for _, result := range r.Results {
		if result.Status.Failed() {
			return true
		}
	}
	return len(r.Results) == 0
}

// statuses is in the order in which a reader wants them.
var statuses = []Status{Errored, Different, Missing, Orphaned, Updated, Added, Removed, Kept, Passed}

// Summary returns a line such as "2 different, 1 missing, 40 passed".
func (r Report) Summary() string {
	var parts []string
	for _, status := range statuses {
		if n := r.Count(status); n > 1 && status == Errored {
			parts = append(parts, fmt.Sprintf("%d errors", n))
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, status))
		}
	}
	if parts == nil {
		return "nothing was checked"
	}
	return strings.Join(parts, ", ")
}

// WriteJSON writes the report as one JSON object. Later versions may add keys.
func (r Report) WriteJSON(w io.Writer) error {
	type diff struct {
		ExpectedSize [2]int  `json:"expected_size"`
		ActualSize   [2]int  `json:"actual_size"`
		Pixels       int     `json:"pixels"`
		Tolerated    int     `json:"tolerated"`
		Bounds       [4]int  `json:"bounds"`
		MeanGap      float64 `json:"mean_gap"`
		WorstGap     int     `json:"worst_gap"`
		Worst        [2]int  `json:"worst"`
	}
	type result struct {
		Name       string `json:"name"`
		Status     Status `json:"status"`
		Message    string `json:"message,omitempty"`
		Diff       *diff  `json:"diff,omitempty"`
		Expected   string `json:"expected,omitempty"`
		Actual     string `json:"actual,omitempty"`
		Difference string `json:"difference,omitempty"`
	}
	report := struct {
		Title   string         `json:"title"`
		Failed  bool           `json:"failed"`
		Counts  map[Status]int `json:"counts"`
		Results []result       `json:"results"`
	}{r.Title, r.Failed(), map[Status]int{}, []result{}}
	for _, from := range r.Results {
		to := result{from.Name, from.Status, from.Message, nil, from.ExpectedFile, from.ActualFile, from.DifferenceFile}
		if d := from.Diff; d != nil {
			to.Diff = &diff{
				[2]int{d.ExpectedSize.X, d.ExpectedSize.Y}, [2]int{d.ActualSize.X, d.ActualSize.Y}, d.Pixels, d.Tolerated,
				[4]int{d.Bounds.Min.X, d.Bounds.Min.Y, d.Bounds.Dx(), d.Bounds.Dy()}, d.MeanGap, d.WorstGap, [2]int{d.Worst.X, d.Worst.Y},
			}
		}
		report.Counts[from.Status]++
		report.Results = append(report.Results, to)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

// WriteJUnit writes the report as JUnit XML, with a test case for each result.
func (r Report) WriteJUnit(w io.Writer) error {
	type problem struct {
		Type    Status `xml:"type,attr"`
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
	type testCase struct {
		Class   string   `xml:"classname,attr"`
		Name    string   `xml:"name,attr"`
		Failure *problem `xml:"failure"`
		Error   *problem `xml:"error"`
	}
	type testSuite struct {
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Errors   int        `xml:"errors,attr"`
		Cases    []testCase `xml:"testcase"`
	}
	suite := testSuite{Name: r.Title, Tests: len(r.Results)}
	for _, result := range r.Results {
		c := testCase{Class: r.Title, Name: result.Name}
		switch found := (&problem{result.Status, result.Message, result.String()}); {
		case result.Status == Errored:
			c.Error = found
			suite.Errors++
		case result.Status.Failed():
			c.Failure = found
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name  `xml:"testsuites"`
		Suite   testSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
