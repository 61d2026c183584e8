package method

import "catchword/core/neural"

// ksLSTM selects keyphrases among noun phrases, as answers are selected for a question.
// The thesis gives no sizes for it; these are those of the twin reader.
var ksLSTM = network{
	Info{
		Name: "ks-lstm", Citation: "Basaldella 2017, section 5.5.1", Checks: inThesis(40.3),
		Summary: "Two LSTMs read the text and a candidate, and a classifier judges the pair.",
	},
	neural.Selector(lstmBranch, lstmBranch, neural.Dense(150), neural.Tanh),
}

var lstmBranch = neural.Chain(neural.BiLSTM(300), neural.Ends, neural.Dense(150), neural.Tanh)
