package method

import (
	"context"

	"catchword/core/phrase"
)

// firstPhrases is the baseline of Gallina, Boudin and Daille: the noun phrases
// in the order of their first occurrence.
var firstPhrases = registration{
	Name: "firstphrases", Family: statistical, Needs: NeedsTagger,
	Citation: "Gallina, Boudin and Daille 2020",
	Summary:  "The noun phrases that come first: a baseline.",
	Checks:   []Check{pke("inspec", 28.1)},
	open:     plainRanker[firstPhrasesRanker],
}

type firstPhrasesRanker struct{ weigher }

func (r *firstPhrasesRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	return r.weigh(a.NounPhrases(), func(i int, _ *phrase.Candidate) float32 { return 1 / float32(1+i) }), nil
}
