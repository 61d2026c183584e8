package method

import (
	"context"
	"math"

	"catchword/core/phrase"
)

// tfIDF weighs each noun phrase by tf × log₂(N / (1 + df)). The document
// frequencies are those of the bundled training documents, so a result does not
// depend on what else is in a batch.
var tfIDF = registration{
	Name: "tfidf", Family: statistical, Needs: NeedsTagger,
	Citation: "Spärck Jones 1972",
	Summary:  "Noun phrases that are frequent here and rare elsewhere.",
	Checks:   []Check{pke("inspec", 33.9), pke("semeval2010", 17.8)},
	open:     plainRanker[tfIDFRanker],
}

type tfIDFRanker struct{ weigher }

func (r *tfIDFRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	idf, err := idfOf(a)
	if err != nil {
		return Ranking{}, err
	}
	return r.weigh(a.NounPhrases(), func(_ int, c *phrase.Candidate) float32 {
		return float32(len(c.Occurrences)) * atLength(idf.Phrase(a, c), len(a.Tokens))
	}), nil
}

// atLength corrects an IDF for a text that is longer than those that were counted,
// and so has more chances to hold any phrase: p becomes 1 − (1 − p)^(length/usual).
func atLength(idf float32, tokens int) float32 {
	const usualTokens = 300
	if tokens <= usualTokens {
		return idf
	}
	return float32(-math.Log2(1 - math.Pow(1-math.Exp2(-float64(idf)), float64(tokens)/usualTokens)))
}
