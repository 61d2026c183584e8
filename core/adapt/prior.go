package adapt

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"catchword/assets"
	"catchword/core/nn"
)

// Prior knows what the signals are worth for users in general.
type Prior struct{ network }

// BundledPrior returns the prior that is built into the program.
var BundledPrior = sync.OnceValues(func() (*Prior, error) { return DecodePrior(assets.Taste) })

func newPrior(random *rand.Rand) *Prior {
	const width = 48
	return &Prior{newNetwork(_signal_name, int(signalCount), width, random)}
}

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
	return p.add(g, start, x)
}

func (p *Prior) judge(contenders []contender) []float32 {
	if len(contenders) == 0 {
		return nil
	}
	return p.logOdds(new(nn.Graph), len(contenders), func(i int) *signals { return &contenders[i].signals }).Data
}

// FitPrior learns a prior from the samples of Rehearse, which it shuffles.
func FitPrior(ctx context.Context, samples []Sample, random *rand.Rand) (*Prior, error) {
	p := newPrior(random)
	return p, teach(ctx, p.network, samples, course{epochs: 8, batchSize: 512, rate: 4e-3, decay: 0.3}, random, func(g *nn.Graph, batch []Sample) *nn.Tensor {
		return p.logOdds(g, len(batch), func(i int) *signals { return &batch[i].signals })
	})
}
