package classify

import (
	"context"
	"math"
	"math/rand/v2"

	"catchword/core/nn"
	"catchword/core/nn/learn"
)

// Network is the perceptron of Basaldella's thesis (2.3.3.4): one hidden layer of
// logistic units, twice as many as the inputs, trained on cross-entropy. AdamW
// takes the place of the BFGS of R's nnet.
type Network struct {
	Scales []Scale
	// Each layer has a row of weights for each input, then the biases.
	Hidden, Output []float32
}

func (n *Network) layers(random *rand.Rand) (hidden, output *nn.Param) {
	inputs := len(n.Scales)
	return nn.NewDense("hidden", inputs, 2*inputs, random), nn.NewDense("output", 2*inputs, 1, random)
}

func forward(g *nn.Graph, hidden, output *nn.Param, x *nn.Tensor) *nn.Tensor {
	return g.Dense(output, g.Logistic(g.Dense(hidden, x)))
}

func (n *Network) logOdds(scores []float32, rows Matrix) {
	if len(scores) == 0 {
		return
	}
	hidden, output := n.layers(nil)
	copy(hidden.Data, n.Hidden)
	copy(output.Data, n.Output)
	var g nn.Graph
	x := g.Input(len(scores), rows.Width)
	copy(x.Data, scaled(n.Scales, rows).Values)
	copy(scores, forward(&g, hidden, output, x).Data)
}

func fitNetwork(ctx context.Context, t *Table, random *rand.Rand) (*Network, error) {
	const steps, batch, rate, decay = 800, 512, 0.04, 0.02
	n := &Network{Scales: fitScales(t)}
	rows, total := scaled(n.Scales, t.Matrix), t.total()
	hidden, output := n.layers(random)
	output.Data[len(output.Data)-1] = float32(math.Log(total[1] / total[0]))
	group := &learn.Group{Params: []*nn.Param{hidden, output}, Decay: decay}
	trainer := learn.New(random.Uint64(), group)
	trainer.Mode = nn.Mode{Threads: 1}
	targets, weights := make([]float32, batch), make([]float32, batch)
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		group.Rate = rate * (1 - float64(step)/steps)
		g := trainer.Begin()
		x := g.Input(batch, t.Width)
		for i := range batch {
			drawn := random.IntN(t.Len())
			copy(x.Row(i), rows.Row(drawn))
			targets[i], weights[i] = float32(class(t.Labels[drawn])), t.Weights[drawn]*float32(float64(t.Len())/total.sum()/batch)
		}
		if _, err := trainer.Backward(g.CrossEntropy(forward(g, hidden, output, x), targets, weights)); err != nil {
			return nil, err
		}
		if err := trainer.Step(); err != nil {
			return nil, err
		}
	}
	n.Hidden, n.Output = hidden.Data, output.Data
	return n, nil
}

// garson shares out each hidden unit's outgoing weight among the inputs, by the
// size of their weights into it (Garson 1991).
func (n *Network) garson() []float64 {
	importances, units := make([]float64, len(n.Scales)), len(n.Output)-1
	for unit := range units {
		size := func(input int) float64 { return math.Abs(float64(n.Hidden[input*units+unit])) }
		total := math.SmallestNonzeroFloat64
		for input := range importances {
			total += size(input)
		}
		for input := range importances {
			importances[input] += size(input) / total * math.Abs(float64(n.Output[unit]))
		}
	}
	return importances
}
