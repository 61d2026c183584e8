package app

import (
	"context"
	"iter"

	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
)

// Result is what became of one file or record.
type Result[T any] struct {
	// Name identifies the input in a message. It is set with Err or Warnings.
	Name     string
	Value    T
	Warnings []string
	Err      error
}

// each reads the inputs and works on every document, in parallel and in order.
func each[T any](
	ctx context.Context, e *Engine, c crew, inputs Inputs, newWorker func() func(context.Context, input, *read.Document) (T, error),
) iter.Seq[[]Result[T]] {
	return inOrder(ctx, c.workers, 0, e.chunks(ctx, inputs, c.chunk), func() func(context.Context, input) Result[T] {
		work := newWorker()
		return func(ctx context.Context, in input) (r Result[T]) {
			defer func() {
				if r.Err != nil || len(r.Warnings) > 0 {
					r.Name = in.name()
				}
			}()
			defer contain(&r.Err)
			var doc *read.Document
			if doc, r.Err = e.read(ctx, in, inputs.Password); r.Err == nil {
				r.Warnings = doc.Warnings
				r.Value, r.Err = work(ctx, in, doc)
			}
			return r
		}
	})
}

// Read yields the documents as render presents them, a few at a time and in the
// order of the inputs. Render runs on many goroutines.
func Read[T any](ctx context.Context, e *Engine, inputs Inputs, render func(doc *read.Document, language string) T) iter.Seq[[]Result[T]] {
	return each(ctx, e, e.plainCrew(), inputs, func() func(context.Context, input, *read.Document) (T, error) {
		return func(_ context.Context, _ input, doc *read.Document) (T, error) {
			return render(doc, languageOf(doc)), nil
		}
	})
}

// Extract is like Read, and finds each document's keyphrases. It stores nothing.
// The error is for a device that cannot be used.
func Extract[T any](
	ctx context.Context, s Suggester, inputs Inputs, req method.Request, render func(*read.Document, method.Result) T,
) (iter.Seq[[]Result[T]], error) {
	e := s.engine()
	c, err := s.showingCrew(ctx, req.Method, piecesIn(e.walk(ctx, inputs.Paths, nil)))
	if err == nil && s == Suggester(e) { // A library is its own collection.
		c, err = e.amongInputs(ctx, c, &inputs, req.Method)
	}
	if err != nil {
		return nil, err
	}
	return each(ctx, e, c, inputs, func() func(context.Context, input, *read.Document) (T, error) {
		extractor := c.newExtractor()
		return func(ctx context.Context, _ input, doc *read.Document) (value T, err error) {
			result, err := extractor.Extract(ctx, doc, req)
			if err != nil {
				return value, err
			}
			return render(doc, result), nil
		}
	}), nil
}

func languageOf(doc *read.Document) string {
	if doc.Lang != "" {
		return doc.Lang
	}
	return phrase.Language(lang.Bundled(), doc)
}
