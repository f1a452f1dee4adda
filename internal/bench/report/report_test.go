package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/splitframe/splitframe/internal/bench/meter"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/raster"
)

const (
	samplePath = "../record/testdata/format-1.json"
	oddName    = "my <script>&\"scene\"\n島.yaml"
)

// sample returns a stored run, whose first row has a name that needs care.
func sample(t *testing.T) *record.Run {
	t.Helper()
	run, err := record.ReadFile(samplePath)
	if err != nil {
		t.Fatal(err)
	}
	run.Results[0].Name = oddName
	return run
}

func written(t *testing.T, write Writer, run *record.Run) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text, run); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTables(t *testing.T) {
	text := written(t, Tables, sample(t))
	for _, want := range []string{
		`"scene" 島.yaml +160x90 +4 +2 +7.44 +517 +±29% +317 +6 +793cc15ef99282f6\n`,
		`method=spans\S+ +160x90 +1 +0.016 +1.10 +±59% +1.06 +5.07x `,
		`wall ns/px +pose +cull +geometry +raster +shade +composite +text\n.* 5.09 +7.11 +17.3 +45.3 +392 +0.606 +0.235\n`,
		` 2.0 +185,692 +14,812 +22,148 +17 +1,979 +80 \(8.85\), 20`,
		` 670 +517 +-20.1% +-61.7% to \+34.8% +unclear\n`,
		`0 of 5 slower by more than 20%, interleaved`,
	} {
		if !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("no match for %s in\n%s", want, text)
		}
	}
}

func TestBenchstatsReaderGetsEveryRepeat(t *testing.T) {
	run := sample(t)
	reader := benchfmt.NewReader(strings.NewReader(written(t, Benchstat, run)), "run.txt")
	got := map[string][]float64{}
	for reader.Scan() {
		switch line := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			t.Error(line)
		case *benchfmt.Result:
			if len(line.Config) != 3 {
				t.Fatalf("keys other than goos, goarch and cpu would keep files apart: %v", line.Config)
			}
			seconds, _ := line.Value("sec/px")
			got[line.Name.String()] = append(got[line.Name.String()], record.Tidy(seconds*1e9))
		}
	}
	const row = `/scene=my_<script>&"scene"_島.yaml`
	r := run.Results[0]
	for name, want := range map[string]record.Figure{"Frame" + row: r.Wall, "Stage" + row + "/stage=shade": r.Stages[4].Wall, "Encode" + row: r.Encode.Wall} {
		if !slices.Equal(got[name], want.Values) {
			t.Errorf("%s has %v, want %v", name, got[name], want.Values)
		}
	}
}

func TestChartBarsAreToScaleAndNamesStayText(t *testing.T) {
	var svg struct {
		Groups []struct {
			Texts []string `xml:"text"`
			Rects []struct {
				Width float64 `xml:"width,attr"`
			} `xml:"rect"`
		} `xml:"g"`
	}
	run := sample(t)
	if err := xml.Unmarshal([]byte(written(t, Chart, run)), &svg); err != nil {
		t.Fatal(err)
	}
	for i, bar := range svg.Groups[len(svg.Groups)-len(run.Results):] {
		length, r := 0.0, run.Results[i]
		for _, part := range bar.Rects {
			length += part.Width
		}
		// The longest interval ends at 668, so the axis runs to 800.
		if math.Abs(length-r.Wall.Median*plotWidth/800) > 0.1 || bar.Texts[0] != oneLine(r.Name) {
			t.Errorf("%q is %v long, for %v", bar.Texts[0], length, r.Wall.Median)
		}
	}
}

func TestHeatMapIsLighterWherePixelsCostMore(t *testing.T) {
	picture, err := HeatMap(meter.Heat{Picture: image.NewRGBA(image.Rect(0, 0, 800, 10)), Tiles: []raster.TileCost{
		{Bounds: image.Rect(0, 0, 200, 10), Time: 2000}, {Bounds: image.Rect(200, 0, 600, 10), Time: 4000},
		{Bounds: image.Rect(600, 0, 800, 10), Time: 16000},
	}}, oddName)
	if err != nil {
		t.Fatal(err)
	}
	cheap, wide, costly := picture.RGBAAt(100, 5), picture.RGBAAt(400, 5), picture.RGBAAt(700, 5)
	if cheap != wide || cheap != heatColor(1.0/8, 0) || costly != heatColor(1, 0) || costly.G < cheap.G+100 {
		t.Errorf("the colours are %v, %v and %v", cheap, wide, costly)
	}
}

// Whatever opens can be reported and compared.
func FuzzSavedRun(f *testing.F) {
	data, err := os.ReadFile(samplePath)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(bytes.Join(bytes.Fields(data), nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		path := filepath.Join(t.TempDir(), "run.json")
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		run, err := record.ReadFile(path)
		if err != nil {
			return
		}
		record.CompareSaved(&run.Results[0], &run.Results[len(run.Results)-1], 0.05)
		if err := errors.Join(Tables(io.Discard, run), Benchstat(io.Discard, run), Chart(io.Discard, run), JSON(io.Discard, run)); err != nil {
			t.Error(err)
		}
	})
}
