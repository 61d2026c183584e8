package method

import (
	"catchword/core/classify"
	"catchword/core/pipeline"
)

// kea is naive Bayes on two discretised features, TF-IDF and the first occurrence,
// with TF-IDF to break ties. Candidates are noun phrases, as in pke, where the
// paper has any three words: two features cannot tell a phrase from a piece of one.
// Whole noun phrases seldom nest, so none is dropped for being part of a better one.
var kea = composition{
	Info{
		Name: "kea", Family: supervisedFamily,
		Citation: "Witten et al. 1999",
		Summary:  "Naive Bayes on TF-IDF and the first occurrence: the first learned extractor.",
		Checks: []Check{
			{Corpus: "inspec", Measure: "F1@10", Want: 33.6, Source: "pke"},
			{Corpus: "semeval2010", Measure: "F1@10", Want: 19.7, Source: "pke"},
		},
	},
	pipeline.Settings{Candidates: pipeline.NounPhrases, Features: []string{"tfidf", "first-occurrence"}, Scorer: classify.NaiveBayes},
}
