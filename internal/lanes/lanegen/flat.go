package main

import (
	"fmt"
	"go/ast"
	"math"
	"strings"
)

// oneLane compiles a kernel as for AVX-512, but one value at a time, so that it can be printed as Go.
// That flat Go is about three times as fast as the source: every call is inlined, constants are
// folded, local arrays are variables, and no bounds are checked.
var oneLane = instructionSet{"Flat", 1, true}

// The Go types of registers.
const (
	intType     = "int"
	pointerType = "unsafe.Pointer"
	floatType   = "float32"
	wordType    = "int32"
	boolType    = "bool"
)

// flatOp is an instruction as a Go expression of its sources, in the assembler's order.
type flatOp struct{ result, sources, format string }

var flatOps = map[string]flatOp{
	"VADDPS": {floatType, floatType, "%[2]s + %[1]s"}, "VSUBPS": {floatType, floatType, "%[2]s - %[1]s"},
	"VMULPS": {floatType, floatType, "float32(%[2]s * %[1]s)"}, "VDIVPS": {floatType, floatType, "%[2]s / %[1]s"},
	"VMINPS": {floatType, floatType, "lanes.Min(%[2]s, %[1]s)"}, "VMAXPS": {floatType, floatType, "lanes.Max(%[2]s, %[1]s)"},
	"VSQRTPS": {floatType, floatType, "lanes.Sqrt(%s)"}, "VRNDSCALEPS": {floatType, floatType, "lanes.Floor(%[2]s)"},
	"VCVTDQ2PS": {floatType, wordType, "float32(%s)"}, "VCVTTPS2DQ": {wordType, floatType, "int32(%s)"},
	"VCVTPS2DQ": {wordType, floatType, "lanes.Round(%s)"},

	"VPADDD": {wordType, wordType, "%[2]s + %[1]s"}, "VPSUBD": {wordType, wordType, "%[2]s - %[1]s"},
	"VPMULLD": {wordType, wordType, "%[2]s * %[1]s"}, "VPANDND": {wordType, wordType, "%[1]s &^ %[2]s"},
	"VPANDD": {wordType, wordType, "%[2]s & %[1]s"}, "VPORD": {wordType, wordType, "%[2]s | %[1]s"}, "VPXORD": {wordType, wordType, "%[2]s ^ %[1]s"},
	"VPSLLD": {wordType, wordType, "%[2]s << uint32(%[1]s)"}, "VPSRAD": {wordType, wordType, "%[2]s >> uint32(%[1]s)"},
	"VPSRLD":  {wordType, wordType, "int32(uint32(%[2]s) >> uint32(%[1]s))"},
	"VPMINSD": {wordType, wordType, "min(%s, %s)"}, "VPMINUD": {wordType, wordType, "int32(min(uint32(%s), uint32(%s)))"},
	"VPMAXSD": {wordType, wordType, "max(%s, %s)"}, "VPMAXUD": {wordType, wordType, "int32(max(uint32(%s), uint32(%s)))"},
	"VPSUBB":       {wordType, wordType, "int32(lanes.SubBytes(uint32(%[2]s), uint32(%[1]s)))"},
	"VPMAXSW":      {wordType, wordType, "lanes.MaxHalves(%s, %s)"},
	"VPMULLW":      {wordType, wordType, "int32(lanes.MulHalves(uint32(%s), uint32(%s)))"},
	"VPBROADCASTD": {wordType, intType, "int32(%s)"},

	"VPCMPEQD": {boolType, wordType, "%[2]s == %[1]s"}, "VPCMPGTD": {boolType, wordType, "%[2]s > %[1]s"},
	"KANDW": {boolType, boolType, "%[2]s && %[1]s"}, "KORW": {boolType, boolType, "%[2]s || %[1]s"}, "KXORW": {boolType, boolType, "%s != %s"},
	"KANDNW": {boolType, boolType, "%s && !%s"}, "KNOTW": {boolType, boolType, "!%s"},

	"ADDQ": {intType, intType, "%[2]s + %[1]s"}, "SUBQ": {intType, intType, "%[2]s - %[1]s"},
	"IMULQ": {intType, intType, "%s * %s"}, "IMUL3Q": {intType, intType, "%s * %s"}, "ANDNQ": {intType, intType, "%s &^ %s"},
	"ANDQ": {intType, intType, "%s & %s"}, "ORQ": {intType, intType, "%s | %s"}, "XORQ": {intType, intType, "%s ^ %s"},
	"SHLQ": {intType, intType, "%[2]s << %[1]s"}, "SHLXQ": {intType, intType, "%[2]s << (%[1]s & 63)"},
	"SARQ": {intType, intType, "%[2]s >> %[1]s"}, "SARXQ": {intType, intType, "%[2]s >> (%[1]s & 63)"},
	"POPCNTL": {intType, intType, "%s"},
}

