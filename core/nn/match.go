package nn

import "catchword/core/nn/kernel"

// Unmatched is the score of a place past the end of a sequence, which a softmax gives no weight.
const Unmatched = -1e9

// A Gaze says that some rows of queries attend to some rows of keys. No two gazes share a query,
// and together they cover all.
type Gaze struct{ Queries, Keys Span }

func (z Gaze) queries(t *Tensor) kernel.View {
	return t.view().RowRange(z.Queries.Start, z.Queries.Len())
}
func (z Gaze) keys(t *Tensor) kernel.View   { return t.view().RowRange(z.Keys.Start, z.Keys.Len()) }
func (z Gaze) places(t *Tensor) kernel.View { return z.queries(t).ColRange(0, z.Keys.Len()) }

// Match gives each query a row with its inner products with its keys, filled up with Unmatched.
// With Softmax and Mix it makes the attention of Luong, Pham and Manning (2015).
func (g *Graph) Match(queries, keys *Tensor, gazes []Gaze) *Tensor {
	keys.mustBe(keys.Rows, queries.Cols)
	longest := 1
	for _, z := range gazes {
		longest = max(longest, z.Keys.Len())
	}
	return g.Apply(matchOp(gazes), queries.Rows, longest, queries, keys)
}

type matchOp []Gaze

func (op matchOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	for i := range out.Data {
		out.Data[i] = Unmatched
	}
	for _, z := range op {
		g.multiply(z.places(out), kernel.View{}, z.queries(in[0]), z.keys(in[1]).T())
	}
}

func (op matchOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	for _, z := range op {
		if grads[0] != nil {
			g.multiply(z.queries(grads[0]), kernel.View{}, z.places(grad), z.keys(in[1]))
		}
		if grads[1] != nil {
			g.multiply(z.keys(grads[1]), z.keys(grads[1]), z.places(grad).T(), z.queries(in[0]))
		}
	}
}

// Mix gives each query the sum of its keys' values, times its weights. One with no keys gets zeros.
func (g *Graph) Mix(weights, values *Tensor, gazes []Gaze) *Tensor {
	return g.Apply(mixOp(gazes), weights.Rows, values.Cols, weights, values)
}

type mixOp []Gaze

func (op mixOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	for _, z := range op {
		g.multiply(z.queries(out), kernel.View{}, z.places(in[0]), z.keys(in[1]))
	}
}

func (op mixOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	for _, z := range op {
		if grads[0] != nil {
			g.multiply(z.places(grads[0]), kernel.View{}, z.queries(grad), z.keys(in[1]).T())
		}
		if grads[1] != nil {
			g.multiply(z.keys(grads[1]), z.keys(grads[1]), z.places(in[0]).T(), z.queries(grad))
		}
	}
}

// Softmax turns each row into shares that add up to 1.
func (g *Graph) Softmax(x *Tensor) *Tensor { return g.Apply(new(softmaxOp), x.Rows, x.Cols, x) }

type softmaxOp struct{ out *Tensor }

func (op *softmaxOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	op.out = out
	g.eachRow(out.Rows, func(i int) {
		copy(out.Row(i), in[0].Row(i))
		kernel.Softmax(out.Row(i), 1)
	})
}

func (op *softmaxOp) Backward(g *Graph, grad *Tensor, _, grads []*Tensor) {
	g.eachRow(grad.Rows, func(i int) {
		copy(grads[0].Row(i), grad.Row(i))
		kernel.SoftmaxGrad(grads[0].Row(i), op.out.Row(i), 1)
	})
}
