package inflate

import "math/bits"

const (
	longestCode = 15
	// A 12-bit table often holds two or three literals an entry, and still fits the L1 cache.
	literalBits  = 12
	distanceBits = 9
	lengthBits   = 7 // of the code that spells out the other two
)

// entry is what a run of input bits stands for. Its low 6 bits say how many to consume,
// extra bits included, and the next 2 how many literals it holds.
//
//	literals:           the bytes, first lowest, in bits 8 to 31
//	length or distance: the code's own width in bits 8 to 13, and the base value in bits 16 to 31
//	anything else:      special, with endOfBlock or without
//
// A special entry that is not endOfBlock stands for a code longer than the table, or for none.
type entry uint32

const (
	oneLiteral entry = 1 << 6
	anyLiteral entry = 3 << 6
	endOfBlock entry = 1 << 14
	special    entry = 1 << 15
)

func (e entry) width() uint   { return uint(e) & 63 }
func (e entry) literals() int { return int(e>>6) & 3 }

// value adds the extra bits that follow a length or distance code to its base.
func (e entry) value(input uint64) int {
	return int(e>>16) + int(input&(1<<e.width()-1)>>(e>>8&63))
}

// alphabet gives the entry of a symbol whose code has the given width.
type alphabet func(symbol, width entry) entry

func based(base, extra, width entry) entry { return base<<16 | width<<8 | (width + extra) }

func literalOrLength(symbol, width entry) entry {
	switch {
	case symbol < 256:
		return symbol<<8 | oneLiteral | width
	case symbol == 256:
		return special | endOfBlock | width
	case symbol < 261:
		return based(symbol-254, 0, width)
	case symbol < 285:
		extra := (symbol - 261) / 4
		return based((4+(symbol-261)%4)<<extra+3, extra, width)
	case symbol == 285:
		return based(longestMatch, 0, width)
	}
	return special
}

func distance(symbol, width entry) entry {
	switch {
	case symbol < 2:
		return based(symbol+1, 0, width)
	case symbol < 30:
		extra := symbol/2 - 1
		return based((2+symbol%2)<<extra+1, extra, width)
	}
	return special
}

func codeLength(symbol, width entry) entry { return based(symbol, 0, width) }

// word is a code, in the order in which its bits arrive, and what it stands for.
type word struct {
	code  uint32
	means entry
}

// code is a canonical Huffman code, listed by width.
type code struct {
	words [longestCode + 1][]word
	first [longestCode + 1]uint32 // the lowest code of each width, highest bit first
	// runs lists, by total width, the sequences of literals that have room for one more.
	runs [literalBits + 1][]word
}

// assign gives each symbol its code. It reports whether the widths make a valid one.
func (c *code) assign(widths []uint8, means alphabet) bool {
	var count, next [longestCode + 1]uint32
	for _, width := range widths {
		count[width]++
	}
	var end uint32
	for width := 1; width <= longestCode; width++ {
		next[width] = end << 1
		end = next[width] + count[width]
		c.words[width] = c.words[width][:0]
	}
	c.first = next
	// Like zlib, allow no gaps, except in a code of no symbol or of a single 1-bit one.
	if single := count[1] == 1 && end == 1<<(longestCode-1); end != 1<<longestCode && end != 0 && !single {
		return false
	}
	for symbol, width := range widths {
		if width > 0 {
			reversed := bits.Reverse32(next[width]) >> (32 - width)
			c.words[width] = append(c.words[width], word{reversed, means(entry(symbol), entry(width))})
			next[width]++
		}
	}
	return true
}

// fill makes the table that maps the next bits of input to an entry. It doubles the table once
// for each width, so that each code is written only once.
func (c *code) fill(table []entry) {
	table[0] = special
	for width := 1; 1<<width <= len(table); width++ {
		copy(table[1<<(width-1):], table[:1<<(width-1)])
		runs := c.runs[width][:0]
		for _, w := range c.words[width] {
			table[w.code] = w.means
			if w.means&anyLiteral != 0 {
				runs = append(runs, w)
			}
		}
		for head := 1; head < width; head++ {
			for _, run := range c.runs[head] {
				held := run.means.literals()
				for _, w := range c.words[width-head] {
					if w.means&anyLiteral == 0 {
						break // literals come first
					}
					longer := word{run.code | w.code<<head, run.means + w.means&0xff + w.means&^0xff<<(8*held)}
					table[longer.code] = longer.means
					if held == 1 {
						runs = append(runs, longer)
					}
				}
			}
		}
		c.runs[width] = runs
	}
}

// long finds a code that is wider than the table.
func (c *code) long(input uint64, tableBits int) entry {
	reversed := bits.Reverse32(uint32(input))
	for width := tableBits + 1; width <= longestCode; width++ {
		if i := reversed>>(32-width) - c.first[width]; i < uint32(len(c.words[width])) {
			return c.words[width][i].means
		}
	}
	return special
}
