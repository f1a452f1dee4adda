package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/splitframe/splitframe/golden"
	"github.com/splitframe/splitframe/internal/whole"
)

// toleranceFlags are the flags of the commands that compare pictures.
type toleranceFlags struct {
	Levels       uint8   `placeholder:"N" help:"Excuse a pixel whose channels each differ by at most N of 255."`
	DeltaE       float64 `name:"delta-e" placeholder:"E" help:"Excuse a pixel whose colours are at most E apart in CIELAB. 2.3 is just noticeable."`
	AntiAliasing bool    `help:"Excuse a pixel on an edge that only changed its mix."`
	Ignore       []area  `placeholder:"X,Y,W,H" sep:"none" help:"Excuse a rectangle. May be repeated."`
	Mask         string  `placeholder:"FILE" help:"Excuse what is under the white of this picture."`
	Pixels       uint32  `placeholder:"N" help:"Let N other pixels differ by any amount."`
}

type area image.Rectangle

func (a *area) UnmarshalText(text []byte) error {
	var x, y, width, height int32
	_, err := fmt.Sscanf(strings.ReplaceAll(string(text), ",", " ")+"\n", "%d %d %d %d\n", &x, &y, &width, &height)
	if err != nil || width < 1 || height < 1 {
		return fmt.Errorf("%q is not a rectangle such as 10,20,300,40: left, top, width, height", text)
	}
	*a = area(image.Rect(0, 0, int(width), int(height)).Add(image.Pt(int(x), int(y))))
	return nil
}

func (f toleranceFlags) tolerance() (t golden.Tolerance, err error) {
	if !(f.DeltaE >= 0) {
		return t, errors.New("--delta-e must be 0 or more")
	}
	t = golden.Tolerance{Levels: int(f.Levels), DeltaE: f.DeltaE, AntiAliasing: f.AntiAliasing, Pixels: int(f.Pixels)}
	for _, a := range f.Ignore {
		t.Ignore = append(t.Ignore, image.Rectangle(a))
	}
	if f.Mask != "" {
		t.Mask, err = golden.ReadFile(f.Mask)
	}
	return t, err
}

// resultFlags choose the cases, and where their results go.
type resultFlags struct {
	Only   *regexp.Regexp `placeholder:"REGEXP" help:"Take only the cases whose names match."`
	Report []reportFile   `placeholder:"FILE" sep:"none" help:"Write a report: .html, .xml (JUnit) or .json. May be repeated."`
	JSON   bool           `name:"json" help:"Print the JSON report instead of text."`
}

type reportFile struct {
	path  string
	write func(golden.Report, io.Writer) error
}

func (f *reportFile) UnmarshalText(text []byte) error {
	switch f.path = string(text); strings.ToLower(filepath.Ext(f.path)) {
	case ".html", ".htm":
		f.write = golden.Report.WriteHTML
	case ".xml":
		f.write = golden.Report.WriteJUnit
	case ".json":
		if holdsOtherJSON(f.path) {
			return fmt.Errorf("%s holds something other than a report, and would be overwritten", text)
		}
		f.write = golden.Report.WriteJSON
	default:
		return fmt.Errorf("%q must end in .html, .xml or .json", text)
	}
	return nil
}

// holdsOtherJSON guards a scene or goldens.json that was taken for the value of --report.
func holdsOtherJSON(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	var keys map[string]json.RawMessage
	data, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(data, &keys) == nil && len(keys) > 0 && keys["results"] == nil
}

func (f reportFile) save(report golden.Report) error {
	file, err := whole.Create(f.path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := f.write(report, file); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, err)
	}
	return file.Commit()
}

// conclude prints and saves a report, and returns the error that gives the exit status.
func (f resultFlags) conclude(report golden.Report) error {
	var problems []error
	for _, result := range report.Results {
		if result.Status == golden.Errored {
			problems = append(problems, errors.New(result.Message))
		} else if !f.JSON && (result.Status != golden.Passed || result.Message != "") {
			fmt.Println(result)
		}
	}
	if f.JSON {
		problems = append(problems, report.WriteJSON(os.Stdout))
	} else {
		fmt.Println(report.Summary())
	}
	for _, file := range f.Report {
		problems = append(problems, file.save(report))
	}
	if err := errors.Join(problems...); err != nil || !report.Failed() {
		return err
	}
	return errDiffer
}
