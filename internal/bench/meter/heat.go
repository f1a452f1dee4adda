package meter

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/splitframe/splitframe/raster"
)

// A tile's time is its least in heatDraws drawings: one interruption is longer than most tiles.
const heatDraws = 9

// Heat is a frame, and what each tile of it cost.
type Heat struct {
	Picture *image.RGBA
	// Tiles do not overlap.
	Tiles []raster.TileCost
}

// Heat times the tiles of frame n. The picture lasts until the meter's next use.
func (m *Meter) Heat(ctx context.Context, n int) (Heat, error) {
	if m.workload.NewTimed == nil {
		return Heat{}, errors.New("it has no tiles to time")
	}
	if err := m.warmTimed(ctx); err != nil {
		return Heat{}, err
	}
	// Each moment of a blurred frame draws the tile again.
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
		heat.add(raster.TileCost{Bounds: bounds, Time: slices.Min(times[:])})
	}
	return heat, nil
}

// add joins a tile with those that it overlaps, as the parts on either side of a divider do.
func (h *Heat) add(tile raster.TileCost) {
	for {
		i := slices.IndexFunc(h.Tiles, func(t raster.TileCost) bool { return t.Bounds.Overlaps(tile.Bounds) })
		if i < 0 {
			h.Tiles = append(h.Tiles, tile)
			return
		}
		tile = raster.TileCost{Bounds: tile.Bounds.Union(h.Tiles[i].Bounds), Time: tile.Time + h.Tiles[i].Time}
		h.Tiles = slices.Delete(h.Tiles, i, i+1)
	}
}
