package method

import "catchword/core/neural"

// readerLSTMCNN is the twin reader with convolutions for its summary.
var readerLSTMCNN = network{
	Info{
		Name: "reader-lstm-cnn", Citation: "Basaldella 2017, section 5.4.2", Checks: inThesis(41.5),
		Summary: "Convolutions sum up the text, and an LSTM marks keyphrases with that summary in view.",
	},
	twinReader(textConvolutions(60)),
}

// textConvolutions turn a text into one vector of so many values.
func textConvolutions(outputs int) neural.Layer {
	return neural.Chain(
		neural.Convolution(128, 32, 4), neural.Pool,
		neural.Convolution(128, 8, 2), neural.Pool,
		neural.Convolution(outputs, 4, 1), neural.Peaks,
	)
}
