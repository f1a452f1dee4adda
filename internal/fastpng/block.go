package fastpng

import (
	"slices"

	"github.com/splitframe/splitframe/internal/lanes"
)

const (
	paethFilter = 4
	// blockMarks trades the cost of building Huffman codes against their fit and the use of the cache.
	blockMarks = 96 << 10
	// segment is the most pixels that one call of a kernel takes. It keeps the sums within 31 bits.
	segment = 8192
)

// block is a run of filtered rows, as the marks in a stream of bytes that is otherwise zero.
// A mark is a pixel's residual, or 0 for the filter byte that starts a row.
// Mark 0 is not in the stream: it ends at offset 0, so that every real mark has one before it.
type block struct {
	residual []uint32
	offset   []int32
	marks    int
	// length counts the stream's bytes, zeros included.
	length   int
	channels int
	// sum covers the earlier blocks too.
	sum adler
}

// begin starts a picture.
func (b *block) begin(width, channels int) {
	room := blockMarks + width + 1 + lanes.Most
	b.residual = slices.Grow(b.residual[:0], room)[:room]
	b.offset = slices.Grow(b.offset[:0], room)[:room]
	b.channels, b.sum = channels, adler{low: 1}
	b.empty()
}

func (b *block) empty() {
	b.marks, b.length = 0, 0
	b.mark(0, -1)
}

func (b *block) full() bool { return b.marks >= blockMarks || b.length >= 1<<28 }

func (b *block) mark(residual uint32, offset int) {
	b.residual[b.marks], b.offset[b.marks] = residual, int32(offset)
	b.marks++
}

// end returns the offset just past a mark.
func (b *block) end(i int) int {
	if b.residual[i] == 0 {
		return int(b.offset[i]) + 1
	}
	return int(b.offset[i]) + b.channels
}

// gap returns the number of zeros before mark i, or before the end of the block if i is past the last.
func (b *block) gap(i int) int {
	if i == b.marks {
		return b.length - b.end(i-1)
	}
	return int(b.offset[i]) - b.end(i-1)
}

func (b *block) addRow(row, above []uint32) {
	b.mark(0, b.length)
	b.length++
	b.sum.add(1, paethFilter, 0)

	// The first pixel has nothing to its left, so Paeth predicts it from above.
	first := b.marks
	if residual := lanes.SubBytes(row[0], above[0]) & (1<<(8*b.channels) - 1); residual != 0 {
		b.mark(residual, b.length)
	}
	b.advance(first, 1)
	for x := 1; x < len(row); x += segment {
		n, first := min(segment, len(row)-x), b.marks
		b.marks += markRow(b.residual[first:], b.offset[first:], row[x-1:], above[x-1:], n, b.channels, int32(b.length))
		b.advance(first, n)
	}
}

// advance moves past some pixels, whose marks start at first.
func (b *block) advance(first, pixels int) {
	var total, moment int
	if n := b.marks - first; n > 0 {
		total = sumBytes(b.residual[first:], n)
		moment = sumMoments(b.residual[first:], b.offset[first:], n, int32(b.length))
	}
	b.sum.add(pixels*b.channels, total, moment)
	b.length += pixels * b.channels
}

// adler is an Adler-32 checksum in the making.
type adler struct{ low, high int64 }

const adlerModulus = 65521

// add takes n bytes, given their total and their moment: the sum of each times its index.
func (a *adler) add(n, total, moment int) {
	a.low += int64(total)
	a.high = (a.high + int64(n)*a.low - int64(moment)) % adlerModulus
	a.low %= adlerModulus
}

func (a *adler) value() uint32 { return uint32(a.high)<<16 | uint32(a.low) }
