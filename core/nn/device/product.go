package device

import (
	"math"

	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

// A product is the arguments of kernel.Gemm: c = start + a·b.
type product struct {
	c, start, a, b kernel.View
	precision      kernel.Precision
	threads        int
}

func (p product) onCPU() { kernel.Gemm(p.c, p.start, p.a, p.b, p.precision, p.threads) }

// work counts the multiplications.
func (p product) work() float64 { return float64(p.c.Rows) * float64(p.c.Cols) * float64(p.a.Cols) }

func (p product) layout() opencl.Product {
	return opencl.Product{Rows: p.c.Rows, Cols: p.c.Cols, Depth: p.a.Cols, TransposedA: p.a.Transposed, TransposedB: p.b.Transposed}
}

// halves cuts the longest side. Doing the first half and then the second does the whole.
func (p product) halves() (first, second product) {
	rows, cols, depth := p.c.Rows, p.c.Cols, p.a.Cols
	longest := max(rows, cols, depth)
	part := func(from, count int) product {
		q := p
		switch longest {
		case rows:
			q.c, q.start, q.a = p.c.RowRange(from, count), p.start.RowRange(from, count), p.a.RowRange(from, count)
		case cols:
			q.c, q.start, q.b = p.c.ColRange(from, count), p.start.ColRange(from, count), p.b.ColRange(from, count)
		default:
			if q.a, q.b = p.a.ColRange(from, count), p.b.RowRange(from, count); from > 0 {
				q.start = p.c
			}
		}
		return q
	}
	return part(0, longest/2), part(longest/2, longest)
}

// finish sets c from a·b.
func (p product) finish(ab kernel.View) {
	for i := range ab.Rows {
		if row := p.c.Row(i); p.start.Data == nil {
			copy(row, ab.Row(i))
		} else {
			copy(row, p.start.Row(i))
			kernel.AddScaled(row, ab.Row(i), 1)
		}
	}
}

// stage copies a factor to a view that is stored the same way, and returns its Frobenius norm.
func stage(to, from kernel.View) float64 {
	if from.Transposed {
		to, from = to.T(), from.T()
	}
	squares := 0.0
	for i := range from.Rows {
		line := from.Row(i)
		copy(to.Row(i), line)
		squares += float64(kernel.Dot(line, line))
	}
	return math.Sqrt(squares)
}

// times is the product of a matrix and a vector.
func times(m kernel.View, x []float32) []float32 {
	y := make([]float32, m.Rows)
	if m.Transposed {
		for j, scale := range x {
			kernel.AddScaled(y, m.T().Row(j), scale)
		}
		return y
	}
	for i := range y {
		y[i] = kernel.Dot(m.Row(i), x)
	}
	return y
}
