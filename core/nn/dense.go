package nn

import (
	"math"
	"math/rand/v2"

	"catchword/core/nn/kernel"
)

// Linear is the map from a row x to x·Weights + Bias.
type Linear struct {
	Weights kernel.View
	Bias    []float32
}

func (l Linear) apply(g *Graph, out, x kernel.View) {
	g.multiply(out, kernel.Repeat(l.Bias, x.Rows), x, l.Weights)
}

func (l Linear) forward(g *Graph, x kernel.View) kernel.View {
	out := g.matrix(x.Rows, len(l.Bias))
	l.apply(g, out, x)
	return out
}

// backward fills own, the gradient of l, and then sets xGrad to start plus the gradient of x.
// It skips either if that is zero. XGrad may be x.
func (l Linear) backward(g *Graph, own Linear, xGrad, start, x, grad kernel.View) {
	if own.Bias != nil {
		g.multiply(own.Weights, kernel.View{}, x.T(), grad)
		for i := range grad.Rows {
			kernel.AddScaled(own.Bias, grad.Row(i), 1)
		}
	}
	if xGrad.Data != nil {
		g.multiply(xGrad, start, grad, l.Weights.T())
	}
}

// NewDense returns the parameter of a dense layer: a row of weights for each input, then the bias.
// The weights are drawn from r, or are zero if that is nil, for a layer that will be read from a file.
func NewDense(name string, inputs, outputs int, r *rand.Rand) *Param {
	p := NewParam(name, inputs+1, outputs)
	p.Decayed = inputs * outputs
	if r != nil {
		p.Randomize(r, p.Decayed, 1/math.Sqrt(float64(inputs)))
	}
	return p
}

// Prepare arranges a dense layer's weights once, which makes it faster on few rows.
// Outside training, Dense then ignores changes to them until the next Prepare.
func (p *Param) Prepare() {
	p.packed = new(kernel.Packed)
	p.packed.Pack(asLinear(p.Use()).Weights, kernel.Float32)
}

// Dense applies a layer from NewDense to each row of x.
func (g *Graph) Dense(layer *Param, x *Tensor) *Tensor {
	x.mustBe(x.Rows, layer.Rows-1)
	return g.Apply(denseOp{}, x.Rows, layer.Cols, x, layer.Use())
}

type denseOp struct{}

func asLinear(t *Tensor) Linear {
	if t == nil {
		return Linear{}
	}
	return Linear{t.view().RowRange(0, t.Rows-1), t.Row(t.Rows - 1)}
}

func (denseOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	l := asLinear(in[1])
	if packed := in[1].param.packed; packed != nil && !g.recording {
		kernel.Multiply(out.view(), kernel.Repeat(l.Bias, out.Rows), in[0].view(), packed)
		return
	}
	l.apply(g, out.view(), in[0].view())
}

func (denseOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	asLinear(in[1]).backward(g, asLinear(grads[1]), grads[0].view(), kernel.View{}, in[0].view(), grad.view())
}
