package fastpng

import (
	"math/bits"
	"slices"
)

const longestCode = 15

// huffman gives each symbol that has a count its canonical code, of at most limit bits.
// At least two symbols have one.
func huffman(codes []code, counts []int, limit int) {
	const symbolBits = 9
	var space [symbols]uint64
	leaves, total := space[:0], 0
	for symbol, count := range counts {
		if count > 0 {
			leaves, total = append(leaves, uint64(count)<<symbolBits|uint64(symbol)), total+count
		}
	}
	slices.Sort(leaves)

	// Raising the rarest symbols to a floor shortens the longest codes, and costs the rest very little.
	var weights, depths [2 * symbols]int
	for floor := total>>(limit-1) + 1; ; floor *= 2 {
		for i, leaf := range leaves {
			weights[i] = max(int(leaf>>symbolBits), floor)
		}
		if findDepths(depths[:2*len(leaves)-1], weights[:]); depths[0] <= limit {
			break
		}
	}

	clear(codes)
	var next [longestCode + 2]int
	for i, leaf := range leaves {
		codes[leaf%(1<<symbolBits)] = code(depths[i])
		next[depths[i]+1]++
	}
	for length := 1; length <= limit; length++ {
		next[length] = (next[length-1] + next[length]) << 1
	}
	for symbol, c := range codes {
		if length := c.length(); length > 0 {
			codes[symbol] = newCode(int(bits.Reverse16(uint16(next[length]))>>(16-length)), length)
			next[length]++
		}
	}
}

// findDepths builds Huffman's tree. Its nodes are the leaves, lightest first, and then the joins
// in the order of their making, which is also lightest first.
func findDepths(depths, weights []int) {
	leaves := (len(depths) + 1) / 2
	parents := depths
	leaf, join := 0, leaves
	for node := leaves; node < len(depths); node++ {
		weights[node] = 0
		for range 2 {
			child := &join
			if leaf < leaves && (join == node || weights[leaf] <= weights[join]) {
				child = &leaf
			}
			weights[node] += weights[*child]
			parents[*child] = node
			*child++
		}
	}
	depths[len(depths)-1] = 0
	for node := len(depths) - 2; node >= 0; node-- {
		depths[node] = depths[parents[node]] + 1
	}
}
