package main

import (
	"go/token"
	"go/types"
	"math/bits"
)

func (c *compiler) load(p place) value {
	if p.access == held {
		return p.value
	}
	if parts := members(p.typ); parts != nil {
		v := group()
		for i, m := range parts {
			v.fields = append(v.fields, c.load(p.part(i, m)))
		}
		return v
	}
	switch {
	case !isLane(p.typ) && p.access == once:
		return c.loadScalar(p)
	case !isLane(p.typ):
		c.fail("only float32, int32 and uint32 can differ by lane")
	case p.access == once:
		return laneIn(c.define(vector, "VBROADCASTSS", p.address))
	case p.access == packed:
		return laneIn(c.unpack(c.define(vector, "VMOVUPS", p.address)))
	case p.access == gathered:
		return laneIn(c.lookUp(p))
	case c.inBounds != nil:
		return laneIn(c.define(vector, c.set.pick("VMOVDQU32.Z", "VPMASKMOVD"), p.address, c.inBounds))
	}
	return laneIn(c.define(vector, "VMOVUPS", p.address))
}

func (c *compiler) loadScalar(p place) value {
	op := map[types.BasicKind]string{
		types.Bool: "MOVBQZX", types.Uint8: "MOVBQZX", types.Int8: "MOVBQSX", types.Uint16: "MOVWQZX",
		types.Int16: "MOVWQSX", types.Uint32: "MOVL", types.Int32: "MOVLQSX",
	}[basicKind(p.typ)]
	if op == "" {
		op = "MOVQ"
	}
	return scalarIn(c.define(general, op, p.address))
}

func (c *compiler) store(p place, v value) {
	switch {
	case p.access == held && (p.active == c.active || c.active == nil):
		c.overwrite(p.value, v, nil)
	case p.access == held:
		c.overwrite(p.value, v, c.active.mask)
	case p.access == once && basicKind(p.typ) == types.Int:
		c.emit(acts, "MOVQ", c.register(v), p.address)
	case p.access == once && isLane(p.typ):
		c.emit(acts, "VMOVD", low(c.register(v), 'X'), p.address)
	case p.access == packed:
		c.emit(acts, "VMOVUPS", c.pack(c.register(v)), p.address)
	case p.access != consecutive:
		c.fail("lane values are stored at an Index or a Cursor")
	case c.active == nil:
		c.emit(acts, "VMOVUPS", c.register(v), p.address)
	case c.set.wide || c.inBounds != nil:
		c.emit(acts, c.set.pick("VMOVDQU32", "VPMASKMOVD"), c.register(v), c.active.mask, p.address)
	default: // AMD's masked AVX2 stores are slow.
		c.emit(acts, "VMOVUPS", c.blend(c.active.mask, c.register(v), c.define(vector, "VMOVUPS", p.address)), p.address)
	}
}

func (c *compiler) loadFours(table, stride, index value) value {
	first := c.multiply(c.scalarBinary(token.SHR, index, number(2)), stride)
	start := c.withoutIndex(c.offsetBy(c.addressOf(table), first, 4))
	result := c.toLow("VMOVUPS", start)
	for run := int64(1); run < int64(c.set.lanes/4); run++ {
		from := c.offsetBy(start, c.multiply(stride, number(run)), 4)
		result = c.define(vector, c.set.pick("VINSERTF32X4", "VINSERTF128"), immediate(run), from, result)
	}
	return laneIn(result)
}

// lookUp reads one element a lane: by permutes from a small array, or else by a gather.
func (c *compiler) lookUp(p place) *reg {
	indexes, width := c.register(p.indexes), int64(c.set.lanes)
	if p.length == width || p.length == 2*width || p.length == 4*width {
		return c.permute(p.address, p.length, indexes)
	}
	from := c.withoutIndex(p.address)
	from.index, from.scale = indexes, 4
	return c.gather("VPGATHERDD", from.operand(), c.gatherMask())
}

func (c *compiler) permute(table address, length int64, indexes *reg) *reg {
	upper := table
	upper.offset += length / 2 * 4
	switch {
	case length == int64(c.set.lanes):
		return c.define(vector, "VPERMD", table, indexes)
	case length == 32 && c.set.wide:
		result := c.define(vector, "VMOVUPS", table)
		c.emit(updates, "VPERMT2D", upper, indexes, result)
		return result
	}
	inUpper := c.define(vector, "VPSLLD", immediate(int64(32-bits.TrailingZeros64(uint64(length)))), indexes)
	if c.set.wide {
		inUpper = c.define(predicate, "VPMOVD2M", inUpper)
	}
	return c.blend(inUpper, c.permute(upper, length/2, indexes), c.permute(table, length/2, indexes))
}

// gatherMask returns a new copy of the active mask, since a gather clears the one it is given.
func (c *compiler) gatherMask() *reg {
	if c.active == nil {
		return c.toMask(truth(true))
	}
	return c.copyOf(c.active.mask)
}

func (c *compiler) gather(op string, from operand, m *reg) *reg {
	result := c.zero()
	if c.set.wide {
		c.emit(updates, op, from, m, result)
	} else {
		c.emit(updates, op, m, from, result)
	}
	return result
}

// gatherPairs gathers eight bytes a lane, half the lanes at a time, and sorts the words out.
func (c *compiler) gatherPairs(table value, indexes *reg) value {
	half := func(indexes, m *reg) *reg {
		from := c.addressOf(table)
		from.index, from.scale = indexes, 4
		return c.gather("VPGATHERDQ", operand{mem: &from, view: c.set.pick("Y", "X")[0]}, m)
	}
	if c.set.wide {
		upper := &reg{class: vector}
		c.emit(writes, "VEXTRACTI64X4", immediate(1), indexes, low(upper, 'Y'))
		a, b := half(indexes, c.gatherMask()), half(upper, c.define(predicate, "KSHIFTRW", immediate(8), c.gatherMask()))
		words := func(parity int) value {
			result := c.table(func(lane int) int { return 2*lane + parity })
			c.emit(updates, "VPERMI2D", b, a, result)
			return laneIn(result)
		}
		return group(words(0), words(1))
	}
	// In the order 0 1 4 5 2 3 6 7, shuffles within each 16 bytes put the lanes back.
	const middleSwapped = 0xd8
	indexes = c.define(vector, "VPERMQ", immediate(middleSwapped), indexes)
	m := c.gatherMask()
	a := half(indexes, c.define(vector, "VPUNPCKLDQ", m, m))
	b := half(c.toLow("VEXTRACTI128", immediate(1), indexes), c.define(vector, "VPUNPCKHDQ", m, m))
	const even, odd = 0x88, 0xdd
	return group(laneIn(c.define(vector, "VSHUFPS", immediate(even), b, a)), laneIn(c.define(vector, "VSHUFPS", immediate(odd), b, a)))
}
