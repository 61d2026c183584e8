package library

import (
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// Entry returns a document's entry. It does not wait for a writer.
func (l *Library) Entry(id ID) (e Entry, err error) {
	err = l.records.view(func(tx *bolt.Tx) (err error) {
		e, err = loadEntry(tx, id)
		return err
	})
	return e, err
}

// Extent returns the last id that was given, and the revision of the last change.
func (l *Library) Extent() (last ID, latest uint64, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		last, latest = ID(tx.Bucket(entriesBucket).Sequence()), revision(tx)
		return nil
	})
	return last, latest, err
}

// Entries returns those whose ids are from first to last, in order.
func (l *Library) Entries(first, last ID) ([]*Entry, error) { return between[Entry](l, first, last) }

func between[T Entry | Outline](l *Library, first, last ID) (entries []*T, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		c := tx.Bucket(entriesBucket).Cursor()
		for k, stored := c.Seek(key(first)); k != nil && idAtEnd(k) <= last; k, stored = c.Next() {
			e, err := decode[*T](k, stored)
			if err != nil {
				return err
			}
			entries = append(entries, e)
		}
		return nil
	})
	return entries, err
}

func loadEntry(tx *bolt.Tx, id ID) (Entry, error) {
	stored := tx.Bucket(entriesBucket).Get(key(id))
	if stored == nil {
		return Entry{}, fmt.Errorf("%w: %d", ErrNotFound, id)
	}
	return decode[Entry](key(id), stored)
}

// saveEntry stores an entry under a new revision, and gives a new one its id.
func saveEntry(tx *bolt.Tx, e *Entry) error {
	entries := tx.Bucket(entriesBucket)
	entries.FillPercent = appendFill
	var names []lead
	old, err := loadEntry(tx, e.ID)
	switch {
	case err == nil:
		names, err = old.leads(), unlink(tx, &old, e.Content)
	case e.ID == 0:
		var id uint64
		id, err = entries.NextSequence()
		e.ID = ID(id)
	case errors.Is(err, ErrNotFound):
		err = nil
	}
	if err != nil {
		return err
	}
	if e.Revision, err = logChange(tx, key(e.ID)); err != nil {
		return err
	}
	if err = rename(tx, e.ID, names, e.leads()); e.Pending != "" {
		err = errors.Join(err, tx.Bucket(pendingBucket).Put(e.pendingKey(), nil))
	}
	return errors.Join(err, put(entries, key(e.ID), e))
}

// pendingKey sorts urgent documents first.
func (e *Entry) pendingKey() []byte {
	if e.Urgent {
		return append([]byte{0}, key(e.ID)...)
	}
	return append([]byte{1}, key(e.ID)...)
}

// appendFill packs the pages of buckets that mostly grow at their end.
const appendFill = 0.9

// unlink takes an entry out of the log and the queue, and discards its content unless that is kept.
func unlink(tx *bolt.Tx, old *Entry, kept uint64) error {
	err := errors.Join(tx.Bucket(changesBucket).Delete(key(old.Revision)), tx.Bucket(pendingBucket).Delete(old.pendingKey()))
	if old.Content != 0 && old.Content != kept {
		err = errors.Join(err, tx.Bucket(discardedBucket).Put(key(old.Content), nil))
	}
	return err
}

func logChange(tx *bolt.Tx, what []byte) (uint64, error) {
	changes := tx.Bucket(changesBucket)
	changes.FillPercent = appendFill
	next, err := changes.NextSequence()
	if err != nil {
		return 0, err
	}
	return next, changes.Put(key(next), what)
}

func logRemoval(tx *bolt.Tx, id ID) error {
	_, err := logChange(tx, append([]byte{removed}, key(id)...))
	return err
}
