package method

import (
	"context"

	"catchword/core/phrase"
)

// positionRank is SingleRank with jumps to each word in proportion to Σ 1/position
// over its occurrences. The paper allows phrases of up to three words; here longer
// ones follow all the others.
var positionRank = registration{
	Name: "positionrank", Family: graphBased, Needs: NeedsTagger,
	Citation: "Florescu and Caragea 2017",
	Summary:  "PageRank on a graph of words, biased towards those that come early and often.",
	Checks:   []Check{pke("inspec", 31.9), pke("duc2001", 28.0)},
	open:     plainRanker[positionRanker],
}

const positionRankLongest = 3

type positionRanker struct{ wordRanker }

func (r *positionRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.build(a, wideWindow)
	bias := make([]float32, len(r.words))
	for i, node := range r.nodes {
		if node != noNode {
			bias[node] += 1 / float32(i+1)
		}
	}
	ranking := r.rankPhrases(a.NounPhrases(), bias)
	putLast(ranking.Entries, func(c *phrase.Candidate) bool { return r.size(c) > positionRankLongest })
	return ranking, nil
}
