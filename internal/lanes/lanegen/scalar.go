package main

import (
	"go/constant"
	"go/token"
	"math/bits"
)

var conditions = map[token.Token]string{
	token.EQL: "SETEQ", token.NEQ: "SETNE", token.LSS: "SETLT", token.LEQ: "SETLE", token.GTR: "SETGT", token.GEQ: "SETGE",
}

// opposites gives the jump that is taken when a comparison fails.
var opposites = map[string]string{"SETEQ": "JNE", "SETNE": "JEQ", "SETLT": "JGE", "SETLE": "JGT", "SETGT": "JLE", "SETGE": "JLT"}

func (c *compiler) scalarOperand(v value) operand {
	if v.isConstant() && v.n == int64(int32(v.n)) {
		return immediate(v.n)
	}
	return c.register(v).operand()
}

func (c *compiler) scalarBinary(op token.Token, a, b value) value {
	if a.isConstant() && b.isConstant() {
		return fold(op, a.n, b.n)
	}
	if set := conditions[op]; set != "" {
		left, right, holds := c.register(a), c.scalarOperand(b), c.register(number(0))
		c.emit(acts, "CMPQ", left, right)
		c.emit(updates, set, holds)
		return scalarIn(holds)
	}
	switch op {
	case token.ADD:
		return c.add(a, b)
	case token.SUB:
		return c.subtract(a, b)
	case token.MUL:
		return c.multiply(a, b)
	case token.AND_NOT:
		return scalarIn(c.define(general, "ANDNQ", c.register(a), c.register(b)))
	case token.SHL, token.SHR:
		name := map[token.Token]string{token.SHL: "SHL", token.SHR: "SAR"}[op]
		if b.isConstant() {
			return c.inPlace(name+"Q", a, b)
		}
		return scalarIn(c.define(general, name+"XQ", c.register(b), c.register(a)))
	case token.AND, token.OR, token.XOR:
		return c.inPlace(map[token.Token]string{token.AND: "ANDQ", token.OR: "ORQ", token.XOR: "XORQ"}[op], a, b)
	}
	c.fail("kernels have no integer division")
	return value{}
}

func fold(op token.Token, a, b int64) value {
	x, y := constant.MakeInt64(a), constant.MakeInt64(b)
	switch {
	case conditions[op] != "":
		return truth(constant.Compare(x, op, y))
	case op == token.SHL:
		return number(a << b)
	case op == token.SHR:
		return number(a >> b)
	case op == token.QUO:
		return number(a / b)
	}
	n, _ := constant.Int64Val(constant.BinaryOp(x, op, y))
	return number(n)
}

// inPlace applies a two-operand instruction to a copy of a.
func (c *compiler) inPlace(op string, a, b value) value {
	right := c.scalarOperand(b)
	result := c.copyOf(c.register(a))
	c.emit(updates, op, right, result)
	return scalarIn(result)
}

// add keeps constants apart from registers, so that they end up in addresses.
func (c *compiler) add(a, b value) value {
	sum := value{kind: scalar, reg: a.reg, n: a.n + b.n}
	if a.reg == nil {
		sum.reg = b.reg
	} else if b.reg != nil {
		sum.reg = c.define(general, "LEAQ", address{base: a.reg, index: b.reg, scale: 1})
	}
	return sum
}

func (c *compiler) subtract(a, b value) value {
	if b.isConstant() {
		return c.add(a, number(-b.n))
	}
	return c.inPlace("SUBQ", a, b)
}

func (c *compiler) multiply(a, b value) value {
	if a.isConstant() {
		a, b = b, a
	}
	if a.isConstant() {
		return number(a.n * b.n)
	}
	if !b.isConstant() {
		return c.inPlace("IMULQ", a, b)
	}
	var product value
	switch {
	case b.n == 0:
		return number(0)
	case b.n > 0 && bits.OnesCount64(uint64(b.n)) == 1:
		product = c.inPlace("SHLQ", scalarIn(a.reg), number(int64(bits.TrailingZeros64(uint64(b.n)))))
	default:
		product = scalarIn(c.define(general, "IMUL3Q", immediate(b.n), a.reg))
	}
	product.n = a.n * b.n
	return product
}

func (c *compiler) scalarExtreme(least bool, a, b value) value {
	other := c.register(b)
	result := c.copyOf(c.register(a))
	c.emit(acts, "CMPQ", other, result)
	if least {
		c.emit(updates, "CMOVQLT", other, result)
	} else {
		c.emit(updates, "CMOVQGT", other, result)
	}
	return scalarIn(result)
}
