package fastpng

import (
	"math/bits"
	"slices"
)

// The numbers of deflate, from RFC 1951. Here its two alphabets share one table.
const (
	endOfBlock    = 256
	firstLength   = 257
	firstDistance = 286
	symbols       = firstDistance + 30

	shortestMatch = 3
	longestMatch  = 258
	farthestMatch = 32768
)

// tables are a block's codes.
type tables struct {
	symbols [symbols]code
	// near has the levels from -32 to 31, and zeros the short runs, in tables that fit in registers.
	near, zeros [64]code
}

// coder writes deflate blocks. It walks each twice: first to count symbols, and then to write them.
type coder struct {
	bits   bitWriter
	tables tables
	finder finder
	counts [symbols]int
	// weight is what a symbol counts for in the first walk, and zero in the second.
	weight int
	words  [2048]code
}

// appendBlock appends the whole bytes of a block. The odd bits wait for the next, unless it is the last.
func (c *coder) appendBlock(file []byte, b *block, last bool) []byte {
	repeats := c.finder.search(b)
	c.count(b, repeats)
	c.weight = 0

	// A mark and the ends of the run before it are at most ten codes, and 258 zeros are two.
	const header, perMark, perRun = 512, 20, 4
	file = slices.Grow(file, header+b.marks*perMark+b.length/longestMatch*perRun)
	w := &c.bits
	w.out, w.at = file[:cap(file)], len(file)
	c.putHeader(last)
	if len(repeats) > 0 {
		c.walk(b, repeats)
	} else {
		c.putMarks(b)
	}
	c.symbol(endOfBlock)
	if last {
		w.put(newCode(0, 7))
	}
	file, w.out = w.out[:w.at], nil
	return file
}

// count builds the tables. Without repeats a sample of the marks is enough, if every symbol gets a code.
func (c *coder) count(b *block, repeats []repeat) {
	const samples = 4096
	c.counts = [symbols]int{0: 1, endOfBlock: 1, firstDistance: 1, firstDistance + 1: 1}
	if len(repeats) > 0 || b.marks < 2*samples {
		c.weight = 1
		c.walk(b, repeats)
	} else {
		c.weight = b.marks/samples | 1 // Odd, so as not to fall in step with the rows.
		for i := 1; i < b.marks; i += c.weight {
			c.zeros(b.gap(i), false)
			c.mark(b, i)
		}
		for symbol := range firstDistance {
			c.counts[symbol] += c.weight / 2
		}
	}
	t := &c.tables
	huffman(t.symbols[:firstDistance], c.counts[:firstDistance], longestCode)
	huffman(t.symbols[firstDistance:], c.counts[firstDistance:], longestCode)
	for i := range t.near {
		t.near[i] = t.symbols[byte(i-len(t.near)/2)]
	}
	for n := 1; n < len(t.zeros); n++ {
		t.zeros[n] = t.zeros[n-1].then(t.symbols[0])
		if n > literalZeros {
			symbol, extra := lengthSymbol(n - 1)
			t.zeros[n] = t.symbols[0].then(t.symbols[symbol]).then(extra).then(t.symbols[firstDistance])
		}
	}
}

// putHeader writes the length of every code, in a code of their own.
func (c *coder) putHeader(last bool) {
	const dynamic, longestLengthCode = 2, 7
	order := [...]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var counts [len(order)]int
	var codes [len(order)]code
	for _, symbol := range c.tables.symbols {
		counts[symbol.length()]++
	}
	huffman(codes[:], counts[:], longestLengthCode)

	w, kind := &c.bits, dynamic<<1
	if last {
		kind++
	}
	w.put(newCode(kind, 3))
	w.put(newCode(firstDistance-firstLength, 5))
	w.put(newCode(symbols-firstDistance-1, 5))
	w.put(newCode(len(order)-4, 4))
	for _, length := range order {
		w.put(newCode(codes[length].length(), 3))
	}
	for _, symbol := range c.tables.symbols {
		w.put(codes[symbol.length()])
	}
}

// walk counts or writes a whole block.
func (c *coder) walk(b *block, repeats []repeat) {
	covered := 0 // The zeros that the last repeat took from the gap after it.
	for i := 1; ; {
		c.zeros(b.gap(i)-covered, covered > 0)
		switch {
		case i == b.marks:
			return
		case len(repeats) > 0 && int(repeats[0].first) == i:
			r := repeats[0]
			c.match(int(r.length), int(r.distance))
			covered = int(b.offset[i]+r.length) - b.end(int(r.next)-1)
			i, repeats = int(r.next), repeats[1:]
		default:
			c.mark(b, i)
			i, covered = i+1, 0
		}
	}
}

// putMarks writes what walk would without repeats, faster: a kernel spells most marks as one word each.
func (c *coder) putMarks(b *block) {
	for first := 1; first < b.marks; first += len(c.words) {
		words := c.words[:min(len(c.words), b.marks-first)]
		spell(words, &c.tables, b.residual[first-1:], b.offset[first-1:], len(words), b.channels)
		for i := c.bits.putWords(words); i < len(words); i += 1 + c.bits.putWords(words[i+1:]) {
			c.zeros(b.gap(first+i), false)
			c.mark(b, first+i)
		}
	}
	c.zeros(b.gap(b.marks), false)
}

func (c *coder) mark(b *block, i int) {
	residual := b.residual[i]
	if residual == 0 {
		c.symbol(paethFilter)
		return
	}
	for range b.channels {
		c.symbol(int(residual & 0xff))
		residual >>= 8
	}
}

// literalZeros is the longest run that is cheaper to write out than to copy.
const literalZeros = 4

// zeros codes a run as one zero and copies of it.
func (c *coder) zeros(n int, afterZero bool) {
	for n > 0 {
		if !afterZero || n < literalZeros {
			c.symbol(0)
			n, afterZero = n-1, true
			continue
		}
		length := min(n, longestMatch)
		c.match(length, 1)
		n -= length
	}
}

func (c *coder) match(length, distance int) {
	c.extended(lengthSymbol(length))
	c.extended(ranged(firstDistance, distance-1, 1))
}

func (c *coder) symbol(symbol int) { c.extended(symbol, 0) }

// extended counts or writes a symbol and its extra bits.
func (c *coder) extended(symbol int, extra code) {
	if c.weight > 0 {
		c.counts[symbol] += c.weight
		return
	}
	c.bits.put(c.tables.symbols[symbol])
	if extra != 0 {
		c.bits.put(extra)
	}
}

func lengthSymbol(length int) (symbol int, extra code) {
	if length == longestMatch {
		return firstDistance - 1, 0
	}
	return ranged(firstLength, length-shortestMatch, 2)
}

// ranged codes a number as deflate does lengths and distances: like a float whose exponent and
// mantissa make the symbol, followed by the bits that those leave out.
func ranged(first, n, mantissa int) (symbol int, extra code) {
	dropped := max(bits.Len(uint(n))-mantissa-1, 0)
	return first + dropped<<mantissa + n>>dropped, newCode(n&(1<<dropped-1), dropped)
}
