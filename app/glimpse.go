package app

import (
	"cmp"
	"errors"
	"sort"

	"catchword/library"
)

// glimpseReads bounds the documents that a glimpse reads, to a small share of a large shelf's time.
const glimpseReads = 1500

// Glimpse lists the start of a view without waiting for the shelf, and counts nothing.
// It is empty unless the library is large, and the view is a plain part of it with the newest first.
func (d *Desk) Glimpse(view View, limit int) (Listing, error) {
	last, _, err := d.Library.Extent() // Listing the ids would touch every page of the store.
	if err != nil || last < largeShelf || view != (View{Status: view.Status}) {
		return Listing{}, err
	}
	return d.glimpse(last, view, limit)
}

func (d *Desk) glimpse(last library.ID, view View, limit int) (Listing, error) {
	l, err := d.Shelf().lens()
	if err != nil {
		return Listing{}, err
	}
	listing, reads := Listing{View: view, Policy: l.policy, PolicyVersion: l.policy.Version, lens: l}, 0
	// read gives nil for a document that was removed.
	read := func(id library.ID) *row {
		e, failure := d.Library.Entry(id)
		if reads++; errors.Is(failure, library.ErrNotFound) {
			return nil
		}
		err = cmp.Or(err, failure)
		return rowOf(e.Outline())
	}
	wanting := func() bool { return len(listing.IDs) < limit && reads < glimpseReads && err == nil }
	// One import's documents share a time, and keep their order.
	for end := last; end > 0 && wanting(); end-- {
		newest := read(end)
		if newest == nil {
			continue
		}
		start := 1 + library.ID(sort.Search(int(end-1), func(i int) bool {
			for id := library.ID(i + 1); id < end && wanting(); id++ {
				if r := read(id); r != nil {
					return r.added >= newest.added
				}
			}
			return true
		}))
		for id := start; id <= end && wanting(); id++ {
			if r := read(id); r != nil && r.isIn(view.Status) {
				listing.IDs = append(listing.IDs, id)
			}
		}
		end = start
	}
	return listing, err
}
