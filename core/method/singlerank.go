package method

import (
	"context"

	"catchword/core/phrase"
)

// singleRank is TextRank with a wider window, and edges that weigh as much as
// their words co-occur. A noun phrase gets the sum of its words' ranks.
var singleRank = registration{
	Name: "singlerank", Family: graphBased, Needs: NeedsTagger,
	Citation: "Wan and Xiao 2008",
	Summary:  "PageRank on a graph of words, weighted by how often they occur near each other.",
	Checks:   []Check{pke("inspec", 34.2), pke("duc2001", 24.8)},
	open:     plainRanker[singleRanker],
}

// wideWindow is the paper's window, in tokens, which most later methods keep.
const wideWindow = 10

type singleRanker struct{ wordRanker }

func (r *singleRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.build(a, wideWindow)
	return r.rankPhrases(a.NounPhrases(), nil), nil
}
