package app

import (
	"context"
	"errors"
	"slices"

	"catchword/library"
)

// Related is a document on the same topics as another.
type Related struct {
	Entry *library.Entry
	// Score is from 0 to 1.
	Score float64
	// Shared are the phrases and words that they have in common.
	Shared []string
}

// Related lists the documents that share most with one, best first. It does not
// wait for the search index to catch up.
func (d *Desk) Related(ctx context.Context, id library.ID, limit int) (related []Related, err error) {
	doc, err := d.Library.Get(id)
	if err != nil {
		return nil, err
	}
	l, err := d.lens()
	if err != nil {
		return nil, err
	}
	// The index has phrases as they were suggested, so only the blocks apply.
	doc.Offers.Suggestions = slices.DeleteFunc(doc.Offers.Suggestions, func(s library.Suggestion) bool {
		_, allowed := l.allow(doc.Lang, s.Phrase)
		return !allowed
	})
	similar, err := d.Library.Similar(ctx, &doc, limit)
	for _, s := range similar {
		if other, err := d.Library.Entry(s.ID); err == nil {
			related = append(related, Related{&other, s.Score, s.Shared})
		} else if !errors.Is(err, library.ErrNotFound) {
			return nil, err
		}
	}
	return related, err
}
