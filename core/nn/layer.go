package nn

import "catchword/core/nn/kernel"

// layerOp is a whole transformer layer as one op. It keeps what its backward pass needs.
type layerOp struct {
	shape     Shape
	sequences [][]int32

	qkv, mixed, middle, expanded, active kernel.View
	norms                                [2]residualNorm
}

func (g *Graph) newLayerOp(f *FloatStack, sequences [][]int32) *layerOp {
	op := &layerOp{shape: f.Shape, sequences: sequences}
	for i := range op.norms {
		op.norms[i].mask = g.newMask(f.Dropout, f.Shape.Width)
	}
	return op
}

func (op *layerOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	x, l := in[0].view(), op.shape.Split(in[1].Data)
	op.qkv = l.Products[QueryKeyValue].forward(g, x)
	op.mixed, op.middle = g.matrix(x.Rows, x.Cols), g.matrix(x.Rows, x.Cols)
	attend(op.mixed, op.qkv, op.shape, op.sequences, g.Mode)
	op.norms[0].forward(g, op.middle, x, l.Products[AttentionOutput].forward(g, op.mixed), l.Norms[0])
	op.expanded, op.active = l.Products[Expand].forward(g, op.middle), g.matrix(x.Rows, op.shape.Hidden)
	g.eachRow(x.Rows, func(i int) { kernel.GELU(op.active.Row(i), op.expanded.Row(i)) })
	op.norms[1].forward(g, out.view(), op.middle, l.Products[Contract].forward(g, op.active), l.Norms[1])
}

// Backward overwrites each kept matrix with its gradient once nothing else needs it, to spare the cache.
func (op *layerOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	x, l := in[0].view(), op.shape.Split(in[1].Data)
	var d FloatLayer
	if grads[1] != nil {
		d = op.shape.Split(grads[1].Data)
	}
	back := func(product int, xGrad, start, x, grad kernel.View) {
		l.Products[product].backward(g, d.Products[product], xGrad, start, x, grad)
	}
	var none kernel.View

	middleGrad := g.matrix(x.Rows, x.Cols)
	change := op.norms[1].backward(g, middleGrad, grad.view(), l.Norms[1], d.Norms[1])
	back(Contract, op.active, none, op.active, change)
	g.eachRow(x.Rows, func(i int) { kernel.GELUGrad(op.active.Row(i), op.active.Row(i), op.expanded.Row(i)) })
	back(Expand, middleGrad, middleGrad, op.middle, op.active)

	change = op.norms[0].backward(g, op.middle, middleGrad, l.Norms[0], d.Norms[0])
	back(AttentionOutput, op.mixed, none, op.mixed, change)
	qkvGrad := g.matrix(x.Rows, op.qkv.Cols)
	attendBackward(qkvGrad, op.mixed, op.qkv, op.shape, op.sequences, g.Mode)
	back(QueryKeyValue, grads[0].view(), op.middle, x, qkvGrad)
}

// A residualNorm normalises the sum of a sublayer's input and its output after dropout.
type residualNorm struct {
	mask     mask
	scores   kernel.View
	inverses []float32
}

// forward keeps change's memory.
func (n *residualNorm) forward(g *Graph, out, x, change kernel.View, norm Norm) {
	n.scores, n.inverses = change, g.floats(x.Rows)
	g.eachRow(x.Rows, func(i int) {
		sum := change.Row(i)
		kernel.MulAdd(sum, sum, n.mask.row(i), x.Row(i))
		n.inverses[i] = kernel.LayerNorm(out.Row(i), sum, norm.Gain, norm.Bias)
	})
}

// backward sets xGrad, adds to normGrad unless that is zero, and returns the gradient of the change.
func (n *residualNorm) backward(g *Graph, xGrad, grad kernel.View, norm, normGrad Norm) kernel.View {
	if normGrad.Gain != nil {
		for i := range grad.Rows {
			kernel.MulAdd(normGrad.Gain, grad.Row(i), n.scores.Row(i), normGrad.Gain)
			kernel.AddScaled(normGrad.Bias, grad.Row(i), 1)
		}
	}
	g.eachRow(grad.Rows, func(i int) {
		kernel.LayerNormGrad(xGrad.Row(i), grad.Row(i), n.scores.Row(i), norm.Gain, n.inverses[i])
		kernel.Mul(n.scores.Row(i), xGrad.Row(i), n.mask.row(i))
	})
	return n.scores
}
