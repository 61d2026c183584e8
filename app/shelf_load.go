package app

import (
	"cmp"
	"slices"

	"catchword/library"
)

// catchUp brings the shelf up to date. The caller holds the lock.
func (s *Shelf) catchUp() (err error) {
	if s.revision == 0 {
		if err := s.fill(); err != nil {
			return err
		}
	}
	s.revision, err = follow(s.library, s.revision, func(id library.ID, e *library.Entry) {
		if e == nil {
			s.replace(id, nil)
		} else {
			s.replace(id, rowOf(e.Outline()))
		}
	})
	collector.holding(len(s.rows))
	return err
}

// fill goes by the order of ids, which is much faster than that of changes.
func (s *Shelf) fill() error {
	last, _, err := s.library.Extent()
	if err != nil {
		return err
	} else if last >= largeShelf {
		defer collector.loading()()
		s.tags.makeRoom(int(last))
	}
	s.revision, err = scan(s.library, s.library.Outlines, func(o *library.Outline) { s.replace(o.ID, rowOf(o)) })
	return err
}

// replace takes nil for a document that was removed.
func (s *Shelf) replace(id library.ID, r *row) {
	if short := int(id) + 1 - len(s.rows); short > 0 {
		s.rows = slices.Grow(s.rows, short)[:id+1]
	}
	if r != nil { // Counting it first, no tag is seen to vanish for a moment.
		s.count(r, +1)
	}
	if old := s.rows[id]; old != nil {
		s.count(old, -1)
	}
	s.rows[id] = r
}

// count has a new row share its strings with the tables.
func (s *Shelf) count(r *row, by int) {
	for status := range statuses {
		if r.isIn(status) {
			s.counts[status] += by
		}
	}
	language := cmp.Or(s.languages[r.lang], Facet{Key: r.lang, Label: r.lang})
	if language.Count += by; language.Count == 0 {
		delete(s.languages, r.lang)
	} else if s.languages[r.lang] = language; by > 0 {
		r.lang = language.Key
	}
	s.tags.count(r, by)
}