// byLane makes a shift by a lane value the same as one by a constant.
var byLane = strings.NewReplacer("LVD", "LD", "AVD", "AD")

// relations gives Go's operator for a condition code, and for the predicate of VCMPPS or VPCMPD.
var relations = map[string]string{
	"EQ": "==", "NE": "!=", "LT": "<", "LE": "<=", "GT": ">", "GE": ">=",
	"$0": "==", "$1": "<", "$2": "<=", "$4": "!=", "$5": ">=", "$6": ">", "$17": "<", "$18": "<=", "$29": ">=", "$30": ">",
}

// widths gives the type that a load to a general register reads.
var widths = map[string]string{
	"MOVBQZX": "uint8", "MOVBQSX": "int8", "MOVWQZX": "uint16", "MOVWQSX": "int16", "MOVL": "uint32", "MOVLQSX": "int32",
}

// flatPrinter prints one kernel.
type flatPrinter struct {
	*compiler
	types    map[*reg]string
	regs     []*reg
	compared [2]string
}

func (s *source) flat(kernel *ast.FuncDecl) (string, error) {
	c := &compiler{source: s, set: oneLane, pool: &constants{runs: map[string]int64{}}}
	if _, err := c.compile(kernel); err != nil {
		return "", err
	}
	c.dropUnusedLabels()
	c.removeUnreachable()
	c.removeDead()
	p := &flatPrinter{compiler: c, types: map[*reg]string{}}
	var variables, body strings.Builder
	for _, in := range c.code {
		if statement := p.statement(in); statement != "" {
			body.WriteString(statement + "\n")
		}
	}
	for _, r := range p.regs {
		fmt.Fprintf(&variables, "%s %s\n", p.name(r), p.types[r])
	}
	return fmt.Sprintf("//go:nocheckptr\nfunc %s {\nvar (\n%s)\n%s}\n\n", s.heading(kernel, oneLane.name), &variables, &body), nil
}

func (p *flatPrinter) name(r *reg) string { return fmt.Sprint("r", r.number) }

// assign sets an instruction's result, whose type is that of the first value it is given.
func (p *flatPrinter) assign(in *instr, text, typ string) string {
	r := in.result()
	if p.types[r] == "" {
		r.number, p.types[r], p.regs = len(p.regs), typ, append(p.regs, r)
	}
	return p.name(r) + " = " + converted(text, typ, p.types[r])
}

func converted(text, from, to string) string {
	format := map[[2]string]string{
		{floatType, wordType}: "lanes.Bits(%s)", {wordType, floatType}: "lanes.Float(%s)", {wordType, intType}: "int(%s)",
		{boolType, intType}: "lanes.Count(%s)", {intType, boolType}: "%s != 0", {pointerType, intType}: "int(uintptr(%s))",
	}[[2]string{from, to}]
	if format == "" {
		return text
	}
	return fmt.Sprintf(format, text)
}

func (p *flatPrinter) pointer(a *address) string {
	base := "unsafe.Pointer(&" + strings.TrimPrefix(a.symbol, "·") + ")"
	if a.base != nil {
		base = p.name(a.base)
	}
	offset := fmt.Sprint(a.offset)
	if a.index != nil {
		offset += fmt.Sprintf("+%s*%d", p.name(a.index), a.scale)
	}
	if a.base != nil && p.types[a.base] == intType {
		return base + " + " + offset
	}
	return fmt.Sprintf("unsafe.Add(%s, %s)", base, offset)
}

