package app

import (
	"slices"

	"catchword/library"
)

const shelfBatch = 5000

type changeBatch struct {
	changes []library.Change
	err     error
}

// catchUp counts one batch of changes while the next is read. The caller holds the lock.
func (s *Shelf) catchUp() error {
	read := func(after uint64) (batch changeBatch) {
		batch.changes, batch.err = s.library.Changes(after, shelfBatch)
		slim(batch.changes)
		return batch
	}
	next := make(chan changeBatch, 1)
	for batch := read(s.revision); ; batch = <-next {
		if batch.err != nil {
			return batch.err
		}
		more := len(batch.changes) == shelfBatch
		if more && s.revision == 0 {
			defer collector.loading()()
			s.tags.makeRoom()
		}
		if more {
			last := batch.changes[shelfBatch-1].Revision
			go func() { next <- read(last) }()
		}
		for _, change := range batch.changes {
			s.apply(change)
		}
		if !more {
			collector.holding(len(s.entries))
			return nil
		}
	}
}

func (s *Shelf) apply(change library.Change) {
	if short := int(change.ID) + 1 - len(s.entries); short > 0 {
		s.entries = slices.Grow(s.entries, short)[:change.ID+1]
	}
	if change.Entry != nil { // Counting it first, no tag is seen to vanish for a moment.
		s.count(change.Entry, +1)
	}
	if old := s.entries[change.ID]; old != nil {
		s.count(old.Entry, -1)
	}
	s.entries[change.ID], s.revision = nil, change.Revision
	if change.Entry != nil {
		s.entries[change.ID] = &shelved{Entry: change.Entry, tagCount: tagCount(change.Entry)}
	}
}

// slim has entries share their equal strings, and drops the suggestions that no list shows.
func slim(changes []library.Change) {
	met := map[string]string{}
	share := func(text string) string {
		if known, ok := met[text]; ok {
			return known
		}
		met[text] = text
		return text
	}
	for _, change := range changes {
		e := change.Entry
		if e == nil {
			continue
		}
		e.Lang, e.Style, e.Method, e.Source.Path = share(e.Lang), share(e.Style), share(e.Method), share(e.Source.Path)
		for i := range e.Decisions {
			d := &e.Decisions[i]
			if d.State = library.State(share(string(d.State))); d.URI != "" {
				d.URI = share(d.URI)
			}
		}
		if e.Reviewed && tagCount(e) > 0 {
			e.Preview = nil
		}
	}
}
