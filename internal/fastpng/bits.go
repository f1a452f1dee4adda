package fastpng

import "encoding/binary"

// code is up to wordBits bits, first bit lowest, above their count.
type code uint32

const (
	lengthBits = 5
	lengthMask = 1<<lengthBits - 1
	wordBits   = 32 - lengthBits
)

func newCode(bits, length int) code { return code(bits<<lengthBits | length) }

func (c code) length() int { return int(c & lengthMask) }

// then returns c followed by d. A pair that is too long for a word gets a length that says so.
func (c code) then(d code) code {
	if c.length()+d.length() > wordBits {
		return lengthMask
	}
	return c + (d&^lengthMask)<<c.length() + d&lengthMask
}

// bitWriter packs codes into out, which has room for them and for eight bytes more.
type bitWriter struct {
	out   []byte
	at    int
	held  uint64
	count uint
}

func (w *bitWriter) put(c code) {
	w.held |= uint64(c>>lengthBits) << (w.count & 63)
	w.count += uint(c & lengthMask)
	binary.LittleEndian.PutUint64(w.out[w.at:], w.held)
	w.at += int(w.count >> 3)
	w.held >>= w.count & 56
	w.count &= 7
}

// putWords writes codes up to the first that is 0, and returns how many it wrote.
// This loop is most of the time that a detailed picture takes.
func (w *bitWriter) putWords(words []code) int {
	out, at, held, count := w.out, w.at, w.held, w.count
	i := 0
	for ; i < len(words)-1; i += 2 {
		a, b := words[i], words[i+1]
		if a == 0 || b == 0 {
			break
		}
		held |= (uint64(a>>lengthBits) | uint64(b>>lengthBits)<<(a&lengthMask)) << (count & 63)
		count += uint(a&lengthMask + b&lengthMask)
		binary.LittleEndian.PutUint64(out[at:at+8:at+8], held)
		at += int(count >> 3)
		held >>= count & 56
		count &= 7
	}
	w.at, w.held, w.count = at, held, count
	if i < len(words) && words[i] != 0 {
		w.put(words[i])
		i++
	}
	return i
}
