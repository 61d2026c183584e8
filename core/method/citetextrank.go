package method

import (
	"context"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/related"
)

// citeTextRank is SingleRank on the document and the sentences around its citations:
//
//	e(i,j) = Σ over types t, Σ over contexts c of that type: λₜ · sim(c,d) · (co-occurrences in c)
//
// The types are the text itself, the sentences that cite it, and those in which it
// cites others. The paper tunes λ on each corpus. Ours have no part to tune on, so
// every λ is 1. With no contexts, it is SingleRank.
var citeTextRank = registration{
	Name: "citetextrank", Family: graphBased, Needs: NeedsTagger | NeedsCollection,
	Citation: "Gollapalli and Caragea 2014",
	Summary:  "SingleRank with the sentences in which the document cites others, or is cited.",
	Checks:   []Check{{Corpus: "kdd", Measure: "F1@10", Above: "singlerank"}, {Corpus: "www", Measure: "F1@10", Above: "singlerank"}},
	open:     func(s setup) (Ranker, error) { return &citeTextRanker{around: s.around}, nil },
}

type citeTextRanker struct {
	wordRanker
	around *Surroundings
	tokens []lang.Token
}

func (r *citeTextRanker) Rank(ctx context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	idf, err := idfOf(a)
	if err != nil {
		return Ranking{}, err
	}
	citations, err := r.around.Citations(ctx, a)
	if err != nil {
		return Ranking{}, err
	}
	r.build(a, wideWindow)
	terms := related.TermsOf(a.Tokens, idf)
	for _, contexts := range [][]string{citations.Cited, citations.Citing} {
		for _, text := range contexts {
			r.tokens = a.Vocabulary.AppendParagraph(r.tokens[:0], text, 0, len(text))
			r.linkOutside(r.tokens, wideWindow, terms.Cosine(related.TermsOf(r.tokens, idf)))
		}
	}
	return r.rankPhrases(a.NounPhrases(), nil), ctx.Err()
}
