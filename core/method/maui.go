package method

import (
	"catchword/core/classify"
	"catchword/core/pipeline"
)

// maui is bagged decision trees on Kea's two features, the phrase's length, its
// spread, how often it was a keyphrase in training, and four features of links.
// Candidates have up to three words. The links are those of the loaded
// vocabularies where the paper has Wikipedia's, so being a concept's label stands
// for being a link's anchor. With no vocabulary, the first five features decide.
var maui = composition{
	Info{
		Name: "maui", Family: supervisedFamily,
		Citation: "Medelyan, Frank and Witten 2009",
		Summary:  "Bagged trees that also know which phrases were keyphrases before, and a vocabulary's links.",
		Checks:   []Check{{Corpus: "citeulike180", Measure: "F1@10", Above: "kea", TrainOn: "citeulike180"}},
	},
	pipeline.Settings{
		Candidates: pipeline.NGrams, Longest: 3,
		Features: []string{"tfidf", "first-occurrence", "words", "spread", "keyphraseness", "concept", "node-degree", "relatedness", "linkage"},
		Scorer:   classify.BaggedTrees,
	},
}
