package method

import "catchword/core/neural"

// readerTwinLSTM is a reader that has a vector of the whole text beside each word.
var readerTwinLSTM = network{
	Info{
		Name: "reader-twin-lstm", Citation: "Basaldella 2017, section 5.4.1", Checks: inThesis(43.1),
		Summary: "One LSTM sums up the text, and a second marks keyphrases with that summary in view.",
	},
	twinReader(neural.BiLSTM(300), neural.Ends, neural.Dense(300), neural.ReLU),
}

// twinReader is the "right" network of Figure 5.2, given the "left" one.
func twinReader(left ...neural.Layer) neural.Architecture {
	return neural.Reader(neural.WithSummary(left...), neural.BiLSTM(300), neural.BiLSTM(150), neural.Dense(150), neural.ReLU)
}
