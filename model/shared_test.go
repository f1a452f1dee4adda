package model

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/fogleman/fauxgl"
)

// publicModel returns the path of a file in the collection of public models, or skips the test.
func publicModel(t testing.TB, name string) string {
	root := os.Getenv("SPLITFRAME_SHARED")
	if root == "" {
		t.Skip("SPLITFRAME_SHARED is not set")
	}
	return filepath.Join(root, "models", name)
}

func TestPublicModelsMatchTheirManifest(t *testing.T) {
	manifest, err := os.ReadFile(publicModel(t, "manifest.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var loader Loader
	checked := 0
	for _, line := range strings.Split(string(manifest), "\n")[1:] {
		row := strings.Split(line, "\t")
		if len(row) < 5 || row[1] == "" {
			continue
		}
		checked++
		t.Run(row[0], func(t *testing.T) {
			m, err := loader.Model(publicModel(t, row[0]))
			if strings.Contains(row[0], "draco") {
				wantError(t, err, extDraco, "without mesh compression")
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			checkSound(t, m)
			t.Log(m.Warnings())
			if got := strconv.Itoa(m.Triangles()); got != row[1] {
				t.Errorf("%s triangles, want %s", got, row[1])
			}
			checkCorner(t, m.Bounds().Min, row[2])
			checkCorner(t, m.Bounds().Max, row[3])
			var names []string
			for _, clip := range m.Clips() {
				names = append(names, clip.Name())
			}
			count, want, named := strings.Cut(row[4], ": ")
			if strconv.Itoa(len(names)) != count || named && strings.Join(names, ", ") != want {
				t.Errorf("clips %q, want %s", names, row[4])
			}
		})
	}
	if checked == 0 {
		t.Error("the manifest lists no models")
	}
}

func checkCorner(t *testing.T, got fauxgl.Vector, want string) {
	t.Helper()
	for axis, field := range strings.Fields(want) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil || math.Abs(fromVector(got)[axis]-value) > 1e-5*max(1, math.Abs(value)) {
			t.Errorf("bounds have %v, want %s", got, want)
			return
		}
	}
}
