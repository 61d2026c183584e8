package method

// corrRNN is copyRNN that writes its phrases one after another. Coverage turns it away from the
// parts of the text that earlier phrases attended to, and review lets it attend to those phrases.
var corrRNN = generator{
	Name: "corrrnn", Citation: "Chen, Zhang, Wu, Yan and Li 2018",
	Summary:    "Like copyrnn, but each phrase heeds those before it, so the list repeats itself less.",
	Checks:     []Check{onACM("distinct@10", "copyrnn"), onACM("F1@5", ""), onACM("absent-R@10", "")},
	Correlated: true,
	epochs:     1, rate: 8e-4,
}
