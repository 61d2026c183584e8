package method

import (
	"context"
	"slices"

	"catchword/core/phrase"
)

// kCore lists single words by their core number: the largest k for which a word is
// in the part of the word graph where every word has k neighbours. Within a core,
// frequent words come first.
var kCore = registration{
	Name: "kcore", Family: graphBased, Needs: NeedsTagger,
	Citation: "Rousseau and Vazirgiannis 2015",
	Summary:  "Single words from the most closely knit part of the graph of words.",
	Checks:   singleWords,
	open:     plainRanker[kCoreRanker],
}

const kCoreWindow = 4

type kCoreRanker struct{ wordRanker }

func (r *kCoreRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.number(a, a.Nominals())
	// The paper's window slides over the words that are kept.
	r.linkWithin(slices.DeleteFunc(slices.Clone(r.nodes), func(node int32) bool { return node == noNode }), kCoreWindow, 1)
	cores, counts := r.Cores(), r.counts()
	return r.rankWords(a, func(node int32) float32 { return float32(cores[node]) + counts[node]/(counts[node]+1) }), nil
}
