package table

import (
	"encoding/csv"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var columns = []Column{{Name: "time", Aliases: []string{"t"}, Required: true}, {Name: "x", Required: true}, {Name: "name"}}

func numbers(text string) (all []float64, err error) {
	t, err := Open("a.csv", []byte(text), columns...)
	if err != nil {
		return nil, err
	}
	for t.Next() {
		for column := range 2 {
			v, err := t.Number(column)
			if err != nil {
				return nil, err
			}
			all = append(all, v)
		}
	}
	return all, t.Err()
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

func TestRecordsAgreeWithEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"a", "1", " ", "\u00a0", "\t", ",", ",", "\n", `"`, `""`, `"b"`}
	for i := range 20_000 {
		text, separator := "", ",\t"[i%2]
		for range random.IntN(10) {
			text += parts[random.IntN(len(parts))]
		}
		oracle := csv.NewReader(strings.NewReader(text))
		oracle.Comma, oracle.FieldsPerRecord, oracle.TrimLeadingSpace = rune(separator), -1, separator != '\t'
		for r := (records{text: text, separator: separator}); r.text != ""; {
			empty := r.text[0] == '\n'
			err := r.next()
			if empty {
				continue
			}
			want, wantErr := oracle.Read()
			if !errors.Is(wantErr, err) {
				t.Fatalf("%q: got %v, want %v", text, err, wantErr)
			} else if err != nil {
				break
			}
			line, _ := oracle.FieldPos(0)
			if line != r.line || !slices.EqualFunc(r.cells, want, func(a, b string) bool { return a == strings.TrimSpace(b) }) {
				t.Fatalf("%q: got %q on line %d, want %q on line %d", text, r.cells, r.line, want, line)
			}
		}
	}
}

func TestRowsAllocateNothing(t *testing.T) {
	for _, text := range []string{"t,x,name\n" + strings.Repeat("0.5,-1.234,\"ada\"\n", 200), "t;x\n" + strings.Repeat("0,5;1,234\n", 200)} {
		table, err := Open("a.csv", []byte(text), columns...)
		if err != nil {
			t.Fatal(err)
		}
		if n := testing.AllocsPerRun(100, func() { table.Next(); _, err = table.Number(1) }); n > 0 || err != nil {
			t.Errorf("%.20q: %v allocations a row, %v", text, n, err)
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
