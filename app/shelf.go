package app

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"catchword/library"
)

// listedTags is how many of the commonest tags a listing names.
const listedTags = 200

// Shelf keeps a row for every document in memory, to filter, sort and count without the disk.
// It is safe for concurrent use.
type Shelf struct {
	library *library.Library
	tags    *tagTable
	current atomic.Pointer[lens]
	// sorting and analysing guard what a row works out on first use.
	sorting, analysing sync.Mutex

	mu        sync.Mutex
	revision  uint64
	rows      []*row // by id; nil where there is no document
	counts    [statuses]int
	languages map[string]Facet
}

// newShelf returns a shelf, which reads the library when it is first listed.
func newShelf(l *library.Library) *Shelf {
	return &Shelf{library: l, languages: map[string]Facet{}, tags: newTagTable()}
}

// lens fills the shelf only if the policy needs the user's tags.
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
	if err := s.sort(found, view); err != nil {
		return Listing{}, false, err
	}
	listing = Listing{View: view, IDs: idsOf(found), Tags: s.tags.commonest(), Policy: l.policy, PolicyVersion: l.policy.Version, lens: l}
	s.mu.Lock()
	defer s.mu.Unlock()
	listing.Counts, listing.Languages = s.counts, slices.SortedFunc(maps.Values(s.languages), byCount)
	return listing, complete, nil
}

// find returns a view's documents: the best first for a search, and otherwise the oldest.
func (s *Shelf) find(ctx context.Context, view View, l *lens, limit int) (found []*row, complete bool, err error) {
	if complete = true; view.searching() {
		found, complete, err = s.search(ctx, view.Query, limit)
	} else {
		found, err = s.snapshot()
	}
	spellings := s.tags.spellings(view.Tag)
	tagged := func(tag string) bool { return slices.Contains(spellings, tag) }
	found = slices.DeleteFunc(found, func(r *row) bool {
		return r == nil || !r.isIn(view.Status) || view.Lang != "" && view.Lang != r.lang ||
			view.Year != 0 && view.Year != int(r.year) || view.Tag != "" && !slices.ContainsFunc(r.tags, tagged)
	})
	if err == nil && view.Topic != "" {
		found, err = s.onTopic(ctx, found, l, view.Topic)
	}
	return found, complete, err
}

func (s *Shelf) search(ctx context.Context, query string, limit int) (found []*row, complete bool, err error) {
	ids, total, err := s.library.Search(ctx, library.Query{Text: query, Typing: true, Limit: limit, Stale: true})
	if err != nil {
		return nil, false, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err = s.catchUp()
	for _, id := range ids {
		if int(id) < len(s.rows) {
			found = append(found, s.rows[id])
		}
	}
	return found, total == len(ids), err
}

func (s *Shelf) snapshot() ([]*row, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.catchUp()
	return slices.Clone(s.rows), err
}

// Files lists the documents that are files, as of the last listing.
func (s *Shelf) Files() (files []File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rows {
		if r != nil && r.file != nil {
			files = append(files, *r.file)
		}
	}
	return files
}

// where catches up, and lists the rows that pass a test, oldest first.
func (s *Shelf) where(is func(*row) bool) ([]*row, error) {
	all, err := s.snapshot()
	return slices.DeleteFunc(all, func(r *row) bool { return r == nil || !is(r) }), err
}

// filesWhere is where, for files.
func (s *Shelf) filesWhere(is func(*File) bool) (files []File, err error) {
	rows, err := s.where(func(r *row) bool { return r.file != nil && is(r.file) })
	for _, r := range rows {
		files = append(files, *r.file)
	}
	return files, err
}

// withEntries reads the entries of some rows, for what a row does not keep. It passes over any that has gone.
func (s *Shelf) withEntries(ctx context.Context, rows []*row, visit func(*row, *library.Entry)) error {
	defer collector.working()()
	for _, r := range rows {
		e, err := s.library.Entry(r.id)
		if errors.Is(err, library.ErrNotFound) {
			continue
		} else if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		visit(r, &e)
	}
	return nil
}
