package raster

import (
	"image"
	"math"
	"slices"

	"github.com/splitframe/splitframe/internal/lanes"
	"github.com/splitframe/splitframe/world"
)

// Shadows come from pages: small depth maps, drawn from the sun when a fragment first needs one.
// Pages are fixed to the world and their texels are a power of two wide, so shadows do not crawl
// as a camera moves, and views that coincide agree. A page is kept until one of its casters changes.
const (
	// A fragment reads 4×4 texels, so pages overlap by three.
	pageStep = tileSide - 3
	pageSize = tileSide*(tileSide+3) + lanes.Most
	// pixelsPerTexel is the least that a texel spans on screen. More is softer, and needs fewer pages.
	pixelsPerTexel = 1.5
	// mostPages bounds each worker's cache, at 200 KB a page.
	mostPages = 256
)

// pageKey names a page. Its texels are 2^level wide.
type pageKey struct{ level, x, y int32 }

// shadowPage is drawn with four samples a texel, which smooths the steps out of edges. Depth grows towards the sun.
type shadowPage struct {
	// nearest and farthest are among a texel's samples. The low two bits of nearest count the other samples near it.
	nearest, farthest [pageSize]float32
	// window bounds the 4×4 texels from each one on, in two halves: above the nearest depth, and
	// below the farthest. It spares the filter where there is no edge. Both are in steps from floor.
	window              [pageSize]int32
	floor, stepsPerUnit float32

	pageKey
	casters []casterKey
	sunHash uint64
	checked uint64 // the serial of the last sunSpace that the page was right for
}

// shadowColumns holds each fragment's place among the pages.
type shadowColumns struct {
	// x and y are the first texel to read, and right and down how far past it the fragment is.
	level, x, y        intColumn
	right, down, depth column
	// weight is the share of the fragment's sunlight that this level decides, or 0 once it has.
	weight column
	edge   edgeColumns
}

// edgeColumns lists the fragments that lie on the edge of a shadow. Only weight is not packed.
type edgeColumns struct {
	at                                intColumn
	depth, right, down, light, weight column
}

// sunView is what kernels need to place a fragment among the pages.
type sunView struct {
	sunFromEye affine
	optics     *optics
}

// shadowCache is one worker's pages, and the means to draw more.
type shadowCache struct {
	painter painter
	list    drawList
	bins    bins
	pages   map[pageKey]*shadowPage
	last    *shadowPage
	found   []int32
	keys    []casterKey
}

// castShadows sets the sunlight of the batch. A fragment near the end of its level fades to the next.
func (s *shader) castShadows() {
	if s.shadows == nil {
		s.shadows = &shadowCache{pages: map[pageKey]*shadowPage{}}
	}
	b, sun, eye := &s.batch, &s.stage.sun, s.lens.eye
	view := sunView{optics: &s.lens.optics, sunFromEye: affine{
		plane{sun.across, sun.across.Dot(eye)}.narrow(), plane{sun.down, sun.down.Dot(eye)}.narrow(), plane{sun.up, sun.up.Dot(eye)}.narrow(),
	}}
	for coarser := range 2 {
		waiting, fading := placeShadows(b, &view, coarser == 1), false
		if waiting >= fadingUnit {
			waiting, fading = waiting%fadingUnit, true
		}
		for i := 0; waiting > 0; i++ {
			if c := &b.shadow; c.weight[i] > 0 {
				waiting -= readShadows(b, s.shadows.page(s.stage, pageKey{c.level[i], pageOf(c.x[i]), pageOf(c.y[i])}, c.depth[i]))
			}
		}
		if !fading {
			return
		}
	}
}

// fadingUnit lets placeShadows return two counts in one.
const fadingUnit = 1 << 16

func pageOf(texel int32) int32 { return int32(math.Floor(float64(texel) / pageStep)) }

// page returns a page that is up to date. Its windows are finest around the depth that first asks for it.
func (c *shadowCache) page(s *stage, key pageKey, depth float32) *shadowPage {
	page := c.last
	if page == nil || page.pageKey != key {
		if page = c.pages[key]; page == nil {
			page = c.vacate()
			page.pageKey, page.checked, page.sunHash, c.pages[key] = key, 0, ^s.sun.hash, page
		}
		c.last = page
	}
	if page.checked != s.sun.serial {
		page.checked = s.sun.serial
		c.findCasters(&s.sun, key)
		if page.sunHash != s.sun.hash || !slices.Equal(page.casters, c.keys) {
			page.sunHash, page.casters = s.sun.hash, append(page.casters[:0], c.keys...)
			page.stepsPerUnit = float32(math.Ldexp(1, 3-int(key.level)))
			page.floor = depth - (1<<14)/page.stepsPerUnit
			c.draw(s, page)
		}
	}
	return page
}

// vacate returns a page to draw on: a new one, or else the one that has gone longest unused.
func (c *shadowCache) vacate() *shadowPage {
	if len(c.pages) < mostPages {
		return new(shadowPage)
	}
	var oldest *shadowPage
	for _, page := range c.pages {
		if oldest == nil || page.checked < oldest.checked {
			oldest = page
		}
	}
	delete(c.pages, oldest.pageKey)
	return oldest
}

func (c *shadowCache) findCasters(sun *sunSpace, key pageKey) {
	edge := func(page int32, texels float64) float32 {
		return float32(math.Ldexp(float64(page)*pageStep+texels, int(key.level)))
	}
	c.found, c.keys = resized(c.found, len(sun.casters)+lanes.Most), c.keys[:0]
	c.found = c.found[:overlapping(c.found, sun, edge(key.x, -1), edge(key.y, -1), edge(key.x, tileSide+1), edge(key.y, tileSide+1))]
	for _, i := range c.found {
		c.keys = append(c.keys, sun.keys[i])
	}
}

func (c *shadowCache) draw(s *stage, page *shadowPage) {
	const endless = 1e30
	texelsPerUnit, list := math.Ldexp(1, -int(page.level)), &c.list
	list.lens = lens{
		x: plane{s.sun.across.MulScalar(texelsPerUnit), -float64(page.x) * pageStep},
		y: plane{s.sun.down.MulScalar(texelsPerUnit), -float64(page.y) * pageStep},
		z: plane{normal: s.sun.up}, w: plane{offset: 1}, near: endless, far: -endless,
	}
	list.draws, list.delayed = list.draws[:0], list.delayed[:0]
	for _, i := range c.found {
		d := casterDraw(s, s.sun.casters[i])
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

// casterDraw casts from both sides of a surface, and from what is at least half opaque of a translucent one.
func casterDraw(s *stage, it *item) draw {
	d := draw{item: it, mesh: it.mesh, opacity: 1, masked: true, twoSided: true}
	if it.Material.Alpha != world.Opaque {
		d.material, d.pass, d.cutoff = s.material(it), cutout, 0.5
	}
	if it.Material.Alpha == world.Mask {
		d.cutoff = d.material.cutoff
	}
	return d
}
