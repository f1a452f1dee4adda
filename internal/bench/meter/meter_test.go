package meter

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/splitframe/splitframe"
	"github.com/splitframe/splitframe/internal/bench/record"
	"github.com/splitframe/splitframe/internal/bench/workload"
	"github.com/splitframe/splitframe/raster"
)

type stoppedClock struct{}

func (stoppedClock) Now() Times             { return Times{} }
func (stoppedClock) Pace(int) time.Duration { return 1 }

func warmMeter(t *testing.T, passes int, draw workload.DrawFunc) (*Meter, record.Facts) {
	t.Helper()
	m, _ := New(stoppedClock{}, func() (*workload.Workload, error) {
		return &workload.Workload{
			Facts: record.Facts{Width: 1, Height: 1, Frames: []int{3, 7}}, Draw: draw,
			NewTimed: func() (workload.DrawFunc, error) { return draw, nil },
		}, nil
	})
	facts, err := m.Warm(t.Context(), passes)
	if err != nil {
		t.Fatal(err)
	}
	return m, facts
}

func TestWarmingHashesAndCountsOnePass(t *testing.T) {
	draws := 0
	_, facts := warmMeter(t, 3, func(_ context.Context, dst *image.RGBA, n int) (s splitframe.Stats, _ error) {
		draws++
		dst.Pix[1], s.Fragments = byte(n), n
		return s, nil
	})
	sum := sha256.Sum256([]byte{0, 3, 0, 0, 0, 7, 0, 0})
	if facts.Hash != fmt.Sprintf("%x", sum[:8]) || facts.Fragments != 10 || draws != 6 {
		t.Errorf("%+v, after %d draws", facts, draws)
	}
	if facts.PeakBytes < 1<<20 || facts.PeakBytes > 1<<32 {
		t.Errorf("a peak of %d bytes is in the wrong unit", facts.PeakBytes)
	}
}

var kept []byte

func TestAPassCountsOnlyItsFramesAllocations(t *testing.T) {
	m, _ := warmMeter(t, 1, func(context.Context, *image.RGBA, int) (splitframe.Stats, error) {
		kept = make([]byte, 4096)
		return splitframe.Stats{}, nil
	})
	for range 5 { // The runtime may allocate in any one of them.
		if pass, _ := m.Pass(t.Context()); pass.Allocations == 2 && pass.Allocated == 2*uint64(len(kept)) {
			return
		}
	}
	t.Error("no pass counted two allocations")
}

func TestHeatJoinsBothSidesOfADividerAndIgnoresInterruptions(t *testing.T) {
	draws := 0
	m, _ := warmMeter(t, 1, func(context.Context, *image.RGBA, int) (s splitframe.Stats, _ error) {
		draws++
		s.Tiles = []raster.TileCost{
			{Bounds: image.Rect(0, 0, 8, 8), Time: 100}, {Bounds: image.Rect(5, 4, 8, 8), Time: 20},
			{Bounds: image.Rect(8, 0, 16, 8), Time: time.Duration(7 + draws%2*1000)},
		}
		return s, nil
	})
	heat, err := m.Heat(t.Context(), 3)
	got := map[image.Rectangle]time.Duration{}
	for _, tile := range heat.Tiles {
		got[tile.Bounds] += tile.Time
	}
	if err != nil || len(got) != 2 || got[image.Rect(0, 0, 8, 8)] != 120 || got[image.Rect(8, 0, 16, 8)] != 7 {
		t.Errorf("%v, %v", got, err)
	}
}
