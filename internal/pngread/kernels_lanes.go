//go:build lanes

package pngread

import "github.com/splitframe/splitframe/internal/lanes"

// addWords adds the bytes of above to those of row.
//
//lanes:kernel
func addWords(row, above []uint32, n int) {
	for i := range lanes.Range(n) {
		const high = 0x80808080
		a, b := row[i], above[i]
		row[i] = (a&^high + b&^high) ^ (a^b)&high
	}
}
