package raster

import (
	"image"
	"math"

	"github.com/splitframe/splitframe/world"
)

// pagePainter draws shadow pages, each as one tile.
type pagePainter struct {
	painter painter
	list    drawList
	bins    bins
}

// draw draws a page from the listed casters. Its windows are finest around the given depth.
func (c *pagePainter) draw(s *stage, page *shadowPage, casters []int32, depth float32) {
	page.stepsPerUnit = float32(math.Ldexp(1, 3-int(page.level)))
	page.floor = depth - (1<<14)/page.stepsPerUnit
	const endless = 1e30
	texelsPerUnit, list := math.Ldexp(1, -int(page.level)), &c.list
	left, top := page.corner()
	list.lens = lens{
		x: plane{s.sun.across.MulScalar(texelsPerUnit), -left * texelsPerUnit},
		y: plane{s.sun.down.MulScalar(texelsPerUnit), -top * texelsPerUnit},
		z: plane{s.sun.up, -page.anchor.on(2)}, w: plane{offset: 1}, near: endless, far: -endless,
	}
	list.draws, list.delayed = list.draws[:0], list.delayed[:0]
	for _, i := range casters {
		d := casterDraw(s, &s.items[i])
		list.place(&d)
	}
	list.finish()
	area := tileBounds(0, 0)
	c.bins.sort(list, area)

	p := &c.painter
	p.stage, p.lens, p.alphaOnly = s, &list.lens, true
	p.aim(&list.lens, image.Point{}, area, true)
	for y := range p.rowEnd {
		p.rowEnd[y] = 4 * tileSide
	}
	p.paintClusters(list.draws, *c.bins.list(0, 0), false)
	storePage(page, &p.tile)
}

// casterDraw casts from both sides of an open surface, and from what is at least half opaque of a translucent one.
func casterDraw(s *stage, it *item) draw {
	d := draw{item: it, mesh: it.mesh, opacity: 1, masked: true, twoSided: it.Material.Alpha != world.Opaque || !it.mesh.closed()}
	if it.Material.Alpha != world.Opaque {
		d.material, d.pass, d.cutoff = s.material(it), cutout, 0.5
	}
	if it.Material.Alpha == world.Mask {
		d.cutoff = d.material.cutoff
	}
	return d
}
