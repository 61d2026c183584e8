package method

import "catchword/core/neural"

// biLSTMCRF has one LSTM layer of 100 units each way. The paper has two labels; three keep
// neighbouring phrases apart.
var biLSTMCRF = network{
	Info{
		Name: "bilstm-crf", Citation: "Alzaidy, Caragea and Giles 2019",
		Summary: "A bidirectional LSTM and a conditional random field mark the words of keyphrases.",
		Checks:  []Check{{Corpus: "inspec", Measure: "F1@10", Above: "crf"}},
	},
	neural.Field(neural.BiLSTM(200)),
}
