package method

import (
	"context"

	"catchword/core/phrase"
)

// textRank runs PageRank on an unweighted graph of the nouns and adjectives that
// stand side by side. The paper joins the best third of the words into phrases,
// which leaves too few for a list of any length; as in pke, each noun phrase gets
// the sum of its words' ranks instead.
var textRank = registration{
	Name: "textrank", Family: graphBased, Needs: NeedsTagger,
	Citation: "Mihalcea and Tarau 2004",
	Summary:  "PageRank on a graph of words that stand side by side.",
	Checks:   []Check{pke("inspec", 33.9)},
	open:     plainRanker[textRanker],
}

type textRanker struct{ wordRanker }

func (r *textRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.build(a, 2)
	r.Reweigh(func(_, _ int32, _ float32) float32 { return 1 })
	return r.rankPhrases(a.NounPhrases(), nil), nil
}
