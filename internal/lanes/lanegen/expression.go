package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
)

const onlyTheseTypes = "kernels compute in int, int32, uint32 and float32 only"

// values evaluates a list of expressions, or one call with several results.
func (c *compiler) values(list []ast.Expr) (values []value) {
	for _, e := range list {
		if _, several := c.info.TypeOf(e).(*types.Tuple); several {
			return c.expression(e).fields
		}
		values = append(values, c.expression(e))
	}
	return values
}

func (c *compiler) expression(expr ast.Expr) value {
	known := c.info.Types[expr]
	if known.Value != nil {
		return constantValue(known.Value, known.Type)
	}
	if known.IsNil() {
		return number(0)
	}
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return c.load(c.locate(e))
	case *ast.BinaryExpr:
		return c.binary(e.Op, c.expression(e.X), c.expression(e.Y), c.info.TypeOf(e.X))
	case *ast.UnaryExpr:
		return c.unary(e)
	case *ast.CallExpr:
		return c.call(e)
	case *ast.CompositeLit:
		return c.literal(e)
	case *ast.SliceExpr:
		return c.reslice(e)
	}
	c.fail("kernels do not have this kind of expression")
	return value{}
}

func (c *compiler) binary(op token.Token, a, b value, t types.Type) value {
	switch {
	case a.kind == aggregate:
		c.fail("structs, arrays and slices cannot be compared")
	case basicKind(t) == types.Bool:
		return c.logic(op, a, b)
	case a.rises || b.rises:
		if a.rises == b.rises || op != token.ADD && (op != token.SUB || b.rises) {
			c.fail("a loop's Index can only be moved by an offset: convert it to int32 first")
		}
		moved := c.scalarBinary(op, a, b)
		moved.rises = true
		return moved
	case a.kind == scalar && b.kind == scalar:
		// Narrower integers are widened as they are read, so they compare rightly but would not wrap.
		if basic, ok := t.Underlying().(*types.Basic); ok && basicKind(t) != types.Int && (op != token.EQL && op != token.NEQ || basic.Info()&types.IsInteger == 0) {
			c.fail(onlyTheseTypes)
		}
		return c.scalarBinary(op, a, b)
	case a.kind == scalar:
		c.fail("an int cannot be shifted by a lane value")
	case isFloat(t):
		return c.floatBinary(op, a, b)
	}
	return c.intBinary(op, a, b, isUnsigned(t))
}

// logic evaluates both sides of && and ||.
func (c *compiler) logic(op token.Token, a, b value) value {
	if b.isConstant() {
		a, b = b, a
	}
	switch {
	case op == token.EQL:
		return c.logic(token.NEQ, c.logic(token.NEQ, a, b), truth(true))
	case a.isConstant() && op != token.NEQ:
		if (a.n != 0) == (op == token.LAND) {
			return b
		}
		return a
	case a.kind == scalar && b.kind == scalar:
		return c.scalarBinary(map[token.Token]token.Token{token.LAND: token.AND, token.LOR: token.OR, token.NEQ: token.XOR}[op], a, b)
	}
	name := map[token.Token]string{token.LAND: "AND", token.LOR: "OR", token.NEQ: "XOR"}[op]
	return maskIn(c.maskOp(name, c.toMask(a), c.toMask(b)))
}

func (c *compiler) unary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		return c.pointerTo(c.locate(e.X))
	}
	v, t := c.expression(e.X), c.info.TypeOf(e.X)
	switch {
	case e.Op == token.NOT && v.kind == mask:
		return maskIn(c.not(v.reg))
	case e.Op == token.NOT:
		return c.scalarBinary(token.XOR, v, number(1))
	case e.Op == token.SUB && isFloat(t):
		return c.intBinary(token.XOR, v, laneBits(math.MinInt32), false)
	case e.Op == token.SUB:
		return c.binary(token.SUB, zeroValue(t), v, t)
	case e.Op == token.XOR && v.kind == lane:
		return c.binary(token.XOR, v, laneBits(-1), t)
	case e.Op == token.XOR:
		return c.binary(token.XOR, v, number(-1), t)
	}
	return v
}

func (c *compiler) literal(e *ast.CompositeLit) value {
	t := c.info.TypeOf(e)
	if _, isSlice := t.Underlying().(*types.Slice); isSlice {
		c.fail("kernels cannot make slices")
	}
	v := zeroValue(t)
	for i, element := range e.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			fields, isStruct := t.Underlying().(*types.Struct)
			if !isStruct {
				c.fail("list an array's elements without keys")
			}
			i = slices.IndexFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return f.Name() == c.print(keyed.Key) })
			element = keyed.Value
		}
		v.fields[i] = c.expression(element)
	}
	return v
}

func (c *compiler) reslice(e *ast.SliceExpr) value {
	from, to := number(0), c.count(e.X)
	if e.Low != nil {
		from = c.expression(e.Low)
	}
	if e.High != nil {
		to = c.expression(e.High)
	}
	return group(c.pointerTo(c.element(c.locate(e.X), from, types.Typ[types.Int])), c.subtract(to, from))
}

func (c *compiler) convert(e ast.Expr, to types.Type) value {
	from := c.info.TypeOf(e)
	if basicKind(to) == types.Int && isLane(from) {
		p := c.locate(e)
		if p.access != once || isFloat(from) {
			c.fail("only an integer that is read from memory at an int index converts to int")
		}
		return c.loadScalar(p)
	}
	if basic, ok := from.Underlying().(*types.Basic); ok && basic.Kind() == types.Float64 {
		c.fail(onlyTheseTypes)
	}
	v := c.expression(e)
	if !isLane(to) {
		if basicKind(to) != types.Invalid && basicKind(to) != types.Int && basicKind(to) != types.Bool {
			c.fail(onlyTheseTypes)
		}
		v.rises = v.rises && isLanesType(to, "Index")
		return v
	}
	if v.kind == scalar {
		if v = c.broadcast(v); isLanesType(from, "Index") {
			v = c.intBinary(token.ADD, v, laneIn(c.laneNumbers()), false)
		}
	}
	switch {
	case isFloat(to) == isFloat(from):
		return v
	case isFloat(to) && v.isConstant():
		return laneBits(int64(math.Float32bits(float32(int32(v.n)))))
	case isFloat(to):
		return laneIn(c.compute(vector, "VCVTDQ2PS", c.register(v)))
	}
	return laneIn(c.compute(vector, "VCVTTPS2DQ", c.register(v)))
}
