package method

import (
	"context"

	"catchword/core/nn/kernel"
	"catchword/core/phrase"
	"catchword/core/wordvec"
)

// embedRank ranks noun phrases by the cosine between their vectors and the document's.
var embedRank = registration{
	Info: Info{
		Name: "embedrank", Family: embeddingBased, Needs: NeedsTagger,
		Citation: "Bennani-Smires et al. 2018",
		Summary:  "The noun phrases whose meaning is closest to that of the whole document.",
		Checks:   []Check{published("inspec", 35.6), published("duc2001", 29.5)},
	},
	open: plainRanker[embedRanker],
}

type embedRanker struct {
	wordRanker
	static wordvec.Static
}

func (r *embedRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	phrases := a.NounPhrases()
	r.number(a, a.Nominals())
	words := r.static.Words(r.words)
	whole := make([]float32, words.Width)
	for node, count := range r.counts() {
		kernel.AddScaled(whole, words.At(node), count)
	}
	cosines := r.static.Phrases(a, phrases).Cosines(whole)
	return r.weigh(phrases, func(i int, _ *phrase.Candidate) float32 { return cosines[i] }), nil
}
