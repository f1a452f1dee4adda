package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// mostUnrolled is the most steps of a loop with a constant count that are written out.
const mostUnrolled = 4

func (c *compiler) loopBody(body *ast.BlockStmt, end string) {
	next := c.newLabel()
	c.frame.loops = append(c.frame.loops, loopLabels{next, end, c.active})
	c.statement(body)
	c.frame.loops = c.frame.loops[:len(c.frame.loops)-1]
	c.place(next)
}

func (c *compiler) forStatement(s *ast.ForStmt) {
	c.statement(s.Init)
	c.pin(s.Body)
	if s.Post != nil {
		c.pin(s.Post)
	}
	top, end := c.newLabel(), c.newLabel()
	c.place(top)
	if s.Cond != nil {
		if v := c.condition(s.Cond, end); v.kind == mask || v.isConstant() {
			c.fail("a loop's condition must compare ints")
		}
	}
	c.loopBody(s.Body, end)
	c.statement(s.Post)
	c.jump("JMP", top)
	c.place(end)
}

func (c *compiler) rangeStatement(s *ast.RangeStmt) {
	if s.Value != nil || s.Tok == token.ASSIGN {
		c.fail("range with a new index only")
	}
	end := c.newLabel()
	call, _ := s.X.(*ast.CallExpr)
	overLanes := call != nil && c.intrinsic(call) != ""
	body := func(index value) {
		if name, ok := s.Key.(*ast.Ident); ok {
			index.rises = overLanes
			c.bind(c.info.Defs[name], index)
		}
		c.loopBody(s.Body, end)
	}
	width := int64(c.set.lanes)
	switch {
	case !overLanes:
		c.repeat(s, c.count(s.X), 1, body)
	case c.intrinsic(call) == "Padded" || c.set == oneLane:
		c.repeat(s, c.expression(call.Args[0]), width, body)
	default:
		n := c.snapshot(c.expression(call.Args[0]))
		c.pin(s.Body)
		done := c.repeat(s, value{kind: scalar, reg: n.reg, n: n.n - width + 1}, width, body)
		c.lastStep(done, n, end, body)
	}
	c.place(end)
}

// count returns the length of what a loop ranges over.
func (c *compiler) count(e ast.Expr) value {
	t := c.info.TypeOf(e).Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	switch t := t.(type) {
	case *types.Array:
		return number(t.Len())
	case *types.Slice:
		return c.expression(e).fields[1]
	}
	return c.expression(e)
}

// repeat runs body at every stride below limit, and returns the index at which it stopped.
func (c *compiler) repeat(s *ast.RangeStmt, limit value, stride int64, body func(index value)) value {
	if limit.kind != scalar {
		c.fail("a loop's count must be an int")
	}
	unrolled := limit.isConstant() && limit.n <= mostUnrolled*stride
	if !unrolled || count[*ast.BranchStmt](s) > 0 {
		c.pin(s.Body)
	}
	if unrolled {
		var i int64
		for ; i < limit.n; i += stride {
			body(number(i))
		}
		return number(i)
	}
	bound := c.scalarOperand(c.snapshot(limit))
	index, top, end := c.register(number(0)), c.newLabel(), c.newLabel()
	c.emit(acts, "CMPQ", index, bound)
	c.jump("JGE", end)
	c.place(top)
	body(scalarIn(index))
	c.emit(updates, "ADDQ", immediate(stride), index)
	c.emit(acts, "CMPQ", index, bound)
	c.jump("JLT", top)
	c.place(end)
	return scalarIn(index)
}

// lastStep runs body once more, on the lanes from index up to n.
func (c *compiler) lastStep(index, n value, end string, body func(index value)) {
	left := c.subtract(n, index)
	if left.isConstant() && left.n <= 0 {
		return
	}
	c.emit(acts, "CMPQ", c.register(left), immediate(0))
	c.jump("JLE", end)
	outer, outerBounds := c.active, c.inBounds
	c.inBounds = c.compareInts(less, c.laneNumbers(), c.register(c.broadcast(left)))
	c.activate(c.within(c.inBounds), outer != nil && outer.conditional)
	body(index)
	c.active, c.inBounds = outer, outerBounds
}
