package method

import "catchword/core/neural"

// contextualCRF is biLSTMCRF on the vectors of the bundled encoder, which stands in for SciBERT and is not trained.
var contextualCRF = network{
	Info{
		Name: "contextual-crf", Citation: "Sahrawat et al. 2020",
		Summary: "The same LSTM and random field, on vectors of words in their context.",
		Checks:  []Check{{Corpus: "inspec", Measure: "F1@10", Above: "bilstm-crf"}},
	},
	neural.InContext(biLSTMCRF.Architecture),
}
