package main

import (
	"fmt"
	"strings"
)

// instructionSet is one target. Each has twice as many vector registers as lanes.
type instructionSet struct {
	name  string
	lanes int
	wide  bool // AVX-512: masks have their own registers
}

var instructionSets = []instructionSet{{"AVX512", 16, true}, {"AVX2", 8, false}}

var generalNames = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14"}

// spillBase points at the stack slots, aligned to a cache line.
const spillBase = "(R15)"

const constantsSymbol = "constants<>"

// constants is the read-only data of a file.
type constants struct {
	words []uint32
	runs  map[string]int64
}

// address returns where the given words lie.
func (c *constants) address(words ...uint32) address {
	key := fmt.Sprint(words)
	if _, known := c.runs[key]; !known {
		for len(c.words)%len(words) != 0 {
			c.words = append(c.words, 0)
		}
		c.runs[key] = int64(4 * len(c.words))
		c.words = append(c.words, words...)
	}
	return address{symbol: constantsSymbol, offset: c.runs[key]}
}

func (s *source) assembly() (string, error) {
	var out strings.Builder
	out.WriteString("//go:build !lanes\n\n#include \"textflag.h\"\n")
	pool := &constants{runs: map[string]int64{}}
	for _, set := range instructionSets {
		for _, kernel := range s.kernels {
			c := &compiler{source: s, set: set, pool: pool}
			argumentBytes, err := c.compile(kernel)
			if err != nil {
				return "", err
			}
			c.dropUnusedLabels()
			c.dropCopies()
			c.shareResults()
			c.removeDead()
			c.hoistLoads(set)
			c.foldLoads(set)
			c.write(&out, kernel.Name.Name+set.name, c.allocate(set), argumentBytes)
		}
	}
	out.WriteString("\n")
	pool.words = append(pool.words, make([]uint32, 16-len(pool.words)%16)...)
	for i := 0; i < len(pool.words); i += 2 {
		if pair := uint64(pool.words[i+1])<<32 | uint64(pool.words[i]); pair != 0 {
			fmt.Fprintf(&out, "DATA constants<>+%d(SB)/8, $0x%016x\n", 4*i, pair)
		}
	}
	fmt.Fprintf(&out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 4*len(pool.words))
	return out.String(), nil
}

func (c *compiler) write(out *strings.Builder, name string, stack, argumentBytes int64) {
	if stack == 0 {
		fmt.Fprintf(out, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", name, argumentBytes)
	} else {
		fmt.Fprintf(out, "\nTEXT ·%s(SB), 0, $%d-%d\n\tLEAQ 63(SP), R15\n\tANDQ $-64, R15\n", name, stack+64, argumentBytes)
	}
	for _, in := range c.code {
		if in.label != "" {
			fmt.Fprintf(out, "%s:\n", in.label)
			continue
		}
		args := make([]string, len(in.args))
		for i, arg := range in.args {
			args[i] = c.set.format(arg)
		}
		fmt.Fprintf(out, "\t%s\n", strings.TrimSpace(in.op+" "+strings.Join(args, ", ")))
	}
}

func (set instructionSet) format(o operand) string {
	switch m := o.mem; {
	case o.reg != nil:
		return set.registerName(o.reg, o.low)
	case m == nil:
		return o.text
	case m.symbol == spillBase:
		return fmt.Sprint(m.offset, spillBase)
	case m.symbol != "":
		return fmt.Sprintf("%s+%d(SB)", m.symbol, m.offset)
	case m.index == nil:
		return fmt.Sprintf("%d(%s)", m.offset, set.registerName(m.base, false))
	default:
		return fmt.Sprintf("%d(%s)(%s*%d)", m.offset, set.registerName(m.base, false), set.registerName(m.index, false), m.scale)
	}
}

func (set instructionSet) registerName(r *reg, low bool) string {
	switch {
	case r.class == general:
		return generalNames[r.number]
	case r.class == predicate:
		return fmt.Sprint("K", r.number+1)
	case low:
		return fmt.Sprint("X", r.number)
	case set.wide:
		return fmt.Sprint("Z", r.number)
	default:
		return fmt.Sprint("Y", r.number)
	}
}
