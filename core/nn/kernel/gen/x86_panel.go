package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A product adds a times b to sum. All three are numbers of vector registers: the panels use fixed
// registers, because instructions that Go's assembler lacks have to be encoded here.
type product func(t x86, sum, a, b int)

func (t x86) fixed(n int) reg.Physical { return reg.Vector.Lookup(reg.Index(n), t.spec) }

func fusedMultiplyAdd(t x86, sum, a, b int) { build.VFMADD231PS(t.fixed(a), t.fixed(b), t.fixed(sum)) }
func dotBytesAVX512(t x86, sum, a, b int)   { build.VPDPBUSD(t.fixed(b), t.fixed(a), t.fixed(sum)) }

// onesRegister holds 16-bit ones for dotBytesAVX2.
const onesRegister = 15

func dotBytesAVX2(t x86, sum, a, b int) {
	pairs := t.fixed(13 + sum%2)
	build.VPMADDUBSW(t.fixed(b), t.fixed(a), pairs)
	build.VPMADDWD(t.fixed(onesRegister), pairs, pairs)
	build.VPADDD(pairs, t.fixed(sum), t.fixed(sum))
}

// inverted is bit n of a register's number, negated, as VEX and EVEX prefixes store it.
func inverted(register, n int) int { return ^register >> n & 1 }

// dotBF16 is VDPBF16PS: EVEX.512.F3.0F38.W0 52 /r.
func dotBF16(_ x86, sum, a, b int) {
	encode(0x62, inverted(sum, 3)<<7|inverted(b, 4)<<6|inverted(b, 3)<<5|inverted(sum, 4)<<4|2,
		^a&15<<3|0b110, 0x40|inverted(a, 4)<<3, 0x52, 0xc0|sum&7<<3|b&7)
}

// dotBytesAVXVNNI is VPDPBUSD without AVX-512: VEX.256.66.0F38.W0 50 /r.
func dotBytesAVXVNNI(_ x86, sum, a, b int) {
	encode(0xc4, inverted(sum, 3)<<7|1<<6|inverted(b, 3)<<5|2, ^a&15<<3|0b101, 0x50, 0xc0|sum&7<<3|b&7)
}

func encode(bytes ...int) {
	emit := func(opcode string, data operand.Op) {
		build.Instruction(&ir.Instruction{Opcode: opcode, Operands: []operand.Op{data}})
	}
	emit("LONG", operand.U32(bytes[0]|bytes[1]<<8|bytes[2]<<16|bytes[3]<<24))
	if len(bytes) == 6 {
		emit("WORD", operand.U16(bytes[4]|bytes[5]<<8))
	} else {
		emit("BYTE", operand.U8(bytes[4]))
	}
}

func at(r reg.Register, offset int) operand.Mem { return operand.Mem{Base: r, Disp: offset} }

func copyOf(r reg.Register) reg.Register {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}

// floatStep loads a parameter that counts floats, as bytes.
func floatStep(name string) reg.Register {
	r := param(name)
	build.SHLQ(operand.U8(2), r)
	return r
}

// A cursor addresses evenly spaced rows with one register for every four.
type cursor struct {
	bases        []reg.Register
	step, triple reg.Register
}

func newCursor(first, step reg.Register, rows int) cursor {
	c := cursor{bases: []reg.Register{copyOf(first)}, step: step, triple: build.GP64()}
	build.LEAQ(operand.Mem{Base: step, Index: step, Scale: 2}, c.triple)
	for len(c.bases)*4 < rows {
		next := build.GP64()
		build.LEAQ(operand.Mem{Base: c.bases[len(c.bases)-1], Index: step, Scale: 4}, next)
		c.bases = append(c.bases, next)
	}
	return c
}

func (c cursor) row(i int) operand.Mem {
	m := operand.Mem{Base: c.bases[i/4]}
	switch i % 4 {
	case 1, 2:
		m.Index, m.Scale = c.step, uint8(i%4)
	case 3:
		m.Index, m.Scale = c.triple, 1
	}
	return m
}

func (c cursor) advance(by operand.Op) {
	for _, b := range c.bases {
		build.ADDQ(by, b)
	}
}

// tiles covers the rows with tiles of the given heights, tallest first, and moves a down after each.
func tiles(heights []int, a reg.Register, aStep func() reg.Register, tile func(height int)) {
	rows := param("rows")
	for _, height := range heights {
		again, done := fmt.Sprint("tile", height), fmt.Sprint("done", height)
		build.Label(again)
		build.CMPQ(rows, operand.U8(height))
		build.JL(operand.LabelRef(done))
		tile(height)
		step := aStep()
		build.IMUL3Q(operand.U8(height), step, step)
		build.ADDQ(step, a)
		build.SUBQ(operand.U8(height), rows)
		build.JMP(operand.LabelRef(again))
		build.Label(done)
	}
	finish()
}

// accumulate is the inner loop of a tile. It leaves the sum for row i and vector j in register i*vectors+j.
func (t x86) accumulate(height, vectors int, a, b func(int) operand.Mem, multiply product, advance func()) {
	sums := height * vectors
	for i := range sums {
		build.VXORPS(t.fixed(i), t.fixed(i), t.fixed(i))
	}
	label := fmt.Sprint("depth", height)
	build.Label(label)
	for j := range vectors {
		build.VMOVUPS(b(j), t.fixed(sums+j))
	}
	for i := range height {
		build.VBROADCASTSS(a(i), t.fixed(sums+vectors))
		for j := range vectors {
			multiply(t, i*vectors+j, sums+vectors, sums+j)
		}
	}
	advance()
	build.JG(operand.LabelRef(label))
}

