package inflate

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// symbols decodes the body of a block. run does nearly all of it, and leaves to this loop
// whatever needs a call, since a call in run would push its variables out of the registers.
func (d *Decoder) symbols() error {
	for {
		d.run()
		switch {
		case d.overrun():
			return errShort
		case d.written > len(d.dst)-Slack:
			return errLong
		}
		input := d.peek()
		e := d.literals[input%(1<<literalBits)]
		if e == special {
			e = d.literalCode.long(input, literalBits)
		}
		d.bit += int(e.width())
		switch {
		case e&anyLiteral != 0:
			e.storeLiterals(unsafe.Pointer(&d.dst[d.written]))
			d.written += e.literals()
		case e&endOfBlock != 0:
			return nil
		case e == special || !d.match(e.value(input)):
			return errCorrupt
		}
	}
}

// match reads a distance and copies n bytes from there.
func (d *Decoder) match(n int) bool {
	input := d.peek()
	e := d.distances[input%(1<<distanceBits)]
	if e == special {
		e = d.distanceCode.long(input, distanceBits)
	}
	d.bit += int(e.width())
	from := d.written - e.value(input)
	if e == special || from < 0 {
		return false
	}
	for end := d.written + n; d.written < end; {
		d.written += copy(d.dst[d.written:end], d.dst[from:d.written])
	}
	return true
}

// For a distance under 8, spread repeats that many bytes through a word, and stride is
// how much of the word is whole repeats.
var (
	spread = [8]uint64{1: 0x0101010101010101, 2: 0x0001000100010001, 3: 1<<48 | 1<<24 | 1, 4: 1<<32 | 1, 5: 1<<40 | 1, 6: 1<<48 | 1, 7: 1<<56 | 1}
	stride = [8]uint8{1: 8, 2: 8, 3: 6, 4: 8, 5: 5, 6: 6, 7: 7}
)

func at(p unsafe.Pointer) *[8]byte     { return (*[8]byte)(p) }
func load(p unsafe.Pointer) uint64     { return binary.LittleEndian.Uint64(at(p)[:]) }
func store(p unsafe.Pointer, v uint64) { binary.LittleEndian.PutUint64(at(p)[:], v) }

// storeLiterals writes four bytes. After a shift in place of the rotation, the compiler would write the zero apart.
func (e entry) storeLiterals(p unsafe.Pointer) {
	binary.LittleEndian.PutUint32(at(p)[:], bits.RotateLeft32(uint32(e), -8))
}

// run decodes symbols until it meets a special one or the end of a buffer, and leaves that unread.
//
// It checks bounds once a turn. A turn reads at most 16 bytes and writes at most
// 6 + longestMatch + 16, which Slack covers, and a match never starts before dst.
func (d *Decoder) run() {
	src, dst := unsafe.Pointer(&d.src[0]), unsafe.Pointer(&d.dst[0])
	lastBit, end := uint(8*(len(d.src)-Slack)), uintptr(dst)+uintptr(len(d.dst)-Slack)
	bit, out := uint(d.bit), unsafe.Add(dst, d.written)
	e := d.literals[d.peek()%(1<<literalBits)]

	for bit <= lastBit && uintptr(out) <= end {
		// These 57 bits hold three entries of literals, or one match, and the start of what follows.
		// Looking that up before the next load keeps the load off the critical path.
		input := load(unsafe.Add(src, bit/8)) >> (bit % 8)
		if e&anyLiteral != 0 {
			e.storeLiterals(out)
			out, bit, input = unsafe.Add(out, e.literals()), bit+e.width(), input>>e.width()
			if e = d.literals[input%(1<<literalBits)]; e&anyLiteral != 0 {
				e.storeLiterals(out)
				out, bit, input = unsafe.Add(out, e.literals()), bit+e.width(), input>>e.width()
				if e = d.literals[input%(1<<literalBits)]; e&anyLiteral != 0 {
					e.storeLiterals(out)
					out, bit, input = unsafe.Add(out, e.literals()), bit+e.width(), input>>e.width()
					e = d.literals[input%(1<<literalBits)]
					continue
				}
			}
			input = load(unsafe.Add(src, bit/8)) >> (bit % 8)
		}
		n := e.value(input)
		input >>= e.width()
		far := d.distances[input%(1<<distanceBits)]
		back := far.value(input)
		if (e|far)&special != 0 || uintptr(back) > uintptr(out)-uintptr(dst) {
			break
		}
		bit += e.width() + far.width()
		e = d.literals[input>>far.width()%(1<<literalBits)]

		to, from := out, unsafe.Add(out, -back)
		out = unsafe.Add(out, n)
		switch {
		case n <= min(back, 16):
			*(*[16]byte)(to) = *(*[16]byte)(from)
		case back >= 16:
			for ; uintptr(to) < uintptr(out); to, from = unsafe.Add(to, 16), unsafe.Add(from, 16) {
				*(*[16]byte)(to) = *(*[16]byte)(from)
			}
		case back >= 8:
			for ; uintptr(to) < uintptr(out); to, from = unsafe.Add(to, 8), unsafe.Add(from, 8) {
				store(to, load(from))
			}
		default:
			pattern, step := load(from)&(1<<(8*back&63)-1)*spread[back&7], int(stride[back&7])
			for ; uintptr(to) < uintptr(out); to = unsafe.Add(to, 2*step) {
				store(to, pattern)
				store(unsafe.Add(to, step), pattern)
			}
		}
	}
	d.bit, d.written = int(bit), int(uintptr(out)-uintptr(dst))
}
