// Package inflate decompresses a DEFLATE stream (RFC 1951) that is whole in memory and whose
// size is known. Those two facts make it about three times as fast as a streaming reader.
package inflate

import (
	"encoding/binary"
	"errors"
	"slices"
)

const longestMatch = 258

// Slack is the spare capacity that both buffers need to avoid being copied.
// It lets the inner loop move whole words without a slower loop for the ends.
const Slack = 512

// MostGrowth bounds the ratio of output to input in any stream.
const MostGrowth = 1032

var (
	errCorrupt = errors.New("the compressed data is corrupt")
	errShort   = errors.New("the compressed data ends early")
	errLong    = errors.New("the compressed data is longer than declared")
)

// Decoder holds the tables, so that they are allocated once. Its zero value is ready for use.
type Decoder struct {
	literals     [1 << literalBits]entry
	distances    [1 << distanceBits]entry
	literalCode  code
	distanceCode code

	src, dst []byte // both run Slack past their true ends
	bit      int    // how much of src has been read
	written  int
}

// Decode returns the size bytes that src holds, in dst's memory if it has room for them and Slack.
func (d *Decoder) Decode(dst, src []byte, size int) ([]byte, error) {
	if cap(dst) < size+Slack {
		dst = make([]byte, size+Slack)
	}
	d.src, d.dst = slices.Grow(src, Slack)[:len(src)+Slack], dst[:size+Slack]
	d.bit, d.written = 0, 0
	for last := false; !last; {
		last = d.take(1) == 1
		err := d.block()
		switch {
		case d.overrun():
			return nil, errShort
		case err != nil:
			return nil, err
		case d.written > size:
			return nil, errLong
		}
	}
	if d.written < size {
		return nil, errShort
	}
	return d.dst[:size], nil
}

func (d *Decoder) overrun() bool { return d.bit > 8*(len(d.src)-Slack) }

func (d *Decoder) peek() uint64 { return binary.LittleEndian.Uint64(d.src[d.bit/8:]) >> (d.bit % 8) }

func (d *Decoder) take(n int) int {
	v := int(d.peek() & (1<<n - 1))
	d.bit += n
	return v
}

func (d *Decoder) block() error {
	switch d.take(2) {
	case 0:
		return d.stored()
	case 1:
		d.useCodes(fixedWidths())
		return d.symbols()
	case 2:
		if !d.readCodes() {
			return errCorrupt
		}
		return d.symbols()
	}
	return errCorrupt
}

func (d *Decoder) stored() error {
	d.bit = (d.bit + 7) &^ 7
	n, inverse := d.take(16), d.take(16)
	from := d.bit / 8
	switch {
	case n^inverse != 0xffff:
		return errCorrupt
	case from+n > len(d.src)-Slack:
		return errShort
	}
	d.written += copy(d.dst[d.written:], d.src[from:from+n])
	d.bit += 8 * n
	return nil
}

func fixedWidths() (literals, distances []uint8) {
	run := func(width uint8, n int) []uint8 { return slices.Repeat([]uint8{width}, n) }
	return slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), run(5, 32)
}

func (d *Decoder) useCodes(literals, distances []uint8) bool {
	if !d.literalCode.assign(literals, literalOrLength) || !d.distanceCode.assign(distances, distance) {
		return false
	}
	d.literalCode.fill(d.literals[:])
	d.distanceCode.fill(d.distances[:])
	return true
}

// readCodes reads the head of a block that brings its own codes.
func (d *Decoder) readCodes() bool {
	literals, distances, lengths := d.take(5)+257, d.take(5)+1, d.take(4)+4
	var lengthWidths [19]uint8
	for _, symbol := range []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}[:lengths] {
		lengthWidths[symbol] = uint8(d.take(3))
	}
	if literals > 286 || distances > 30 || !d.distanceCode.assign(lengthWidths[:], codeLength) {
		return false
	}
	var table [1 << lengthBits]entry
	d.distanceCode.fill(table[:])

	widths := make([]uint8, 0, 512)
	for len(widths) < literals+distances {
		e := table[d.peek()%(1<<lengthBits)]
		d.bit += int(e.width())
		width, repeat := uint8(e>>16), 1
		switch {
		case e&special != 0 || d.overrun() || width == 16 && len(widths) == 0:
			return false
		case width == 16:
			width, repeat = widths[len(widths)-1], 3+d.take(2)
		case width == 17:
			width, repeat = 0, 3+d.take(3)
		case width == 18:
			width, repeat = 0, 11+d.take(7)
		}
		for range repeat {
			widths = append(widths, width)
		}
	}
	return len(widths) == literals+distances && d.useCodes(widths[:literals], widths[literals:])
}
