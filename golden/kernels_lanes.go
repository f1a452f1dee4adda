//go:build lanes

package golden

import "github.com/splitframe/splitframe/internal/lanes"

// measureGaps stores, for each pixel, the largest difference in any channel.
// Two pixels that are wholly transparent are equal.
//
//lanes:kernel
func measureGaps(gaps []int32, one, two []uint32, n int) {
	for i := range lanes.Range(n) {
		a, b := one[i], two[i]
		gap := max(max(byteGap(a, b), byteGap(a>>8, b>>8)), max(byteGap(a>>16, b>>16), byteGap(a>>24, b>>24)))
		gaps[i] = lanes.Select((a|b)>>24 == 0, 0, gap)
	}
}

func byteGap(a, b uint32) int32 {
	gap := int32(a&255) - int32(b&255)
	return max(gap, -gap)
}

//lanes:kernel
func countAbove(gaps []int32, n int, level int32) int {
	count := 0
	for i := range lanes.Range(n) {
		count += lanes.Count(gaps[i] > level)
	}
	return count
}

// sumGaps adds up the gaps that are positive.
//
//lanes:kernel
func sumGaps(gaps []int32, n int) int {
	var total int32
	for i := range lanes.Range(n) {
		total += max(gaps[i], 0)
	}
	return lanes.Sum(total)
}

//lanes:kernel
func paintGaps(dst, actual []uint32, gaps []int32, n int) {
	for i := range lanes.Range(n) {
		pixel, gap := actual[i], gaps[i]
		darkness := 255 - (pixel&255*77+pixel>>8&255*150+pixel>>16&255*29)>>8
		paint := (255-darkness*(pixel>>24)>>10)*0x010101 | 0xff000000
		if gap > 0 {
			paint = uint32(255-gap>>1) | 0xff000000
		} else if gap < 0 {
			paint = toleratedColor
		}
		dst[i] = paint
	}
}
