package main

import (
	"go/token"
	"math"
	"math/bits"
	"slices"
)

// pick chooses between the AVX-512 and AVX2 names of an instruction.
func (set instructionSet) pick(wide, narrow string) string {
	if set.wide {
		return wide
	}
	return narrow
}

func (c *compiler) splat(word uint32) *reg {
	switch {
	case word == 0:
		return c.zero()
	case c.set.wide:
		return c.define(vector, "VBROADCASTSS", c.pool.address(word))
	}
	return c.define(vector, "VMOVUPS", c.pool.address(slices.Repeat([]uint32{word}, c.set.lanes)...))
}

// zero loads zeros, since a register that is only written cannot be named as a source too.
func (c *compiler) zero() *reg { return c.table(func(int) int { return 0 }) }

// table loads the constant whose lanes are given by a function.
func (c *compiler) table(word func(lane int) int) *reg {
	words := make([]uint32, c.set.lanes)
	for i := range words {
		words[i] = uint32(word(i))
	}
	return c.define(vector, "VMOVUPS", c.pool.address(words...))
}

func (c *compiler) laneNumbers() *reg { return c.table(func(lane int) int { return lane }) }

func (c *compiler) broadcast(v value) value {
	if v.isConstant() {
		return laneBits(v.n)
	}
	r := c.register(v)
	if c.set.wide {
		return laneIn(c.define(vector, "VPBROADCASTD", r))
	}
	return laneIn(c.define(vector, "VPBROADCASTD", low(c.toLow("VMOVD", r))))
}

// toLow emits an instruction that sets only the low 16 bytes of a new vector.
func (c *compiler) toLow(op string, args ...argument) *reg {
	r := &reg{class: vector}
	c.emit(writes, op, append(args, low(r))...)
	return r
}

func (c *compiler) ordered(op string, a, b value) value {
	left := c.register(a)
	return laneIn(c.compute(vector, op, c.register(b), left))
}

func (c *compiler) commutative(op string, a, b value) value {
	result := c.ordered(op, a, b)
	c.code[len(c.code)-1].commutes = true
	return result
}

func (c *compiler) floatBinary(op token.Token, a, b value) value {
	if op == token.MUL && a.isConstant() && b.isConstant() {
		return laneBits(int64(math.Float32bits(math.Float32frombits(uint32(a.n)) * math.Float32frombits(uint32(b.n)))))
	}
	switch op {
	case token.ADD:
		return c.commutative("VADDPS", a, b)
	case token.SUB:
		return c.ordered("VSUBPS", a, b)
	case token.MUL:
		return c.commutative("VMULPS", a, b)
	case token.QUO:
		return c.ordered("VDIVPS", a, b)
	}
	test := map[token.Token]int64{token.EQL: 0, token.NEQ: 4, token.LSS: 0x11, token.LEQ: 0x12, token.GEQ: 0x1d, token.GTR: 0x1e}[op]
	return maskIn(c.define(c.set.maskClass(), "VCMPPS", immediate(test), c.register(b), c.register(a)))
}

