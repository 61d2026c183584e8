package method

import (
	"catchword/core/classify"
	"catchword/core/pipeline"
)

// ceke is naive Bayes on Kea's features, the parts of speech, three features of
// citation contexts and three that restate the first two. Candidates are runs of up
// to three nouns and adjectives with a noun for their head. A context is a sentence,
// not 100 tokens, and the threshold is fitted where the paper fixes it at 0.985.
var ceke = composition{
	Info{
		Name: "ceke", Family: supervisedFamily,
		Citation: "Caragea et al. 2014",
		Summary:  "Naive Bayes that also reads the sentences in which a paper cites and is cited.",
		Checks: []Check{
			{Corpus: "kdd", Measure: "F1@10", Above: "kea", Folds: 5},
			{Corpus: "www", Measure: "F1@10", Above: "kea", Folds: 5},
		},
	},
	pipeline.Settings{
		Candidates: pipeline.Nominal, Longest: 3,
		Features: []string{
			"tfidf", "first-occurrence", "pos-sequence", "in-cited", "in-citing", "citation-tfidf", "first-position", "high-tfidf", "early",
		},
		Scorer: classify.NaiveBayes,
	},
}
