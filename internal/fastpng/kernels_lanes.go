//go:build lanes

package fastpng

import "github.com/splitframe/splitframe/internal/lanes"

//lanes:kernel
func countTranslucent(row []uint32, n int) int {
	var count int32
	for i := range lanes.Range(n) {
		count += lanes.Select(row[i] < 0xff000000, int32(1), 0)
	}
	return lanes.Sum(count)
}

// markRow filters the n pixels that follow row[0], and lists those that are not predicted exactly.
// start is the offset of the first of them in the stream. It returns the length of the list.
//
//lanes:kernel
func markRow(residual []uint32, offset []int32, row, above []uint32, n, channels int, start int32) int {
	var to lanes.Cursor
	for i := range lanes.Range(n) {
		left, pixel, corner, up := row[i], row[i+1], above[i], above[i+1]
		// Where left equals corner the prediction is up, so flat parts skip the arithmetic.
		if (left^corner)|(pixel^up) != 0 {
			guess := paeth(left, up, corner, 0xff) | paeth(left, up, corner, 0xff00) | paeth(left, up, corner, 0xff0000)
			if channels == 4 {
				guess |= paeth(left>>24, up>>24, corner>>24, 0xff) << 24
			} else {
				guess |= 0xff000000
			}
			if pixel != guess {
				residual[to] = lanes.SubBytes(pixel, guess)
				offset[to] = start + int32(i)*int32(channels)
				to++
			}
		}
	}
	return int(to)
}

// paeth returns, for one channel, the neighbour nearest to left + up - corner.
func paeth(left, up, corner, channel uint32) uint32 {
	a, b, c := int32(left&channel), int32(up&channel), int32(corner&channel)
	low, high := min(a, b), max(a, b)
	// This is the specification's three distances and their ties, solved for c.
	pivot := c + c + c - a - b
	return uint32(lanes.Select(pivot <= low, high, lanes.Select(pivot >= high, low, c)))
}

// byteSum adds up the four bytes of a word.
func byteSum(v uint32) uint32 {
	pairs := v&0xff00ff + v>>8&0xff00ff
	return (pairs + pairs>>16) & 0xffff
}

//lanes:kernel
func sumBytes(residual []uint32, n int) int {
	var total uint32
	for i := range lanes.Range(n) {
		total += byteSum(residual[i])
	}
	return lanes.Sum(int32(total))
}

// sumMoments returns a number congruent to the sum of each byte times its distance from start.
//
//lanes:kernel
func sumMoments(residual []uint32, offset []int32, n int, start int32) int {
	var total uint32
	for i := range lanes.Range(n) {
		v := residual[i]
		moment := uint32(offset[i]-start)*byteSum(v) + v>>8&0xff + v>>15&0x1fe + v>>24*3
		total += moment - moment>>16*adlerModulus
	}
	return lanes.Sum(int32(total))
}

// spell gives the code of each of the n marks that follow the first, the zeros before it included,
// or 0 if that is too long for a word.
//
//lanes:kernel
func spell(words []code, t *tables, residual []uint32, offset []int32, n, channels int) {
	for i := range lanes.Range(n) {
		v := residual[i+1]
		gap := offset[i+1] - offset[i] - int32(channels)
		word := t.zeros[gap&63]
		bits, length := uint32(word)>>lengthBits, uint32(word)&lengthMask
		for c := range 4 {
			if c < channels {
				level := v >> (8 * c) & 0xff
				near := (level + 32) & 0xff
				word = t.near[near&63]
				if near >= 64 {
					word = t.symbols[level]
				}
				bits |= uint32(word) >> lengthBits << (length & 31)
				length += uint32(word) & lengthMask
			}
		}
		fits := length <= wordBits && gap < 64 && v != 0 && residual[i] != 0
		words[i] = code(lanes.Select(fits, bits<<lengthBits|length, 0))
	}
}
