package main

import (
	"fmt"
	"slices"
)

// counts says how often each register is written, and how often it is named at all.
func (p *program) counts() (written, mentions map[*reg]int) {
	written, mentions = map[*reg]int{}, map[*reg]int{}
	for _, in := range p.code {
		written[in.result()]++
		in.eachReg(func(r **reg, _, _ bool) { mentions[*r]++ })
	}
	return written, mentions
}

// dropUnusedLabels joins runs of instructions that nothing jumps into.
func (p *program) dropUnusedLabels() {
	targets := map[string]bool{}
	for _, in := range p.code {
		targets[in.target()] = true
	}
	p.code = slices.DeleteFunc(p.code, func(in *instr) bool { return in.label != "" && !targets[in.label] })
}

// shareResults lets an instruction's readers use an earlier one that computed the same, with no label between them.
func (p *program) shareResults() {
	written, _ := p.counts()
	known, replacements, version := map[string]*reg{}, map[*reg]*reg{}, map[*reg]int{}
	for _, in := range p.code {
		in.eachReg(func(r **reg, _, _ bool) {
			if earlier := replacements[*r]; earlier != nil {
				*r = earlier
			}
		})
		if in.label != "" {
			clear(known)
		}
		result := in.result()
		if key := in.computation(version); key != "" && written[result] == 1 {
			if earlier := known[key]; earlier != nil {
				replacements[result] = earlier
			} else {
				known[key] = result
			}
		}
		version[result]++
	}
}

// computation describes what an instruction works out from registers, or returns nothing if it does more.
func (in *instr) computation(version map[*reg]int) string {
	if in.effect != writes || in.isMove() || in.op == "MOVQ" {
		return ""
	}
	key := in.op
	for _, arg := range in.args[:len(in.args)-1] {
		if arg.mem != nil {
			return ""
		}
		key += fmt.Sprintf(" %p.%d.%t%s", arg.reg, version[arg.reg], arg.low, arg.text)
	}
	return key
}

// dropCopies removes moves to registers that are read only while their source is unchanged, and
// moves of results that could have gone to their destination directly.
func (p *program) dropCopies() {
	written, mentions := p.counts()
	dropped := map[*instr]bool{}
	for i, move := range p.code {
		if !move.isMove() {
			continue
		}
		from, to := move.args[0].reg, move.args[1].reg
		if before := p.code[max(i-1, 0)]; before.effect == writes && before.result() == from && mentions[from] == 2 && !dropped[before] {
			before.args[len(before.args)-1].reg, dropped[move] = to, true
			continue
		}
		if written[to] > 1 {
			continue
		}
		var readers []**reg
		for _, in := range p.code[i+1:] {
			in.eachReg(func(r **reg, _, _ bool) {
				if *r == to {
					readers = append(readers, r)
				}
			})
			if in.label != "" || in.result() == from {
				break
			}
		}
		if len(readers) == mentions[to]-1 {
			for _, r := range readers {
				*r = from
			}
			mentions[from], dropped[move] = mentions[from]+len(readers)-1, true
		}
	}
	p.code = slices.DeleteFunc(p.code, func(in *instr) bool { return dropped[in] })
}
