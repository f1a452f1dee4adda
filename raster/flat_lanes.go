//go:build lanes

package raster

import "github.com/splitframe/splitframe/internal/lanes"

// keepStreakEnds numbers the batch's streaks, and leaves only the slot and the sunlight of the last fragment of each.
//
//lanes:kernel
func keepStreakEnds(b *batch) {
	// Later batches run on over these slots, so none may be negative.
	b.slot[b.count] = int32(b.triangleCount)
	var kept lanes.Cursor
	for i := range lanes.Padded(b.count) {
		slot, light := b.slot[i], b.sunlight[i]
		last := (slot != b.slot[i+1] || light != b.sunlight[i+1]) && b.has(i)
		b.streak[i] = int32(kept) + lanes.Rank(last) - bit(last, 0)
		if last {
			b.slot[kept], b.sunlight[kept] = slot, light
			kept++
		}
	}
	b.count = int(kept)
	for i := range lanes.Padded(lanes.Most) {
		b.slot[lanes.Index(kept)+i] = max(int32(b.triangleCount)-1, 0)
	}
}

// paintStreaks turns a batch of shaded streaks back into one of so many fragments.
//
//lanes:kernel
func paintStreaks(b *batch, count int) {
	for i := range lanes.Padded(b.count) {
		b.streakColors[i] = b.packed[i]
	}
	b.count = count
	for i := range lanes.Padded(b.count) {
		b.packed[i] = lanes.Near(b.streakColors[:], int(b.streak[int(i)]), b.streak[i])
	}
}
