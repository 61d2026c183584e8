package library

import (
	"crypto/sha256"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// The kinds of name that lead to a document.
const (
	byDigest = 'd'
	byPath   = 'p'
	byRecord = 'r'
)

// name is hashed, because a key has a size limit and a record's id has none.
func name(kind byte, value string) []byte {
	sum := sha256.Sum256(append([]byte{kind}, value...))
	return sum[:16:16]
}

// lead is a name of a document, before it is hashed.
type lead struct {
	kind  byte
	value string
}

func (l lead) key(id ID) []byte { return append(name(l.kind, l.value), key(id)...) }

// leads ends with the copies, so that one more changes only the end of the list.
func (e *Entry) leads() (leads []lead) {
	if e.Joined() && e.Card.Source.Record != e.Source.Record {
		leads = append(leads, lead{byRecord, e.Card.Source.Record})
	}
	if e.Source.Record != "" {
		return append(leads, lead{byRecord, e.Source.Record})
	}
	leads = append(slices.Grow(leads, 2+len(e.Copies)), lead{byDigest, string(e.Source.Digest[:])}, lead{byPath, e.Source.Path})
	for _, path := range e.Copies {
		leads = append(leads, lead{byPath, path})
	}
	return leads
}

// rename changes the names that lead to a document. Most changes leave them all.
func rename(tx *bolt.Tx, id ID, before, after []lead) (err error) {
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	names := tx.Bucket(namesBucket)
	for _, l := range before[same:] {
		if !slices.Contains(after[:same], l) {
			err = errors.Join(err, names.Delete(l.key(id)))
		}
	}
	for _, l := range after[same:] {
		err = errors.Join(err, names.Put(l.key(id), nil))
	}
	return err
}

// named returns the entries that a name leads to, oldest first.
func named(tx *bolt.Tx, prefix []byte) ([]Entry, error) {
	var entries []Entry
	for _, k := range keysWith(tx.Bucket(namesBucket), prefix) {
		e, err := get[Entry](tx.Bucket(entriesBucket), key(idAtEnd(k)))
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}
