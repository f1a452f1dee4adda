package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
)

// intrinsic returns the name of the function of package lanes that is called, or nothing.
func (s *source) intrinsic(call *ast.CallExpr) string {
	fun := call.Fun
	if generic, ok := fun.(*ast.IndexExpr); ok {
		fun = generic.X
	}
	if selector, ok := fun.(*ast.SelectorExpr); ok {
		if f, ok := s.info.Uses[selector.Sel].(*types.Func); ok && f.Pkg().Name() == "lanes" {
			return f.Name()
		}
	}
	return ""
}

func (c *compiler) call(e *ast.CallExpr) value {
	switch fun := c.info.Types[e.Fun]; {
	case fun.IsType():
		return c.convert(e.Args[0], fun.Type)
	case fun.IsBuiltin():
		return c.builtin(c.print(e.Fun), e)
	case c.set == oneLane && slices.Contains([]string{"Pair", "Quad", "Near", "Fours"}, c.intrinsic(e)):
		return c.fetchOne(c.intrinsic(e), c.values(e.Args), c.info.TypeOf(e.Args[0]).Underlying().(*types.Slice).Elem())
	case c.intrinsic(e) != "":
		return c.callIntrinsic(c.intrinsic(e), c.values(e.Args))
	}
	var callee *ast.FuncDecl
	var args []value
	switch fun := e.Fun.(type) {
	case *ast.Ident:
		callee = c.functions[c.info.Uses[fun]]
	case *ast.SelectorExpr:
		if callee = c.functions[c.info.Uses[fun.Sel]]; callee != nil && c.info.Selections[fun] != nil {
			args = append(args, c.receiver(fun, c.signature(callee)))
		}
	}
	if callee == nil {
		c.fail(c.print(e.Fun) + " is not in a *_lanes.go file")
	}
	args = append(args, c.values(e.Args)...)
	position := c.position
	result := c.inline(callee, args)
	c.position = position
	return result
}

func (c *compiler) receiver(method *ast.SelectorExpr, signature *types.Signature) value {
	p, path := c.locate(method.X), c.info.Selections[method].Index()
	for _, field := range path[:len(path)-1] {
		p = c.field(p, field)
	}
	p = c.dereference(p)
	if _, byPointer := signature.Recv().Type().(*types.Pointer); byPointer {
		return c.pointerTo(p)
	}
	return c.load(p)
}

func (c *compiler) builtin(name string, e *ast.CallExpr) value {
	if name == "len" {
		return c.count(e.Args[0])
	}
	t := c.info.TypeOf(e)
	if name != "min" && name != "max" || isFloat(t) {
		c.fail("the built-in functions of kernels are len, and min and max of integers")
	}
	args := c.values(e.Args)
	best := args[0]
	for _, v := range args[1:] {
		switch op := map[string]string{"min": "VPMIN", "max": "VPMAX"}[name]; {
		case v.rises || best.rises:
			c.fail("a loop's Index has no min or max: convert it to int32 first")
		case v.kind == scalar:
			best = c.scalarExtreme(name == "min", best, v)
		case isUnsigned(t):
			best = c.commutative(op+"UD", best, v)
		default:
			best = c.commutative(op+"SD", best, v)
		}
	}
	return best
}

func (c *compiler) callIntrinsic(name string, args []value) value {
	switch name {
	case "Select":
		if args[0].isConstant() {
			return args[2-args[0].n]
		}
		return laneIn(c.blend(c.toMask(args[0]), c.register(args[1]), c.register(args[2])))
	case "Min":
		return c.ordered("VMINPS", args[0], args[1])
	case "Max":
		return c.ordered("VMAXPS", args[0], args[1])
	case "Abs":
		return c.intBinary(token.AND, args[0], laneBits(math.MaxInt32), false)
	case "Sqrt":
		return laneIn(c.compute(vector, "VSQRTPS", c.register(args[0])))
	case "Floor":
		const downQuietly = 9
		return laneIn(c.define(vector, c.set.pick("VRNDSCALEPS", "VROUNDPS"), immediate(downQuietly), c.register(args[0])))
	case "Round":
		return laneIn(c.compute(vector, "VCVTPS2DQ", c.register(args[0])))
	case "Bits", "Float":
		return args[0]
	case "Sum":
		return c.sum(c.register(args[0]))
	case "Least":
		return laneIn(c.reduce("VMINPS", c.register(args[0])))
	case "Count":
		return scalarIn(c.define(general, "POPCNTL", c.maskBits(c.within(c.toMask(args[0])))))
	case "Rank":
		return laneIn(c.runningSum(c.blend(c.within(c.toMask(args[0])), c.splat(1), c.zero())))
	case "Pair":
		return c.gatherPairs(c.scatteredAt(c.addressOf(args[0].fields[0]), c.register(args[1])))
	case "Quad":
		return c.gatherQuads(c.scatteredAt(c.addressOf(args[0].fields[0]), c.register(args[1])))
	case "Near":
		window := c.define(vector, "VMOVUPS", c.offsetBy(c.addressOf(args[0].fields[0]), args[1], 4))
		place := c.intBinary(token.SUB, args[2], c.broadcast(args[1]), false)
		return laneIn(c.compute(vector, "VPERMD", window, c.register(place)))
	case "Prefetch":
		if c.set != oneLane {
			c.emit(acts, "PREFETCHT0", c.offsetBy(c.addressOf(args[0].fields[0]), args[1], 4))
		}
		return value{}
	case "Fours":
		return c.loadFours(args[0].fields[0], args[1], args[2])
	case "SubBytes":
		return c.ordered("VPSUBB", args[0], args[1])
	case "MaxHalves":
		return c.commutative("VPMAXSW", args[0], args[1])
	case "MulHalves":
		return c.commutative("VPMULLW", args[0], args[1])
	}
	c.fail("lanes." + name + " cannot be called here")
	return value{}
}
