package app

import (
	"bytes"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"catchword/core/method"
	"catchword/core/read"
	"catchword/core/related"
	"catchword/library"
)

// surrounded gives a method what lies outside the document.
type surrounded struct {
	Extractor
	around *method.Surroundings
}

// within sets the surroundings of every request. If it is called twice, the first call holds.
func (c crew) within(around *method.Surroundings) crew {
	plain := c.newExtractor
	c.newExtractor = func() Extractor { return surrounded{plain(), around} }
	return c
}

func (x surrounded) Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	req.Surroundings = x.around
	return x.Extractor.Extract(ctx, doc, req)
}

// surroundings are the library's. They cost nothing until a method asks.
func (d *Desk) surroundings() *method.Surroundings {
	return &method.Surroundings{Collection: libraryCollection{d.Library}, Thesaurus: d.thesaurus, Retrained: d.Library.MethodModel}
}

// amongInputs makes the inputs each other's collection, for a method that wants
// one. They are then read twice, so standard input is kept in memory.
func (e *Engine) amongInputs(ctx context.Context, c crew, inputs *Inputs, methodName string) (crew, error) {
	if method.IsProduct(methodName) {
		return c, nil
	}
	info, err := method.Describe(methodName)
	if err != nil || !info.Needs.Has(method.NeedsCollection) {
		return c, err
	}
	again := Inputs{Paths: inputs.Paths, Password: inputs.Password}
	if inputs.Stdin != nil && slices.Contains(inputs.Paths, StandardInput) {
		stream, err := io.ReadAll(inputs.Stdin)
		if err != nil {
			return c, err
		}
		inputs.Stdin, again.Stdin = bytes.NewReader(stream), bytes.NewReader(stream)
	}
	collection, err := newBatch(func(yield func(*read.Document) bool) {
		for chunk := range Read(ctx, e, again, func(doc *read.Document, _ string) *read.Document { return doc }) {
			for _, r := range chunk {
				if r.Err == nil && !yield(r.Value) { // An input's own turn reports its error.
					return
				}
			}
		}
	})
	return c.within(&method.Surroundings{Collection: collection}), err
}

func newBatch(documents iter.Seq[*read.Document]) (related.Collection, error) {
	quick, err := method.BundledQuick()
	if err != nil {
		return nil, err
	}
	return related.NewBatch(documents, quick.Statistics), nil
}

// libraryCollection answers from the search index.
type libraryCollection struct{ library *library.Library }

const (
	// soughtTerms is how many of a document's terms its neighbours are sought by.
	soughtTerms = 15
	mostCiters  = 200
)

func (c libraryCollection) Like(ctx context.Context, doc *read.Document, terms related.Terms, limit int) ([]*read.Document, error) {
	var words []string
	for _, term := range terms.Heaviest(soughtTerms) {
		words = append(words, term.Text)
	}
	ids, err := c.library.WithMostOf(ctx, words, limit+1)
	if err != nil {
		return nil, err
	}
	alike, err := c.others(doc, ids)
	return alike[:min(len(alike), limit)], err
}

func (c libraryCollection) Citing(ctx context.Context, doc *read.Document) ([]*read.Document, error) {
	ids, _, err := c.library.Search(ctx, library.Query{Text: doc.Title, Limit: mostCiters})
	if err != nil {
		return nil, err
	}
	return c.others(doc, ids)
}

func (c libraryCollection) others(doc *read.Document, ids []library.ID) (others []*read.Document, err error) {
	for _, id := range ids {
		other, err := c.library.GetWithText(id)
		if err != nil && !errors.Is(err, library.ErrNotFound) {
			return nil, err
		}
		if err == nil && other.Text.Text != doc.Text {
			others = append(others, other.Text)
		}
	}
	return others, nil
}
