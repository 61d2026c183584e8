package adapt

import (
	"cmp"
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
	// Judge is the file of one that is tuned to the user's concepts, if they have given any.
	Judge []byte `cbor:"3,keyasint,omitempty"`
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
	judge      *Judge // nil if the bundled one serves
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
	if judge, err := DecodeJudge(taste.Judge); err == nil { // One with other clues gives way, and the memos still count.
		m.judge = judge
	}
	return m
}

// Suggest returns at most top phrases for a document, given its vector and a
// method's best Offers for it.
func (m *Model) Suggest(a *phrase.Analysis, vector Vector, list []method.Keyphrase, top int) []method.Keyphrase {
	if len(a.Tokens) == 0 {
		return nil
	}
	return m.rank(m.memory.hear(look(a, list, vector, m.memory.tags), 0), top)
}

func (m *Model) rank(h *hearing, top int) []method.Keyphrase {
	contenders := h.contenders()
	return m.correction.choose(contenders, m.prior.judge(contenders), top)
}

// choose returns the best contenders in order, with their scores.
func (c *correction) choose(contenders []contender, priorOdds []float32, top int) (list []method.Keyphrase) {
	for i := range contenders {
		k := contenders[i].Keyphrase
		k.Score = float64(boost.Probability(priorOdds[i] + c[signalCount] + kernel.Dot(c[:signalCount], contenders[i].signals[:])))
		if k.Selected = k.Score >= selectedChance; len(k.Spans) > 0 || k.Score >= guessChance {
			list = append(list, k)
		}
	}
	slices.SortStableFunc(list, func(a, b method.Keyphrase) int { return cmp.Compare(b.Score, a.Score) })
	if len(list) > 0 {
		list[0].Selected = true
	}
	return list[:min(len(list), top)]
}
