package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/spare"
	"github.com/splitframe/splitframe/world"
)

// NewTiled returns the vectorised, threaded engine. Its pixels are the same on every CPU and with any number of workers.
func NewTiled(options Options) Engine { return &tiledEngine{options: options} }

type tiledEngine struct {
	options Options
	assets  assets
	frames  spare.List[tiledFrame]
	workers spare.List[tiledWorker]
}

// tiledFrame is the state of one call of Draw.
type tiledFrame struct {
	engine *tiledEngine
	stage  stage
	views  []tiledView
	jobs   []tileJob
}

type tiledView struct {
	source View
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

// The two tasks of a frame: to cull and bin each view, and then to draw each tile.
type (
	binning tiledFrame
	drawing tiledFrame
)

func (e *tiledEngine) Draw(w *world.World, views ...View) Stats {
	f := e.frames.Take()
	defer e.frames.Put(f)
	s := &f.stage
	s.set(w, &e.assets, e.options)
	f.engine, f.views, f.jobs = e, resized(f.views, len(views)), f.jobs[:0]
	for i, v := range views {
		f.views[i].source = v
	}
	s.crew.run((*binning)(f), len(views))
	for i := range f.views {
		v := &f.views[i]
		for y := v.bins.tiles.Min.Y; y < v.bins.tiles.Max.Y; y++ {
			for x := v.bins.tiles.Min.X; x < v.bins.tiles.Max.X; x++ {
				f.jobs = append(f.jobs, tileJob{v, x, y})
			}
		}
	}
	s.crew.run((*drawing)(f), len(f.jobs))
	s.tally.total.TrianglesIn = s.triangles * len(views)
	return s.tally.total
}

func (f *binning) work(next *counter) {
	var clock stopwatch
	clock.start(f.stage.timed)
	for i, ok := next.take(); ok; i, ok = next.take() {
		v := &f.views[i]
		v.bins.tiles = image.Rectangle{}
		if v.owned.set(&v.source); !v.owned.bounds.Empty() {
			v.look(&f.stage, &v.source, v.owned.bounds)
			v.bins.sort(&v.drawList, v.owned.bounds)
		}
	}
	clock.lap(cullStage)
	f.stage.tally.add(clock.stats())
}

func (f *drawing) work(next *counter) {
	e := f.engine
	w := e.workers.Take()
	defer e.workers.Put(w)
	defer w.pages.release(&e.assets.atlas)
	w.stage, w.drawn, w.fragments = &f.stage, 0, 0
	w.clock.start(e.options.Timed)
	var costs []TileCost
	for i, ok := next.take(); ok; i, ok = next.take() {
		started := w.clock.last
		if drawn := w.drawTile(f.jobs[i], e.options.Multisample); e.options.Timed && !drawn.Empty() {
			costs = append(costs, TileCost{drawn, w.clock.last.Sub(started)})
		}
	}
	stats := w.clock.stats()
	stats.TrianglesDrawn, stats.Fragments, stats.Tiles = w.drawn, w.fragments, costs
	f.stage.tally.add(stats)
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
