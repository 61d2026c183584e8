package app

import (
	"cmp"
	"slices"

	"catchword/library"
)

// catchUp brings the shelf up to date. The caller holds the lock.
func (s *Shelf) catchUp() (err error) {
	s.revision, err = follow(s.library, s.revision, s.replace)
	collector.holding(len(s.rows))
	return err
}

// replace takes nil for a document that was removed.
func (s *Shelf) replace(id library.ID, e *library.Entry) {
	if short := int(id) + 1 - len(s.rows); short > 0 {
		s.rows = slices.Grow(s.rows, short)[:id+1]
	}
	old := s.rows[id]
	if s.rows[id] = nil; e != nil { // Counting it first, no tag is seen to vanish for a moment.
		s.rows[id] = rowOf(e)
		s.count(s.rows[id], +1)
	}
	if old != nil {
		s.count(old, -1)
	}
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
