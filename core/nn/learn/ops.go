package learn

import (
	"fmt"
	"hash"
	"hash/fnv"
	"io"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"catchword/core/nn"
)

// To gorgonia every value is a flat vector, and the fused ops know the shapes. A vector is at least two
// long, because gorgonia has no empty tensors and treats one value as a scalar. A Graph's memory has room.
func flatLength(t *nn.Tensor) int { return max(2, len(t.Data)) }

func flat(t *nn.Tensor) tensor.Tensor {
	n := flatLength(t)
	return tensor.New(tensor.WithShape(n), tensor.WithBacking(t.Data[:n]))
}

func floats(v gorgonia.Value) []float32 { return v.Data().([]float32) }

// vectorOp is what all our gorgonia ops share: vectors in, one new vector out.
type vectorOp struct {
	name          string // unique in its graph
	arity, length int
}

func (op vectorOp) Arity() int            { return op.arity }
func (op vectorOp) ReturnsPtr() bool      { return false }
func (op vectorOp) CallsExtern() bool     { return false }
func (op vectorOp) OverwritesInput() int  { return -1 }
func (op vectorOp) String() string        { return op.name }
func (op vectorOp) WriteHash(h hash.Hash) { _, _ = io.WriteString(h, op.name) }

func (op vectorOp) Hashcode() uint32 {
	h := fnv.New32a()
	op.WriteHash(h)
	return h.Sum32()
}

func (op vectorOp) Type() hm.Type {
	vector := gorgonia.TensorType{Dims: 1, Of: tensor.Float32}
	return hm.NewFnType(slices.Repeat([]hm.Type{vector}, op.arity+1)...)
}

func (op vectorOp) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return tensor.Shape{op.length}, nil
}

// fusedOp is one recorded step as a differentiable gorgonia op. Its children are the inputs that learn.
type fusedOp struct {
	vectorOp
	graph    *nn.Graph
	step     nn.Step
	learning []int        // the input that each child stands for
	grads    []*nn.Tensor // by input, once the backward pass has run
}

var _ gorgonia.SDOp = (*fusedOp)(nil)

func (op *fusedOp) Do(...gorgonia.Value) (gorgonia.Value, error) {
	op.step.Op.Forward(op.graph, op.step.Out, op.step.In)
	return flat(op.step.Out), nil
}

func (op *fusedOp) DiffWRT(inputs int) []bool { return slices.Repeat([]bool{true}, inputs) }

func (op *fusedOp) SymDiff(_ gorgonia.Nodes, output, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	nodes := make(gorgonia.Nodes, len(op.learning))
	for i, input := range op.learning {
		shape := vectorOp{fmt.Sprintf("∂%s/∂%d", op.name, input), 2, flatLength(op.step.In[input])}
		var err error
		if nodes[i], err = gorgonia.ApplyOp(&gradientOp{shape, op, input}, output, grad); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// gradientOp gives the gradient of one input of a fused op. The first to run computes those of all.
type gradientOp struct {
	vectorOp
	of    *fusedOp
	input int
}

func (op *gradientOp) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	f, out := op.of, op.of.step.Out
	if f.grads == nil {
		f.grads = make([]*nn.Tensor, len(f.step.In))
		for _, i := range f.learning {
			f.grads[i] = f.graph.Input(f.step.In[i].Rows, f.step.In[i].Cols)
		}
		grad := &nn.Tensor{Rows: out.Rows, Cols: out.Cols, Data: floats(values[1])[:len(out.Data)]}
		f.step.Op.Backward(f.graph, grad, f.step.In, f.grads)
	}
	return flat(f.grads[op.input]), nil
}
