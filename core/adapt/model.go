package adapt

import (
	"cmp"
	"context"
	"slices"

	"catchword/core/boost"
	"catchword/core/method"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
)

const (
	// selectedChance is the least probability of a phrase that a model stands by.
	selectedChance = 0.22
	// guessChance is the least for a tag that the text does not have. A short list
	// is better than one that is filled with guesses.
	guessChance = 0.1
	biasName    = "bias"
)

// Taste is what a model has learned besides its memos. Libraries store it.
type Taste struct {
	// Weights correct the prior's log odds, by the names of signals.
	Weights map[string]float32 `cbor:"1,keyasint"`
	// Labels are the tags' vectors, by a hash of their words.
	Labels map[uint32]Vector `cbor:"2,keyasint"`
}

// correction is a weight for each signal, and then the bias.
type correction [signalCount + 1]float32

func (c *correction) named() map[string]float32 {
	weights := map[string]float32{biasName: c[signalCount]}
	for s := range signalCount {
		weights[s.String()] = c[s]
	}
	return weights
}

// Model is one user's retrained model. It is safe for concurrent use.
type Model struct {
	prior      *Prior
	memory     *memory
	correction correction
}

// NewModel puts a stored model together.
func NewModel(prior *Prior, taste Taste, memos []Memo) *Model {
	decided := make([]Decisions, len(memos))
	for i := range memos {
		decided[i] = memos[i].Decisions
	}
	m := &Model{prior: prior, memory: newMemory(newTagSet(decided), taste.Labels, memos)}
	for s := range signalCount {
		m.correction[s] = taste.Weights[s.String()]
	}
	m.correction[signalCount] = taste.Weights[biasName]
	return m
}

// Suggest returns at most top phrases for a document, given a method's best
// Offers for it.
func (m *Model) Suggest(ctx context.Context, a *phrase.Analysis, list []method.Keyphrase, top int) ([]method.Keyphrase, error) {
	if len(a.Tokens) == 0 {
		return nil, nil
	}
	vectors, err := embed(ctx, opening(a))
	if err != nil {
		return nil, err
	}
	var suggestions []method.Keyphrase
	for i, c := range m.rank(look(a, list, vectors[0], m.memory.tags), 0, top) {
		c.Selected = c.Score >= selectedChance || i == 0
		suggestions = append(suggestions, c.Keyphrase)
	}
	return suggestions, nil
}

func (m *Model) rank(s *sight, without uint64, top int) []contender {
	contenders := m.memory.contenders(s, without)
	return m.correction.choose(contenders, m.prior.judge(contenders), top)
}

// choose returns the best contenders in order, with their scores.
func (c *correction) choose(contenders []contender, priorOdds []float32, top int) []contender {
	var list []contender
	for i, contender := range contenders {
		contender.Score = float64(boost.Probability(priorOdds[i] + c[signalCount] + kernel.Dot(c[:signalCount], contender.signals[:])))
		if len(contender.Spans) > 0 || contender.Score >= guessChance {
			list = append(list, contender)
		}
	}
	slices.SortStableFunc(list, func(a, b contender) int { return cmp.Compare(b.Score, a.Score) })
	return list[:min(len(list), top)]
}
