package main

import (
	"fmt"
	"math"
	"strings"
)

// An operation works on every lane of a vector.
type operation int

const (
	opLoad operation = iota
	opStore
	opStoreBytes // round to integers and store each in one byte
	opConstant
	opScalar
	opAdd
	opSub
	opMul
	opDiv
	opMax
	opMin
	opSqrt
	opMulAdd // args[0]*args[1] + args[2]
	opAnd
	opXor
	opAddInt
	opShiftLeft
	opShiftRight
)

// A value names the result of a step by the step's index.
type value int

type step struct {
	op   operation
	args []value
	name string // of the slice or scalar parameter
	bits uint32 // of a constant, or the count of a shift
}

// A fold reduces a value over the whole loop to one result.
type fold struct {
	op    operation
	of    value
	start float32
}

// A loop is an element-wise kernel, written once and lowered to each instruction set.
// It runs over the length of its first slice, which must be a multiple of 16.
type loop struct {
	name    string
	slices  []string // of float32
	bytes   string   // the name of a slice of bytes, if there is one
	scalars []string
	steps   []step
	folds   []fold
}

func newLoop(name, slices, scalars string, body func(l *loop)) *loop {
	l := &loop{name: name, slices: strings.Fields(slices), scalars: strings.Fields(scalars)}
	body(l)
	return l
}

func (l *loop) signature() string {
	params := strings.Join(l.slices, ", ") + " []float32"
	if l.bytes != "" {
		params += ", " + l.bytes + " []byte"
	}
	if len(l.scalars) > 0 {
		params += ", " + strings.Join(l.scalars, ", ") + " float32"
	}
	results := make([]string, len(l.folds))
	for i := range results {
		results[i] = fmt.Sprintf("r%d float32", i)
	}
	return fmt.Sprintf("(%s) (%s)", params, strings.Join(results, ", "))
}

// lastUses gives, for each value, the last step that reads it.
func (l *loop) lastUses() []int {
	last := make([]int, len(l.steps))
	for i, s := range l.steps {
		for _, arg := range s.args {
			last[arg] = i
		}
	}
	for i, s := range l.steps {
		if s.op == opScalar {
			last[i] = len(l.steps)
		}
	}
	for _, f := range l.folds {
		last[f.of] = len(l.steps)
	}
	return last
}

func (l *loop) add(s step) value {
	l.steps = append(l.steps, s)
	return value(len(l.steps) - 1)
}

func (l *loop) do(op operation, args ...value) value { return l.add(step{op: op, args: args}) }
func (l *loop) load(name string) value               { return l.add(step{op: opLoad, name: name}) }
func (l *loop) scalar(name string) value             { return l.add(step{op: opScalar, name: name}) }
func (l *loop) bits(b uint32) value                  { return l.add(step{op: opConstant, bits: b}) }
func (l *loop) constant(c float64) value             { return l.bits(math.Float32bits(float32(c))) }

func (l *loop) store(name string, v value) {
	l.add(step{op: opStore, name: name, args: []value{v}})
}

func (l *loop) storeBytes(name string, v value) {
	l.bytes = name
	l.add(step{op: opStoreBytes, name: name, args: []value{v}})
}

func (l *loop) shift(op operation, v value, count uint32) value {
	return l.add(step{op: op, args: []value{v}, bits: count})
}

func (l *loop) fold(op operation, v value, start float64) {
	l.folds = append(l.folds, fold{op, v, float32(start)})
}

// polynomial evaluates coefficients, highest power first, by Horner's rule.
func (l *loop) polynomial(x value, coefficients ...float64) value {
	p := l.constant(coefficients[0])
	for _, c := range coefficients[1:] {
		p = l.do(opMulAdd, p, x, l.constant(c))
	}
	return p
}
