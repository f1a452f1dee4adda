//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// overlapping lists the outlines that reach into a rectangle, and returns how many they are.
//
//lanes:kernel
func overlapping(found []int32, o *outlines, left, top, right, bottom float32) int {
	var count lanes.Cursor
	for i := range lanes.Range(len(o.left)) {
		if o.right[i] >= left && o.left[i] <= right && o.bottom[i] >= top && o.top[i] <= bottom {
			found[count] = int32(i)
			count++
		}
	}
	return int(count)
}
