package raster

import (
	"slices"
	"testing"
)

// Kernels run on past the end of a batch, over the slots of earlier ones.
func TestStreaksLeaveOnlySlotsThatExist(t *testing.T) {
	for _, count := range []int{0, 40} {
		b := &batch{count: count, triangleCount: min(count, 1)}
		keepStreakEnds(b)
		if least := slices.Min(b.slot[:]); least < 0 {
			t.Errorf("a batch of %d leaves a slot of %d", count, least)
		}
	}
}
