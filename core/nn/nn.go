// Package nn runs the bundled transformer encoder and small networks on top of it.
//
// An Encoder turns sequences of pieces into one vector a piece. A network is written once, as calls on a
// Graph: a zero Graph computes each call at once, and one from package learn records them for training.
package nn

import (
	"context"
	"sync"

	"catchword/assets/encoder"
	"catchword/core/nn/unigram"
)

// The shape of the bundled encoder.
const (
	// Width is the length of a piece's vector.
	Width = 384
	// MaxPieces is the most pieces of text in one sequence, which leaves room for the two that frame it.
	MaxPieces = 510
)

// An Encoder is a stack of transformer layers on some device. It is safe for concurrent use.
type Encoder interface {
	// Encode fills out with one vector for each piece of each sequence, in order.
	// A sequence's vectors do not depend on the other sequences.
	Encode(ctx context.Context, out []float32, sequences [][]int32) error
}

// Sequence frames the first MaxPieces pieces for an encoder. Piece i becomes row i+1, and with
// the untouched layers row 0 is the vector of the whole text.
func Sequence(pieces []unigram.Piece) []int32 {
	pieces = pieces[:min(len(pieces), MaxPieces)]
	sequence := append(make([]int32, 0, len(pieces)+2), unigram.Begin)
	for _, p := range pieces {
		sequence = append(sequence, p.ID)
	}
	return append(sequence, unigram.End)
}

// Rows counts the pieces of the sequences.
func Rows(sequences [][]int32) int {
	rows := 0
	for _, s := range sequences {
		rows += len(s)
	}
	return rows
}

// Leading counts the first sequences that together have at most the given number of pieces. It takes at least one.
func Leading(sequences [][]int32, pieces int) int {
	for i, s := range sequences {
		if pieces -= len(s); pieces < 0 {
			return max(i, 1)
		}
	}
	return len(sequences)
}

// A Model is a pretrained encoder.
type Model struct {
	Pieces     *unigram.Model
	Embeddings *Embeddings
	Stack      *Stack // all the layers, as published
}

// Files are the contents of a model's files.
type Files struct{ Tokenizer, Embeddings, OtherScripts, Layers []byte }

// ParseModel opens a model's files, and goes on using their memory.
func ParseModel(files Files) (*Model, error) {
	pieces, err := unigram.Parse(files.Tokenizer)
	if err != nil {
		return nil, err
	}
	embeddings, err := ParseEmbeddings(files.Embeddings, files.OtherScripts)
	if err != nil {
		return nil, err
	}
	stack, err := ParseStack(files.Layers, embeddings)
	if err != nil {
		return nil, err
	}
	return &Model{pieces, embeddings, stack}, nil
}

var bundled = sync.OnceValue(func() *Model {
	m, err := ParseModel(Files{encoder.Tokenizer, encoder.Embeddings, encoder.OtherScripts, encoder.Layers})
	if err != nil {
		panic("nn: the program was built with a bad encoder: " + err.Error())
	}
	return m
})

// Bundled is the encoder inside the program. Opening it reads only the files' headers.
func Bundled() *Model { return bundled() }
