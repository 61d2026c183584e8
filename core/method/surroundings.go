package method

import (
	"cmp"
	"context"

	"catchword/core/phrase"
	"catchword/core/pipeline"
	"catchword/core/related"
)

// Surroundings are what a method may use beside the document. Any part may be
// nil, and all are safe for concurrent use. One job keeps to one pointer, because
// an extractor opens its rankers again when that changes.
type Surroundings struct {
	// Collection is the library or the batch.
	Collection related.Collection
	// Thesaurus returns the loaded vocabularies, or nil.
	Thesaurus func(ctx context.Context) (Thesaurus, error)
	// Retrained returns what Learn made for a method, or nil for the bundled model.
	Retrained func(method string) ([]byte, error)

	// model is used whatever the method's file or Retrained holds.
	model []byte
}

// With returns surroundings for one method, in which it uses a model from Learn.
func (s Surroundings) With(model []byte) *Surroundings {
	s.model = model
	return &s
}

// Thesaurus is a controlled vocabulary as a graph of concepts.
type Thesaurus = pipeline.Thesaurus

func orNothing(around *Surroundings) *Surroundings { return cmp.Or(around, &Surroundings{}) }

// Citations returns the sentences in which other works cite the document, and those in which it cites them.
func (s *Surroundings) Citations(ctx context.Context, a *phrase.Analysis) (related.Citations, error) {
	return related.CitationsOf(ctx, a, s.Collection)
}
