package diff

import (
	"context"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/splitframe/splitframe/golden"
)

func save(t *testing.T, path string, level uint8, encode func(io.Writer, image.Image) error) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o777)
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	img := image.NewGray(image.Rect(0, 0, 5, 3))
	img.Pix[7] = level
	if err := encode(file, img); err != nil {
		t.Fatal(err)
	}
}

func TestFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, level := range map[string]uint8{
		"one/same.PNG": 1, "two/same.PNG": 1, "one/deep/er.png": 1, "two/deep/er.png": 2,
		"one/old.png": 0, "two/new.png": 0, "one/.cache/x.png": 0, "two/._same.PNG": 0, "two/notes.txt": 0,
	} {
		save(t, path, level, png.Encode)
	}
	save(t, "one/other.bmp", 9, bmp.Encode)
	save(t, "two/other.bmp", 9, bmp.Encode)

	want := []string{"different deep/er.png", "missing new.png", "orphaned old.png", "passed other.bmp", "passed same.PNG"}
	for range 2 { // The second run must not take the first one's output for input.
		report, err := Run(context.Background(), "one", "two", Options{FailureDir: "two/out"})
		var got []string
		for _, result := range report.Results {
			got = append(got, string(result.Status)+" "+result.Name)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v", got, err)
		}
	}
	if r := golden.CompareFiles("two/deep/er.png", "two/out/deep/er.actual.png", golden.Tolerance{}); r.Status != golden.Passed {
		t.Error(r)
	}
}

func TestNothingToCompareIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Run(context.Background(), ".", ".", Options{}); err == nil || !strings.Contains(err.Error(), "nothing to compare") {
		t.Errorf("empty folders: %v", err)
	}
	save(t, "a.png", 0, png.Encode)
	if _, err := Run(context.Background(), ".", ".", Options{Only: regexp.MustCompile("b")}); err == nil || !strings.Contains(err.Error(), "nothing to compare") {
		t.Errorf("a filter that matches nothing: %v", err)
	}
}
