package method

import (
	"context"

	"catchword/core/phrase"
)

// rake cuts the text into phrases at its stop words, scores each word by
// degree / frequency, where the degree adds up the lengths of the phrases that hold
// it, and each phrase by the sum over its words. It stands by a third as many
// phrases as there are words. The paper's best stop list is learned from keyphrases,
// and mostly adds verbs and adverbs; here the tagger, if there is one, takes those out.
// Phrases that repeat across a stop word are joined only where that makes a compound.
var rake = registration{
	Name: "rake", Family: statistical,
	Citation: "Rose et al. 2010",
	Summary:  "Runs of words between stop words, favouring words that occur in long runs.",
	Checks:   []Check{{Corpus: "inspec", Measure: "F1@M", Want: 37.2, Source: "paper"}},
	open:     plainRanker[rakeRanker],
}

type rakeRanker struct {
	weigher
	stems wordGraph
}

func (r *rakeRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	candidates := a.NounPhrases()
	r.stems.number(a, a.Nominals())
	degree, frequency := make([]float32, len(r.stems.words)), make([]float32, len(r.stems.words))
	for _, c := range candidates {
		for _, node := range r.stems.nodes[c.Model.Start:c.Model.End] {
			if node != noNode {
				degree[node] += float32(len(c.Occurrences) * c.Model.Len())
				frequency[node] += float32(len(c.Occurrences))
			}
		}
	}
	for node := range degree {
		degree[node] /= max(frequency[node], 1)
	}
	ranking := r.weigh(candidates, func(_ int, c *phrase.Candidate) float32 { return r.stems.total(c, degree) })
	ranking.Selected = (len(degree) + 2) / 3
	return ranking, nil
}
