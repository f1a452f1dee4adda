package raster

import (
	"image"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/world"
)

// pagePainter draws shadow pages, each as one tile.
type pagePainter struct {
	painter painter
	list    drawList
	bins    bins
	casts   []cast
}

// pageRecord says what a page was last drawn from, so that only the part that has changed is drawn again.
type pageRecord struct {
	key   pageKey
	sun   uint64
	casts []cast // in the order of the items
}

// cast is the part of a page that one item may cover.
type cast struct {
	item   int32
	hash   uint64
	covers image.Rectangle
}

var wholePage = tileBounds(0, 0)

// draw brings a page up to date with the listed casters.
func (c *pagePainter) draw(s *stage, page *shadowPage, casters []int32) {
	list := &c.list
	list.lens = s.sun.lensOf(page.pageKey)
	var stale image.Rectangle
	if record := &page.record; record.key != page.pageKey || record.sun != s.sun.hash {
		*record, stale = pageRecord{page.pageKey, s.sun.hash, record.casts[:0]}, wholePage
		page.relief.slope = s.sun.levelSlope
	}
	if stale = stale.Union(c.compare(s, &page.record, casters)); stale.Empty() {
		return
	}
	// Texels are stored a vector at a time.
	stale.Min.X, stale.Max.X = stale.Min.X&^(lanes.Most-1), (stale.Max.X+lanes.Most-1)&^(lanes.Most-1)

	list.empty()
	for _, cast := range page.record.casts {
		if cast.covers.Overlaps(stale) {
			d := casterDraw(s, &s.items[cast.item])
			list.place(&d)
		}
	}
	list.finish()
	c.bins.sort(list, stale)

	p := &c.painter
	p.stage, p.lens, p.alphaOnly = s, &list.lens, true
	p.aim(&list.lens, image.Point{}, stale, true)
	for y := range p.rowEnd {
		p.rowEnd[y] = 4 * tileSide
	}
	p.paintClusters(list.draws, *c.bins.list(0, 0), false)
	storeTexels(page, &p.tile)
	findWindows(page, &p.tile, max(stale.Min.Y-(filterSide-1), 0), min(stale.Max.Y, pageStep))
}

// compare records a page's casters, and returns the box around those that have come, gone or changed.
func (c *pagePainter) compare(s *stage, record *pageRecord, casters []int32) (stale image.Rectangle) {
	c.casts = append(c.casts[:0], record.casts...)
	before, now := c.casts, record.casts[:0]
	for _, item := range casters {
		for ; len(before) > 0 && before[0].item < item; before = before[1:] {
			stale = stale.Union(before[0].covers)
		}
		if hash := s.sun.hashes[item]; len(before) > 0 && before[0].item == item && before[0].hash == hash {
			now, before = append(now, before[0]), before[1:]
		} else {
			covers := c.coverage(s, &s.items[item])
			now, stale = append(now, cast{item, hash, covers}), stale.Union(covers)
		}
	}
	for _, gone := range before {
		stale = stale.Union(gone.covers)
	}
	record.casts = now
	return stale
}

func (c *pagePainter) coverage(s *stage, it *item) (covers image.Rectangle) {
	d := casterDraw(s, it)
	d.aim(&c.list.lens)
	d.eachCluster(&c.list.lens, wholePage, func(_ int, covered image.Rectangle, _ bool) { covers = covers.Union(covered) })
	return covers
}

// casterDraw casts from both sides of an open surface, and from what is at least half opaque of a translucent one.
func casterDraw(s *stage, it *item) draw {
	d := draw{item: it, mesh: it.mesh, opacity: 1, masked: true, twoSided: true}
	if it.Material.Alpha == world.Opaque {
		d.skipHiddenBacks()
	} else {
		d.material, d.pass, d.cutoff = s.material(it), cutout, 0.5
	}
	if it.Material.Alpha == world.Mask {
		d.cutoff = d.material.cutoff
	}
	return d
}
