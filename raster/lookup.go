package raster

import "github.com/splitframe/splitframe/internal/lanes"

// A fragment makes one lookup in the shadow pages, and a second if it is fading to the next level.
// Lookups are placed, then claimed by their pages, and then read. They go in groups of lanes.Most.

const (
	batchGroups = batchSize / lanes.Most
	lookupRoom  = 2*batchSize + 2*lanes.Most
)

// lookupColumn has a value for the first lookup of each fragment of a batch, and then for the second ones.
type lookupColumn[T lanes.Word] [lookupRoom]T

// groupList has a number for each of some groups.
type groupList [lookupRoom / lanes.Most]int

// shadowColumns holds a batch's lookups.
type shadowColumns struct {
	// shift is for each fragment, or each triangle of a faceted mesh.
	shift vectors
	// For each triangle of a faceted mesh: its kind, and the width of the finest texel that it reads.
	kind  intColumn
	texel column
	// fade is the fraction of a fragment's grain.
	fade        intColumn
	x, y, layer lookupColumn[int32]

	// window and depth are for each lookup of the claimed groups. A depth lies where a texel has its nearest.
	window, depth lookupColumn[int32]
	edge          edgeColumns

	// groups lists, a page after another, where those groups start of which the page has claimed any lookup.
	// edgeGroups has the places in that list of the ones that reach the edge of a shadow.
	groups, edgeGroups groupList
	groupCount         int
}

// The kinds of triangle.
const (
	sunless = iota // needs no lookups
	varied         // may read more than one level
	steady         // reads one
)

// edgeColumns holds the lookups in one page that need the filter.
type edgeColumns struct {
	// texel is the first to read. point has a depth in its high half, and the parts of y and x below.
	texel, point intColumn
	light        column
}

// unclaimed is a window that no lookup reads.
const unclaimed = tileSide*tileSide - 1

// claim is a page with its groups, from first up to end.
type claim struct {
	page       *shadowPage
	first, end int
}

// pageReader has the two steps that give a claim its sunlight. The longer between them, the less the second waits for memory.
type pageReader struct {
	prepare, read func(b *batch, page *shadowPage, first, end int)
}

var fragmentReader = pageReader{prefetchShadows, readShadows}

// claimShadows starts the lookups of the batch's fragments.
func (s *shader) claimShadows(d *draw) {
	s.claimLookups(&fragmentReader, placeShadows(&s.batch, d, &s.lens.sun, d.material.leastFacing()))
}

// claimLookups finds the pages of a batch of which so many fragments wait for one.
func (s *shader) claimLookups(r *pageReader, waiting int) {
	second := padded(s.count)
	s.claims, s.shadow.groupCount = s.claims[:0], 0
	s.claimRange(r, 0, s.count, waiting)
	s.claimRange(r, lanes.Index(second), second+s.fading, s.fading)
}

func (s *shader) claimRange(r *pageReader, first lanes.Index, end, waiting int) {
	c := &s.shadow
	for waiting > 0 {
		if c.groupCount > batchGroups || s.pages.isFull() {
			s.readClaims(r)
		}
		if c.layer[first] == settledLayer {
			first = lanes.Index(nextWaiting(c, first))
		}
		i := first
		for c.layer[i] == settledLayer {
			i++
		}
		held, before := s.pages.get(s.stage, spot{c.x[i], c.y[i], c.layer[i]}.site(), &s.lens.sun.anchor), c.groupCount
		waiting -= claimForPage(c, &held.key.site, first, end)
		r.prepare(&s.batch, held.page, before, c.groupCount)
		s.claims = append(s.claims, claim{held.page, before, c.groupCount})
	}
}

func (s *shader) readClaims(r *pageReader) {
	for _, c := range s.claims {
		r.read(&s.batch, c.page, c.first, c.end)
	}
	s.claims, s.shadow.groupCount = s.claims[:0], 0
}

// readLookups sets the sunlight of a batch whose lookups have been claimed.
func (s *shader) readLookups(r *pageReader) {
	if s.readClaims(r); s.fading > 0 {
		fadeShadows(&s.batch)
	}
}
