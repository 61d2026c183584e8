package app

import (
	"context"
	"errors"
	"iter"
	"slices"

	"catchword/core/method"
	"catchword/core/rerank"
	"catchword/library"
)

// Refined is what became of one document that awaited a better method.
type Refined struct {
	library.Refinement
	Name string
	// Err says why the document keeps the phrases that it had.
	Err error
}

// Refine runs the methods that are pending. It replaces the suggestions of a
// reviewed document only if the user asked for that. What it does not finish
// stays pending, also after a crash. Report is called before the first document
// and after each batch. A second call waits for the first.
func (d *Desk) Refine(ctx context.Context, report func(batch []Refined, done, total int)) error {
	if !send(ctx, d.shared().refining, struct{}{}) {
		return ctx.Err()
	}
	defer func() { <-d.shared().refining }()
	pending, err := d.Library.Pending()
	if err != nil || len(pending) == 0 {
		return err
	}
	done := 0
	report(nil, done, len(pending))
	// The first document stands for the rest. If it cannot be read, its own turn says so.
	first, _ := d.Library.GetWithText(pending[0])
	c, err := d.crewFor(ctx, first.Pending, func() int {
		if first.Text == nil {
			return 0
		}
		return len(pending) * rerank.EstimatePieces(int64(len(first.Text.Text)))
	})
	if err != nil {
		return err
	}
	return inBatches(ctx, func(ctx context.Context) iter.Seq[[]Refined] {
		return inOrder(ctx, max(c.workers-d.Engine.SpareCores, 1), 0, slices.Chunk(pending, 1), func() func(context.Context, library.ID) Refined {
			extractor := c.newExtractor()
			return func(ctx context.Context, id library.ID) Refined { return d.refine(ctx, extractor, id) }
		})
	}, func(batch []Refined) error {
		refinements := make([]library.Refinement, len(batch))
		for i, r := range batch {
			if errors.Is(r.Err, library.ErrDamaged) {
				return r.Err
			}
			refinements[i] = r.Refinement
		}
		if err := d.Library.Refine(refinements); err != nil {
			return err
		}
		done += len(batch)
		report(batch, done, len(pending))
		return nil
	})
}

func (d *Desk) refine(ctx context.Context, extractor Extractor, id library.ID) (r Refined) {
	defer contain(&r.Err)
	doc, err := d.Library.GetWithText(id)
	r.Refinement, r.Name = library.Refinement{ID: id, Content: doc.Content, Requests: doc.Requests, Keep: true}, Name(&doc.Entry)
	if errors.Is(err, library.ErrNotFound) || err == nil && (doc.Pending == "" || doc.Reviewed && !doc.Urgent) {
		return r
	}
	if r.Err = err; err == nil {
		var result method.Result
		result, r.Err = extractor.Extract(ctx, doc.Text, method.Request{
			Method: doc.Pending, Style: method.Style(doc.Style), Top: storedPhrases, Lang: doc.Lang,
		})
		r.Suggestions, r.Keep = suggestionsOf(result), r.Err != nil
	}
	return r
}
