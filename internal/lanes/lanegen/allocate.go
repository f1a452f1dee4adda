package main

import (
	"math"
	"slices"
)

// allocate gives every virtual register a real one by linear scan. It moves the least used to the
// stack and starts again until all fit, and returns the bytes of stack that it took.
func (p *program) allocate(set instructionSet) (stack int64) {
	stack = p.scratchBytes
	for {
		spilled := scan(p.intervals(), set)
		if len(spilled) == 0 {
			p.code = slices.DeleteFunc(p.code, func(in *instr) bool {
				return in.isMove() && in.args[0].reg.number == in.args[1].reg.number
			})
			return stack
		}
		slots := map[*reg]address{}
		for _, r := range spilled {
			slots[r] = address{symbol: spillBase, offset: stack}
			stack += int64(set.lanes) * 4
		}
		p.spill(slots)
	}
}

// intervals finds where each register lives, and returns them in order of birth.
// An instruction reads at an even position and writes at the odd one after it.
func (p *program) intervals() []*reg {
	loops, depth := p.loops(), make([]int, len(p.code))
	for _, l := range loops {
		for i := l.top; i <= l.bottom; i++ {
			depth[i]++
		}
	}
	var regs []*reg
	seen := map[*reg]bool{}
	for i, in := range p.code {
		in.eachReg(func(at **reg, _, written bool) {
			r, position := *at, 2*i
			if written {
				position++
			}
			if !seen[r] {
				seen[r], r.first, r.last, r.weight, r.hint = true, position, position, 0, nil
				regs = append(regs, r)
				if in.isMove() {
					r.hint = in.args[0].reg
				}
			}
			r.last = max(r.last, position)
			r.weight += math.Pow(8, float64(depth[i]))
		})
	}
	for _, l := range loops {
		for _, r := range regs {
			if r.first < 2*l.top && r.last > 2*l.top {
				r.last = max(r.last, 2*l.bottom+1)
			}
		}
	}
	return regs
}

// scan assigns real registers, and returns the virtual ones that got none.
func scan(regs []*reg, set instructionSet) (spilled []*reg) {
	holders := [...][]*reg{
		general: make([]*reg, len(generalNames)), vector: make([]*reg, 2*set.lanes), predicate: make([]*reg, 7),
	}
	for _, r := range regs {
		pool := holders[r.class]
		free := func(holder *reg) bool { return holder == nil || holder.last < r.first }
		r.number = slices.IndexFunc(pool, free)
		if r.hint != nil && r.hint.number >= 0 && free(pool[r.hint.number]) {
			r.number = r.hint.number
		}
		if r.number < 0 {
			victim := r
			for _, holder := range pool {
				if holder.worth() < victim.worth() {
					victim = holder
				}
			}
			spilled = append(spilled, victim)
			if victim == r {
				continue
			}
			r.number = victim.number
		}
		pool[r.number] = r
	}
	return spilled
}

// worth is how much a register is used for the time that it is held.
func (r *reg) worth() float64 {
	if r.brief {
		return math.Inf(1)
	}
	return r.weight / float64(r.last-r.first+1)
}

// spill rewrites the code so that the given registers live in their stack slots.
func (p *program) spill(slots map[*reg]address) {
	code := p.code
	p.code = nil
	for _, in := range code {
		if len(in.args) > 0 {
			useSlots(in, slots)
		}
		carriers := map[*reg]*reg{}
		var stored *reg
		in.eachReg(func(at **reg, read, written bool) {
			r := *at
			slot, isSpilled := slots[r]
			if !isSpilled {
				return
			}
			if carriers[r] == nil {
				carriers[r] = &reg{class: r.class, brief: true}
				if read {
					p.emit(writes, moves[r.class], slot, carriers[r])
				}
			}
			if *at = carriers[r]; written {
				stored = r
			}
		})
		p.code = append(p.code, in)
		if stored != nil {
			p.emit(acts, moves[stored.class], carriers[stored], slots[stored])
		}
	}
}

// useSlots lets an instruction reach a stack slot itself, where it can.
func useSlots(in *instr, slots map[*reg]address) {
	inSlot := func(i int) bool { _, ok := slots[in.args[i].reg]; return ok }
	if in.commutes && in.args[0].reg != nil && !inSlot(0) && inSlot(1) {
		in.args[0], in.args[1] = in.args[1], in.args[0]
	}
	switch {
	case in.isMove() && inSlot(1) && !inSlot(0):
		in.args[1], in.effect = slots[in.args[1].reg].operand(), acts
	case (in.folds || in.isMove()) && inSlot(0):
		in.args[0] = slots[in.args[0].reg].operand()
	}
}
