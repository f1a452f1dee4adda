package golden

import (
	_ "embed" // for the page
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"

	"github.com/splitframe/splitframe/internal/fastpng"
)

//go:embed report.html
var pageSource string

// pictureBudget is how many bytes of pictures a page takes before it lists the rest without them.
// Browsers are slow to open more.
const pictureBudget = 150 << 20

type section struct {
	Result
	Figures []figure
	Note    string
}

type figure struct {
	Kind string
	// Source is the whole attribute. The template would be slow to escape a URL that cannot need it.
	Source template.HTMLAttr
}

// WriteHTML writes the report as one page that needs no other file and no network. It reads the
// files that the results name, and shows each failure side by side, under a slider and as a difference.
func (r Report) WriteHTML(w io.Writer) error {
	page, err := template.New("report").Parse(pageSource)
	if err != nil {
		return err
	}
	var shown, passed []Result
	for _, result := range r.Results {
		if result.Status == Passed {
			passed = append(passed, result)
		} else {
			shown = append(shown, result)
		}
	}
	slices.SortStableFunc(shown, func(a, b Result) int { return slices.Index(statuses, a.Status) - slices.Index(statuses, b.Status) })
	// One section's pictures are in memory at a time.
	sections := func(yield func(section) bool) {
		spent := 0
		for _, result := range shown {
			s := section{Result: result}
			if spent > pictureBudget {
				s.Note = "The pictures are left out, since this page is full at " + strconv.Itoa(pictureBudget>>20) + " MB."
			} else if err := s.illustrate(); err != nil {
				s.Note = err.Error()
			}
			for _, f := range s.Figures {
				spent += len(f.Source)
			}
			if !yield(s) {
				return
			}
		}
	}
	return page.Execute(w, struct {
		Report
		Sections func(func(section) bool)
		Passed   []Result
	}{r, sections, passed})
}

func (s *section) illustrate() error {
	pair := borrowPair()
	defer pair.release()
	switch {
	case s.Status == Errored:
	case s.ExpectedFile != "" && s.ActualFile != "":
		c, err := pair.compare(s.Result)
		if err != nil {
			return err
		}
		s.add("expected", pair[0].asPNG())
		s.add("actual", pair[1].asPNG())
		s.add("difference", fastpng.Append(nil, c.draw()))
	case s.ExpectedFile != "":
		return s.addFile("golden", s.ExpectedFile, pair[0])
	case s.ActualFile != "":
		return s.addFile("actual", s.ActualFile, pair[0])
	}
	return nil
}

func (s *section) addFile(kind, path string, f *file) error {
	err := f.load(path)
	if err == nil {
		s.add(kind, f.asPNG())
	}
	return err
}

func (s *section) add(kind string, png []byte) {
	source := fmt.Sprintf(`src="data:image/png;base64,%s"`, base64.StdEncoding.EncodeToString(png))
	s.Figures = append(s.Figures, figure{kind, template.HTMLAttr(source)})
}
