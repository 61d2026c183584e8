package nn

import "catchword/core/nn/kernel"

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
