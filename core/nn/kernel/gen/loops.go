package main

import "math"

const signBit = 1 << 31

// loops lists the element-wise kernels. Each has a plain Go twin in ../plain.go.
func loops() []*loop {
	return []*loop{
		newLoop("sum", "x", "", func(l *loop) { l.fold(opAdd, l.load("x"), 0) }),
		newLoop("dot", "x y", "", func(l *loop) { l.fold(opAdd, l.do(opMul, l.load("x"), l.load("y")), 0) }),
		newLoop("extremes", "x", "", func(l *loop) {
			x := l.load("x")
			l.fold(opMin, x, math.Inf(1))
			l.fold(opMax, x, math.Inf(-1))
		}),
		newLoop("largestSum", "x y", "", func(l *loop) { l.fold(opMax, l.do(opAdd, l.load("x"), l.load("y")), math.Inf(-1)) }),
		newLoop("centre", "x", "mean", func(l *loop) {
			d := l.do(opSub, l.load("x"), l.scalar("mean"))
			l.store("x", d)
			l.fold(opAdd, l.do(opMul, d, d), 0)
		}),
		newLoop("affine", "dst x", "scale shift", func(l *loop) { l.store("dst", affine(l)) }),
		newLoop("quantize", "x", "scale shift", func(l *loop) { l.storeBytes("dst", affine(l)) }),
		newLoop("power", "x", "scale shift", func(l *loop) {
			p := exp2(l, affine(l))
			l.store("x", p)
			l.fold(opAdd, p, 0)
		}),
		newLoop("addScaled", "dst x", "scale", func(l *loop) {
			l.store("dst", l.do(opMulAdd, l.load("x"), l.scalar("scale"), l.load("dst")))
		}),
		newLoop("mul", "dst x y", "", func(l *loop) { l.store("dst", l.do(opMul, l.load("x"), l.load("y"))) }),
		newLoop("mulAdd", "dst x y z", "", func(l *loop) {
			l.store("dst", l.do(opMulAdd, l.load("x"), l.load("y"), l.load("z")))
		}),
		newLoop("maximum", "dst x", "", func(l *loop) { l.store("dst", l.do(opMax, l.load("dst"), l.load("x"))) }),
		newLoop("gelu", "dst x", "", gelu),
		newLoop("geluGrad", "dst grad x", "", geluGrad),
		newLoop("squash", "dst x", "scale height shift", squash),
		newLoop("softmaxGrad", "x p", "scale shift", func(l *loop) { l.store("x", l.do(opMul, affine(l), l.load("p"))) }),
		newLoop("pair", "dst low high", "", pair),
		newLoop("adam", "w grad mean square", "gradScale beta1 beta2 rate epsilon keep", adam),
	}
}

func affine(l *loop) value {
	return l.do(opMulAdd, l.load("x"), l.scalar("scale"), l.scalar("shift"))
}

// exp2 is 2^x for x up to about 120. The floor keeps later products clear of denormals, which are slow.
func exp2(l *loop, x value) value {
	const rounder = 3 << 22 // adding it leaves the nearest integer in the low bits
	x = l.do(opMax, x, l.constant(-60))
	magic := l.constant(rounder)
	whole := l.do(opAdd, x, magic)
	fraction := l.do(opSub, x, l.do(opSub, whole, magic))
	const c = math.Ln2
	p := l.polynomial(fraction, c*c*c*c*c/120, c*c*c*c/24, c*c*c/6, c*c/2, c, 1)
	return l.do(opAddInt, p, l.shift(opShiftLeft, whole, 23))
}

// normalTail gives Φ(-size) and exp(-size²/2), by formula 7.1.26 of Abramowitz and Stegun.
func normalTail(l *loop, size value) (tail, bell value) {
	one := l.constant(1)
	t := l.do(opDiv, one, l.do(opMulAdd, size, l.constant(0.3275911/math.Sqrt2), one))
	p := l.polynomial(t, 1.061405429/2, -1.453152027/2, 1.421413741/2, -0.284496736/2, 0.254829592/2)
	bell = exp2(l, l.do(opMul, l.do(opMul, size, size), l.constant(-math.Log2E/2)))
	return l.do(opMul, l.do(opMul, p, t), bell), bell
}

func gelu(l *loop) {
	x := l.load("x")
	size := l.do(opAnd, x, l.bits(signBit-1))
	tail, _ := normalTail(l, size)
	l.store("dst", l.do(opSub, l.do(opMax, x, l.constant(0)), l.do(opMul, size, tail)))
}

func geluGrad(l *loop) {
	x := l.load("x")
	tail, bell := normalTail(l, l.do(opAnd, x, l.bits(signBit-1)))
	half := l.constant(0.5)
	cdf := l.do(opAdd, half, l.do(opXor, l.do(opSub, half, tail), l.do(opAnd, x, l.bits(signBit))))
	slope := l.do(opMulAdd, l.do(opMul, x, bell), l.constant(1/math.Sqrt(2*math.Pi)), cdf)
	l.store("dst", l.do(opMul, slope, l.load("grad")))
}

// squash is height/(1 + 2^(x*scale)) + shift.
func squash(l *loop) {
	power := exp2(l, l.do(opMin, l.do(opMul, l.load("x"), l.scalar("scale")), l.constant(60)))
	l.store("dst", l.do(opAdd, l.do(opDiv, l.scalar("height"), l.do(opAdd, power, l.constant(1))), l.scalar("shift")))
}

func pair(l *loop) {
	half := l.bits(0x8000)
	low := l.shift(opShiftRight, l.do(opAddInt, l.load("low"), half), 16)
	high := l.do(opAnd, l.do(opAddInt, l.load("high"), half), l.bits(0xffff0000))
	l.store("dst", l.do(opXor, low, high))
}

func adam(l *loop) {
	g := l.do(opMul, l.load("grad"), l.scalar("gradScale"))
	mean := l.do(opMulAdd, l.do(opSub, l.load("mean"), g), l.scalar("beta1"), g)
	l.store("mean", mean)
	gg := l.do(opMul, g, g)
	square := l.do(opMulAdd, l.do(opSub, l.load("square"), gg), l.scalar("beta2"), gg)
	l.store("square", square)
	change := l.do(opDiv, l.do(opMul, mean, l.scalar("rate")), l.do(opAdd, l.do(opSqrt, square), l.scalar("epsilon")))
	l.store("w", l.do(opSub, l.do(opMul, l.load("w"), l.scalar("keep")), change))
}
