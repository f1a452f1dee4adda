package table

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var columns = []Column{{Name: "time", Aliases: []string{"t"}, Required: true}, {Name: "x", Required: true}, {Name: "name"}}

func numbers(text string) (all []float64, err error) {
	t, err := Read("a.csv", []byte(text), columns...)
	for i := 0; err == nil && i < 2*t.Rows(); i++ {
		var v float64
		v, err = t.Number(i/2, i%2)
		all = append(all, v)
	}
	return all, err
}

func TestVariantsReadAlike(t *testing.T) {
	const clean = "time,x\n0.5,1234\n1.125,-2000.5\n"
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, ",", "\t"),
		"sep=;\r\nA \"title\r\n\r\nTIME;X\r\n0,5;1234\r\n;\r\n1,125;-2000,5",
		"Time (s) | X |\n 0.5 | 1234 |\n# a note\n 1.125 | \u22122000.5 |\n",
		"\"x\", \"t\", other\n\"1,234\",.5,a\n\"-2,000.5\",1.125,\"b\nc\"\n",
		"t;x\n0,5;1.234\n1,125;-2.000,5\n",
		"t;x\n0,5;1\u00a0234\nt;x\n1,125;-2 000,5\n",
		"t,x\n\"0,5\",1.234e3\n1125e-3,-2'000.5\n",
	} {
		if got, err := numbers(text); err != nil || !slices.Equal(got, []float64{0.5, 1234, 1.125, -2000.5}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "a.csv:1: no header row; the file needs columns named time, x",
		"Title\ntime,y\n1,2":        "a.csv:2: the header has no column named x",
		"time,x,X\n1,2,3":           "a.csv:1: two columns are named x",
		"time,x\n\n":                "a.csv:1: there are no rows",
		"Title\n\ntime,x\n1,2\n\n3": "a.csv:6: x is missing",
		"time,x\n1,inf":             "a.csv:2: x is \"inf\", which is not a finite number",
		"time,x\n#N/A,1":            "a.csv:2: time is \"#N/A\"",
		"time,x\n1,0x10":            "not a finite number",
		"time,x\n1,1.2.3":           "not a finite number",
		"time;x\n1;1,2.5":           "not a finite number",
		"time,x\n1,\"1,234\"":       "a.csv:2: x is \"1,234\", which could have decimals or thousands",
		"time,x\n0,5,1,5":           "a.csv:2: the row has 4 values and the header 2",
		"time,x\n1,2\n3,\"4\n5,6":   "a.csv:3: ",
	} {
		if _, err := numbers(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, body := range []string{strings.Repeat("\n", mostLines), strings.Repeat(",", mostLineBytes+1)} {
		if _, err := numbers("time,x\n" + body); err == nil || !strings.Contains(err.Error(), "over the limit") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\nTime (s);X;name\n0,5;1.234;a\n")
	f.Add("t,x\n\"1,234\",.5\r1e3,-2\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, err := numbers(text)
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.Line < 1) {
			t.Fatalf("no line in %v", err)
		}
		if err == nil && slices.ContainsFunc(all, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }) {
			t.Fatalf("got %v", all)
		}
	})
}
