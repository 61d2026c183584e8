package method

import (
	"catchword/core/classify"
	"catchword/core/pipeline"
)

// anaphora is the best pipeline of thesis 3.5: a perceptron on the baseline's four
// features, DPM, and
//
//	numOfReference = pronouns that stand for the phrase / clauses
//	inAnaphora     = nominal and name anaphors that hold it / its sentences
//
// Package anaphora takes the place of Stanford's resolver. The text keeps its
// pronouns, which scored better there than substituting them.
var anaphora = composition{
	Info{
		Name: "anaphora", Family: supervisedFamily,
		Citation: "Basaldella, Chiaradia and Tasso 2016",
		Summary:  "A small network that also counts the pronouns and phrases that refer back to a phrase. English only.",
		Checks:   []Check{{Corpus: "semeval2010", Measure: "P@5", Want: 30, Source: "paper"}},
	},
	pipeline.Settings{
		Candidates: pipeline.Patterns,
		Features:   []string{"tfidf", "height", "lifespan", "sentence-frequency", "dpm", "references", "in-anaphora"},
		Scorer:     classify.MLP, Negatives: 9,
	},
}
