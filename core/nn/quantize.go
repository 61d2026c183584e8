package nn

import (
	"slices"

	"catchword/core/nn/kernel"
)

// Quantize copies f for inference.
func (f *FloatStack) Quantize() *Stack {
	s := &Stack{Shape: f.Shape, Embeddings: f.Embeddings, Layers: make([]Layer, len(f.Layers))}
	for i, p := range f.Layers {
		from := f.Shape.Split(p.Data)
		for j, product := range from.Products {
			s.Layers[i].Products[j] = kernel.QuantizeWeights(product.Weights, slices.Clone(product.Bias))
		}
		for j, n := range from.Norms {
			s.Layers[i].Norms[j] = Norm{slices.Clone(n.Gain), slices.Clone(n.Bias)}
		}
	}
	return s
}

// Float copies the first layers of s for training.
func (s *Stack) Float(layers int) *FloatStack {
	f := NewFloatStack(s.Shape, s.Embeddings, layers)
	for i, p := range f.Layers {
		from, to := &s.Layers[i], s.Shape.Split(p.Data)
		for j, w := range from.Products {
			for row := range w.Rows {
				for col, scale := range w.Scale {
					to.Products[j].Weights.Row(row)[col] = float32(w.Code(row, col)) * scale
				}
			}
			copy(to.Products[j].Bias, w.Bias)
		}
		for j, n := range from.Norms {
			copy(to.Norms[j].Gain, n.Gain)
			copy(to.Norms[j].Bias, n.Bias)
		}
	}
	return f
}
