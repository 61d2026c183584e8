package library

import (
	"errors"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
)

var errWholeIsDue = errors.New("a whole backup is due")

// copyRecent writes a records file with only the documents that have changed since
// the last whole backup. A restore takes each document from the newest file that has it.
func (l *Library) copyRecent() error {
	whole := findBackups(l.dir, Automatic)
	if len(whole) == 0 || time.Since(whole[0].Made).Abs() >= backupInterval {
		return errWholeIsDue
	}
	var since uint64
	var size int64
	if peek(whole[0].Path, func(tx *bolt.Tx) error { since, size = revision(tx), tx.Size(); return nil }) != nil || size <= l.smallRecords {
		return errWholeIsDue
	}
	return l.keepIfSound(filepath.Join(l.dir, backupFolder, recentFile), func(draft string) error {
		return l.records.view(func(from *bolt.Tx) error {
			changed := keysFrom(from.Bucket(changesBucket), key(since+1))
			if len(changed) > recentLimit || since > revision(from) {
				return errWholeIsDue
			}
			return fillStore(draft, inRecords, func(to *bolt.Tx) error { return copyChanges(from, to, changed) })
		})
	})
}

func copyChanges(from, to *bolt.Tx, revisions [][]byte) error {
	policy, err := loadPolicy(from)
	err = errors.Join(err, put(to.Bucket(metaBucket), policyKey, policy), put(to.Bucket(metaBucket), partialKey, true),
		to.Bucket(entriesBucket).SetSequence(from.Bucket(entriesBucket).Sequence()), to.Bucket(changesBucket).SetSequence(revision(from)))
	for _, name := range [][]byte{dismissedBucket, unwipedBucket} {
		err = errors.Join(err, walk(from.Bucket(name), nil, to.Bucket(name).Put))
	}
	for _, k := range revisions {
		what := from.Bucket(changesBucket).Get(k)
		if err = errors.Join(err, to.Bucket(changesBucket).Put(k, what)); err == nil && what[0] != removed {
			err = copyDocument(from, to, what)
		}
	}
	return err
}

func copyDocument(from, to *bolt.Tx, id []byte) error {
	stored := from.Bucket(entriesBucket).Get(id)
	_, err := unseal(id, stored)
	for _, b := range inRecords.declared(ofDocument) {
		err = errors.Join(err, walk(b.in(from), id, b.in(to).Put))
	}
	return errors.Join(err, to.Bucket(entriesBucket).Put(id, stored))
}
