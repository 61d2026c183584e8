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
	entry := func(i int) *library.Entry {
		doc, failure := d.Library.Get(ids[i])
		err, reads = cmp.Or(err, failure), reads+1
		return &doc.Entry
	}
	wanting := func() bool { return len(listing.Entries) < limit && reads < glimpseReads && err == nil }
	// One import's documents share a time, and keep their order.
	for end := len(ids); end > 0 && wanting(); {
		added := entry(end - 1).Added
		start := sort.Search(end-1, func(i int) bool { return entry(i).Added >= added })
		for i := start; i < end && wanting(); i++ {
			if e := entry(i); view.Status.has(e) {
				listing.Entries = append(listing.Entries, e)
			}
		}
		end = start
	}
	listing.IDs = IDs(listing.Entries)
	return listing, err
}
