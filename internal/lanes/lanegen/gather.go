package main

import (
	"go/token"
	"go/types"
)

// Gathers are made of plain loads. The gather instructions take several times as long on AMD,
// and on Intel with the microcode that mends Downfall.

// scattered emits the load of one lane's index, and returns the address of its element.
type scattered func(lane int) address

func (c *compiler) scatteredAt(table address, indexes *reg) scattered {
	if c.active != nil {
		indexes = c.blend(c.active.mask, indexes, c.zero())
	}
	// Indexes that have just come from memory are read from there again, with no wait for a store.
	list := address{symbol: spillBase}
	if last := c.code[len(c.code)-1]; last.isLoad() && last.op == "VMOVUPS" && last.result() == indexes {
		list = *last.args[0].mem
	} else {
		c.scratchBytes = 64
		c.emit(acts, "VMOVUPS", indexes, list)
	}
	table = c.withoutIndex(table)
	return func(lane int) address {
		index := c.define(general, "MOVLQSX", c.offsetBy(list, number(int64(lane)), 4))
		return c.offsetBy(table, scalarIn(index), 4)
	}
}

// join makes a vector of parts of 16 bytes each, which are in memory or in the low part of a register.
func (c *compiler) join(part func(k int) operand) *reg {
	first := part(0)
	result := first.reg
	if result == nil {
		result = c.toLow("VMOVUPS", first)
	}
	for k := 1; k < c.set.lanes/4; k++ {
		result = c.define(vector, c.set.pick("VINSERTF32X4", "VINSERTF128"), immediate(int64(k)), part(k), result)
	}
	return result
}

func (c *compiler) gatherWords(at scattered) *reg {
	return c.join(func(k int) operand {
		words := c.toLow("VMOVD", at(4*k))
		for i := 1; i < 4; i++ {
			words = c.toLow("VPINSRD", immediate(int64(i)), at(4*k+i), low(words))
		}
		return low(words)
	})
}

// The selectors with which VSHUFPS takes the even or the odd words of two vectors, and their low or high halves.
const (
	evenWords, oddWords   = 0x88, 0xdd
	lowHalves, highHalves = 0x44, 0xee
)

func (c *compiler) shuffle(selector int64, a, b *reg) *reg {
	return c.define(vector, "VSHUFPS", immediate(selector), b, a)
}

func (c *compiler) gatherPairs(at scattered) value {
	pairs := func(lane int) *reg {
		return c.join(func(k int) operand {
			first := c.toLow("VMOVQ", at(4*k+lane))
			return low(c.toLow("VMOVHPS", at(4*k+lane+1), low(first)))
		})
	}
	a, b := pairs(0), pairs(2)
	return group(laneIn(c.shuffle(evenWords, a, b)), laneIn(c.shuffle(oddWords, a, b)))
}

func (c *compiler) gatherQuads(at scattered) value {
	var rows [4]*reg
	for lane := range rows {
		rows[lane] = c.join(func(k int) operand { return at(4*k + lane).operand() })
	}
	quad := group()
	for _, halves := range []int64{lowHalves, highHalves} {
		a, b := c.shuffle(halves, rows[0], rows[1]), c.shuffle(halves, rows[2], rows[3])
		quad.fields = append(quad.fields, laneIn(c.shuffle(evenWords, a, b)), laneIn(c.shuffle(oddWords, a, b)))
	}
	return quad
}

func (c *compiler) loadFours(table, stride, index value) value {
	first := c.multiply(c.scalarBinary(token.SHR, index, number(2)), stride)
	start := c.withoutIndex(c.offsetBy(c.addressOf(table), first, 4))
	return laneIn(c.join(func(k int) operand { return c.offsetBy(start, c.multiply(stride, number(int64(k))), 4).operand() }))
}

// fetchOne is each of the gathering functions, when there is one lane.
func (c *compiler) fetchOne(name string, args []value, element types.Type) value {
	index := args[len(args)-1]
	if name == "Fours" {
		index = c.add(c.multiply(c.scalarBinary(token.SHR, index, number(2)), args[1]), c.scalarBinary(token.AND, index, number(3)))
	} else {
		index = c.sum(c.register(index))
	}
	p := place{access: once, typ: element, address: c.offsetBy(c.addressOf(args[0].fields[0]), index, 4)}
	if neighbours := map[string]int64{"Pair": 2, "Quad": 4}[name]; neighbours > 0 {
		p.typ = types.NewArray(element, neighbours)
	}
	return c.load(p)
}
