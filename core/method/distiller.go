package method

import (
	"catchword/core/classify"
	"catchword/core/pipeline"
)

// distiller scores dikpe's candidates with a perceptron on the seven features of
// thesis 2.3.3.1, trained on nine negatives to each positive (5.6). As there, one
// model learned from English papers and one from Arabic articles. No feature
// carries a word, so any other language takes the nearer of the two.
var distiller = composition{
	Info{
		Name: "distiller", Family: supervisedFamily,
		Citation: "Basaldella 2017, 2.3.3.4",
		Summary:  "A small network on seven statistics, trained in English and Arabic and used in any language.",
		Checks: []Check{
			{Corpus: "semeval2010", Measure: "F1@15", Want: 21, Source: "paper"},
			{Corpus: "akec", Measure: "P@5", Want: 61, Source: "paper"},
		},
	},
	pipeline.Settings{
		Candidates: pipeline.Patterns, Lemmatise: true,
		Features: []string{"tfidf", "sentence-frequency", "height", "depth", "lifespan", "frequency", "dpm"},
		Scorer:   classify.MLP, Negatives: 9,
	},
}
