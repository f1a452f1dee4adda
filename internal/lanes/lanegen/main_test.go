package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each of these is valid Go that would otherwise compile to something else than it says.
func TestMistakesAreRefusedWithTheirLine(t *testing.T) {
	cases := []struct{ statement, want string }{
		{"a[i] = a[i] / 3", "no integer division"},
		{"a[i] = a[2*i]", "can only be moved by an offset"},
		{"a[i] = a[lanes.Index(n)-i]", "can only be moved by an offset"},
		{"if i+1 < 3 { a[i] = 0 }", "can only be moved by an offset"},
		{"a[i] = a[min(i, 5)]", "no min or max"},
		{"if a[i] > 0 { n++ }", "may only add a Count"},
		{"if a[i] > 0 { n = 1 }", "may only add a Count"},
		{"if a[i] > 0 { a[0] = 1 }", "nothing is stored at an int index"},
		{"if a[i] > 0 { return }", "return must not depend on lane values"},
		{"if a[i] > 0 { break }", "must not depend on lane values"},
		{"for a[i] > 0 { a[i]-- }", "must compare ints"},
		{"for n = range 3 { a[i]++ }", "a new index only"},
		{"a[a[i]] = 0", "stored at an Index or a Cursor"},
		{"a[i] = int32(bytes[0] + 200)", "int32, uint32 and float32 only"},
		{"a[i] = int32(wide[0])", "int32, uint32 and float32 only"},
		{"a[i] = [2]int32{1: 5}[1]", "without keys"},
		{"a[i] = int32(max(float32(a[i]), 1))", "min and max of integers"},
		{"a[i] = ordinary()", "ordinary is not in a *_lanes.go file"},
		{"switch n {}", "this kind of statement"},
	}
	text := "package wrong\nimport " + lanesImport + "\n"
	for i, c := range cases {
		text += fmt.Sprintf("//lanes:kernel\nfunc k%d(a []int32, bytes []uint8, wide []float64, n int) { for i := range lanes.Range(n) { _ = i; %s } }\n", i, c.statement)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"wrong_lanes.go": text, "plain.go": "package wrong\nfunc ordinary() int32 { return 0 }"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	src, err := load(dir)
	if err != nil {
		t.Fatal(err)
	}
	kernels := src.kernels
	for i, c := range cases {
		src.kernels = kernels[i : i+1]
		_, err := src.assembly()
		if got := fmt.Sprint(err); !strings.Contains(got, c.want) || !strings.Contains(got, fmt.Sprintf("wrong_lanes.go:%d:", 4+2*i)) {
			t.Errorf("%s: got %q, want %q", c.statement, got, c.want)
		}
	}
}
