package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// turnLength is how many values a loop takes at a time.
const turnLength = 16

// An x86 is a width of vector.
type x86 struct {
	suffix string
	lanes  int
	spec   reg.Spec
}

var (
	avx2   = x86{"AVX2", 8, reg.S256}
	avx512 = x86{"AVX512", 16, reg.S512}

	constants = map[uint32]operand.Mem{}
)

func constant(bits uint32) operand.Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = build.ConstData(fmt.Sprintf("c%08x", bits), operand.U32(bits))
	}
	return constants[bits]
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, "func"+signature)
	build.Pragma("noescape")
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register  { return build.Load(build.Param(name).Base(), build.GP64()) }

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func (t x86) virtual() reg.VecVirtual {
	if t == avx512 {
		return build.ZMM()
	}
	return build.YMM()
}

func (t x86) broadcast(from operand.Op) reg.VecVirtual {
	v := t.virtual()
	build.VBROADCASTSS(from, v)
	return v
}

func (t x86) loop(l *loop) {
	function(l.name+t.suffix, l.signature())
	index, length := build.GP64(), build.Load(build.Param(l.slices[0]).Len(), build.GP64())
	places := map[string]operand.Mem{}
	for _, name := range l.slices {
		places[name] = operand.Mem{Base: base(name), Index: index, Scale: 4}
	}
	if l.bytes != "" {
		places[l.bytes] = operand.Mem{Base: base(l.bytes), Index: index, Scale: 1}
	}
	// Sixteen values a turn are two AVX2 vectors, whose steps alternate to hide each other's latency.
	copies := make([][]reg.VecVirtual, turnLength/t.lanes)
	copies[0] = t.scalars(l)
	for c := range copies {
		copies[c] = slices.Clone(copies[0])
	}
	totals := make([]reg.VecVirtual, len(l.folds))
	for i, f := range l.folds {
		totals[i] = t.broadcast(constant(math.Float32bits(f.start)))
	}
	build.XORQ(index, index)
	build.JMP(operand.LabelRef("test"))
	build.Label("next")
	last := l.lastUses()
	for i, s := range l.steps {
		for c, values := range copies {
			place := places[s.name].Offset(c * t.lanes * int(places[s.name].Scale))
			switch {
			case s.op == opScalar:
			case s.op == opConstant && c > 0:
				values[i] = copies[0][i]
			case s.op == opMulAdd && last[s.args[2]] == i && (c == len(copies)-1 || values[s.args[2]] != copies[c+1][s.args[2]]):
				values[i] = values[s.args[2]]
				build.VFMADD231PS(values[s.args[0]], values[s.args[1]], values[i])
			default:
				values[i] = t.step(s, values, place)
			}
		}
	}
	for _, values := range copies {
		for i, f := range l.folds {
			binary[f.op](values[f.of], totals[i], totals[i])
		}
	}
	build.ADDQ(operand.U8(turnLength), index)
	build.Label("test")
	build.CMPQ(index, length)
	build.JL(operand.LabelRef("next"))
	for i, f := range l.folds {
		build.Store(t.across(f.op, totals[i]), build.ReturnIndex(i))
	}
	finish()
}

// scalars broadcasts the loop's scalars. It loads them all first, because the loads are SSE
// instructions, which some processors run slowly once a wide register is in use.
func (t x86) scalars(l *loop) []reg.VecVirtual {
	loaded := make([]reg.Register, len(l.steps))
	for i, s := range l.steps {
		if s.op == opScalar {
			loaded[i] = build.Load(build.Param(s.name), build.XMM())
		}
	}
	values := make([]reg.VecVirtual, len(l.steps))
	for i, scalar := range loaded {
		if scalar != nil {
			values[i] = t.broadcast(scalar)
		}
	}
	return values
}

var binary = map[operation]func(...operand.Op){
	opAdd: build.VADDPS, opSub: build.VSUBPS, opMul: build.VMULPS, opDiv: build.VDIVPS,
	opMax: build.VMAXPS, opMin: build.VMINPS, opAnd: build.VANDPS, opXor: build.VXORPS, opAddInt: build.VPADDD,
}

func (t x86) step(s step, values []reg.VecVirtual, place operand.Mem) reg.VecVirtual {
	out := t.virtual()
	arg := func(i int) reg.VecVirtual { return values[s.args[i]] }
	switch s.op {
	case opLoad:
		build.VMOVUPS(place, out)
	case opStore:
		build.VMOVUPS(arg(0), place)
	case opStoreBytes:
		build.VCVTPS2DQ(arg(0), out)
		t.storeBytes(out, place)
	case opConstant:
		build.VBROADCASTSS(constant(s.bits), out)
	case opSqrt:
		build.VSQRTPS(arg(0), out)
	case opMulAdd:
		build.VMOVAPS(arg(2), out)
		build.VFMADD231PS(arg(0), arg(1), out)
	case opShiftLeft:
		build.VPSLLD(operand.U8(s.bits), arg(0), out)
	case opShiftRight:
		build.VPSRLD(operand.U8(s.bits), arg(0), out)
	default:
		binary[s.op](arg(1), arg(0), out)
	}
	return out
}

func (t x86) storeBytes(v reg.VecVirtual, place operand.Mem) {
	if t == avx512 {
		build.VPMOVDB(v, place)
		return
	}
	narrow := build.XMM()
	build.VEXTRACTI128(operand.U8(1), v, narrow)
	build.VPACKSSDW(narrow, v.AsX(), narrow)
	build.VPACKUSWB(narrow, narrow, narrow)
	build.VMOVQ(narrow, place)
}

// across folds the lanes of v into the lowest.
func (t x86) across(op operation, v reg.VecVirtual) reg.Register {
	other := t.virtual()
	if t == avx512 {
		build.VEXTRACTF64X4(operand.U8(1), v, other.AsY())
		binary[op](other.AsY(), v.AsY(), v.AsY())
	}
	build.VEXTRACTF128(operand.U8(1), v.AsY(), other.AsX())
	binary[op](other.AsX(), v.AsX(), v.AsX())
	for _, order := range []operand.U8{0b01001110, 0b10110001} {
		build.VPERMILPS(order, v.AsX(), other.AsX())
		binary[op](other.AsX(), v.AsX(), v.AsX())
	}
	return v.AsX()
}
