package nn

import (
	"math"

	"catchword/core/nn/kernel"
)

// Cosine gives one column: the cosine of the angle between each row of x and that of y.
func (g *Graph) Cosine(x, y *Tensor) *Tensor {
	y.mustBe(x.Rows, x.Cols)
	return g.Apply(cosineOp{}, x.Rows, 1, x, y)
}

type cosineOp struct{}

// lengths are never zero, so a row of zeros has a cosine and a gradient.
func (cosineOp) lengths(in []*Tensor, row int) (lengths [2]float32) {
	for i, t := range in {
		lengths[i] = float32(math.Sqrt(float64(kernel.Dot(t.Row(row), t.Row(row))) + 1e-8))
	}
	return lengths
}

func (op cosineOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	for row := range out.Data {
		lengths := op.lengths(in, row)
		out.Data[row] = kernel.Dot(in[0].Row(row), in[1].Row(row)) / (lengths[0] * lengths[1])
	}
}

func (op cosineOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for row, slope := range grad.Data {
		lengths, dot := op.lengths(in, row), kernel.Dot(in[0].Row(row), in[1].Row(row))
		slope /= lengths[0] * lengths[1]
		for i, t := range grads {
			if t != nil {
				kernel.Affine(t.Row(row), in[1-i].Row(row), slope, 0)
				kernel.AddScaled(t.Row(row), in[i].Row(row), -slope*dot/(lengths[i]*lengths[i]))
			}
		}
	}
}
