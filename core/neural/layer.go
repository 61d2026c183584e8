// Package neural holds the networks of the published neural methods. A method
// names its layers, and the package runs and trains them on passages of text.
package neural

import (
	"fmt"
	"math/rand/v2"

	"catchword/core/nn"
)

// dropout is the thesis's, which stands between all layers (5.3).
const dropout = 0.25

// flow is what passes from layer to layer: rows, and the sequences that they make up.
type flow struct {
	rows  *nn.Tensor
	spans []nn.Span
}

type step func(*nn.Graph, flow) flow

// kit makes a network's parameters, and numbers them.
type kit struct {
	random *rand.Rand
	params []*nn.Param
}

func (k *kit) name(kind string) string { return fmt.Sprint(kind, " ", len(k.params)) }

func (k *kit) add(params ...*nn.Param) { k.params = append(k.params, params...) }

// A Layer is a part of an architecture. It gets its weights, and the width of its input, when a network is built.
type Layer func(k *kit, inputs int) (run step, outputs int)

// Chain is layers one after another.
func Chain(layers ...Layer) Layer {
	return func(k *kit, width int) (step, int) {
		steps := make([]step, len(layers))
		for i, layer := range layers {
			steps[i], width = layer(k, width)
		}
		return func(g *nn.Graph, f flow) flow {
			for _, run := range steps {
				f = run(g, f)
			}
			return f
		}, width
	}
}

// BiLSTM has half of its outputs in each direction.
func BiLSTM(outputs int) Layer {
	return func(k *kit, inputs int) (step, int) {
		lstm := nn.NewLSTM(k.name("lstm"), inputs, outputs/2, nn.BothWays, k.random)
		k.add(lstm.Params()...)
		return func(g *nn.Graph, f flow) flow {
			return flow{g.Recur(lstm, g.Dropout(f.rows, dropout), f.spans, nil), f.spans}
		}, outputs
	}
}

// Dense is a fully connected layer with no activation.
func Dense(outputs int) Layer {
	return func(k *kit, inputs int) (step, int) {
		layer := nn.NewDense(k.name("dense"), inputs, outputs, k.random)
		k.add(layer)
		return func(g *nn.Graph, f flow) flow { return flow{g.Dense(layer, g.Dropout(f.rows, dropout)), f.spans} }, outputs
	}
}

// Convolution is filters with a ReLU.
func Convolution(filters, width, stride int) Layer {
	return func(k *kit, inputs int) (step, int) {
		layer := nn.NewConvolution(k.name("convolution"), inputs, filters, width, stride, k.random)
		k.add(layer.Filters)
		return func(g *nn.Graph, f flow) flow {
			rows, spans := g.Convolve(layer, g.Dropout(f.rows, dropout), f.spans)
			return flow{g.ReLU(rows), spans}
		}, filters
	}
}

func weightless(run step) Layer { return func(_ *kit, inputs int) (step, int) { return run, inputs } }

// The layers that have no weights. Ends and Peaks leave one row for each sequence.
var (
	ReLU = weightless(func(g *nn.Graph, f flow) flow { return flow{g.ReLU(f.rows), f.spans} })
	Tanh = weightless(func(g *nn.Graph, f flow) flow { return flow{g.Tanh(f.rows), f.spans} })
	// Pool takes the maximum of each two rows.
	Pool = weightless(func(g *nn.Graph, f flow) flow {
		f.rows, f.spans = g.Pool(f.rows, f.spans, 2)
		return f
	})
	// Ends takes the last states of a BiLSTM.
	Ends = weightless(func(g *nn.Graph, f flow) flow { return flow{rows: g.Ends(f.rows, f.spans)} })
	// Peaks takes the maximum over the whole sequence. It stands in for the thesis's
	// flattening, which fits texts of one length only (5.5.2).
	Peaks = weightless(func(g *nn.Graph, f flow) flow { return flow{rows: g.Max(f.rows, nn.Lists(f.spans))} })
)

// WithSummary sets beside each row a vector of its whole sequence, which the layers make.
func WithSummary(layers ...Layer) Layer {
	return func(k *kit, inputs int) (step, int) {
		summarise, width := Chain(layers...)(k, inputs)
		return func(g *nn.Graph, f flow) flow {
			return flow{g.Concat(f.rows, g.Gather(summarise(g, f).rows, nn.Owners(f.spans))), f.spans}
		}, inputs + width
	}
}
