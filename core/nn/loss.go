package nn

import "math"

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