func (c *compiler) intBinary(op token.Token, a, b value, unsigned bool) value {
	if op == token.MUL && a.isConstant() {
		a, b = b, a
	}
	if op == token.MUL && b.isConstant() && b.n == 0 {
		return b
	}
	if a.isConstant() && a.n == 0 && (op == token.OR || op == token.ADD) {
		return b
	}
	if b.isConstant() && b.n == 0 && slices.Contains([]token.Token{token.ADD, token.SUB, token.OR, token.SHL, token.SHR}, op) {
		return a
	}
	switch op {
	case token.ADD:
		return c.commutative("VPADDD", a, b)
	case token.SUB:
		return c.ordered("VPSUBD", a, b)
	case token.MUL:
		if b.isConstant() && bits.OnesCount64(uint64(b.n)) == 1 {
			return c.intBinary(token.SHL, a, number(int64(bits.TrailingZeros64(uint64(b.n)))), unsigned)
		}
		return c.commutative("VPMULLD", a, b)
	case token.AND:
		return c.commutative(c.set.pick("VPANDD", "VPAND"), a, b)
	case token.OR:
		return c.commutative(c.set.pick("VPORD", "VPOR"), a, b)
	case token.XOR:
		return c.commutative(c.set.pick("VPXORD", "VPXOR"), a, b)
	case token.AND_NOT:
		return c.ordered(c.set.pick("VPANDND", "VPANDN"), b, a)
	case token.SHL:
		return c.shift("VPSLL", a, b)
	case token.SHR:
		if unsigned {
			return c.shift("VPSRL", a, b)
		}
		return c.shift("VPSRA", a, b)
	case token.QUO, token.REM:
		c.fail("kernels have no integer division")
	}
	test := map[token.Token]comparison{
		token.EQL: equal, token.NEQ: unequal, token.LSS: less, token.LEQ: notGreater, token.GEQ: notLess, token.GTR: greater,
	}[op]
	if unsigned && op != token.EQL && op != token.NEQ {
		if c.set.wide && c.set != oneLane {
			return maskIn(c.define(predicate, "VPCMPUD", immediate(int64(test)), c.register(b), c.register(a)))
		}
		a, b = c.intBinary(token.XOR, a, laneBits(math.MinInt32), false), c.intBinary(token.XOR, b, laneBits(math.MinInt32), false)
	}
	return maskIn(c.compareInts(test, c.register(a), c.register(b)))
}

func (c *compiler) shift(op string, a, by value) value {
	if by.isConstant() {
		return laneIn(c.define(vector, op+"D", immediate(by.n), c.register(a)))
	}
	if by.kind == scalar {
		by = c.broadcast(by)
	}
	return c.ordered(op+"VD", a, by)
}

// comparison is the predicate of VPCMPD.
type comparison int64

const (
	equal      comparison = 0
	less       comparison = 1
	notGreater comparison = 2
	unequal    comparison = 4
	notLess    comparison = 5
	greater    comparison = 6

	negated comparison = 4
)

func (c *compiler) compareInts(test comparison, a, b *reg) *reg {
	switch {
	case test == equal:
		return c.compute(c.set.maskClass(), "VPCMPEQD", b, a)
	case test == greater:
		return c.compute(c.set.maskClass(), "VPCMPGTD", b, a)
	case c.set.wide:
		return c.define(predicate, "VPCMPD", immediate(int64(test)), b, a)
	case test == less:
		return c.compareInts(greater, b, a)
	}
	return c.not(c.compareInts(test^negated, a, b))
}

// reduce combines all lanes, and leaves the result in each.
func (c *compiler) reduce(op string, r *reg) *reg {
	for step := c.set.lanes / 2; step > 0; step /= 2 {
		swapped := c.compute(vector, "VPERMD", r, c.table(func(lane int) int { return lane ^ step }))
		r = c.compute(vector, op, swapped, r)
	}
	return r
}

func (c *compiler) sum(r *reg) value {
	return scalarIn(c.define(general, "MOVLQSX", c.define(general, "VMOVD", low(c.reduce("VPADDD", r)))))
}

// runningSum adds to each lane all the lanes before it.
func (c *compiler) runningSum(r *reg) *reg {
	for step := 1; step < c.set.lanes; step *= 2 {
		var earlier *reg
		if c.set.wide {
			earlier = c.define(vector, "VALIGND", immediate(int64(c.set.lanes-step)), c.zero(), r)
		} else {
			moved := c.compute(vector, "VPERMD", r, c.table(func(lane int) int { return lane - step }))
			earlier = c.define(vector, "VPBLENDD", immediate(1<<step-1), c.zero(), moved)
		}
		r = c.compute(vector, "VPADDD", earlier, r)
	}
	return r
}
