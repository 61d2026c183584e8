package method

import "catchword/core/neural"

// readerLSTM labels each word as the beginning of a keyphrase, the inside of one, or neither.
var readerLSTM = network{
	Info{
		Name: "reader-lstm", Citation: "Basaldella 2017, section 5.3", Checks: inThesis(40.1),
		Summary: "A bidirectional LSTM reads the text and marks the words of keyphrases.",
	},
	neural.Reader(neural.BiLSTM(600), neural.Dense(150), neural.ReLU),
}
