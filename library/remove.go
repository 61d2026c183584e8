package library

import (
	"errors"

	bolt "go.etcd.io/bbolt"
)

// Remove deletes documents with their decisions, and passes over any that are
// gone. It never touches their files, and only an import that the user asks for
// brings those back. What is left of them is wiped when the library is closed.
func (l *Library) Remove(ids []ID) error {
	return l.updateBoth(func(tx, content *bolt.Tx) error {
		for _, id := range ids {
			e, err := loadEntry(tx, id)
			if errors.Is(err, ErrNotFound) {
				continue
			} else if err != nil {
				return err
			}
			if err := errors.Join(deleteEntry(tx, &e), tx.Bucket(unwipedBucket).Put(key(id), nil), forgetInModels(content, id), forgetDeclared(content, inContent, id)); err != nil {
				return err
			}
			for _, former := range e.Absorbed { // Backups may still have its record under that id.
				if err := tx.Bucket(unwipedBucket).Put(key(former), nil); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func deleteEntry(tx *bolt.Tx, e *Entry) error {
	err := errors.Join(forgetDeclared(tx, inRecords, e.ID), logRemoval(tx, e.ID), unlink(tx, e, 0),
		rename(tx, e.ID, e.leads(), nil), tx.Bucket(entriesBucket).Delete(key(e.ID)))
	if e.Source.Record != "" {
		return err
	}
	err = errors.Join(err, tx.Bucket(dismissedBucket).Put(name(byDigest, string(e.Source.Digest[:])), nil))
	for _, path := range append([]string{e.Source.Path}, e.Copies...) {
		if !e.Missing && exists(path) {
			err = errors.Join(err, tx.Bucket(dismissedBucket).Put(name(byPath, path), nil))
		}
	}
	return err
}

func (s Source) dismissalKeys() [][]byte {
	return [][]byte{name(byPath, s.Path), name(byDigest, string(s.Digest[:]))}
}

// Dismissed reports whether a file has the path or the bytes of a document that
// the user removed.
func (l *Library) Dismissed(source Source) (is bool, err error) {
	err = l.records.view(func(tx *bolt.Tx) error {
		is = dismissed(tx, source)
		return nil
	})
	return is, err
}

func dismissed(tx *bolt.Tx, source Source) bool {
	keys := source.dismissalKeys()
	return has(tx.Bucket(dismissedBucket), keys[0]) || has(tx.Bucket(dismissedBucket), keys[1])
}

// Vacate notes that no file is at some paths any more. A new file there is no
// longer taken for a document that was removed.
func (l *Library) Vacate(paths []string) error {
	var vacated [][]byte
	err := l.records.view(func(tx *bolt.Tx) error {
		for _, path := range paths {
			if k := name(byPath, path); has(tx.Bucket(dismissedBucket), k) {
				vacated = append(vacated, k)
			}
		}
		return nil
	})
	if err != nil || len(vacated) == 0 {
		return err
	}
	return l.records.update(func(tx *bolt.Tx) error { return deleteAll(tx.Bucket(dismissedBucket), vacated) })
}
