package method

import "catchword/core/pipeline"

// dikpe sums four features with the weights of the thesis's Table 2.4:
//
//	score = 0.10 frequency + 0.32 height + 0.16 depth + 0.12 lifespan
//
// Two features differ from the thesis's definitions, and docs/experiments.md has
// the figures each way. Its height grows with the first occurrence's position, and
// so rewards a late one; here an early one scores more. Its frequency, the share of
// sentences, is too small to count at that weight; here it is relative to the mean
// of single words, or of longer phrases.
//
// Candidates have the parts of speech of the language's keyphrases, which is all
// that retraining changes. Arabic is counted by lemmas (thesis 2.2.1.1).
var dikpe = composition{
	Info{
		Name: "dikpe", Family: supervisedFamily,
		Citation: "Pudota et al. 2010; Basaldella 2017, 2.3.3.3",
		Summary:  "Phrases with a keyphrase's parts of speech, by how early, late and often they occur.",
		Checks: []Check{
			{Corpus: "semeval2010", Measure: "F1@15", Want: 10, Source: "paper"},
			{Corpus: "akec", Measure: "P@5", Want: 46, Source: "paper"},
		},
	},
	pipeline.Settings{
		Candidates: pipeline.Patterns, Lemmatise: true,
		Features: []string{"type-frequency", "earliness", "depth", "lifespan"},
		Scorer:   pipeline.Weighted,
		Weights:  map[string]float32{"type-frequency": 0.10, "earliness": 0.32, "depth": 0.16, "lifespan": 0.12},
	},
}
