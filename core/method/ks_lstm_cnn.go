package method

import "catchword/core/neural"

// ksLSTMCNN is ksCNN with an LSTM before each branch. The thesis does not give their size.
var ksLSTMCNN = network{
	Info{
		Name: "ks-lstm-cnn", Citation: "Basaldella 2017, section 5.5.3", Checks: inThesis(40.1),
		Summary: "LSTMs and convolutions turn the text and a candidate into two vectors, which are compared.",
	},
	neural.Comparer(neural.Chain(neural.BiLSTM(192), textConvolutions(128)), neural.Chain(neural.BiLSTM(192), phraseConvolution)),
}
