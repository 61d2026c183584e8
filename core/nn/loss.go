package nn

import (
	"math"

	"catchword/core/crf"
	"catchword/core/nn/kernel"
)

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// CrossEntropy is the weighted sum, not the mean, of each logit's binary cross-entropy against its
// target, which may lie anywhere from 0 to 1. The result is a single value.
func (g *Graph) CrossEntropy(logits *Tensor, targets, weights []float32) *Tensor {
	if len(targets) != len(logits.Data) || len(weights) != len(targets) {
		panic("nn: every logit needs one target and one weight")
	}
	return g.Apply(crossEntropyOp{targets, weights}, 1, 1, logits)
}

type crossEntropyOp struct{ targets, weights []float32 }

func (op crossEntropyOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	sum := 0.0
	for i, logit := range in[0].Data {
		z := float64(logit)
		sum += float64(op.weights[i]) * (max(z, 0) - z*float64(op.targets[i]) + math.Log1p(math.Exp(-math.Abs(z))))
	}
	out.Data[0] = float32(sum)
}

func (op crossEntropyOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for i, logit := range in[0].Data {
		grads[0].Data[i] = grad.Data[0] * op.weights[i] * (float32(Sigmoid(float64(logit))) - op.targets[i])
	}
}

// SquaredError is the weighted sum of the squares of each value's distance from its target.
func (g *Graph) SquaredError(x *Tensor, targets, weights []float32) *Tensor {
	return g.Apply(squaredErrorOp{targets[:len(x.Data)], weights[:len(x.Data)]}, 1, 1, x)
}

type squaredErrorOp struct{ targets, weights []float32 }

func (op squaredErrorOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	sum := 0.0
	for i, x := range in[0].Data {
		sum += float64(op.weights[i] * (x - op.targets[i]) * (x - op.targets[i]))
	}
	out.Data[0] = float32(sum)
}

func (op squaredErrorOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	for i, x := range in[0].Data {
		grads[0].Data[i] = 2 * grad.Data[0] * op.weights[i] * (x - op.targets[i])
	}
}

// Choice is the weighted sum of each row's cross-entropy under a softmax, where any of its right
// columns will do. With the scores of a vocabulary's words beside those of a text's positions, it is
// the loss of a decoder that may copy (Gu et al. 2016).
func (g *Graph) Choice(logits *Tensor, right [][]int, weights []float32) *Tensor {
	return g.Apply(&choiceOp{right: right[:logits.Rows], weights: weights[:logits.Rows]}, 1, 1, logits)
}

type choiceOp struct {
	right   [][]int
	weights []float32
	chances kernel.View
}

// chance is that of any right column. The softmax's floor keeps it above zero.
func (op *choiceOp) chance(row int) (sum float32) {
	for _, col := range op.right[row] {
		sum += op.chances.Row(row)[col]
	}
	return max(sum, 1e-30)
}

func (op *choiceOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	chances := g.tensor(in[0].Rows, in[0].Cols)
	new(softmaxOp).Forward(g, chances, in)
	op.chances = chances.view()
	sum := 0.0
	for i, weight := range op.weights {
		sum -= float64(weight) * math.Log(float64(op.chance(i)))
	}
	out.Data[0] = float32(sum)
}

func (op *choiceOp) Backward(g *Graph, grad *Tensor, _, grads []*Tensor) {
	g.eachRow(op.chances.Rows, func(i int) {
		weight, chances, row := grad.Data[0]*op.weights[i], op.chances.Row(i), grads[0].Row(i)
		kernel.Affine(row, chances, weight, 0)
		total := op.chance(i)
		for _, col := range op.right[i] {
			row[col] -= weight * chances[col] / total
		}
	})
}

// NewTransitions returns the parameter of a conditional random field over so many labels.
func NewTransitions(name string, labels int) *Param { return NewParam(name, labels+1, labels) }

// Chain is the field whose transitions p holds.
func (p *Param) Chain() crf.Chain { return crf.Chain{Labels: p.Cols, Transitions: p.Data} }

// ChainLoss is the negative log likelihood of the rows' labels under a conditional random field,
// summed over the spans and times the weight.
func (g *Graph) ChainLoss(transitions *Param, emissions *Tensor, spans []Span, labels []int, weight float32) *Tensor {
	emissions.mustBe(len(labels), transitions.Cols)
	return g.Apply(&chainOp{spans: spans, labels: labels, weight: weight}, 1, 1, emissions, transitions.Use())
}

// chainOp gets its gradients with its value, and keeps them.
type chainOp struct {
	spans  []Span
	labels []int
	weight float32
	slopes [2]*Tensor
}

func (op *chainOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	for i, t := range in {
		op.slopes[i] = g.Input(t.Rows, t.Cols)
	}
	var lattice crf.Lattice
	sum, k := 0.0, in[0].Cols
	for _, s := range op.spans {
		lattice.Run(in[1].param.Chain(), in[0].Data[s.Start*k:s.End*k])
		sum += lattice.Loss(op.labels[s.Start:s.End], op.slopes[0].Data[s.Start*k:], op.slopes[1].Data)
	}
	out.Data[0] = op.weight * float32(sum)
}

func (op *chainOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for i, t := range grads {
		if t != nil {
			kernel.Affine(t.Data, op.slopes[i].Data, op.weight*grad.Data[0], 0)
		}
	}
}