func (p *flatPrinter) read(o operand, typ string) string {
	switch {
	case o.reg != nil:
		return converted(p.name(o.reg), p.types[o.reg], typ)
	case o.mem == nil:
		return strings.TrimPrefix(o.text, "$")
	case o.mem.symbol != constantsSymbol:
		return fmt.Sprintf("*(*%s)(%s)", typ, p.pointer(o.mem))
	}
	word := p.pool.words[o.mem.offset/4]
	if f := float64(math.Float32frombits(word)); typ == floatType && f != 0 && !math.IsInf(f, 0) && !math.IsNaN(f) {
		return fmt.Sprintf("%x", f)
	}
	return converted(fmt.Sprint(int32(word)), wordType, typ)
}

func (p *flatPrinter) statement(in *instr) string {
	if in.label != "" {
		return in.label + ":"
	}
	if op, ok := flatOps[byLane.Replace(in.op)]; ok {
		sources := in.args
		if in.effect == writes {
			sources = sources[:len(sources)-1]
		}
		texts := make([]any, len(sources))
		for i, o := range sources {
			texts[i] = p.read(o, op.sources)
		}
		return p.assign(in, fmt.Sprintf(op.format, texts...), op.result)
	}
	if in.target() != "" || strings.HasPrefix(in.op, "SET") || strings.HasPrefix(in.op, "CMOV") {
		return p.conditional(in)
	}
	switch a := in.args; in.op {
	case "CMPQ":
		p.compared = [2]string{p.read(a[0], intType), p.read(a[1], intType)}
	case "TESTQ":
		p.compared = [2]string{p.read(a[0], intType), "0"}
	case "KORTESTW":
		p.compared = [2]string{p.read(a[0], boolType), "false"}
	case "VCMPPS", "VPCMPD":
		typ := map[string]string{"VCMPPS": floatType, "VPCMPD": wordType}[in.op]
		return p.assign(in, p.read(a[2], typ)+relations[a[0].text]+" "+p.read(a[1], typ), boolType)
	case "VPBLENDMD": // Go has no branch in a choice between integers.
		return p.assign(in, fmt.Sprintf("lanes.Select(%s, %s, %s)", p.read(a[2], boolType), p.read(a[0], wordType), p.read(a[1], wordType)), wordType)
	case "LEAQ":
		typ := pointerType
		if base := a[0].mem.base; base != nil {
			typ = p.types[base]
		}
		return p.assign(in, p.pointer(a[0].mem), typ)
	case "VZEROUPPER", "RET":
		if in.op == "RET" && !p.returns {
			return "return"
		}
	default:
		return p.move(in)
	}
	return ""
}

func (p *flatPrinter) conditional(in *instr) string {
	if in.op == "JMP" {
		return "goto " + in.target()
	}
	holds := p.compared[0] + " " + relations[in.op[len(in.op)-2:]] + " " + p.compared[1]
	switch {
	case in.target() != "":
		return fmt.Sprintf("if %s { goto %s }", holds, in.target())
	case len(in.args) == 1:
		return p.assign(in, holds, boolType)
	}
	return fmt.Sprintf("if %s { %s }", holds, p.assign(in, p.read(in.args[0], intType), intType))
}

// move prints a copy, a load, a store, or the passing of a parameter or the result.
func (p *flatPrinter) move(in *instr) string {
	from, to := in.args[0], in.args[1]
	switch {
	case to.text != "":
		return "return " + p.read(from, intType)
	case to.mem != nil:
		return p.read(to, p.types[from.reg]) + " = " + p.name(from.reg)
	case to.reg.parameter != "":
		return p.assign(in, to.reg.parameter, to.reg.goType)
	case widths[in.op] != "" && from.mem != nil:
		return p.assign(in, "int("+p.read(from, widths[in.op])+")", intType)
	}
	typ := [...]string{general: intType, vector: wordType, predicate: boolType}[to.reg.class]
	if to.reg.goType != "" {
		typ = to.reg.goType
	} else if from.reg != nil && from.reg.class == to.reg.class {
		typ = p.types[from.reg]
	}
	return p.assign(in, p.read(from, typ), typ)
}

// removeUnreachable drops what follows a jump that is always taken, which go vet would report.
func (p *program) removeUnreachable() {
	for size := -1; size != len(p.code); p.dropUnusedLabels() {
		size = len(p.code)
		kept, reachable := p.code[:0], true
		for _, in := range p.code {
			if reachable = reachable || in.label != ""; reachable {
				kept = append(kept, in)
			}
			reachable = reachable && in.op != "JMP"
		}
		p.code = kept
	}
}
