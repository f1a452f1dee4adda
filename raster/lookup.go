package raster

import "github.com/splitframe/splitframe/internal/lanes"

// A fragment makes one lookup in the shadow pages, and a second if it is fading to the next level.

// lookupColumn has a value for the first lookup of each fragment of a batch, and then for the second ones.
type lookupColumn[T lanes.Word] [2*batchSize + 2*lanes.Most]T

// shadowColumns holds a batch's lookups.
type shadowColumns struct {
	// shift is for each fragment, or each triangle of a faceted mesh.
	shift vectors
	// fade is the fraction of a fragment's grain.
	fade        intColumn
	x, y, layer lookupColumn[int32]

	// Lookups come in groups of lanes.Most. groups lists where those start of which the page being read has claimed any.
	groups [batchSize/lanes.Most + lanes.Most]int
	// claimed has all the lookups of those groups, and edge the ones that lie on the edge of a shadow.
	claimed, edge pageColumns
	// window is for each of claimed, and edgeLight for each of edge.
	window    intColumn
	edgeLight column
}

// pageColumns holds lookups in one page.
type pageColumns struct {
	// texel is the first to read, or unclaimed.
	texel intColumn
	// point has a depth where a texel has its nearest, and the parts of y and x below.
	point intColumn
}

// unclaimed is a texel at which no window starts.
const unclaimed = pageStep

// pageReader sets the sunlight of the lookups from first up to end that wait for a page, and returns how many they were.
type pageReader func(b *batch, page *shadowPage, first lanes.Index, end int) int

// castShadows sets the sunlight of a batch of which so many fragments wait for a page.
func (s *shader) castShadows(read pageReader, waiting int) {
	b := &s.batch
	s.readPages(read, 0, b.count, waiting)
	if first := padded(b.count); b.fading > 0 {
		s.readPages(read, lanes.Index(first), first+b.fading, b.fading)
		fadeShadows(b)
	}
}

// readPages gives the waiting lookups from first up to end their sunlight, a page at a time.
func (s *shader) readPages(read pageReader, first lanes.Index, end, waiting int) {
	b, c := &s.batch, &s.shadow
	for waiting > 0 {
		first = lanes.Index(nextWaiting(c, first))
		i := first
		for c.layer[i] == settledLayer {
			i++
		}
		key := spot{c.x[i], c.y[i], c.layer[i]}.page(s.lens.sun.anchor)
		waiting -= read(b, s.pages.get(s.stage, key), first, end)
	}
}
