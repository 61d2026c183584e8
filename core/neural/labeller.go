package neural

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"catchword/core/crf"
	"catchword/core/nn"
)

// The labels of words.
const (
	outside = iota
	begins
	inside
	labels
)

// keyWeight is what the thesis's author gave the words of keyphrases in the loss.
const keyWeight = 10

// Reader labels each word with a softmax over the layers' output (thesis 5.3).
func Reader(layers ...Layer) Architecture {
	return Architecture{Threshold: 0.5, Epochs: 10, Rate: 4e-3, build: func(k *kit) judge { return newLabeller(k, layers, nil) }}
}

// Field labels the words together, with a conditional random field over the layers' output.
func Field(layers ...Layer) Architecture {
	return Architecture{Threshold: 0.3, Epochs: 14, Rate: 7e-3, build: func(k *kit) judge {
		transitions := nn.NewTransitions("transitions", labels)
		k.add(transitions)
		return newLabeller(k, layers, transitions)
	}}
}

type labeller struct {
	emit step
	// transitions is nil if each word is labelled alone.
	transitions *nn.Param
}

func newLabeller(k *kit, layers []Layer, transitions *nn.Param) *labeller {
	emit, _ := Chain(Chain(layers...), Dense(labels))(k, nn.Width)
	return &labeller{emit, transitions}
}

// score gives a mention the chance that its words are labelled as one whole phrase.
func (l *labeller) score(g *nn.Graph, passages []*passage) {
	// With no transitions, a chain is a softmax for each word.
	chain, emissions := crf.NewChain(labels), l.emit(g, wordsOf(g, passages))
	if l.transitions != nil {
		chain = l.transitions.Chain()
	}
	var lattice crf.Lattice
	var path []int
	for i, p := range passages {
		lattice.Run(chain, emissions.rows.Data[emissions.spans[i].Start*labels:emissions.spans[i].End*labels])
		for j := range p.mentions {
			m := &p.mentions[j]
			for path = append(path[:0], begins); len(path) < m.Len(); {
				path = append(path, inside)
			}
			chance := lattice.Probability(m.Start, path...)
			if m.End < len(p.words) {
				chance -= lattice.Probability(m.Start, append(path, inside)...)
			}
			m.chance = float32(max(chance, 0))
		}
	}
}

func (l *labeller) loss(g *nn.Graph, passages []*passage, _ *rand.Rand) *nn.Tensor {
	var all []int
	for _, p := range passages {
		all = append(all, p.labels()...)
	}
	emissions, share := l.emit(g, wordsOf(g, passages)), 1/float32(len(all))
	if l.transitions != nil {
		return g.ChainLoss(l.transitions, emissions.rows, emissions.spans, all, share)
	}
	right, weights := make([][]int, len(all)), make([]float32, len(all))
	for i, label := range all {
		if right[i], weights[i] = all[i:i+1], share; label != outside {
			weights[i] *= keyWeight
		}
	}
	return g.Choice(emissions.rows, right, weights)
}

// labels marks the keyphrases, and of two that overlap, the longer.
func (p *passage) labels() []int {
	marks := make([]int, len(p.words))
	right := slices.DeleteFunc(slices.Clone(p.mentions), func(m mention) bool { return !m.right })
	slices.SortStableFunc(right, func(a, b mention) int { return cmp.Compare(b.Len(), a.Len()) })
	for _, m := range right {
		if words := marks[m.Start:m.End]; slices.Max(words) == outside {
			for i := range words {
				words[i] = inside
			}
			words[0] = begins
		}
	}
	return marks
}
