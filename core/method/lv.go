package method

import (
	"context"
	"math"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// localVectors takes keywords to be the words that lie far from the bulk of the others:
//
//	S(w) = distance(mean, v(w)) / z
//
// where z is the number of the first sentence that holds w. Of the paper's two
// kinds of vector, v(w) is w's row in the document's term-term matrix, which needs no
// training. Only nouns and adjectives are listed, where there is a tagger.
var localVectors = registration{
	Name: "lv", Family: embeddingBased,
	Citation: "Papagiannopoulou, Tsoumakas and Papadopoulos 2020",
	Summary:  "Single words that come early and keep other company than most words do.",
	Checks:   singleWords,
	open:     plainRanker[localVectorRanker],
}

// singleWords is the check of a method that lists words, which only a partial match can credit.
var singleWords = []Check{{Corpus: "semeval2010", Measure: "partial-F1@10"}}

type localVectorRanker struct{ wordRanker }

func (r *localVectorRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.numberContent(a)
	r.linkWithin(r.nodes, wideWindow+1, 1)
	mean, meanSquare := make([]float64, len(r.words)), 0.0
	for node := range mean {
		for _, count := range r.Into(int32(node)) { // the matrix is symmetric
			mean[node] += float64(count) / float64(len(mean))
		}
		meanSquare += mean[node] * mean[node]
	}
	firstSentences, sentence := make([]float64, len(r.words)), 0.0
	for i, node := range r.nodes {
		if a.Tokens[i].At(lang.OpensSentence) {
			sentence++
		}
		if node != noNode && firstSentences[node] == 0 {
			firstSentences[node] = max(sentence, 1)
		}
	}
	return r.rankWords(a, func(node int32) float32 {
		square := meanSquare // less what the row's few counts change
		for other, count := range r.Into(node) {
			square += float64(count) * (float64(count) - 2*mean[other])
		}
		return float32(math.Sqrt(max(square, 0)) / firstSentences[node])
	}), nil
}
