package app

import (
	"cmp"
	"sort"

	"catchword/library"
)

// glimpseReads bounds the documents that a glimpse reads, to a small share of a large shelf's time.
const glimpseReads = 1500

// Glimpse lists the start of a view without waiting for the shelf, and counts
// only the whole library. It is empty unless the library is large, and the view
// is a plain part of it with the newest first.
func (d *Desk) Glimpse(view View, limit int) (Listing, error) {
	ids, err := d.Library.IDs()
	if err != nil || len(ids) < largeShelf || view != (View{Status: view.Status}) {
		return Listing{}, err
	}
	return d.glimpse(ids, view, limit)
}

func (d *Desk) glimpse(ids []library.ID, view View, limit int) (Listing, error) {
	l, err := d.Shelf().lens()
	if err != nil {
		return Listing{}, err
	}
	listing, reads := Listing{View: view, Policy: l.policy, PolicyVersion: l.policy.Version, lens: l}, 0
	listing.Counts[Everything] = len(ids)
	read := func(i int) *row {
		e, failure := d.Library.Entry(ids[i])
		err, reads = cmp.Or(err, failure), reads+1
		return rowOf(e.Outline())
	}
	wanting := func() bool { return len(listing.IDs) < limit && reads < glimpseReads && err == nil }
	// One import's documents share a time, and keep their order.
	for end := len(ids); end > 0 && wanting(); {
		added := read(end - 1).added
		start := sort.Search(end-1, func(i int) bool { return read(i).added >= added })
		for i := start; i < end && wanting(); i++ {
			if read(i).isIn(view.Status) {
				listing.IDs = append(listing.IDs, ids[i])
			}
		}
		end = start
	}
	return listing, err
}
