package adapt

import (
	"context"
	"math/rand/v2"

	"catchword/core/nn"
	"catchword/core/nn/learn"
)

// network turns what is known of a contender into log odds.
type network struct{ first, second, verdict, direct *nn.Param }

// newNetwork takes a name that keeps a file from being read with other inputs than its own.
func newNetwork(name string, inputs, width int, random *rand.Rand) network {
	return network{
		first:  nn.NewDense(name, inputs, width, random),
		second: nn.NewDense("second", width, width, random), verdict: nn.NewDense("verdict", width, 1, random),
		direct: nn.NewDense("direct", inputs, 1, nil),
	}
}

func (n network) params() []*nn.Param { return []*nn.Param{n.first, n.second, n.verdict, n.direct} }

// Encode returns the network's file.
func (n network) Encode() []byte { return nn.MarshalParams(n.params()) }

func (n network) add(g *nn.Graph, start, x *nn.Tensor) *nn.Tensor {
	hidden := g.GELU(g.Dense(n.first, x))
	return g.Add(start, g.Dense(n.direct, x), g.Dense(n.verdict, g.Add(hidden, g.GELU(g.Dense(n.second, hidden)))))
}

// course is how a network is taught. The rate falls to zero.
type course struct {
	epochs, batchSize int
	rate, decay       float64
}

// outcome is what a user made of a contender.
type outcome struct{ target, weight float32 }

func (o outcome) taught() outcome { return o }

// teach fits a network to samples, which it shuffles.
func teach[S interface{ taught() outcome }](
	ctx context.Context, n network, samples []S, c course, random *rand.Rand, logOdds func(*nn.Graph, []S) *nn.Tensor,
) error {
	group := &learn.Group{Params: n.params(), Decay: c.decay}
	trainer := learn.New(0, group)
	trainer.Mode = nn.Mode{}
	batches := (len(samples) + c.batchSize - 1) / c.batchSize
	for step := range c.epochs * batches {
		if step%batches == 0 {
			random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		}
		group.Rate = c.rate * (1 - float64(step)/float64(c.epochs*batches))
		batch, g := samples[step%batches*c.batchSize:min((step%batches+1)*c.batchSize, len(samples))], trainer.Begin()
		targets, weights := make([]float32, len(batch)), make([]float32, len(batch))
		for i := range batch {
			o := batch[i].taught()
			targets[i], weights[i] = o.target, o.weight/float32(c.batchSize)
		}
		if err := descend(ctx, trainer, g.CrossEntropy(logOdds(g, batch), targets, weights)); err != nil {
			return err
		}
	}
	return nil
}

func descend(ctx context.Context, trainer *learn.Trainer, loss *nn.Tensor) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if _, err := trainer.Backward(loss); err != nil {
		return err
	}
	return trainer.Step()
}
