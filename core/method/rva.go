package method

import (
	"context"

	"catchword/core/nn/kernel"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/core/wordvec"
)

// rva, the Reference Vector Algorithm, trains GloVe on the document alone. The
// reference is the mean vector of the words of the title and the abstract, a word
// scores its cosine with that, and a phrase the sum over its words. Candidates have
// up to three words and occur in the title or the abstract; the rest follow them.
var rva = registration{
	Name: "rva", Family: embeddingBased,
	Citation: "Papagiannopoulou and Tsoumakas 2018",
	Summary:  "Trains word vectors on the document, and takes the abstract's most central phrases.",
	Checks:   []Check{published("semeval2010", 9.6)},
	open:     plainRanker[rvaRanker],
}

const (
	rvaLongest = 3
	// summaryWords nouns and adjectives stand for the abstract of a text that has none.
	summaryWords = 100
)

type rvaRanker struct {
	wordRanker
	grams
}

func (r *rvaRanker) Rank(ctx context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.numberContent(a)
	vectors, err := wordvec.GloVe(ctx, r.nodes, len(r.words))
	if err != nil {
		return Ranking{}, err
	}
	end, reference := summaryEnd(a), make([]float32, vectors.Width)
	for _, node := range r.nodes[:end] {
		if node != noNode {
			kernel.AddScaled(reference, vectors.At(int(node)), 1)
		}
	}
	cosines := vectors.Cosines(reference)
	candidates := r.upTo(a, rvaLongest, false)
	ranking := r.weigh(candidates, func(_ int, c *phrase.Candidate) float32 { return max(r.total(c, cosines), 1e-3) })
	putLast(ranking.Entries, func(c *phrase.Candidate) bool { return int(c.Occurrences[0].Start) >= end })
	return ranking, nil
}

// summaryEnd returns the number of tokens up to the end of the abstract.
func summaryEnd(a *phrase.Analysis) (end int) {
	for _, section := range a.Doc.Sections {
		if section.Kind == read.Abstract {
			for end < len(a.Tokens) && int(a.Tokens[end].Start) < section.End {
				end++
			}
			return end
		}
	}
	for nominals, words := a.Nominals(), 0; end < len(nominals) && words < summaryWords; end++ {
		if nominals[end] {
			words++
		}
	}
	return end
}
