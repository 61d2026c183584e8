package method

import "catchword/core/neural"

// ksCNN ranks noun phrases by the cosine between their learned vectors and that of the text.
var ksCNN = network{
	Info{
		Name: "ks-cnn", Citation: "Basaldella 2017, section 5.5.2", Checks: inThesis(38.2),
		Summary: "Convolutions turn the text and a candidate into two vectors, which are compared.",
	},
	neural.Comparer(textConvolutions(128), phraseConvolution),
}

var phraseConvolution = neural.Chain(neural.Convolution(128, 4, 1), neural.Peaks)
