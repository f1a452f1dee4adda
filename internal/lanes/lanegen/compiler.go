package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

// compiler turns one kernel into instructions for one set.
type compiler struct {
	*source
	program
	set  instructionSet
	pool *constants

	returns  bool
	position token.Pos
	frame    *frame
	active   *activeLanes // nil when every lane is
	inBounds *reg         // in the last step of a Range, the lanes that have an element
}

// frame is one inlined call.
type frame struct {
	variables map[types.Object]binding
	signature *types.Signature
	active    *activeLanes
	results   []value // set when a return is not the function's last statement
	end       string
	loops     []loopLabels
}

// binding is a variable, and the lanes that were active where it was declared. Until it is pinned,
// assigning to it emits nothing: it only comes to stand for another value.
type binding struct {
	value  *value
	active *activeLanes
	pinned bool
}

type loopLabels struct {
	next, end string
	active    *activeLanes
}

// compileError carries a fault in a kernel up through the recursion.
type compileError struct{ error }

func (c *compiler) fail(message string) {
	panic(compileError{fmt.Errorf("%s: %s", c.fset.Position(c.position), message)})
}

// compile emits a kernel, and returns the size of its arguments and result.
func (c *compiler) compile(kernel *ast.FuncDecl) (size int64, err error) {
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(compileError)
			if !ok {
				panic(fmt.Sprintf("%s: %v", c.fset.Position(c.position), r))
			}
			err = fault.error
		}
	}()
	c.position = kernel.Pos()
	var args []value
	for param := range c.signature(kernel).Params().Variables() {
		size = roundUp(size, sizes.Alignof(param.Type()))
		args = append(args, c.parameter(param, size))
		size += sizes.Sizeof(param.Type())
	}
	result := c.inline(kernel, args)
	if results := c.signature(kernel).Results(); results.Len() > 0 {
		if results.Len() > 1 || basicKind(results.At(0).Type()) != types.Int {
			c.fail("a kernel returns one int or nothing")
		}
		size, c.returns = roundUp(size, 8)+8, true
		c.emit(acts, "MOVQ", c.register(result), operand{text: fmt.Sprintf("ret+%d(FP)", size-8)})
	}
	c.emit(acts, "VZEROUPPER")
	c.emit(acts, "RET")
	return size, nil
}

func roundUp(n, unit int64) int64 { return (n + unit - 1) / unit * unit }

func (c *compiler) parameter(param *types.Var, offset int64) value {
	read := func(op, suffix string, offset int64, goType, format string) value {
		r := c.define(general, op, operand{text: fmt.Sprintf("%s%s+%d(FP)", param.Name(), suffix, offset)})
		r.goType, r.parameter = goType, fmt.Sprintf(format, param.Name())
		return scalarIn(r)
	}
	t := param.Type()
	switch t.Underlying().(type) {
	case *types.Slice:
		return group(read("MOVQ", "_base", offset, pointerType, "unsafe.Pointer(unsafe.SliceData(%s))"), read("MOVQ", "_len", offset+8, intType, "len(%s)"))
	case *types.Pointer:
		return read("MOVQ", "", offset, pointerType, "unsafe.Pointer(%s)")
	}
	switch {
	case isFloat(t):
		return c.broadcast(read("MOVL", "", offset, intType, "int(lanes.Bits(%s))"))
	case isLane(t):
		return c.broadcast(read("MOVL", "", offset, intType, "int(%s)"))
	case basicKind(t) == types.Bool:
		return read("MOVBQZX", "", offset, intType, "lanes.Count(%s)")
	case basicKind(t) != types.Int:
		c.fail("pass " + param.Name() + " by pointer, or as an int")
	}
	return read("MOVQ", "", offset, intType, "int(%s)")
}

// inline compiles a call. Several results come back as an aggregate.
func (c *compiler) inline(f *ast.FuncDecl, args []value) value {
	caller, signature := c.frame, c.signature(f)
	c.frame = &frame{variables: map[types.Object]binding{}, signature: signature, active: c.active, end: c.newLabel()}
	defer func() { c.frame = caller }()
	if receiver := signature.Recv(); receiver != nil {
		c.bind(receiver, args[0])
		args = args[1:]
	}
	for i, arg := range args {
		c.bind(signature.Params().At(i), arg)
	}
	for result := range signature.Results().Variables() {
		c.bind(result, zeroValue(result.Type()))
	}
	body := f.Body.List
	var results []value
	if last, ok := body[len(body)-1].(*ast.ReturnStmt); ok && count[*ast.ReturnStmt](f.Body) == 1 {
		c.statements(body[:len(body)-1])
		results = c.returned(last)
	} else {
		for result := range signature.Results().Variables() {
			c.frame.results = append(c.frame.results, c.variable(zeroValue(result.Type()), result.Type()))
		}
		c.statements(body)
		c.place(c.frame.end)
		results = c.frame.results
	}
	if len(results) == 1 {
		return results[0]
	}
	return group(results...)
}

func count[Node ast.Node](body ast.Node) (n int) {
	for node := range ast.Preorder(body) {
		if _, ok := node.(Node); ok {
			n++
		}
	}
	return n
}

func (c *compiler) returned(s *ast.ReturnStmt) []value {
	if len(s.Results) > 0 {
		return c.values(s.Results)
	}
	var named []value
	for result := range c.frame.signature.Results().Variables() {
		named = append(named, *c.frame.variables[result].value)
	}
	return named
}

func (c *compiler) bind(name types.Object, v value) {
	v = c.snapshot(v)
	c.frame.variables[name] = binding{value: &v, active: c.active}
}

// pin gives registers of their own to the variables that a statement may or may not assign to, when the kernel runs.
func (c *compiler) pin(statement ast.Stmt) {
	for _, name := range c.assignedIn(statement) {
		b, declared := c.frame.variables[name]
		if declared && !b.pinned && (name.Pos() < statement.Pos() || name.Pos() >= statement.End()) {
			*b.value, b.pinned = c.variable(*b.value, name.Type()), true
			c.frame.variables[name] = b
		}
	}
}
