package library

import (
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// sweep deletes content that no entry points at, if it can. A full disk only
// puts that off, so that the library can still be opened and read.
func (l *Library) sweep() error {
	if err := l.sweepKnown(); errors.Is(err, ErrDamaged) {
		return err
	}
	return nil
}

// sweepKnown deletes what a crash left between the two writes, and what was replaced or removed.
func (l *Library) sweepKnown() error {
	var discarded, dead [][]byte
	var next []byte
	err := l.records.view(func(tx *bolt.Tx) error {
		next, discarded = key(revision(tx)+1), keysFrom(tx.Bucket(discardedBucket), nil)
		return nil
	})
	if err != nil {
		return err
	}
	err = l.content.view(func(tx *bolt.Tx) error {
		dead = slices.Concat(discarded, keysFrom(tx.Bucket(textsBucket), next))
		return nil
	})
	if err == nil {
		err = l.deleteContent(dead)
	}
	if err != nil || len(discarded) == 0 {
		return err
	}
	return l.records.update(func(tx *bolt.Tx) error { return deleteAll(tx.Bucket(discardedBucket), discarded) })
}

// sweepAll also finds the texts of a batch whose records met a full disk, and that later revisions have passed.
func (l *Library) sweepAll() error {
	if err := l.sweepKnown(); err != nil {
		return err
	}
	used, _, err := l.contentInUse()
	if err != nil {
		return err
	}
	var dead [][]byte
	err = l.content.view(func(tx *bolt.Tx) error {
		dead = slices.DeleteFunc(keysFrom(tx.Bucket(offersBucket), nil), func(k []byte) bool {
			_, found := slices.BinarySearch(used, uint64(idAtEnd(k)))
			return found
		})
		return nil
	})
	if err != nil {
		return err
	}
	return l.deleteContent(dead)
}

func (l *Library) deleteContent(keys [][]byte) error {
	if len(keys) == 0 {
		return nil
	}
	return l.content.update(func(tx *bolt.Tx) (err error) {
		owned := inContent.declared(ofContent)
		for _, k := range keys {
			if len(k) == 0 {
				return errLost // It would match every key.
			}
			err = errors.Join(err, deleteOwned(tx, owned, k))
		}
		return errors.Join(err, deleteAll(tx.Bucket(textsBucket), keys), deleteAll(tx.Bucket(offersBucket), keys))
	})
}