// prefetch asks for a tile's rows, so that they have arrived when its sums are ready.
func prefetch(first, step reg.Register, height, bytes int) {
	row := copyOf(first)
	for range height {
		for offset := 0; offset < bytes; offset += 64 {
			build.PREFETCHT0(at(row, offset))
		}
		build.ADDQ(step, row)
	}
}

func (t x86) floatPanel(name string, heights []int, multiply product) {
	const vectors = 2
	size := t.lanes * 4
	function(name, floatPanelSignature)
	c, start, a := base("c"), base("start"), base("a")
	aStep := func() reg.Register { return floatStep("aStep") }
	tiles(heights, a, aStep, func(height int) {
		prefetch(c, floatStep("cStep"), height, vectors*size)
		rows, b := newCursor(a, aStep(), height), base("b")
		depth, depthStep := param("depth"), floatStep("depthStep")
		t.accumulate(height, vectors, rows.row, func(j int) operand.Mem { return at(b, j*size) }, multiply, func() {
			rows.advance(depthStep)
			build.ADDQ(operand.U32(vectors*size), b)
			build.DECQ(depth)
		})
		cStep, startStep := floatStep("cStep"), floatStep("startStep")
		for i := range height {
			for j := range vectors {
				sum := t.fixed(i*vectors + j)
				build.VADDPS(at(start, j*size), sum, sum)
				build.VMOVUPS(sum, at(c, j*size))
			}
			build.ADDQ(cStep, c)
			build.ADDQ(startStep, start)
		}
	})
}

func (t x86) int8Panel(name string, heights []int, vectors int, multiply product) {
	size := t.lanes * 4
	function(name, int8PanelSignature)
	c, ranges, a := base("c"), base("ranges"), base("a")
	aStep := func() reg.Register { return param("depth") }
	tiles(heights, a, aStep, func(height int) {
		prefetch(c, floatStep("cStep"), height, vectors*size)
		rows, depth := newCursor(a, aStep(), height), param("depth")
		groupStep := param("depth")
		build.SHLQ(operand.U8(4), groupStep)
		groups := newCursor(base("w"), groupStep, 1)
		weights := func(j int) operand.Mem { return groups.row(j * size / 64).Offset(j * size % 64) }
		if t == avx2 {
			build.VBROADCASTSS(constant(0x00010001), t.fixed(onesRegister))
		}
		t.accumulate(height, vectors, rows.row, weights, multiply, func() {
			rows.advance(operand.U8(4))
			groups.advance(operand.U8(64))
			build.SUBQ(operand.U8(4), depth)
		})
		t.dequantize(height, vectors, c, ranges)
	})
}

// dequantize stores (sum*step + total*zero)*scale + bias.
func (t x86) dequantize(height, vectors int, c, ranges reg.Register) {
	size, free := t.lanes*4, height*vectors
	step, zero, factor := t.fixed(free), t.fixed(free+1), t.fixed(free+2)
	cStep, scale, total, bias := floatStep("cStep"), base("scale"), base("total"), base("bias")
	for i := range height {
		build.VBROADCASTSS(at(ranges, 0), step)
		build.VBROADCASTSS(at(ranges, 4), zero)
		for j := range vectors {
			sum := t.fixed(i*vectors + j)
			build.VCVTDQ2PS(sum, sum)
			build.VMULPS(step, sum, sum)
			build.VFMADD231PS(at(total, j*size), zero, sum)
			build.VMOVUPS(at(scale, j*size), factor)
			build.VFMADD213PS(at(bias, j*size), factor, sum)
			build.VMOVUPS(sum, at(c, j*size))
		}
		build.ADDQ(cStep, c)
		build.ADDQ(operand.U8(8), ranges)
	}
}

// transpose turns one block of 8 by 8 floats.
func transpose() {
	function("transposeAVX2", transposeSignature)
	from, to := newCursor(base("src"), floatStep("srcStep"), 8), newCursor(base("dst"), floatStep("dstStep"), 8)
	for half := range 2 {
		var rows, mixed [4]reg.VecVirtual
		for i := range rows {
			rows[i], mixed[i] = build.YMM(), build.YMM()
			build.VMOVUPS(from.row(i).Offset(16*half), rows[i].AsX())
			build.VINSERTF128(operand.U8(1), from.row(i+4).Offset(16*half), rows[i], rows[i])
		}
		for i := range 2 {
			build.VUNPCKLPS(rows[2*i+1], rows[2*i], mixed[i])
			build.VUNPCKHPS(rows[2*i+1], rows[2*i], mixed[2+i])
		}
		for i := range 2 {
			build.VUNPCKLPD(mixed[2*i+1], mixed[2*i], rows[2*i])
			build.VUNPCKHPD(mixed[2*i+1], mixed[2*i], rows[2*i+1])
		}
		for i, row := range rows {
			build.VMOVUPS(row, to.row(4*half+i))
		}
	}
	finish()
}
