// Package kernel holds the numeric loops of the neural models: matrix products in float32, bfloat16 and
// int8, and element-wise functions. The fastest set that the CPU supports is chosen at start-up; GODEBUG
// (cpu.avx512f=off, cpu.avx2=off) rules sets out. Every kernel is tested against its twin in plain Go.
//
// A row's result never depends on the other rows of a call or on the number of threads.
package kernel

import "unsafe"

//go:generate go run ./gen -out kernels_amd64.s -stubs kernels_amd64.go -pkg kernel

// vectorLength is the multiple of lengths that the assembly loops accept.
const vectorLength = 16

// A floatPanel sets c = start + a·b for one packed panel b. The steps are the distances between rows,
// and depthStep that between the columns of a. Depth is at least 1.
type floatPanel func(c, start, a, b []float32, cStep, startStep, aStep, depthStep, rows, depth int)

// An int8Panel multiplies rows of codes by one panel of weights. See Int8Weights for the formula.
type int8Panel func(c, ranges, scale, total, bias []float32, a, w []byte, cStep, rows, depth int)

// A set is the kernels for one instruction set.
type set struct {
	name string

	width     int // columns of a float panel
	panel     floatPanel
	panelBF16 floatPanel // nil where the CPU has no such product
	transpose func(dst, src []float32, dstStep, srcStep int)

	int8Width int
	panelInt8 int8Panel
	leastCode float32 // panelInt8 takes 256 codes from this one up
	// largestPair, unless zero, limits the sum of neighbouring codes, whose products panelInt8 adds in 16 bits.
	largestPair float32

	sum         func(x []float32) float32
	dot         func(x, y []float32) float32
	extremes    func(x []float32) (least, largest float32)
	largestSum  func(x, y []float32) float32
	centre      func(x []float32, mean float32) float32
	affine      func(dst, x []float32, scale, shift float32)
	quantize    func(x []float32, dst []byte, scale, shift float32)
	power       func(x []float32, scale, shift float32) float32
	addScaled   func(dst, x []float32, scale float32)
	mul         func(dst, x, y []float32)
	mulAdd      func(dst, x, y, z []float32)
	maximum     func(dst, x []float32)
	gelu        func(dst, x []float32)
	geluGrad    func(dst, grad, x []float32)
	squash      func(dst, x []float32, scale, height, shift float32)
	softmaxGrad func(x, p []float32, scale, shift float32)
	pair        func(dst, low, high []float32)
	adam        func(w, grad, mean, square []float32, gradScale, beta1, beta2, rate, epsilon, keep float32)
}

var active = fastest()

func fastest() set {
	sets := supported()
	return sets[len(sets)-1]
}

// Name names the instruction set in use, such as "AVX2".
func Name() string { return active.name }

// Grow returns a slice of n elements that starts on a cache line, reusing buffer if it is large enough.
// The contents are undefined.
func Grow[T byte | float32](buffer []T, n int) []T {
	if cap(buffer) >= n {
		return buffer[:n]
	}
	const line = 64
	fresh := make([]T, max(n, cap(buffer)*3/2)+line)
	skip := -uintptr(unsafe.Pointer(&fresh[0])) % line / unsafe.Sizeof(fresh[0])
	return fresh[skip:][:n]
}
