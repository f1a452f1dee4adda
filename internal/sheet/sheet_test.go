package sheet

import (
	"slices"
	"testing"
)

func TestSpreadKeepsBothEnds(t *testing.T) {
	list := []int{10, 11, 12, 13, 14, 15, 16}
	for n, want := range map[int][]int{1: {10}, 2: {10, 16}, 3: {10, 13, 16}, 4: {10, 12, 14, 16}, 7: list, 99: list} {
		if got := Spread(list, n); !slices.Equal(got, want) {
			t.Errorf("%d frames: got %v, want %v", n, got, want)
		}
	}
}
