package main

import (
	"fmt"
	"slices"
)

// class is a kind of register.
type class int

const (
	general class = iota
	vector
	predicate
)

// reg is a virtual register.
type reg struct {
	class   class
	mutable bool     // it holds a variable that is assigned again
	brief   bool     // it only carries a spilled value to or from one instruction
	points  *address // the package's variable that it points into, if that is known
	number  int      // the real register, once allocated

	// For flat Go: the type, where the instructions do not show it, and the expression of a parameter.
	goType, parameter string

	first, last int
	weight      float64
	hint        *reg
}

// address is base + index×scale + offset, or a symbol.
type address struct {
	base, index   *reg
	scale, offset int64
	symbol        string
	inArray       bool // a store of lane values may change it
}

// operand is a register, an address or literal text.
type operand struct {
	reg  *reg
	low  bool // it names the low 16 bytes of a vector register
	mem  *address
	text string
}

// effect says what an instruction does with its last operand.
type effect int

const (
	acts    effect = iota // reads it, or stores to it, and is never removed
	writes                // sets it
	updates               // reads and sets it
)

// instr is one instruction, with operands in the Go assembler's order, or a label.
type instr struct {
	op       string
	args     []operand
	effect   effect
	folds    bool // the first operand may be memory
	commutes bool
	label    string
}

func (r *reg) operand() operand    { return operand{reg: r} }
func (a address) operand() operand { return operand{mem: &a} }
func immediate(n int64) operand    { return operand{text: fmt.Sprintf("$%d", n)} }
func low(r *reg) operand           { return operand{reg: r, low: true} }

// argument is anything that can stand as an operand.
type argument interface{ operand() operand }

func (o operand) operand() operand { return o }

// result returns the register that the instruction sets, if any.
func (in *instr) result() *reg {
	if in.effect == acts {
		return nil
	}
	return in.args[len(in.args)-1].reg
}

// eachReg visits every place where the instruction names a register.
func (in *instr) eachReg(visit func(r **reg, read, written bool)) {
	for i := range in.args {
		arg := &in.args[i]
		last := i == len(in.args)-1
		switch {
		case arg.reg != nil:
			visit(&arg.reg, !last || in.effect != writes, last && in.effect != acts)
		case arg.mem != nil:
			for _, r := range []**reg{&arg.mem.base, &arg.mem.index} {
				if *r != nil {
					visit(r, true, false)
				}
			}
		}
	}
}

// target returns the label that the instruction jumps to, if any.
func (in *instr) target() string {
	if in.label == "" && in.op[0] == 'J' {
		return in.args[0].text
	}
	return ""
}

// isLoad reports whether the instruction only sets a whole vector from memory.
func (in *instr) isLoad() bool {
	return (in.op == "VMOVUPS" || in.op == "VBROADCASTSS") && in.effect == writes && in.args[0].mem != nil && !in.args[1].low
}

// isConstant reports whether the address is of a constant or a package's variable, which kernels do not change.
func (a address) isConstant() bool { return a.symbol != "" && a.symbol != spillBase }

func (in *instr) isMove() bool {
	return slices.Contains(moves[:], in.op) && len(in.args) == 2 &&
		in.args[0].reg != nil && in.args[1].reg != nil && in.args[0].reg.class == in.args[1].reg.class
}

var moves = [...]string{general: "MOVQ", vector: "VMOVUPS", predicate: "KMOVW"}

// program collects the instructions of one function.
type program struct {
	code   []*instr
	labels int
	// scratchBytes is the stack that is in use before any register is spilled.
	scratchBytes int64
}

func (p *program) emit(e effect, op string, args ...argument) {
	in := &instr{op: op, effect: e}
	for _, arg := range args {
		in.args = append(in.args, arg.operand())
	}
	p.code = append(p.code, in)
}

// define emits an instruction that sets a new register.
func (p *program) define(c class, op string, args ...argument) *reg {
	r := &reg{class: c}
	p.emit(writes, op, append(args, r)...)
	return r
}

// compute is define for an instruction whose first operand may be memory.
func (p *program) compute(c class, op string, args ...argument) *reg {
	r := p.define(c, op, args...)
	p.code[len(p.code)-1].folds = true
	return r
}

func (p *program) copyOf(r *reg) *reg { return p.define(r.class, moves[r.class], r) }

func (p *program) newLabel() string {
	p.labels++
	return fmt.Sprintf("l%d", p.labels)
}

func (p *program) place(label string)    { p.code = append(p.code, &instr{label: label}) }
func (p *program) jump(op, label string) { p.emit(acts, op, operand{text: label}) }
