package crf

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// The labels of a Tagger.
const (
	Outside = iota
	Inside
	labels
)

const (
	slotBits = 18
	// weightScale is the steps of a stored weight in one unit of score.
	weightScale = 64
)

// Slot is the place of a feature's weight. Features that share one share a weight.
type Slot uint32

// SlotOf returns the slot for a well-spread hash of a feature.
func SlotOf(hash uint64) Slot { return Slot(hash >> (64 - slotBits)) }

// Sequence has the same number of features at each position.
type Sequence struct {
	Features []Slot
	// Labels is needed only for training.
	Labels []int
}

// Tagger labels positions Inside or Outside. Its fields are exported for
// encoding. It is safe for concurrent use.
type Tagger struct {
	Chain Chain
	// Width is the number of features at a position.
	Width int
	// Weights holds, as a signed byte, what each slot says for Inside.
	Weights []byte
}

// Emissions appends the scores of the positions that have the features.
func (t *Tagger) Emissions(emissions []float32, features []Slot) []float32 {
	for position := range slices.Chunk(features, t.Width) {
		sum := 0
		for _, slot := range position {
			sum += int(int8(t.Weights[slot]))
		}
		emissions = append(emissions, 0, float32(sum)/weightScale)
	}
	return emissions
}

// adaGrad steps each weight by its own history (Duchi, Hazan and Singer 2011).
type adaGrad struct{ weights, squares []float32 }

func (a adaGrad) step(i int, gradient float32) {
	// The damping keeps a feature that was met once from taking a full step.
	const rate, damping = 0.05, 1
	a.squares[i] += gradient * gradient
	a.weights[i] -= rate * gradient / float32(math.Sqrt(float64(a.squares[i]+damping)))
}

// Train fits a tagger by stochastic gradient descent on the likelihood. Stopping
// after a few passes takes the place of a penalty on the weights.
func Train(ctx context.Context, sequences []Sequence, width, passes int) (*Tagger, error) {
	t := &Tagger{Chain: NewChain(labels), Width: width, Weights: make([]byte, 1<<slotBits)}
	features := adaGrad{make([]float32, len(t.Weights)), make([]float32, len(t.Weights))}
	transitions := adaGrad{t.Chain.Transitions, make([]float32, len(t.Chain.Transitions))}
	random := rand.New(rand.NewPCG(1, 0))
	var lattice Lattice
	for range passes {
		for _, i := range random.Perm(len(sequences)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s := sequences[i]
			emissions := make([]float32, labels*len(s.Labels))
			for at, slot := range s.Features {
				emissions[at/width*labels+Inside] += features.weights[slot]
			}
			emissionsGrad, transitionsGrad := make([]float32, len(emissions)), make([]float32, len(transitions.weights))
			lattice.Run(t.Chain, emissions)
			lattice.Loss(s.Labels, emissionsGrad, transitionsGrad)
			for at, slot := range s.Features {
				features.step(int(slot), emissionsGrad[at/width*labels+Inside])
			}
			for at, gradient := range transitionsGrad {
				transitions.step(at, gradient)
			}
		}
	}
	for slot, weight := range features.weights {
		t.Weights[slot] = byte(int8(max(math.MinInt8, min(math.MaxInt8, math.Round(float64(weight)*weightScale)))))
	}
	return t, nil
}
