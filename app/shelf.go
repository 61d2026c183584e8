package app

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"catchword/library"
)

const (
	shelfBatch = 5000
	// listedTags is how many of the commonest tags a listing names.
	listedTags = 200
)

// Status is a part of the library.
type Status int

// The parts of the library. A document that needs attention is also in one of the others.
const (
	Everything Status = iota
	Inbox
	Reviewed
	NeedsAttention
	statuses
)

// Order is a way to sort documents.
type Order int

// The orders. Search results in the order Newest are best first.
const (
	Newest Order = iota
	Oldest
	ByTitle
)

// View picks documents and their order. Its zero value is the whole library.
type View struct {
	Status Status
	Lang   string
	// Tag is the Key of a Facet.
	Tag   string
	Query string
	Order Order
}

// Facet is a language or a tag, and the number of its documents.
type Facet struct {
	Key, Label string
	Count      int
}

// Listing is the documents of a view, and counts for the whole library.
type Listing struct {
	View View
	// Entries must not be changed.
	Entries         []*library.Entry
	Counts          [statuses]int
	Languages, Tags []Facet
}

// Shelf keeps every entry in memory, to filter, sort and count without the disk.
// It is for one goroutine.
type Shelf struct {
	library  *library.Library
	revision uint64
	entries  []*shelved // by id; nil where there is no document

	counts          [statuses]int
	languages, tags map[string]*Facet
	tagKeys         map[string]string
}

type shelved struct {
	*library.Entry
	sortTitle string // made on first use
}

// NewShelf returns a shelf, which reads the library when it is first listed.
func NewShelf(l *library.Library) *Shelf {
	return &Shelf{library: l, languages: map[string]*Facet{}, tags: map[string]*Facet{}, tagKeys: map[string]string{}}
}

// List catches up with the library and lists a view. A search gives at most
// limit results, or all for 0; complete says whether there were no more. It
// does not wait for the search index to catch up.
func (s *Shelf) List(ctx context.Context, view View, limit int) (listing Listing, complete bool, err error) {
	if err := s.catchUp(); err != nil {
		return Listing{}, false, err
	}
	candidates, complete, searching := s.entries, true, library.Fold(view.Query) != ""
	if searching {
		ids, total, err := s.library.Search(ctx, library.Query{Text: view.Query, Typing: true, Limit: limit, Stale: true})
		if err != nil {
			return Listing{}, false, err
		}
		candidates, complete = nil, total == len(ids)
		for _, id := range ids {
			if int(id) < len(s.entries) {
				candidates = append(candidates, s.entries[id])
			}
		}
	}
	found := slices.DeleteFunc(slices.Clone(candidates), func(e *shelved) bool { return e == nil || !s.shows(view, e.Entry) })
	if !searching || view.Order != Newest {
		sortShelved(found, view.Order)
	}
	listing = Listing{View: view, Counts: s.counts, Languages: commonest(s.languages), Tags: commonest(s.tags)}
	listing.Entries = make([]*library.Entry, len(found))
	for i, e := range found {
		listing.Entries[i] = e.Entry
	}
	return listing, complete, nil
}

// Files lists the documents that are files, as of the last listing.
func (s *Shelf) Files() []*library.Entry {
	var files []*library.Entry
	for _, e := range s.entries {
		if e != nil && e.Source.Record == "" {
			files = append(files, e.Entry)
		}
	}
	return files
}

func (s *Shelf) catchUp() error {
	for {
		changes, err := s.library.Changes(s.revision, shelfBatch)
		if err != nil || len(changes) == 0 {
			return err
		}
		for _, change := range changes {
			s.entries = append(s.entries, make([]*shelved, max(int(change.ID)+1-len(s.entries), 0))...)
			if old := s.entries[change.ID]; old != nil {
				s.count(old.Entry, -1)
			}
			s.entries[change.ID], s.revision = nil, change.Revision
			if change.Entry != nil {
				s.entries[change.ID] = &shelved{Entry: change.Entry}
				s.count(change.Entry, +1)
			}
		}
	}
}

func (s *Shelf) count(e *library.Entry, by int) {
	for status := range statuses {
		if status.has(e) {
			s.counts[status] += by
		}
	}
	tally(s.languages, e.Lang, e.Lang, by)
	for _, d := range e.Decisions {
		if d.State.Kept() {
			tally(s.tags, s.tagKey(d.Phrase), d.Phrase, by)
		}
	}
}

func (s *Shelf) tagKey(phrase string) string {
	key, ok := s.tagKeys[phrase]
	if !ok {
		key = library.Fold(phrase)
		s.tagKeys[phrase] = key
	}
	return key
}

func (s *Shelf) shows(view View, e *library.Entry) bool {
	tagged := func(d library.Decision) bool { return d.State.Kept() && s.tagKey(d.Phrase) == view.Tag }
	return view.Status.has(e) && (view.Lang == "" || view.Lang == e.Lang) && (view.Tag == "" || slices.ContainsFunc(e.Decisions, tagged))
}

func (s Status) has(e *library.Entry) bool {
	switch s {
	case Inbox:
		return !e.Reviewed
	case Reviewed:
		return e.Reviewed
	case NeedsAttention:
		return e.Missing || e.Content == 0 || len(e.Warnings) > 0
	}
	return true
}

func tally(facets map[string]*Facet, key, label string, by int) {
	facet := facets[key]
	if facet == nil {
		facet = &Facet{Key: key, Label: label}
		facets[key] = facet
	}
	if facet.Count += by; facet.Count == 0 {
		delete(facets, key)
	}
}

// commonest keeps a short sorted list, which beats sorting every tag of a large library.
func commonest(facets map[string]*Facet) []Facet {
	order := func(a, b Facet) int {
		if a.Count != b.Count {
			return b.Count - a.Count
		}
		return cmp.Compare(a.Key, b.Key)
	}
	var list []Facet
	for facet := range maps.Values(facets) {
		if len(list) < listedTags || order(*facet, list[listedTags-1]) < 0 {
			at, _ := slices.BinarySearchFunc(list, *facet, order)
			list = slices.Insert(list, at, *facet)[:min(len(list)+1, listedTags)]
		}
	}
	return list
}

func sortShelved(entries []*shelved, order Order) {
	if order == ByTitle {
		for _, e := range entries {
			if e.sortTitle == "" {
				e.sortTitle = library.Fold(Name(e.Entry))
			}
		}
	}
	slices.SortFunc(entries, func(a, b *shelved) int {
		first := 0
		switch order {
		case Newest: // One import's documents share a time, and so keep their order.
			first = cmp.Compare(b.Added, a.Added)
		case ByTitle:
			first = cmp.Compare(a.sortTitle, b.sortTitle)
		}
		return cmp.Or(first, cmp.Compare(a.ID, b.ID))
	})
}
