package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/splitframe/splitframe/internal/bench/record"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bench": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "retime": retime},
	})
}

// status N ARGS... runs bench and expects exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("bench", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s", got)
	}
}

// retime FROM instant|endless TO copies a saved run, with times that no real run comes near.
func retime(ts *testscript.TestScript, _ bool, args []string) {
	run, err := record.ReadFile(ts.MkAbs(args[0]))
	ts.Check(err)
	for i, r := range run.Results {
		for j := range r.Wall.Values {
			r.Wall.Values[j] = map[string]float64{"instant": 1e-6, "endless": 1e15}[args[1]] * float64(j+1)
		}
		run.Results[i].Wall = record.Summarize(r.Wall.Values)
	}
	data, err := run.JSON()
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), data, 0o666))
}

func read(t *testing.T, path string) string {
	t.Helper()
	page, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestEveryFlagIsInTheDocs(t *testing.T) {
	page := read(t, "docs/bench.md")
	for _, flag := range newParser(new(flags)).Model.Flags {
		if !flag.Hidden && !regexp.MustCompile("--"+flag.Name+`[^\w-]`).MatchString(page) {
			t.Errorf("the docs lack --%s", flag.Name)
		}
	}
}

// The examples take minutes to run, so they are only parsed and planned.
func TestTheExamplesAreValid(t *testing.T) {
	pages := read(t, "docs/bench.md") + read(t, "docs/performance.md") + read(t, "README.md")
	examples := regexp.MustCompile("(?m)(?:^|^\\./|^    |\\| `)bench\\b([^#>`\n]*)").FindAllStringSubmatch(pages, -1)
	if len(examples) < 5 {
		t.Fatalf("only %d examples", len(examples))
	}
	for _, example := range examples {
		var f flags
		_, err := newParser(&f).Parse(strings.Fields(example[1]))
		if err == nil {
			_, err = f.job().Plan.Rows()
		}
		if err != nil {
			t.Errorf("%s: %v", example[0], err)
		}
	}
}
