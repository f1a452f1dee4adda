package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

// access says how a place is reached.
type access int

const (
	held        access = iota // in registers
	once                      // one element for all lanes
	consecutive               // at an Index
	packed                    // at a Cursor
	gathered                  // at a lane value
)

// place is something that can be read, and perhaps assigned to.
type place struct {
	access access
	typ    types.Type

	binding // if held

	address address
	indexes value // if gathered, in words from address
	length  int64 // if gathered from an array of words, its length
}

func (c *compiler) locate(expr ast.Expr) place {
	t := c.info.TypeOf(expr)
	switch e := ast.Unparen(expr).(type) {
	case *ast.Ident:
		object := c.info.Uses[e]
		if local, ok := c.frame.variables[object]; ok {
			return place{typ: t, binding: local}
		}
		if variable, ok := object.(*types.Var); ok {
			return place{access: once, typ: t, address: address{symbol: "·" + c.nameOf(variable)}}
		}
	case *ast.SelectorExpr:
		selection := c.info.Selections[e]
		if selection == nil {
			return c.locate(e.Sel)
		}
		p := c.locate(e.X)
		for _, field := range selection.Index() {
			p = c.field(p, field)
		}
		return p
	case *ast.StarExpr:
		return c.dereference(c.locate(e.X))
	case *ast.IndexExpr:
		return c.element(c.locate(e.X), c.expression(e.Index), c.info.TypeOf(e.Index))
	}
	v := c.expression(expr)
	return place{typ: t, binding: binding{value: &v}}
}

// dereference follows p if it is a pointer.
func (c *compiler) dereference(p place) place {
	pointer, ok := p.typ.Underlying().(*types.Pointer)
	if !ok {
		return p
	}
	return place{access: once, typ: pointer.Elem(), address: c.addressOf(c.load(p))}
}

func (c *compiler) addressOf(pointer value) address {
	if known := pointer.reg.points; known != nil {
		return address{symbol: known.symbol, offset: known.offset + pointer.n}
	}
	return address{base: pointer.reg, offset: pointer.n}
}

func (c *compiler) pointerTo(p place) value {
	if p.access != once {
		c.fail("only memory that is reached by ints has an address")
	}
	a := p.address
	if a.index != nil || a.base == nil {
		pointer := scalarIn(c.define(general, "LEAQ", a))
		if a.isConstant() {
			pointer.reg.points = &a
		}
		return pointer
	}
	return value{kind: scalar, reg: a.base, n: a.offset}
}

func (c *compiler) field(p place, i int) place {
	p = c.dereference(p)
	return p.part(i, members(p.typ)[i])
}

func (p place) part(i int, m member) place {
	if p.typ = m.typ; p.access == held {
		p.value = &p.value.fields[i]
	}
	p.address.offset += m.offset
	return p
}

func (c *compiler) element(p place, index value, indexType types.Type) place {
	p = c.dereference(p)
	var element types.Type
	var length int64
	switch t := p.typ.Underlying().(type) {
	case *types.Slice:
		element, p = t.Elem(), place{access: once, address: c.addressOf(c.load(p).fields[0])}
	case *types.Array:
		element, length = t.Elem(), t.Len()
	}
	size := sizes.Sizeof(element)
	if index.kind == scalar && index.isConstant() && basicKind(indexType) == types.Int && p.access != once {
		return p.part(int(index.n), member{element, index.n * size})
	}
	if p.access != once {
		c.fail("only a constant can index a local array, or an element that differs by lane")
	}
	p.typ = element
	if index.kind == lane {
		if size%4 != 0 {
			c.fail("gathered elements must be a multiple of four bytes wide")
		}
		p.access, p.indexes = gathered, c.binary(token.MUL, index, laneBits(size/4), indexType)
		if size == 4 {
			p.length = length
		}
		return p
	}
	if isLanesType(indexType, "Index") {
		p.access = consecutive
	} else if isLanesType(indexType, "Cursor") {
		p.access = packed
	}
	if p.access != once && size != 4 {
		c.fail("elements at an Index or a Cursor must be four bytes wide")
	}
	p.address = c.offsetBy(p.address, index, size)
	p.address.inArray = size == 4
	return p
}

// offsetBy returns the address of the element at a scalar index.
func (c *compiler) offsetBy(a address, index value, size int64) address {
	a.offset += index.n * size
	if index.reg == nil {
		return a
	}
	a = c.withoutIndex(a)
	if a.index, a.scale = index.reg, size; size != 1 && size != 2 && size != 4 && size != 8 {
		a.index, a.scale = c.multiply(scalarIn(index.reg), number(size)).reg, 1
	}
	return a
}

// withoutIndex returns the same address as a register and an offset.
func (c *compiler) withoutIndex(a address) address {
	if a.index == nil && a.base != nil {
		return a
	}
	offset := a.offset
	a.offset = 0
	return address{base: c.define(general, "LEAQ", a), offset: offset}
}
