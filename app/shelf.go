package app

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"catchword/library"
)

// listedTags is how many of the commonest tags a listing names.
const listedTags = 200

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

// View picks documents and their order. Its zero value is the whole library.
type View struct {
	Status Status
	Lang   string
	// Tag is the Key of a Facet, and Topic that of a Topic.
	Tag, Topic string
	Year       int
	Query      string
	Order      Order
	Reverse    bool
}

// Listing is the documents of a view, and counts for the whole library.
type Listing struct {
	View View
	// IDs are the documents, in the view's order.
	IDs []library.ID
	// Entries must not be changed. One that is reviewed and tagged has no Preview.
	Entries         []*library.Entry
	Counts          [statuses]int
	Languages, Tags []Facet
	Policy          library.Policy
	// PolicyVersion differs between listings whose documents may show other suggestions.
	PolicyVersion uint64
	lens          *lens
}

// Entry returns the entry of the document at a place in the list.
func (l Listing) Entry(i int) *library.Entry { return l.Entries[i] }

// Preview is a few phrases that sum up a document: the user's tags if it has
// any, or else the best suggestions that are not rejected.
func (l Listing) Preview(e *library.Entry) []string {
	if kept := e.Kept(); len(kept) > 0 || l.lens == nil {
		return kept
	}
	return l.lens.undecided(e)
}

// undecided returns those of an entry's best suggestions that are shown and await a decision.
func (l *lens) undecided(e *library.Entry) []string {
	return slices.DeleteFunc(slices.Clone(l.preview(e)), e.Decided())
}

// Shelf keeps every entry in memory, to filter, sort and count without the disk.
// It is safe for concurrent use.
type Shelf struct {
	library *library.Library
	tags    *tagTable
	current atomic.Pointer[lens]
	// sorting and analysing guard what a shelved entry works out on first use.
	sorting, analysing sync.Mutex

	mu        sync.Mutex
	revision  uint64
	entries   []*shelved // by id; nil where there is no document
	counts    [statuses]int
	languages map[string]Facet
}

type shelved struct {
	*library.Entry
	tagCount  int
	sortTitle string
	// topics are as topicsLens shows them.
	topics     []*Facet
	topicsLens *lens
}

// newShelf returns a shelf, which reads the library when it is first listed.
func newShelf(l *library.Library) *Shelf {
	return &Shelf{library: l, languages: map[string]Facet{}, tags: newTagTable()}
}

// lens reads the entries only if the policy needs the user's tags.
func (s *Shelf) lens() (*lens, error) {
	policy, l := s.library.Policy(), s.current.Load()
	if l == nil || l.policy.Version != policy.Version {
		l = newLens(policy, s.tags, s.library)
		s.current.Store(l)
	}
	if !policy.OnlyMyTags {
		return l, nil
	}
	s.mu.Lock()
	err := s.catchUp()
	s.mu.Unlock()
	s.tags.indexVariants()
	return l, err
}

// List catches up with the library and lists a view. A search gives at most
// limit results, or all for 0; complete says whether there were no more. It
// does not wait for the search index to catch up.
func (s *Shelf) List(ctx context.Context, view View, limit int) (listing Listing, complete bool, err error) {
	l, err := s.lens()
	if err != nil {
		return Listing{}, false, err
	}
	found, complete, err := s.find(ctx, view, l, limit)
	if err != nil {
		return Listing{}, false, err
	}
	s.sort(found, view)
	listing = Listing{View: view, Tags: s.tags.commonest(), Policy: l.policy, PolicyVersion: l.policy.Version, lens: l}
	listing.Entries = make([]*library.Entry, len(found))
	for i, e := range found {
		listing.Entries[i] = e.Entry
	}
	listing.IDs = IDs(listing.Entries)
	s.mu.Lock()
	defer s.mu.Unlock()
	listing.Counts, listing.Languages = s.counts, slices.SortedFunc(maps.Values(s.languages), byCount)
	return listing, complete, nil
}

func (v View) searching() bool { return library.Fold(v.Query) != "" }

// find returns a view's documents: the best first for a search, and otherwise the oldest.
func (s *Shelf) find(ctx context.Context, view View, l *lens, limit int) (found []*shelved, complete bool, err error) {
	if complete = true; view.searching() {
		found, complete, err = s.search(ctx, view.Query, limit)
	} else {
		found, err = s.snapshot()
	}
	spellings := s.tags.spellings(view.Tag)
	tagged := func(d library.Decision) bool { return d.State.Kept() && slices.Contains(spellings, d.Phrase) }
	found = slices.DeleteFunc(found, func(e *shelved) bool {
		return e == nil || !view.Status.has(e.Entry) || view.Lang != "" && view.Lang != e.Lang ||
			view.Year != 0 && view.Year != e.Year || view.Tag != "" && !slices.ContainsFunc(e.Decisions, tagged)
	})
	if err == nil && view.Topic != "" {
		found, err = s.onTopic(ctx, found, l, view.Topic)
	}
	return found, complete, err
}

func (s *Shelf) search(ctx context.Context, query string, limit int) (found []*shelved, complete bool, err error) {
	ids, total, err := s.library.Search(ctx, library.Query{Text: query, Typing: true, Limit: limit, Stale: true})
	if err != nil {
		return nil, false, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err = s.catchUp()
	for _, id := range ids {
		if int(id) < len(s.entries) {
			found = append(found, s.entries[id])
		}
	}
	return found, total == len(ids), err
}

func (s *Shelf) snapshot() ([]*shelved, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.catchUp()
	return slices.Clone(s.entries), err
}

// Files lists the documents that are files, as of the last listing.
func (s *Shelf) Files() []*library.Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	var files []*library.Entry
	for _, e := range s.entries {
		if e != nil && e.Source.Record == "" {
			files = append(files, e.Entry)
		}
	}
	return files
}

// where catches up, and lists the entries that pass a test, oldest first.
func (s *Shelf) where(is func(*library.Entry) bool) (entries []*library.Entry, err error) {
	all, err := s.snapshot()
	for _, e := range all {
		if e != nil && is(e.Entry) {
			entries = append(entries, e.Entry)
		}
	}
	return entries, err
}

// IDs returns the ids of some entries.
func IDs(entries []*library.Entry) []library.ID {
	ids := make([]library.ID, len(entries))
	for i, e := range entries {
		ids[i] = e.ID
	}
	return ids
}

func (s *Shelf) count(e *library.Entry, by int) {
	for status := range statuses {
		if status.has(e) {
			s.counts[status] += by
		}
	}
	s.languages[e.Lang] = Facet{e.Lang, e.Lang, s.languages[e.Lang].Count + by}
	if s.languages[e.Lang].Count == 0 {
		delete(s.languages, e.Lang)
	}
	s.tags.count(e, by)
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
