package method

import (
	"context"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/related"
)

// expandRank is SingleRank on the document and its nearest neighbours:
//
//	e(i,j) = Σ sim(d₀,dₖ) × (co-occurrences of i and j in dₖ)
//
// where sim is the cosine of TF-IDF vectors. The neighbours come from the library
// or the batch. With none, it is SingleRank.
var expandRank = registration{
	Name: "expandrank", Family: graphBased, Needs: NeedsTagger | NeedsCollection,
	Citation: "Wan and Xiao 2008",
	Summary:  "SingleRank with the help of the most similar documents of the library or the batch.",
	Checks:   []Check{{Corpus: "duc2001", Measure: "F1@10", Above: "singlerank"}},
	open:     func(s setup) (Ranker, error) { return &expandRanker{collection: s.around.Collection}, nil },
}

const (
	expandNeighbours = 5
	// neighbourBytes is how much of a neighbour is read, so that a book among them costs no more than a paper.
	neighbourBytes = 64 << 10
)

type expandRanker struct {
	wordRanker
	collection related.Collection
	tokens     []lang.Token
}

func (r *expandRanker) Rank(ctx context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.build(a, wideWindow)
	if r.collection == nil {
		return r.rankPhrases(a.NounPhrases(), nil), nil
	}
	idf, err := idfOf(a)
	if err != nil {
		return Ranking{}, err
	}
	terms := related.TermsOf(a.Tokens, idf)
	neighbours, err := r.collection.Like(ctx, a.Doc, terms, expandNeighbours)
	if err != nil {
		return Ranking{}, err
	}
	for _, neighbour := range neighbours {
		r.tokens = related.AppendOpening(r.tokens[:0], a.Vocabulary, neighbour, neighbourBytes)
		r.linkOutside(r.tokens, wideWindow, terms.Cosine(related.TermsOf(r.tokens, idf)))
	}
	return r.rankPhrases(a.NounPhrases(), nil), nil
}
