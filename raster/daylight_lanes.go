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

// sortMarked lists the visits from first up to end by their marks, which it takes off.
//
//lanes:kernel
func sortMarked(t *tile, first, end int) {
	mixed, lit, dark := lanes.Cursor(dappledList), lanes.Cursor(sunList), lanes.Cursor(shadeList)
	for i := range lanes.Range(end - first) {
		marked := t.visits[lanes.Index(first)+i]
		if visit := marked & (1<<markShift - 1); marked>>markShift == int32(inSun) {
			t.visits[lit] = visit
			lit++
		} else if marked>>markShift == int32(inShade) {
			t.visits[dark] = visit
			dark++
		} else {
			t.visits[mixed] = visit
			mixed++
		}
	}
	t.sortedCounts[dappled], t.sortedCounts[inSun], t.sortedCounts[inShade] = int(mixed)-dappledList, int(lit)-sunList, int(dark)-shadeList
}

// dropHidden keeps those of the visits from first up to end whose triangles still hold a sample, and returns their end.
//
//lanes:kernel
func dropHidden(t *tile, first, end int) int {
	if t.multisample {
		return t.keepVisible(first, end, 4)
	}
	return t.keepVisible(first, end, 1)
}

func (t *tile) keepVisible(first, end, samples int) int {
	kept := first
	for k := first; k < end; k++ {
		won := 0
		for i := range lanes.Padded(blockPixels) {
			holds := t.holdsID(k, i, 0)
			for s := range samples - 1 {
				holds = holds || t.holdsID(k, i, s+1)
			}
			won += lanes.Count(holds)
		}
		kept = t.keep(kept, k, won)
	}
	return kept
}

// keepUnmarked ends the list with those of the visits from first up to end that have no mark.
//
//lanes:kernel
func keepUnmarked(t *tile, first, end int) {
	kept := lanes.Cursor(first)
	for i := range lanes.Range(end - first) {
		if visit := t.visits[lanes.Index(first)+i]; visit>>markShift == int32(dappled) {
			t.visits[kept] = visit
			kept++
		}
	}
	t.visitCount = int(kept)
}
