package app

import (
	"context"
	"errors"
	"iter"
	"slices"

	"catchword/core/adapt"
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
	// gist is set if it is to be stored.
	gist *adapt.Gist
}

// Refine runs the methods that are pending. It replaces the suggestions of a
// reviewed document only if the user asked for that. What it does not finish
// stays pending, also after a crash. When no document waits, it computes the vectors
// that vocabularies and retraining need. Report is called at the start of each
// stage and after each batch, which is nil for vectors alone. A second call waits for the first.
func (d *Desk) Refine(ctx context.Context, report func(batch []Refined, done, total int)) error {
	if !send(ctx, d.shared().refining, struct{}{}) {
		return ctx.Err()
	}
	defer func() { <-d.shared().refining }()
	for more := true; more; {
		err := d.followVocabularies()
		if err == nil {
			err = d.refinePending(ctx, report)
		}
		if err == nil {
			more, err = d.encodeAhead(ctx, func(done, total int) { report(nil, done, total) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Desk) refinePending(ctx context.Context, report func(batch []Refined, done, total int)) error {
	pending, err := d.Library.Pending()
	if err != nil || len(pending) == 0 {
		return err
	}
	done := 0
	report([]Refined{}, done, len(pending))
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
		refinements, gists := make([]library.Refinement, len(batch)), map[uint64]adapt.Gist{}
		for i, r := range batch {
			if errors.Is(r.Err, library.ErrDamaged) {
				return r.Err
			}
			if refinements[i] = r.Refinement; r.gist != nil {
				gists[r.Content] = *r.gist
			}
		}
		if err := errors.Join(d.Library.Refine(refinements), d.Library.PutGists(gists)); err != nil {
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
	stored, gistErr := d.Library.Gist(doc.Content)
	if r.Err = errors.Join(err, gistErr); r.Err != nil {
		return r
	}
	gist := stored
	result, err := extractor.Extract(withGist(ctx, &gist), doc.Text, method.Request{
		Method: doc.Pending, Style: method.Style(doc.Style), Top: storedPhrases, Lang: doc.Lang,
	})
	r.Suggestions, r.Keep, r.Err = suggestionsOf(result), err != nil, err
	if len(gist.Whole) > len(stored.Whole) || len(gist.Parts) > len(stored.Parts) {
		r.gist = &gist
	}
	return r
}
