package raster

import (
	"image"
	"sync/atomic"

	"github.com/splitframe/splitframe/world"
)

// NewTiled returns the vectorised, threaded engine. Its pixels are the same on every CPU and with any number of workers.
func NewTiled(options Options) Engine { return &tiledEngine{options: options} }

type tiledEngine struct {
	options Options
	assets  assets
	frames  spares[tiledFrame]
	workers spares[tiledWorker]
}

// tiledFrame is the state of one call of Draw.
type tiledFrame struct {
	stage stage
	views []tiledView
	jobs  []tileJob
	taken atomic.Int64
}

type tiledView struct {
	drawList
	owned ownership
	bins  bins
}

type tileJob struct {
	view *tiledView
	x, y int
}

// tiledWorker is one goroutine's memory.
type tiledWorker struct {
	painter
	row [tileSide]uint32
}

func (e *tiledEngine) Draw(w *world.World, views ...View) Stats {
	f := e.frames.take()
	defer e.frames.put(f)
	var clock stopwatch
	clock.start(e.options.Timed)
	f.stage.set(w, &e.assets)
	f.plan(views)
	clock.lap(cullStage)

	stats := clock.stats()
	stats.TrianglesIn = f.stage.triangles * len(views)
	if workers := e.options.workersFor(len(f.jobs)); workers > 1 {
		stats.Add(together(workers, func() Stats { return e.work(f) }))
	} else {
		stats.Add(e.work(f))
	}
	return stats
}

// plan culls and bins each view, and lists its tiles.
func (f *tiledFrame) plan(views []View) {
	f.views, f.jobs = resized(f.views, len(views)), f.jobs[:0]
	f.taken.Store(0)
	for i := range views {
		v := &f.views[i]
		if v.owned.set(&views[i]); v.owned.bounds.Empty() {
			continue
		}
		v.look(&f.stage, &views[i], v.owned.bounds)
		v.bins.sort(&v.drawList, v.owned.bounds)
		for y := v.bins.tiles.Min.Y; y < v.bins.tiles.Max.Y; y++ {
			for x := v.bins.tiles.Min.X; x < v.bins.tiles.Max.X; x++ {
				f.jobs = append(f.jobs, tileJob{v, x, y})
			}
		}
	}
}

// work draws tiles until none are left.
func (e *tiledEngine) work(f *tiledFrame) Stats {
	w := e.workers.take()
	defer e.workers.put(w)
	defer w.pages.release(&e.assets.atlas)
	w.stage, w.drawn, w.fragments = &f.stage, 0, 0
	w.clock.start(e.options.Timed)
	var costs []TileCost
	for {
		next := int(f.taken.Add(1)) - 1
		if next >= len(f.jobs) {
			break
		}
		started := w.clock.last
		if drawn := w.drawTile(f.jobs[next], e.options.Multisample); e.options.Timed && !drawn.Empty() {
			costs = append(costs, TileCost{drawn, w.clock.last.Sub(started)})
		}
	}
	stats := w.clock.stats()
	stats.TrianglesDrawn, stats.Fragments, stats.Tiles = w.drawn, w.fragments, costs
	return stats
}

// drawTile returns the part of the frame that it drew.
func (w *tiledWorker) drawTile(job tileJob, multisample bool) image.Rectangle {
	v, area := job.view, tileBounds(job.x, job.y)
	bounds, whole := w.claim(&v.owned, area)
	if bounds.Empty() {
		return bounds
	}
	w.lens = &v.lens
	w.aim(&v.lens, area.Min, bounds, multisample)
	light := &w.stage.light
	w.paintClusters(v.draws, *v.bins.list(job.x, job.y), light.showsSky())

	first, end := w.blockRows()
	first, end = rowOffset(first*blockSide), rowOffset(end*blockSide)
	planes := &w.tile.paint
	if multisample {
		light.resolve(planes[0][first:end], planes[1][first:end], planes[2][first:end], planes[3][first:end])
	} else {
		light.resolve(planes[0][first:end])
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if blocks := planes[0][rowOffset(y):]; whole {
			unblock(v.owned.pixels(area.Min.Y+y, area.Min.X, area.Max.X), blocks)
		} else {
			unblock(w.row[:], blocks)
			v.owned.store(area.Min.X, area.Min.Y+y, w.row[:])
		}
	}
	w.clock.lap(shadeStage)
	return bounds.Add(area.Min)
}

// claim tells the tile which pixels of each row to draw. It returns the box around them, within
// the tile, and whether every row of that box is owned from one side of the tile to the other.
func (t *tile) claim(owned *ownership, area image.Rectangle) (bounds image.Rectangle, whole bool) {
	clear(t.rowEnd[:])
	bounds = image.Rectangle{Min: image.Pt(tileSide, tileSide)}
	pixels := 0
	for y := max(area.Min.Y, owned.bounds.Min.Y); y < min(area.Max.Y, owned.bounds.Max.Y); y++ {
		start, end := tileSide, 0
		for _, s := range owned.row(y) {
			if x0, x1 := max(s.X0-area.Min.X, 0), min(s.X1-area.Min.X, tileSide); x0 < x1 {
				start, end, pixels = min(start, x0), x1, pixels+x1-x0
			}
		}
		if line := y - area.Min.Y; start < end {
			t.rowStart[line], t.rowEnd[line] = int32(4*start), int32(4*end)
			bounds = image.Rectangle{image.Pt(min(bounds.Min.X, start), min(bounds.Min.Y, line)), image.Pt(max(bounds.Max.X, end), line+1)}
		}
	}
	return bounds, pixels == tileSide*bounds.Dy()
}
