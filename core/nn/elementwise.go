package nn

import (
	"math"

	"catchword/core/nn/kernel"
)

// GELU applies the exact Gaussian error linear unit.
func (g *Graph) GELU(x *Tensor) *Tensor { return g.Apply(geluOp{}, x.Rows, x.Cols, x) }

type geluOp struct{}

func (geluOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	g.eachRow(out.Rows, func(i int) { kernel.GELU(out.Row(i), in[0].Row(i)) })
}

func (geluOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	g.eachRow(grad.Rows, func(i int) { kernel.GELUGrad(grads[0].Row(i), grad.Row(i), in[0].Row(i)) })
}

// ReLU replaces negative values by zero.
func (g *Graph) ReLU(x *Tensor) *Tensor { return g.Apply(reluOp{}, x.Rows, x.Cols, x) }

type reluOp struct{}

func (reluOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	clear(out.Data)
	kernel.Maximum(out.Data, in[0].Data)
}

func (reluOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for i, x := range in[0].Data {
		if x > 0 {
			grads[0].Data[i] = grad.Data[i]
		}
	}
}

// Tanh applies the hyperbolic tangent.
func (g *Graph) Tanh(x *Tensor) *Tensor {
	return g.Apply(&squashOp{apply: kernel.Tanh, least: -1}, x.Rows, x.Cols, x)
}

// Logistic applies the logistic function.
func (g *Graph) Logistic(x *Tensor) *Tensor {
	return g.Apply(&squashOp{apply: kernel.Logistic}, x.Rows, x.Cols, x)
}

// squashOp is a function from least to 1 whose slope is the product of its distances from both.
type squashOp struct {
	apply func(dst, x []float32)
	least float32
	out   []float32
}

func (op *squashOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	op.apply(out.Data, in[0].Data)
	op.out = out.Data
}

func (op *squashOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for i, y := range op.out {
		grads[0].Data[i] = grad.Data[i] * (y - op.least) * (1 - y)
	}
}

// Scale multiplies each row of x by its one value in factors.
func (g *Graph) Scale(x, factors *Tensor) *Tensor {
	factors.mustBe(x.Rows, 1)
	return g.Apply(scaleOp{}, x.Rows, x.Cols, x, factors)
}

type scaleOp struct{}

func (scaleOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	for i, factor := range in[1].Data {
		kernel.Affine(out.Row(i), in[0].Row(i), factor, 0)
	}
}

func (scaleOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for i, factor := range in[1].Data {
		if grads[0] != nil {
			kernel.Affine(grads[0].Row(i), grad.Row(i), factor, 0)
		}
		if grads[1] != nil {
			grads[1].Data[i] = kernel.Dot(grad.Row(i), in[0].Row(i))
		}
	}
}

// Add sums tensors of one shape.
func (g *Graph) Add(terms ...*Tensor) *Tensor {
	for _, t := range terms {
		t.mustBe(terms[0].Rows, terms[0].Cols)
	}
	return g.Apply(addOp{}, terms[0].Rows, terms[0].Cols, terms...)
}

type addOp struct{}

func (addOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	copy(out.Data, in[0].Data)
	for _, t := range in[1:] {
		kernel.AddScaled(out.Data, t.Data, 1)
	}
}

func (addOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for _, t := range grads {
		if t != nil {
			copy(t.Data, grad.Data)
		}
	}
}

// Mul multiplies two tensors of one shape, value by value.
func (g *Graph) Mul(x, y *Tensor) *Tensor {
	y.mustBe(x.Rows, x.Cols)
	return g.Apply(mulOp{}, x.Rows, x.Cols, x, y)
}

type mulOp struct{}

func (mulOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	kernel.Mul(out.Data, in[0].Data, in[1].Data)
}

func (mulOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for i, t := range grads {
		if t != nil {
			kernel.Mul(t.Data, grad.Data, in[1-i].Data)
		}
	}
}

// LogLogistic applies the logarithm of the logistic function. Added to the scores of a softmax, it
// scales each share by a probability.
func (g *Graph) LogLogistic(x *Tensor) *Tensor { return g.Apply(logLogisticOp{}, x.Rows, x.Cols, x) }

type logLogisticOp struct{}

func (logLogisticOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	for i, x := range in[0].Data {
		out.Data[i] = min(x, 0) - float32(math.Log1p(math.Exp(-math.Abs(float64(x)))))
	}
}

func (logLogisticOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for i, x := range in[0].Data {
		grads[0].Data[i] = grad.Data[i] * float32(Sigmoid(-float64(x)))
	}
}
