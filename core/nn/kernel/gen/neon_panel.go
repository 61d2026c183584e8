package main

import "fmt"

// A tile is up to 6 rows of 4 vectors, in V0 to V23. V24 to V27 hold a row of the right factor, V28 a value
// of the left, and V29 to V31 are spare. R0 is c, R1 a, R2 the right factor, R3 and R4 the steps of c and a,
// R5 a's step in depth, R6 the rows left and R7 the turns of the inner loop. R8 to R11 serve the ending.
const (
	neonVectors = 4
	neonRight   = 24
	neonLeft    = 28
	neonSpare   = 29
	neonRows    = 19 // the first of the general registers that walk along a's rows
)

type neonProduct func(n *neon, sum, left, right int)

func neonMultiplyAdd(n *neon, sum, left, right int) { n.op(fmla, sum, left, right) }
func neonDot(n *neon, sum, left, right int)         { n.op(sdot, sum, left, right) }

// neonWideningDot does what sdot does, for processors that lack it.
func neonWideningDot(n *neon, sum, left, right int) {
	n.op(smull, neonSpare, left, right)
	n.op(smull2, neonSpare+1, left, right)
	n.op(addp, neonSpare, neonSpare, neonSpare+1)
	n.op(sadalp, sum, neonSpare)
}

// tiles runs a panel. End finishes the sums of one row, which start at the given register.
func (n *neon) tiles(f frame, right string, multiply neonProduct, end func(first int)) {
	n.line("MOVD %s, R0", f.base("c"))
	n.line("MOVD %s, R1", f.base("a"))
	n.line("MOVD %s, R2", f.base(right))
	n.floatStep(f, "cStep", 3)
	n.line("MOVD %s, R6", f.value("rows"))
	for _, height := range []int{6, 2, 1} {
		n.label(fmt.Sprint("tile", height))
		n.line("CMP $%d, R6", height)
		n.line("BLT done%d", height)
		n.accumulate(height, multiply)
		for i := range height {
			first := i * neonVectors
			end(first)
			n.line("VST1 %s, (R0)", fourVectors(first))
			n.line("ADD R3, R0")
		}
		n.line("SUB $%d, R6", height)
		n.line("B tile%d", height)
		n.label(fmt.Sprint("done", height))
	}
	n.line("RET")
}

func fourVectors(first int) string {
	return fmt.Sprintf("[V%d.S4, V%d.S4, V%d.S4, V%d.S4]", first, first+1, first+2, first+3)
}

func (n *neon) floatStep(f frame, name string, register int) {
	n.line("MOVD %s, R%d", f.value(name), register)
	n.line("LSL $2, R%d", register)
}

func (n *neon) accumulate(height int, multiply neonProduct) {
	for i := range height {
		n.line("MOVD R1, R%d", neonRows+i)
		n.line("ADD R4, R1")
	}
	for i := range height * neonVectors {
		n.line("VMOVI $0, V%d.B16", i)
	}
	n.line("MOVD R2, R12")
	n.line("MOVD R7, R13")
	n.label(fmt.Sprint("depth", height))
	n.line("VLD1.P 64(R12), %s", fourVectors(neonRight))
	for i := range height {
		n.line("VLD1R.P (R%d)(R5), [V%d.S4]", neonRows+i, neonLeft)
		for j := range neonVectors {
			multiply(n, i*neonVectors+j, neonLeft, neonRight+j)
		}
	}
	n.line("SUBS $1, R13")
	n.line("BGT depth%d", height)
}

func (n *neon) floatPanel(f frame) {
	n.floatStep(f, "aStep", 4)
	n.floatStep(f, "depthStep", 5)
	n.line("MOVD %s, R7", f.value("depth"))
	n.line("MOVD %s, R8", f.base("start"))
	n.floatStep(f, "startStep", 9)
	n.tiles(f, "b", neonMultiplyAdd, func(first int) {
		n.line("VLD1 (R8), %s", fourVectors(neonRight))
		n.line("ADD R9, R8")
		for j := range neonVectors {
			n.op(lanewise[opAdd], first+j, first+j, neonRight+j)
		}
	})
}

func (n *neon) int8Panel(f frame, multiply neonProduct) {
	n.line("MOVD %s, R4", f.value("depth"))
	n.line("MOVD $4, R5")
	n.line("LSR $2, R4, R7")
	for i, name := range []string{"ranges", "total", "scale", "bias"} {
		n.line("MOVD %s, R%d", f.base(name), 8+i)
	}
	n.tiles(f, "w", multiply, func(first int) {
		const step, zero = neonSpare, neonSpare + 1
		n.line("VLD1R.P 4(R8), [V%d.S4]", step)
		n.line("VLD1R.P 4(R8), [V%d.S4]", zero)
		n.line("VLD1 (R9), %s", fourVectors(neonRight))
		for j := range neonVectors {
			n.op(scvtf, first+j, first+j)
			n.op(lanewise[opMul], first+j, first+j, step)
			n.op(fmla, first+j, neonRight+j, zero)
		}
		for i, op := range []operation{opMul, opAdd} {
			n.line("VLD1 (R%d), %s", 10+i, fourVectors(neonRight))
			for j := range neonVectors {
				n.op(lanewise[op], first+j, first+j, neonRight+j)
			}
		}
	})
}

// transpose turns a block of 8 by 8 floats as four blocks of 4 by 4.
func (n *neon) transpose(f frame) {
	n.line("MOVD %s, R0", f.base("dst"))
	n.line("MOVD %s, R1", f.base("src"))
	n.floatStep(f, "dstStep", 2)
	n.floatStep(f, "srcStep", 3)
	for i := range 8 {
		n.line("FLDPQ (R1), (F%d, F%d)", i, 8+i)
		n.line("ADD R3, R1")
	}
	for first := 0; first < 16; first += 4 {
		for i := range 2 {
			n.line("VTRN1 V%d.S4, V%d.S4, V%d.S4", first+2*i+1, first+2*i, 16+i)
			n.line("VTRN2 V%d.S4, V%d.S4, V%d.S4", first+2*i+1, first+2*i, 18+i)
		}
		for i := range 2 {
			n.line("VTRN1 V%d.D2, V%d.D2, V%d.D2", 17+2*i, 16+2*i, first+i)
			n.line("VTRN2 V%d.D2, V%d.D2, V%d.D2", 17+2*i, 16+2*i, first+2+i)
		}
	}
	for i := range 8 {
		n.line("FSTPQ (F%d, F%d), (R0)", i/4*8+i%4, i/4*8+i%4+4)
		n.line("ADD R2, R0")
	}
	n.line("RET")
}
