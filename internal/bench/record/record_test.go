package record

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// The sample was saved by version 0.1.0. It stands for users' baselines: never make it again.
const sample = "testdata/format-1.json"

func sampleText(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestFormatOneOpensAndLosesNothing(t *testing.T) {
	run, err := ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	r := run.Find("trailer/size=160x90/angle=30/frames=20-140:60")
	if r == nil || r.Case.Size != (Size{160, 90}) || *r.Case.Angle != 30 || r.Wall.Median != 516.574908 || r.Hash != "793cc15ef99282f6" {
		t.Fatalf("%+v", r)
	}
	again, err := run.JSON()
	var stored, written any
	if err != nil || json.Unmarshal([]byte(sampleText(t)), &stored) != nil || json.Unmarshal(again, &written) != nil {
		t.Fatal(err)
	}
	if !holds(written, stored) {
		t.Errorf("a field was lost:\n%s", again)
	}
}

// holds reports whether a JSON value has all that another has.
func holds(more, less any) bool {
	switch less := less.(type) {
	case map[string]any:
		more, _ := more.(map[string]any)
		for key := range less {
			if !holds(more[key], less[key]) {
				return false
			}
		}
		return true
	case []any:
		more, _ := more.([]any)
		return slices.EqualFunc(more, less, holds)
	}
	return more == less
}

func TestOrdinaryVariantsReadTheSame(t *testing.T) {
	want, _ := ReadFile(sample)
	text := sampleText(t)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, variant := range map[string]string{
		"UTF-16": wide, "mark": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
		"a later version's field": strings.ReplaceAll(text, `"name":`, `"new": [1], "name":`),
	} {
		path := filepath.Join(t.TempDir(), "run.json")
		if err := os.WriteFile(path, []byte(variant), 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadFile(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNamesMatchHoweverAccentsAreSpelt(t *testing.T) {
	if run := (Run{Results: []Result{{Name: "i\u0302le.yaml"}}}); run.Find("\u00eele.yaml") == nil || run.Find("ile.yaml") != nil {
		t.Error("the wrong rows were found")
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	text := sampleText(t)
	edit := func(old, with string) string { return strings.Replace(text, old, with, 1) }
	for _, c := range [][2]string{
		{"", "run.json:1: not a run"},
		{strings.SplitAfter(text, `"cores"`)[0], "run.json:6: not a run"},
		{edit(`"cores": 2`, `"cores": "two"`), "run.json:6: not a run"},
		{`{"size": [4, 3]}`, `needs a "format"`},
		{`{"results": 5, "format": 2}`, "later version"},
		{edit("497.508611,", "0,"), "results[0]: wall_ns_per_pixel"},
		{edit("497.508611,", ""), "results[0]: every figure"},
		{edit(`"width": 160`, `"width": 0`), "width"},
		{edit("compositor/size=160x90/method=marked", "compositor/size=160x90/method=spans"), "two rows"},
	} {
		if _, err := parse("run.json", []byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

func TestTheIntervalOfAMedian(t *testing.T) {
	// Of ten values, the 2nd and the 9th enclose the median with probability 1 − 2·11/1024, and the 3rd and the 8th with only 0.89.
	values := []float64{10, 1, 9, 2, 8, 3, 7, 4, 6, 5}
	if f := Summarize(values); f.Median != 5.5 || f.Low != 2 || f.High != 9 || !slices.Equal(f.Values, values) {
		t.Errorf("%+v", f)
	}
	for n, want := range map[int]bool{1: false, EnoughRepeats - 1: false, EnoughRepeats: true} {
		if _, known := Summarize(values[:n]).Spread(); known != want {
			t.Errorf("%d values have an interval: %v", n, known)
		}
	}
}

func TestNoiseIsNoRegression(t *testing.T) {
	result := func(hash string, values ...float64) *Result {
		return &Result{Facts: Facts{Hash: hash}, Cost: Cost{Wall: Summarize(values)}, Pace: slices.Repeat([]float64{1}, len(values))}
	}
	before, after := result("a", 10, 14, 9, 15, 10, 11), result("b", 15, 9, 14, 10, 13, 12)
	for _, c := range []Change{CompareInterleaved(before, after, 0.05), CompareSaved(before, after, 0.05)} {
		if c.Ratio < 1.1 || c.Verdict != Unclear || !c.PixelsDiffer {
			t.Errorf("%+v", c)
		}
	}
}
