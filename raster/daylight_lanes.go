//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// Where the sorted lists start among the visits.
const (
	dappledList = unsortedRoom + int(dappled)*sortedRoom
	sunList     = unsortedRoom + int(inSun)*sortedRoom
	shadeList   = unsortedRoom + int(inShade)*sortedRoom
)

// isBroad reports whether a triangle is at least so many pixels wide at its narrowest.
func (q *queue) isBroad(i lanes.Index, breadth float32) bool {
	a, b, c := corner{x: q.x[0][i], y: q.y[0][i]}, corner{x: q.x[1][i], y: q.y[1][i]}, corner{x: q.x[2][i], y: q.y[2][i]}
	longest := max(max(a.x, b.x, c.x)-min(a.x, b.x, c.x), max(a.y, b.y, c.y)-min(a.y, b.y, c.y))
	return area(a, b, c) > float32(longest)*(breadth*subpixels)
}

// markBroad marks the broad triangles among those from first up to end, and returns how many they are.
//
//lanes:kernel
func markBroad(q *queue, first lanes.Index, end int, breadth float32) int {
	found := 0
	for i := range lanes.Range(end - int(first)) {
		broad := q.isBroad(first+i, breadth)
		q.broad[first+i] = bit(broad, 0)
		found += lanes.Count(broad)
	}
	return found
}

// sortSunny lists the visits from first up to end as in the sun or dappled, by their marks.
//
//lanes:kernel
func sortSunny(t *tile, first, end int) {
	mixed, lit := lanes.Cursor(dappledList), lanes.Cursor(sunList)
	for i := range lanes.Range(end - first) {
		if visit := t.visits[lanes.Index(first)+i]; visit >= sunnyVisit {
			t.visits[lit] = visit - sunnyVisit
			lit++
		} else {
			t.visits[mixed] = visit
			mixed++
		}
	}
	t.sortedCounts[dappled], t.sortedCounts[inSun] = int(mixed)-dappledList, int(lit)-sunList
}

// stamp puts each triangle's colour in the samples that hold its id, for the visits from first up to end.
//
//lanes:kernel
func stamp(t *tile, first, end int) {
	if t.multisample {
		t.stampSamples(first, end, 4)
	} else {
		t.stampSamples(first, end, 1)
	}
}

func (t *tile) stampSamples(first, end, samples int) {
	for k := first; k < end; k++ {
		visit := int(t.visits[k])
		for i := range lanes.Padded(blockPixels) {
			id, at := uint32(t.visits[k]>>blockBits)|idTag, offsetOf(visit)+i
			for s := range samples {
				t.paint[s][at] = lanes.Select(t.paint[s][at] == id, t.queue.paint[evenPaint+visit>>blockBits], t.paint[s][at])
			}
		}
	}
}
