package library

import (
	"bytes"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// file is one of a library's two stores.
type file int

const (
	// inRecords is for what cannot be made again. It is backed up.
	inRecords file = iota
	// inContent is for what is large, and can be read or computed again.
	inContent
)

// owner says whom the keys of a bucket belong to.
type owner int

const (
	// ofLibrary keys belong to no document.
	ofLibrary owner = iota
	// ofDocument keys start with key(Entry.ID), and go when the document is
	// removed. In the content, write them only for a document that is stored.
	ofDocument
	// ofContent keys start with key(Entry.Content), and go with that text. They are in the content.
	ofContent
)

// bucket declares a kind of data that came after format 1. Creation, migration,
// check, backup, restore, removal and wiping all follow from the declaration.
// Each value must be empty, or written with put or putBytes, and no bucket nests.
type bucket struct {
	name  string
	file  file
	owner owner
	// holds tells the user what was lost, in the plural: "vocabularies". A
	// restore keeps or drops together the ofLibrary buckets of a file that hold the same.
	holds string
	// derived data comes back unasked, so a restore drops it alone, and in silence.
	derived bool
	// forget, if set, takes a removed document out of keys that do not start
	// with its id. It runs before the document's own keys are deleted.
	forget func(b *bolt.Bucket, id ID) error
}

var declared []bucket

// declare registers a bucket, and returns its name. Call it to initialise a package variable.
func declare(b bucket) []byte {
	declared = append(declared, b)
	return []byte(b.name)
}

// declared lists the file's declared buckets that have one of the owners.
func (f file) declared(owners ...owner) []bucket {
	return slices.DeleteFunc(slices.Clone(declared), func(b bucket) bool {
		return b.file != f || len(owners) > 0 && !slices.Contains(owners, b.owner)
	})
}

// firstBuckets are those that the file has had since format 1.
func (f file) firstBuckets() [][]byte { return [...][][]byte{recordBuckets, contentBuckets}[f] }

// in returns nil in a backup that is older than the bucket.
func (b bucket) in(tx *bolt.Tx) *bolt.Bucket { return tx.Bucket([]byte(b.name)) }

// forgetDeclared takes a document out of a file's declared buckets.
func forgetDeclared(tx *bolt.Tx, f file, id ID) (err error) {
	for _, b := range f.declared() {
		if stored := b.in(tx); stored != nil && b.forget != nil {
			err = errors.Join(err, b.forget(stored, id))
		}
	}
	return errors.Join(err, deleteOwned(tx, f.declared(ofDocument), key(id)))
}

func deleteOwned(tx *bolt.Tx, buckets []bucket, prefix []byte) (err error) {
	for _, b := range buckets {
		if stored := b.in(tx); stored != nil {
			err = errors.Join(err, deleteAll(stored, keysWith(stored, prefix)))
		}
	}
	return err
}

// walk visits the values whose keys start with the prefix, and stops at one that fails its checksum.
func walk(b *bolt.Bucket, prefix []byte, visit func(k, stored []byte) error) error {
	if b == nil {
		return nil
	}
	c := b.Cursor()
	for k, stored := c.Seek(prefix); k != nil && bytes.HasPrefix(k, prefix); k, stored = c.Next() {
		if len(k) == 0 {
			return errLost
		} else if len(stored) > 0 {
			if _, err := unseal(k, stored); err != nil {
				return err
			}
		}
		if err := visit(k, stored); err != nil {
			return err
		}
	}
	return nil
}

// verify compares every value of a bucket with its checksum.
func verify(b *bolt.Bucket) error { return walk(b, nil, func(_, _ []byte) error { return nil }) }
