package meter

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"
)

// heatDraws is how many drawings a tile's median comes from.
const heatDraws = 9

// Heat is a frame, and what each tile of it cost.
type Heat struct {
	Picture *image.RGBA
	Tiles   []Tile
}

// Tile is the worker time, in nanoseconds a pixel, that one rectangle took.
type Tile struct {
	Bounds image.Rectangle
	Cost   float64
}

// Heat times the tiles of frame n. The picture lasts until the meter's next use.
func (m *Meter) Heat(ctx context.Context, n int) (Heat, error) {
	if m.workload.NewTimed == nil {
		return Heat{}, errors.New("it has no tiles to time")
	}
	if err := m.warmTimed(ctx); err != nil {
		return Heat{}, err
	}
	// Two views, or the moments of a blurred frame, may each draw a tile. Those add up.
	draws := map[image.Rectangle]*[heatDraws]time.Duration{}
	for i := range heatDraws {
		stats, err := m.timed(ctx, m.frame, n)
		if err != nil {
			return Heat{}, err
		}
		for _, tile := range stats.Tiles {
			if draws[tile.Bounds] == nil {
				draws[tile.Bounds] = new([heatDraws]time.Duration)
			}
			draws[tile.Bounds][i] += tile.Time
		}
	}
	heat := Heat{Picture: m.frame}
	for bounds, times := range draws {
		slices.Sort(times[:])
		heat.Tiles = append(heat.Tiles, Tile{bounds, float64(times[heatDraws/2]) / float64(bounds.Dx()*bounds.Dy())})
	}
	return heat, nil
}
