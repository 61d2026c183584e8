package app

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"catchword/core/adapt"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/library"
)

// student is one goroutine's tools, and the document that it is at.
type student struct {
	extractor *method.Extractor
	indexer   *adapt.Indexer
	doc       library.Document
	analysis  *phrase.Analysis
	gist      adapt.Gist
	// fresh says that the gist has more than is stored.
	fresh bool
}

func (s *student) complete(ctx context.Context, parts bool) error {
	if s.gist.Has(parts) {
		return nil
	}
	err := s.indexer.Complete(ctx, &s.gist, s.analysis, parts)
	s.fresh = err == nil
	return err
}

// studied is what became of a document. Its gist is set if it is to be stored.
type studied struct {
	content uint64
	gist    adapt.Gist
	err     error
}

// eachDecided analyses some of the entries for work, in parallel, and stores the gists that it completes.
func (d *Desk) eachDecided(
	ctx context.Context, indexes iter.Seq[[]int], entries []*library.Entry, work func(context.Context, *student, int) error, stored func(count int) error,
) error {
	return inBatches(ctx, func(ctx context.Context) iter.Seq[[]studied] {
		return inOrder(ctx, d.backgroundWorkers(), 0, indexes, func() func(context.Context, int) studied {
			s := &student{extractor: method.NewExtractor()}
			s.indexer = adapt.NewIndexer(s.extractor)
			return func(ctx context.Context, i int) (r studied) {
				defer contain(&r.err)
				if r.err = d.open(ctx, s, entries[i].ID); r.err == nil {
					r.err = work(ctx, s, i)
				}
				if s.fresh {
					r.content, r.gist = s.doc.Content, s.gist
				}
				return r
			}
		})
	}, func(batch []studied) error {
		gists := map[uint64]adapt.Gist{}
		for _, r := range batch {
			if r.err != nil && !errors.Is(r.err, library.ErrNotFound) { // A document may be removed meanwhile.
				return r.err
			} else if r.content != 0 {
				gists[r.content] = r.gist
			}
		}
		return cmp.Or(d.Library.PutGists(gists), stored(len(batch)))
	})
}

func (d *Desk) open(ctx context.Context, s *student, id library.ID) (err error) {
	s.fresh = false
	if s.doc, err = d.Library.GetWithText(id); err != nil {
		return err
	}
	if s.gist, err = d.Library.Gist(s.doc.Content); err != nil {
		return err
	}
	s.analysis, err = s.extractor.Analyse(ctx, s.doc.Text, s.doc.Lang)
	return err
}
