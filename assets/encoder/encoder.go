// Package encoder embeds granite-embedding-107m-multilingual (IBM, Apache-2.0) as core/nn/convert writes it.
// docs/encoder.md is its model card. It is a package of its own so that a change to a small asset does
// not compile these large ones again.
package encoder

import _ "embed" // for the directives below

// The encoder's files. They must not be changed.
var (
	//go:embed tokenizer.bin
	Tokenizer []byte
	//go:embed embeddings.bin
	Embeddings []byte
	//go:embed other-scripts.bin
	OtherScripts []byte
	//go:embed layers.bin
	Layers []byte
)
