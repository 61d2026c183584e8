package method

// copyRNN reads the text with a bidirectional GRU. A second GRU attends to it and writes a phrase, taking each
// word from its lexicon or copying it from the text; a beam search finds the likeliest phrases.
//
// The paper's decoder is fed its last context. Ours is fed the text's states at the last word, so
// that training takes all the steps of a phrase at once.
var copyRNN = generator{
	Name: "copyrnn", Citation: "Meng, Zhao, Han, He, Brusilovsky and Chi 2017",
	Summary: "A recurrent network writes phrases word by word, so it can give ones that the text lacks.",
	Checks:  []Check{onACM("F1@5", "kea"), onACM("absent-R@10", "kea")},
	epochs:  5, rate: 3e-3,
}
