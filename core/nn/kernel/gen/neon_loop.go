package main

import (
	"fmt"
	"math"
	"slices"
)

// A neonLoop allocates vector registers while it lowers one loop.
type neonLoop struct {
	*neon
	taken     [32]bool
	registers []int          // by value
	pointers  map[string]int // the general register of each slice
}

func (n *neonLoop) take() int {
	r := slices.Index(n.taken[:], false)
	n.taken[r] = true
	return r
}

func (n *neonLoop) constant(bits uint32) int {
	r := n.take()
	n.line("MOVD $0x%08x, R10", bits)
	n.line("VDUP R10, V%d.S4", r)
	return r
}

// hoist loads the scalars and constants, which keep their registers throughout.
func (n *neonLoop) hoist(l *loop, f frame) {
	loaded := map[uint32]int{}
	for i, s := range l.steps {
		switch s.op {
		case opScalar:
			n.registers[i] = n.take()
			n.line("FMOVS %s, F%d", f.value(s.name), n.registers[i])
			n.line("VDUP V%[1]d.S[0], V%[1]d.S4", n.registers[i])
		case opConstant:
			if _, ok := loaded[s.bits]; !ok {
				loaded[s.bits] = n.constant(s.bits)
			}
			n.registers[i] = loaded[s.bits]
		}
	}
}

func hoisted(s step) bool { return s.op == opScalar || s.op == opConstant }

func (n *neon) loop(l *loop, f frame) {
	out := neonLoop{neon: n, registers: make([]int, len(l.steps)), pointers: map[string]int{}}
	for i, name := range append(slices.Clone(l.slices), l.bytes) {
		if name != "" {
			out.pointers[name] = i
			n.line("MOVD %s, R%d", f.base(name), i)
		}
	}
	n.line("MOVD %s, R9", f.length(l.slices[0]))
	out.hoist(l, f)
	totals := make([]int, len(l.folds))
	for i, fold := range l.folds {
		totals[i] = out.constant(math.Float32bits(fold.start))
	}
	n.line("CBZ R9, done")
	n.label("next")
	out.body(l)
	for i, fold := range l.folds {
		n.op(lanewise[fold.op], totals[i], totals[i], out.registers[fold.of])
	}
	for i := range l.slices {
		n.line("ADD $16, R%d", i)
	}
	n.line("SUBS $4, R9")
	n.line("BGT next")
	n.label("done")
	for i, fold := range l.folds {
		n.op(pairwise[fold.op], totals[i], totals[i], totals[i])
		n.op(pairwise[fold.op], totals[i], totals[i], totals[i])
		n.line("FMOVS F%d, %s", totals[i], f.value(fmt.Sprint("r", i)))
	}
	n.line("RET")
}

func (n *neonLoop) body(l *loop) {
	last := l.lastUses()
	for i, s := range l.steps {
		if hoisted(s) {
			continue
		}
		n.registers[i] = n.take()
		n.step(s, n.registers[i])
		for v, earlier := range l.steps[:i+1] {
			if !hoisted(earlier) && max(v, last[v]) == i {
				n.taken[n.registers[v]] = false
			}
		}
	}
}

func (n *neonLoop) step(s step, out int) {
	arg := func(i int) int { return n.registers[s.args[i]] }
	shift := func(i instruction, field uint32) {
		n.op(instruction{fmt.Sprint(i.name, " #", s.bits), i.bits | field<<16}, out, arg(0))
	}
	switch s.op {
	case opLoad:
		n.line("FMOVQ (R%d), F%d", n.pointers[s.name], out)
	case opStore:
		n.line("FMOVQ F%d, (R%d)", arg(0), n.pointers[s.name])
	case opStoreBytes:
		n.op(fcvtns, out, arg(0))
		n.op(xtnHalves, out, out)
		n.op(xtnBytes, out, out)
		n.line("FMOVS.P F%d, 4(R%d)", out, n.pointers[s.name])
	case opSqrt:
		n.op(fsqrt, out, arg(0))
	case opMulAdd:
		n.op(orr, out, arg(2), arg(2))
		n.op(fmla, out, arg(0), arg(1))
	case opShiftLeft:
		shift(shl, 32+s.bits)
	case opShiftRight:
		shift(ushr, 64-s.bits)
	default:
		n.op(lanewise[s.op], out, arg(0), arg(1))
	}
}
