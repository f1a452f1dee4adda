package main

import (
	"go/constant"
	"go/types"
	"math"
)

// kind says how a value is held.
type kind int

const (
	scalar    kind = iota // one for all lanes: reg + n, or n alone
	lane                  // four bytes a lane: reg, or the bits n in every lane
	mask                  // a truth value a lane
	aggregate             // a struct, an array, several results, or a slice's pointer and length
)

// value is what an expression compiles to.
type value struct {
	kind   kind
	reg    *reg
	n      int64
	fields []value
	rises  bool // it is a loop's Index, and stands for one more in each lane
}

func number(n int64) value   { return value{kind: scalar, n: n} }
func scalarIn(r *reg) value  { return value{kind: scalar, reg: r} }
func laneIn(r *reg) value    { return value{kind: lane, reg: r} }
func maskIn(r *reg) value    { return value{kind: mask, reg: r} }
func laneBits(n int64) value { return value{kind: lane, n: int64(uint32(n))} }

func group(fields ...value) value { return value{kind: aggregate, fields: fields} }

func truth(holds bool) value {
	if holds {
		return number(1)
	}
	return number(0)
}

func (v value) isConstant() bool { return v.reg == nil && v.kind != aggregate }

func basicKind(t types.Type) types.BasicKind {
	if basic, ok := types.Default(t).Underlying().(*types.Basic); ok {
		return basic.Kind()
	}
	return types.Invalid
}

func isFloat(t types.Type) bool    { return basicKind(t) == types.Float32 }
func isUnsigned(t types.Type) bool { return basicKind(t) == types.Uint32 }
func isLane(t types.Type) bool     { return isFloat(t) || isUnsigned(t) || basicKind(t) == types.Int32 }

// isLanesType reports whether t is the named type of package lanes.
func isLanesType(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg().Name() == "lanes"
}

func constantValue(v constant.Value, t types.Type) value {
	if v.Kind() == constant.Bool {
		return truth(constant.BoolVal(v))
	}
	if isFloat(t) {
		f, _ := constant.Float32Val(constant.ToFloat(v))
		return laneBits(int64(math.Float32bits(f)))
	}
	n, _ := constant.Int64Val(constant.ToInt(v))
	if isLane(t) {
		return laneBits(n)
	}
	return number(n)
}

// member is one field of a struct or one element of an array.
type member struct {
	typ    types.Type
	offset int64
}

// members returns the parts of an aggregate type, or nothing.
func members(t types.Type) (parts []member) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		var fields []*types.Var
		for field := range t.Fields() {
			fields = append(fields, field)
		}
		for i, offset := range sizes.Offsetsof(fields) {
			parts = append(parts, member{fields[i].Type(), offset})
		}
	case *types.Array:
		for i := range t.Len() {
			parts = append(parts, member{t.Elem(), i * sizes.Sizeof(t.Elem())})
		}
	case *types.Slice:
		parts = []member{{types.NewPointer(t.Elem()), 0}, {types.Typ[types.Int], 8}}
	}
	return parts
}

func zeroValue(t types.Type) value {
	if isLane(t) {
		return laneBits(0)
	}
	parts := members(t)
	if parts == nil {
		return number(0)
	}
	v := group()
	for _, part := range parts {
		v.fields = append(v.fields, zeroValue(part.typ))
	}
	return v
}

// register returns a register that holds v.
func (c *compiler) register(v value) *reg {
	switch {
	case v.kind == aggregate:
		c.fail("a whole struct, array or slice cannot be used here")
	case v.kind == lane && v.reg == nil:
		return c.splat(uint32(v.n))
	case v.reg == nil:
		return c.define(general, "MOVQ", immediate(v.n))
	case v.n != 0:
		return c.define(general, "LEAQ", address{base: v.reg, offset: v.n})
	}
	return v.reg
}

// snapshot returns v as it is now, whatever is assigned later.
func (c *compiler) snapshot(v value) value {
	if v.kind == aggregate {
		copied := group()
		for _, field := range v.fields {
			copied.fields = append(copied.fields, c.snapshot(field))
		}
		return copied
	}
	if v.reg != nil && v.reg.mutable {
		v.reg = c.copyOf(v.reg)
	}
	return v
}

// variable returns registers of its own for a variable that starts as v and changes later.
func (c *compiler) variable(v value, t types.Type) value {
	if v.kind == aggregate {
		own := group()
		for i, part := range members(t) {
			own.fields = append(own.fields, c.variable(v.fields[i], part.typ))
		}
		return own
	}
	if basicKind(t) == types.Bool {
		v = maskIn(c.toMask(v))
	}
	r := c.copyOf(c.register(v))
	r.mutable = true
	return value{kind: v.kind, reg: r}
}

// overwrite assigns v to a variable, in the lanes of active if that is not nil.
func (c *compiler) overwrite(target, v value, active *reg) {
	var r *reg
	switch target.kind {
	case aggregate:
		for i, field := range target.fields {
			c.overwrite(field, v.fields[i], active)
		}
		return
	case mask:
		if r = c.toMask(v); active != nil {
			r = c.maskOp("OR", c.maskOp("AND", active, r), c.maskOp("ANDN", active, target.reg))
		}
	case lane:
		if r = c.register(v); active != nil {
			r = c.blend(active, r, target.reg)
		}
	default:
		r = c.register(v)
	}
	c.emit(writes, moves[r.class], r, target.reg)
}
