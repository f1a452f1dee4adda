package main

import (
	"go/types"
	"math/bits"
)

func (c *compiler) load(p place) value {
	if p.access == held {
		return *p.value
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
	case c.set == oneLane:
		return c.loadOne(p)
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

// loadOne is every kind of load, when there is one lane.
func (c *compiler) loadOne(p place) value {
	if p.access == gathered {
		p.address = c.offsetBy(p.address, c.sum(c.register(p.indexes)), 4)
	}
	r := c.define(vector, "VMOVUPS", p.address)
	if isFloat(p.typ) {
		r.goType = floatType
	}
	return laneIn(r)
}

func (c *compiler) loadScalar(p place) value {
	op := map[types.BasicKind]string{
		types.Bool: "MOVBQZX", types.Uint8: "MOVBQZX", types.Int8: "MOVBQSX", types.Uint16: "MOVWQZX",
		types.Int16: "MOVWQSX", types.Uint32: "MOVL", types.Int32: "MOVLQSX",
	}[basicKind(p.typ)]
	if op == "" {
		op = "MOVQ"
	}
	r := c.define(general, op, p.address)
	if _, isPointer := p.typ.Underlying().(*types.Pointer); isPointer {
		r.goType = pointerType
	}
	return scalarIn(r)
}

func (c *compiler) store(p place, v value) {
	switch {
	case p.access == held && !p.pinned:
		*p.value = c.snapshot(v)
	case p.access == held && (p.active == c.active || c.active == nil):
		c.overwrite(*p.value, v, nil)
	case p.access == held:
		c.overwrite(*p.value, v, c.active.mask)
	case p.access == once && basicKind(p.typ) == types.Int:
		c.emit(acts, "MOVQ", c.register(v), p.address)
	case p.access == once && isLane(p.typ):
		c.emit(acts, "VMOVD", low(c.register(v)), p.address)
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

// lookUp reads one element a lane: by permutes from a small array, or else by a gather.
func (c *compiler) lookUp(p place) *reg {
	indexes, width := c.register(p.indexes), int64(c.set.lanes)
	if p.length == width || p.length == 2*width || p.length == 4*width {
		return c.permute(p.address, p.length, indexes)
	}
	return c.gatherWords(c.scatteredAt(p.address, indexes))
}

func (c *compiler) permute(table address, length int64, indexes *reg) *reg {
	upper := table
	upper.offset += length / 2 * 4
	switch {
	case length == int64(c.set.lanes):
		return c.compute(vector, "VPERMD", c.define(vector, "VMOVUPS", table), indexes)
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
