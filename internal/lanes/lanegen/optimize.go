package main

import (
	"slices"
	"strings"
)

// removeDead drops instructions whose results nothing reads.
func (p *program) removeDead() {
	needed := map[*reg]bool{}
	for grew := true; grew; {
		before := len(needed)
		for _, in := range slices.Backward(p.code) {
			if in.effect == acts || needed[in.result()] {
				in.eachReg(func(r **reg, _, _ bool) { needed[*r] = true })
			}
		}
		grew = len(needed) > before
	}
	p.code = slices.DeleteFunc(p.code, func(in *instr) bool { return in.effect != acts && !needed[in.result()] })
}

// foldLoads turns a vector load that is read once, shortly after, into a memory operand.
func (p *program) foldLoads(set instructionSet) {
	_, mentions := p.counts()
	folded := map[*instr]bool{}
	for i, load := range p.code {
		broadcast := load.op == "VBROADCASTSS"
		if !load.isLoad() || broadcast && !set.wide || mentions[load.result()] != 2 {
			continue
		}
		user := p.reader(i)
		if user == nil || !user.folds || user.args[0].reg == nil || broadcast && !takesBroadcast(user.op) {
			continue
		}
		if user.commutes && user.args[1].reg == load.result() {
			user.args[0], user.args[1] = user.args[1], user.args[0]
		}
		if user.args[0].reg == load.result() {
			user.args[0], folded[load] = load.args[0], true
			if broadcast {
				user.op += ".BCST"
			}
		}
	}
	p.code = slices.DeleteFunc(p.code, func(in *instr) bool { return folded[in] })
}

func takesBroadcast(op string) bool {
	return !strings.HasSuffix(op, "B") && !strings.HasSuffix(op, "W")
}

// reader returns the instruction that reads the load at i, if the same memory would be read there.
func (p *program) reader(i int) *instr {
	load := p.code[i]
	from := load.args[0].mem
	for _, in := range p.code[i+1:] {
		if slices.ContainsFunc(in.args, func(o operand) bool { return o.reg == load.result() }) {
			return in
		}
		if r := in.result(); r == nil || r == from.base || r == from.index {
			break
		}
	}
	return nil
}
