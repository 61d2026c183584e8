package library

import (
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"

	"catchword/core/read"
)

// Document is an entry with its content.
type Document struct {
	Entry
	Offers Offers
	// Text is nil unless it was asked for.
	Text *read.Document
}

// Tags lists the document's offers and decisions as tags.
func (d *Document) Tags() []Tag { return d.Entry.Tags(d.Offers) }

// Get returns a document without its text.
func (l *Library) Get(id ID) (Document, error) { return l.load(id, false) }

// GetWithText returns a whole document.
func (l *Library) GetWithText(id ID) (Document, error) { return l.load(id, true) }

func (l *Library) load(id ID, withText bool) (d Document, err error) {
	l.pair.RLock()
	defer l.pair.RUnlock()
	err = l.records.view(func(tx *bolt.Tx) (err error) {
		d.Entry, err = loadEntry(tx, id)
		return err
	})
	if err != nil {
		return d, err
	}
	err = l.content.view(func(tx *bolt.Tx) (err error) {
		if d.Offers, err = loadOffers(tx, &d.Entry); err == nil && withText {
			d.Text, err = loadText(tx, &d.Entry)
		}
		return err
	})
	return d, err
}

func loadOffers(content *bolt.Tx, e *Entry) (Offers, error) {
	if e.Content == 0 {
		return Offers{}, nil
	}
	return get[Offers](content.Bucket(offersBucket), key(e.Content))
}

func loadText(content *bolt.Tx, e *Entry) (*read.Document, error) {
	if e.Content == 0 {
		return &read.Document{Title: e.Title}, nil
	}
	return get[*read.Document](content.Bucket(textsBucket), key(e.Content))
}

// AtPath returns the id of the document whose file is at an absolute path.
func (l *Library) AtPath(path string) (id ID, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		e, found, err := identify(tx, Source{Path: path}, "", false)
		if err == nil && !found {
			return fmt.Errorf("%w: %s", ErrNotFound, path)
		}
		id = e.ID
		return err
	})
	return id, err
}

// Change is the last thing that happened to a document.
type Change struct {
	Revision uint64
	ID       ID
	// Entry is nil when the document was removed.
	Entry *Entry
}

// Changes returns at most limit changes after a revision, oldest first. From
// revision 0 they cover every document, so anything derived from the library
// can be built, and then kept up to date, in short transactions.
func (l *Library) Changes(after uint64, limit int) (changes []Change, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		entries, c := tx.Bucket(entriesBucket), tx.Bucket(changesBucket).Cursor()
		for k, id := c.Seek(key(after + 1)); k != nil && len(changes) < limit; k, id = c.Next() {
			change := Change{Revision: uint64(idAtEnd(k)), ID: idAtEnd(id)}
			if id[0] != removed {
				if change.Entry, err = get[*Entry](entries, id); err != nil {
					return err
				}
			}
			changes = append(changes, change)
		}
		return nil
	})
	return changes, err
}

// IDs lists every document, oldest first.
func (l *Library) IDs() ([]ID, error) { return l.idsIn(entriesBucket) }

// Pending lists the documents that await a better method: the urgent, then the oldest.
func (l *Library) Pending() ([]ID, error) { return l.idsIn(pendingBucket) }

func (l *Library) idsIn(bucket []byte) (ids []ID, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		return tx.Bucket(bucket).ForEach(func(k, _ []byte) error {
			if idAtEnd(k) == 0 {
				return errLost
			}
			ids = append(ids, idAtEnd(k))
			return nil
		})
	})
	return ids, err
}

// Refinement is the result of a document's pending method.
type Refinement struct {
	ID ID
	// Content and Requests are the entry's when the method ran.
	Content     uint64
	Requests    uint32
	Suggestions []Suggestion
	// Keep ends the wait with the present suggestions.
	Keep bool
}

// Refine replaces suggestions. It leaves alone every decision, the suggestions
// of a reviewed document unless the request is urgent, and a document that was
// read or requested again in the meantime.
func (l *Library) Refine(refinements []Refinement) error {
	return l.updateBoth(func(records, content *bolt.Tx) error {
		for _, r := range refinements {
			if err := refine(records, content, r); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		return nil
	})
}

func refine(records, content *bolt.Tx, r Refinement) error {
	e, err := loadEntry(records, r.ID)
	if err != nil || e.Content != r.Content || e.Requests != r.Requests || e.Pending == "" {
		return err
	}
	if (e.Urgent || !e.Reviewed) && !r.Keep {
		offers, err := loadOffers(content, &e)
		if err != nil {
			return err
		}
		offers.Suggestions, e.Method = r.Suggestions, e.Pending
		if err := e.setOffers(content, offers); err != nil {
			return err
		}
	}
	e.Pending, e.Urgent = "", false
	return saveEntry(records, &e)
}

// updateBoth commits the content inside the records' transaction, and so before it.
func (l *Library) updateBoth(fn func(records, content *bolt.Tx) error) error {
	l.pair.Lock()
	defer l.pair.Unlock()
	err := l.records.update(func(records *bolt.Tx) error {
		return l.content.update(func(content *bolt.Tx) error { return fn(records, content) })
	})
	if err != nil {
		return err
	}
	return l.sweep()
}
