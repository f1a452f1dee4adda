package main

import (
	"go/token"
	"slices"
	"strings"
)

// activeLanes is the mask of an if, with what a Cursor needs to know of it.
// All of it is worked out in advance, and dropped if it is not used.
type activeLanes struct {
	mask, count            *reg
	packOrder, unpackOrder *reg // AVX2 only
	conditional            bool // an if made it, and not only the end of a Range
}

func (set instructionSet) maskClass() class {
	if set.wide {
		return predicate
	}
	return vector
}

func (c *compiler) activate(m *reg, conditional bool) {
	bits := c.maskBits(m)
	c.active = &activeLanes{mask: m, count: c.define(general, "POPCNTL", bits), conditional: conditional}
	if c.set.wide {
		return
	}
	// Spread each bit over a byte, and let those bytes pick from the lane numbers.
	ones := c.define(general, "PDEPQ", c.register(number(0x0101010101010101)), bits)
	bytes, numbers := c.define(general, "IMUL3Q", immediate(0xff), ones), c.register(number(0x0706050403020100))
	order := func(op string) *reg {
		return c.define(vector, "VPMOVZXBD", low(c.toLow("VMOVQ", c.define(general, op, bytes, numbers))))
	}
	c.active.packOrder, c.active.unpackOrder = order("PEXTQ"), order("PDEPQ")
}

func (c *compiler) activeCount() value {
	if c.active == nil {
		return number(int64(c.set.lanes))
	}
	return scalarIn(c.active.count)
}

// within returns the lanes of m that are active.
func (c *compiler) within(m *reg) *reg {
	if c.active == nil {
		return m
	}
	return c.maskOp("AND", c.active.mask, m)
}

func (c *compiler) maskBits(m *reg) *reg {
	return c.define(general, c.set.pick("KMOVW", "VMOVMSKPS"), m)
}

// maskOp applies AND, OR, XOR, or ANDN, which is b and not a.
func (c *compiler) maskOp(name string, a, b *reg) *reg {
	// An AVX-512 comparison can do the AND itself.
	if last := c.code[len(c.code)-1]; c.set.wide && c.set != oneLane && name == "AND" && last.result() == b && strings.Contains(last.op, "CMP") {
		sources := last.args[:len(last.args)-1]
		if sources[len(sources)-1].reg.class == vector {
			both := &reg{class: predicate}
			c.code = append(c.code, &instr{op: last.op, effect: writes, args: slices.Concat(sources, []operand{a.operand(), both.operand()})})
			return both
		}
	}
	return c.define(c.set.maskClass(), c.set.pick("K"+name+"W", "VP"+name), b, a)
}

func (c *compiler) not(m *reg) *reg {
	if c.set.wide {
		return c.define(predicate, "KNOTW", m)
	}
	return c.intBinary(token.XOR, laneIn(m), laneBits(-1), false).reg
}

func (c *compiler) toMask(v value) *reg {
	if v.kind == mask {
		return v.reg
	}
	allOrNone := c.subtract(number(0), v)
	if c.set.wide {
		return c.define(predicate, "KMOVW", c.register(allOrNone))
	}
	return c.register(c.broadcast(allOrNone))
}

// blend returns a where m holds, and b elsewhere.
func (c *compiler) blend(m, a, b *reg) *reg {
	if c.set.wide {
		return c.compute(vector, "VPBLENDMD", a, b, m)
	}
	return c.define(vector, "VBLENDVPS", m, a, b)
}

func (c *compiler) jumpIfNone(m *reg, label string) {
	c.emit(acts, c.set.pick("KORTESTW", "VTESTPS"), m, m)
	c.jump("JEQ", label)
}

// pack moves the active lanes to the front, and unpack undoes that.
func (c *compiler) pack(r *reg) *reg {
	switch {
	case c.active == nil:
		return r
	case c.set.wide:
		return c.underMask("VPCOMPRESSD", r)
	}
	return c.define(vector, "VPERMD", r, c.active.packOrder)
}

func (c *compiler) unpack(r *reg) *reg {
	switch {
	case c.active == nil:
		return r
	case c.set.wide:
		return c.underMask("VPEXPANDD", r)
	}
	return c.compute(vector, "VPERMD", r, c.active.unpackOrder)
}

// underMask merges into a copy of its source: with zeroing, Zen 4 and 5 wait for the destination.
func (c *compiler) underMask(op string, r *reg) *reg {
	result := c.copyOf(r)
	c.emit(updates, op, result, c.active.mask, result)
	return result
}
