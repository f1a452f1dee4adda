package golden

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"regexp"
	"strings"
	"testing"
)

const markup = `</h2><script>alert("&")</script>]]>'`

func sampleReport(t *testing.T) Report {
	inScratch(t)
	seed(t, "", "a")
	different := (&Store{Dir: "g"}).Check(Case{Name: "a", Image: flat(sky)})
	different.Name = markup
	return Report{Title: markup, Results: []Result{
		{Name: markup, Status: Passed}, different,
		{Name: "b", Status: Missing, Message: markup}, {Name: "c\x00\xff", Status: Errored, Message: markup},
	}}
}

func written(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestHTMLHoldsThePicturesAndKeepsNamesAsText(t *testing.T) {
	page := string(written(t, sampleReport(t).WriteHTML))
	if strings.Contains(page, "<script>alert") || strings.Count(page, "&lt;script&gt;alert") != 6 {
		t.Error("a name is not shown as text")
	}
	contains(t, page, "1 error, 1 different, 1 missing, 1 passed")
	sources := regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(page, -1)
	want := []image.Image{divided(), flat(sky), Difference(divided(), flat(sky), Tolerance{})}
	if len(sources) != len(want) {
		t.Fatalf("the page has %d sources", len(sources))
	}
	for i, source := range sources {
		img, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(source[1], "data:image/png;base64,"))))
		if err != nil || !Compare(want[i], img, Tolerance{}).Match {
			t.Errorf("picture %d is wrong: %v", i, err)
		}
	}
}

func TestJUnit(t *testing.T) {
	var got struct {
		Suite struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
			Errors   int `xml:"errors,attr"`
			Cases    []struct {
				Name    string `xml:"name,attr"`
				Failure string `xml:"failure"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal(written(t, sampleReport(t).WriteJUnit), &got); err != nil {
		t.Fatal(err)
	}
	if s := got.Suite; s.Tests != 4 || s.Failures != 2 || s.Errors != 1 || s.Cases[0].Name != markup || s.Cases[0].Failure != "" {
		t.Fatalf("got %+v", s)
	}
	contains(t, got.Suite.Cases[1].Failure, markup, "20 of 800")
}

func TestJSON(t *testing.T) {
	var got struct {
		Failed  bool
		Counts  map[string]int
		Results []struct {
			Name string
			Diff struct{ Bounds [4]int }
		}
	}
	if err := json.Unmarshal(written(t, sampleReport(t).WriteJSON), &got); err != nil {
		t.Fatal(err)
	}
	if r := got.Results[1]; !got.Failed || got.Counts["missing"] != 1 || r.Name != markup || r.Diff.Bounds != [4]int{20, 0, 1, 20} {
		t.Errorf("got %+v", got)
	}
}

func TestEmptyReportFails(t *testing.T) {
	if !(Report{}).Failed() {
		t.Error("a run that checked nothing passed")
	}
}

func TestANameCannotStartALine(t *testing.T) {
	const name = "a\x1b\n::error::b"
	got := Result{Name: name, Status: Different, Message: name, DifferenceFile: name}.String()
	if want := "different a ::error::b: a ::error::b\n\tsee a ::error::b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
