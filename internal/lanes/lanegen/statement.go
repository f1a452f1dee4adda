package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// worthSkipping is the length, in instructions, from which a masked body is worth a branch that
// may be mispredicted.
const worthSkipping = 24

func (c *compiler) statements(list []ast.Stmt) {
	for _, s := range list {
		c.statement(s)
	}
}

func (c *compiler) statement(statement ast.Stmt) {
	if statement == nil {
		return
	}
	c.position = statement.Pos()
	switch s := statement.(type) {
	case *ast.BlockStmt:
		c.statements(s.List)
	case *ast.ExprStmt:
		c.expression(s.X)
	case *ast.DeclStmt:
		c.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		c.assignment(s)
	case *ast.IncDecStmt:
		c.step(s)
	case *ast.IfStmt:
		c.ifStatement(s)
	case *ast.ForStmt:
		c.forStatement(s)
	case *ast.RangeStmt:
		c.rangeStatement(s)
	case *ast.BranchStmt:
		c.branchStatement(s)
	case *ast.ReturnStmt:
		if c.active != c.frame.active {
			c.fail("return must not depend on lane values")
		}
		c.overwrite(group(c.frame.results...), group(c.returned(s)...), nil)
		c.jump("JMP", c.frame.end)
	default:
		c.fail("kernels do not have this kind of statement")
	}
}

func (c *compiler) declaration(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		values := c.values(spec.Values)
		for i, name := range spec.Names {
			if object := c.info.Defs[name]; values == nil {
				c.bind(object, zeroValue(object.Type()))
			} else {
				c.bind(object, values[i])
			}
		}
	}
}

func (c *compiler) assignment(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		target := c.locate(s.Lhs[0])
		op := s.Tok - token.ADD_ASSIGN + token.ADD
		if call, ok := s.Rhs[0].(*ast.CallExpr); !ok || op != token.ADD || c.intrinsic(call) != "Count" {
			c.checkUniform(target)
		}
		c.store(target, c.binary(op, c.load(target), c.expression(s.Rhs[0]), target.typ))
		return
	}
	values := c.snapshot(group(c.values(s.Rhs)...)).fields
	// Go finds every target before it changes any. Variables change last, since addresses may name them.
	var toMemory, toVariables []func()
	for i, target := range s.Lhs {
		name, _ := target.(*ast.Ident)
		if name != nil && name.Name == "_" {
			continue
		}
		if c.info.Defs[name] != nil {
			c.bind(c.info.Defs[name], values[i])
			continue
		}
		p, stores := c.locate(target), &toMemory
		if c.checkUniform(p); p.access == held {
			stores = &toVariables
		}
		*stores = append(*stores, func() { c.store(p, values[i]) })
	}
	for _, store := range slices.Concat(toMemory, toVariables) {
		store()
	}
}

// checkUniform refuses to let some lanes change what all of them share.
func (c *compiler) checkUniform(p place) {
	if c.active != nil && c.active.conditional && (p.access == once || p.access == held && p.active != c.active && basicKind(p.typ) == types.Int) {
		c.fail("under an if on lane values, an int may only add a Count, and nothing is stored at an int index")
	}
}

func (c *compiler) step(s *ast.IncDecStmt) {
	target, op, by := c.locate(s.X), token.ADD, number(1)
	if s.Tok == token.DEC {
		op = token.SUB
	}
	switch {
	case isLanesType(target.typ, "Cursor"):
		by = c.activeCount()
	case isFloat(target.typ):
		c.fail("write += 1 for a float")
	case isLane(target.typ):
		by = laneBits(1)
	}
	if !isLanesType(target.typ, "Cursor") {
		c.checkUniform(target)
	}
	c.store(target, c.binary(op, c.load(target), by, target.typ))
}

func (c *compiler) ifStatement(s *ast.IfStmt) {
	c.statement(s.Init)
	start, otherwise := len(c.code), c.newLabel()
	if known := c.expression(s.Cond); known.isConstant() && known.n != 0 {
		c.statement(s.Body)
		return
	} else if known.isConstant() {
		c.statement(s.Else)
		return
	}
	c.code = c.code[:start]
	c.pin(s.Body)
	if s.Else != nil {
		c.pin(s.Else)
	}
	switch condition := c.condition(s.Cond, otherwise); {
	case condition.kind == mask:
		holds := c.snapshot(condition).reg
		c.masked(holds, s.Body)
		if s.Else != nil {
			c.masked(c.not(holds), s.Else)
		}
	case s.Else == nil:
		c.statement(s.Body)
		c.place(otherwise)
	default:
		end := c.newLabel()
		c.statement(s.Body)
		c.jump("JMP", end)
		c.place(otherwise)
		c.statement(s.Else)
		c.place(end)
	}
}

// condition evaluates e. If it is one value for all lanes and not constant, it also jumps when e is false.
func (c *compiler) condition(e ast.Expr, otherwise string) value {
	if both, ok := e.(*ast.BinaryExpr); ok && both.Op == token.LAND && c.comparesInts(both.X) && c.comparesInts(both.Y) {
		start := len(c.code)
		if c.condition(both.X, otherwise).reg != nil {
			if v := c.condition(both.Y, otherwise); v.reg != nil {
				return v
			}
		}
		c.code = c.code[:start]
	}
	v := c.expression(e)
	if v.kind == mask || v.isConstant() {
		return v
	}
	// A comparison has just set the flags, so the jump can use them.
	if last := c.code[len(c.code)-1]; last.result() == v.reg && opposites[last.op] != "" {
		c.jump(opposites[last.op], otherwise)
		return v
	}
	c.emit(acts, "TESTQ", v.reg, v.reg)
	c.jump("JEQ", otherwise)
	return v
}

func (c *compiler) comparesInts(e ast.Expr) bool {
	comparison, ok := e.(*ast.BinaryExpr)
	return ok && basicKind(c.info.TypeOf(comparison.X)) == types.Int
}

func (c *compiler) masked(holds *reg, body ast.Stmt) {
	outer, skip := c.active, c.newLabel()
	holds = c.within(holds)
	test := len(c.code)
	c.jumpIfNone(holds, skip)
	if c.set == oneLane {
		c.statement(body)
		c.place(skip)
		return
	}
	start := len(c.code)
	c.activate(holds, true)
	bodyStart := len(c.code)
	c.statement(body)
	if c.active = outer; len(c.code)-bodyStart < worthSkipping {
		c.code = slices.Delete(c.code, test, start)
	} else {
		c.place(skip)
	}
}

func (c *compiler) branchStatement(s *ast.BranchStmt) {
	loops := c.frame.loops
	if s.Label != nil || len(loops) == 0 || loops[len(loops)-1].active != c.active {
		c.fail("break and continue take no label, and must not depend on lane values")
	}
	if loop := loops[len(loops)-1]; s.Tok == token.BREAK {
		c.jump("JMP", loop.end)
	} else {
		c.jump("JMP", loop.next)
	}
}
