package nn

import (
	"fmt"

	"catchword/core/nn/kernel"
)

// A FloatLayer names the parts of one layer's parameter, or of its gradient.
type FloatLayer struct {
	Products [products]Linear
	Norms    [2]Norm
}

func (s Shape) weights() int { return 4*s.Width*s.Width + 2*s.Width*s.Hidden }

// Split names the parts of a layer's values: all weights first, then biases and norms.
func (s Shape) Split(values []float32) FloatLayer {
	take := func(n int) []float32 {
		part := values[:n]
		values = values[n:]
		return part
	}
	var l FloatLayer
	for i := range l.Products {
		rows, cols := s.sizes(i)
		l.Products[i].Weights = kernel.Dense(take(rows*cols), rows, cols)
	}
	for i := range l.Products {
		l.Products[i].Bias = take(l.Products[i].Weights.Cols)
	}
	for i := range l.Norms {
		l.Norms[i] = Norm{take(s.Width), take(s.Width)}
	}
	return l
}

// A FloatStack is transformer layers in float32, which can be trained. The embeddings cannot.
type FloatStack struct {
	Shape      Shape
	Embeddings *Embeddings
	Layers     []*Param
	// Dropout is the share of each sublayer's output that training drops.
	Dropout float64
}

// NewFloatStack returns layers whose values are all zero.
func NewFloatStack(shape Shape, embeddings *Embeddings, layers int) *FloatStack {
	f := &FloatStack{Shape: shape, Embeddings: embeddings}
	for i := range layers {
		p := NewParam(fmt.Sprint("layer", i), 1, shape.weights()+9*shape.Width+shape.Hidden)
		p.Decayed = shape.weights()
		f.Layers = append(f.Layers, p)
	}
	return f
}

// Layers runs the stack on pieces that are already embedded, a row for each. Only the sequences' lengths matter.
func (g *Graph) Layers(f *FloatStack, x *Tensor, sequences [][]int32) *Tensor {
	x.mustBe(Rows(sequences), f.Shape.Width)
	for _, p := range f.Layers {
		x = g.Apply(g.newLayerOp(f, sequences), x.Rows, x.Cols, x, p.Use())
	}
	return x
}
