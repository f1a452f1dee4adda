package main

import (
	"cmp"
	"slices"
)

// loop is the instructions from a label to the jump back to it.
type loop struct{ top, bottom int }

// loops returns every loop, inner ones first.
func (p *program) loops() (loops []loop) {
	labels := map[string]int{}
	for i, in := range p.code {
		if in.label != "" {
			labels[in.label] = i
		} else if top, back := labels[in.target()]; back {
			loops = append(loops, loop{top, i})
		}
	}
	return loops
}

// hoistLoads loads what does not change in an innermost loop before the loop, as far as registers are free.
func (p *program) hoistLoads(set instructionSet) {
	loops := p.loops()
	for i, l := range loops {
		if i > 0 && loops[i-1].top > l.top {
			continue
		}
		l = p.loops()[i]
		room := 2*set.lanes - 1 - p.pressure(l)
		groups := p.steadyLoads(l)
		slices.SortStableFunc(groups, func(a, b []*instr) int { return cmp.Compare(len(b), len(a)) })
		for _, same := range groups[:max(0, min(room, len(groups)))] {
			for _, in := range p.code {
				in.eachReg(func(r **reg, _, _ bool) {
					if slices.ContainsFunc(same[1:], func(load *instr) bool { return load != in && load.result() == *r }) {
						*r = same[0].result()
					}
				})
			}
			p.code = slices.DeleteFunc(p.code, func(in *instr) bool { return slices.Contains(same, in) })
			p.code = slices.Insert(p.code, l.top, same[0])
		}
	}
}

// pressure returns the most vector registers that are in use at once in a loop.
func (p *program) pressure(l loop) (most int) {
	regs := p.intervals()
	for position := 2 * l.top; position <= 2*l.bottom; position++ {
		live := 0
		for _, r := range regs {
			if r.class == vector && r.first <= position && position <= r.last {
				live++
			}
		}
		most = max(most, live)
	}
	return most
}

// steadyLoads groups the loads of a loop that give the same vector in every step. Those from the
// caller's memory count only before the first branch, which may be a test for nil.
func (p *program) steadyLoads(l loop) (groups [][]*instr) {
	body := p.code[l.top:l.bottom]
	writers, safe := map[*reg]int{}, true
	for _, in := range body {
		writers[in.result()]++
		safe = safe && (in.op != "VMOVD" || in.effect != acts)
	}
	for _, in := range body {
		safe = safe && in.target() == ""
		if !in.isLoad() || writers[in.result()] > 1 || in.result().mutable {
			continue
		}
		from := *in.args[0].mem
		if !from.isConstant() && (!safe || from.base == nil || writers[from.base] > 0 || from.index != nil || from.inArray || in.op != "VBROADCASTSS") {
			continue
		}
		if i := slices.IndexFunc(groups, func(g []*instr) bool { return g[0].op == in.op && *g[0].args[0].mem == from }); i >= 0 {
			groups[i] = append(groups[i], in)
		} else {
			groups = append(groups, []*instr{in})
		}
	}
	return groups
}
