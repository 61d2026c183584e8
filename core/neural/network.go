package neural

import (
	"context"
	"math/rand/v2"
	"slices"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
)

const (
	// passagesAtOnce bounds the memory that a long document needs.
	passagesAtOnce = 8
	// inputLength is what a word's vector is stretched to, so that its values are large enough to learn from.
	inputLength = 12
)

// A judge gives phrases their chances, and learns to.
type judge interface {
	// score sets the chance of each mention.
	score(g *nn.Graph, passages []*passage)
	// loss returns nil if the passages teach nothing.
	loss(g *nn.Graph, passages []*passage, random *rand.Rand) *nn.Tensor
}

// An Architecture is a network before it has weights.
type Architecture struct {
	build      func(*kit) judge
	contextual bool
	// Selects says that it judges whole noun phrases, where others label words.
	Selects bool
	// Threshold is the chance from which the network would give a phrase.
	Threshold float32
	// Epochs and Rate suit it when it is trained from the start.
	Epochs int
	Rate   float64
}

// InContext gives words the encoder's vectors in their passage, in place of its static ones.
func InContext(a Architecture) Architecture {
	a.contextual = true
	return a
}

// A Network is an architecture with weights. Scoring is safe for concurrent use.
type Network struct {
	Architecture
	judge  judge
	params []*nn.Param
}

// New returns an untrained network.
func (a Architecture) New(seed uint64) *Network { return a.network(rand.New(rand.NewPCG(seed, 0))) }

func (a Architecture) network(random *rand.Rand) *Network {
	k := &kit{random: random}
	judge := a.build(k)
	return &Network{a, judge, k.params}
}

// Open reads what Marshal wrote.
func (a Architecture) Open(file []byte) (*Network, error) {
	n := a.network(nil)
	return n, nn.UnmarshalRounded(file, n.params)
}

// Marshal returns the weights, rounded to a byte each.
func (n *Network) Marshal() []byte { return nn.MarshalRounded(n.params) }

// Weigh returns a weight for each of the cutter's candidates. It resets the graph.
func (n *Network) Weigh(ctx context.Context, g *nn.Graph, cutter *Cutter, a *phrase.Analysis) ([]float32, error) {
	passages := cutter.cut(a)
	for batch := range slices.Chunk(passages, passagesAtOnce) {
		if err := cutter.embed(ctx, a, batch); err != nil {
			return nil, err
		}
		g.Reset()
		n.judge.score(g, batch)
		for _, p := range batch {
			p.words = nil
		}
	}
	return weights(len(cutter.Candidates(a)), passages), nil
}

// input lays sequences of vectors one after another.
func input(g *nn.Graph, sequences [][]vector) flow {
	lengths := make([]int, len(sequences))
	for i, vectors := range sequences {
		lengths[i] = len(vectors)
	}
	vectors := slices.Concat(sequences...)
	rows := g.Input(len(vectors), nn.Width)
	for i, v := range vectors {
		kernel.Affine(rows.Row(i), v, inputLength, 0)
	}
	return flow{rows, nn.Spans(lengths...)}
}

func wordsOf(g *nn.Graph, passages []*passage) flow {
	sequences := make([][]vector, len(passages))
	for i, p := range passages {
		sequences[i] = p.words
	}
	return input(g, sequences)
}
