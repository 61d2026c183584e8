package adapt

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"catchword/assets"
	"catchword/core/nn"
	"catchword/core/nn/learn"
)

// Prior knows what the signals are worth for users in general.
type Prior struct{ first, second, verdict, direct *nn.Param }

// BundledPrior returns the prior that is built into the program.
var BundledPrior = sync.OnceValues(func() (*Prior, error) { return DecodePrior(assets.Taste) })

func newPrior(random *rand.Rand) *Prior {
	const width = 48
	inputs := int(signalCount)
	return &Prior{
		// The name keeps a file from being read with other signals than its own.
		first:  nn.NewDense(_signal_name, inputs, width, random),
		second: nn.NewDense("second", width, width, random), verdict: nn.NewDense("verdict", width, 1, random),
		direct: nn.NewDense("direct", inputs, 1, nil),
	}
}

func (p *Prior) params() []*nn.Param { return []*nn.Param{p.first, p.second, p.verdict, p.direct} }

// Encode returns the file that DecodePrior reads.
func (p *Prior) Encode() []byte { return nn.MarshalParams(p.params()) }

// DecodePrior reads the output of Encode.
func DecodePrior(file []byte) (*Prior, error) {
	p := newPrior(nil)
	if err := nn.UnmarshalParams(file, p.params()); err != nil {
		return nil, fmt.Errorf("taste model: %w", err)
	}
	return p, nil
}

// logOdds starts from the method's own, so that with nothing to go on a list stays as it was.
func (p *Prior) logOdds(g *nn.Graph, count int, signalsOf func(int) *signals) *nn.Tensor {
	// Simulated users reject nothing, so the network is not asked what that means.
	const rejection = -2
	x, start := g.Input(count, int(signalCount)), g.Input(count, 1)
	for i := range count {
		s := signalsOf(i)
		copy(x.Row(i), s[:])
		x.Row(i)[timesRejected], start.Data[i] = 0, unofferedOdds+s[offerOdds]/offerScale+rejection*s[timesRejected]
	}
	hidden := g.GELU(g.Dense(p.first, x))
	return g.Add(start, g.Dense(p.direct, x), g.Dense(p.verdict, g.Add(hidden, g.GELU(g.Dense(p.second, hidden)))))
}

func (p *Prior) judge(contenders []contender) []float32 {
	if len(contenders) == 0 {
		return nil
	}
	return p.logOdds(new(nn.Graph), len(contenders), func(i int) *signals { return &contenders[i].signals }).Data
}

// FitPrior learns a prior from the samples of Rehearse, which it shuffles.
func FitPrior(ctx context.Context, samples []Sample, random *rand.Rand) (*Prior, error) {
	const epochs, batchSize, rate, decay = 8, 512, 4e-3, 0.3
	p := newPrior(random)
	group := &learn.Group{Params: p.params(), Decay: decay}
	trainer := learn.New(0, group)
	trainer.Mode = nn.Mode{}
	batches := (len(samples) + batchSize - 1) / batchSize
	for step := range epochs * batches {
		if step%batches == 0 {
			random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		}
		group.Rate = rate * (1 - float64(step)/float64(epochs*batches))
		batch, g := samples[step%batches*batchSize:min((step%batches+1)*batchSize, len(samples))], trainer.Begin()
		targets, weights := make([]float32, len(batch)), make([]float32, len(batch))
		for i := range batch {
			targets[i], weights[i] = batch[i].target, batch[i].weight/batchSize
		}
		odds := p.logOdds(g, len(batch), func(i int) *signals { return &batch[i].signals })
		if err := descend(ctx, trainer, g.CrossEntropy(odds, targets, weights)); err != nil {
			return nil, err
		}
	}
	return p, nil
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
