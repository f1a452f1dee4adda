package bench

import (
	"math"
	"strings"
	"testing"

	"github.com/splitframe/splitframe/internal/bench/record"
)

func TestPlansGiveRows(t *testing.T) {
	for want, plan := range map[string]Plan{
		"fill texture geometry trailer compositor/method=copy compositor/method=spans compositor/method=marked compositor/method=per-pixel": {},
		"fill/samples=1/workers=1 fill/samples=1/workers=2 fill/samples=4/workers=1 fill/samples=4/workers=2":                               {Scenes: []string{"fill"}, Samples: []int{1, 4}, Workers: []int{1, 2}},

		"trailer/samples=1 trailer/samples=4 trailer/split=merged trailer/split=whole trailer/split=owned": {Sweeps: []string{"split", "samples"}},

		"trailer/size=8x6/engine=tiled trailer/size=8x6/engine=fauxgl": {Sweeps: []string{"engine"}, Sizes: []record.Size{{Width: 8, Height: 6}}},

		"compositor/method=copy compositor/method=spans/angle=0 compositor/method=marked/angle=0 compositor/method=per-pixel/angle=0": {Scenes: []string{"compositor"}, Angles: []float64{0}, Samples: []int{1, 4}},

		"a.yaml x/b.yaml y/b.yaml ./fill fill": {Scenes: []string{"x/a.yaml", "x/b.yaml", "y/b.yaml", "./x/a.yaml", "./fill", "fill"}},
	} {
		rows, err := plan.Rows()
		var names []string
		for _, row := range rows {
			names = append(names, row.Name)
		}
		if got := strings.Join(names, " "); got != want || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestBadPlans(t *testing.T) {
	for want, plan := range map[string]Plan{
		"--players":     {Players: []int{2, 9}},
		"--workers":     {Workers: []int{0}},
		"--samples":     {Samples: []int{2}},
		"--angle":       {Angles: []float64{math.NaN()}},
		"limit of 1000": {Angles: make([]float64, 1e4), Sizes: make([]record.Size, 1e4)},
	} {
		if _, err := plan.Rows(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
