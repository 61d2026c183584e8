package library

import (
	bolt "go.etcd.io/bbolt"
)

// exportsBucket is id, then a format's name → the fingerprint of what last went
// out in it. It is apart from the entries, so that an export changes no document.
var exportsBucket = declare(bucket{name: "exports", file: inRecords, owner: ofDocument, holds: "notes of what was exported"})

// Export is a document as it went out.
type Export struct {
	ID          ID
	Fingerprint uint64
}

// Exported returns the fingerprint with which each document last went out in a format.
func (l *Library) Exported(format string) (map[ID]uint64, error) {
	found := map[ID]uint64{}
	err := l.records.view(func(tx *bolt.Tx) error {
		return tx.Bucket(exportsBucket).ForEach(func(k, stored []byte) (err error) {
			if string(k[8:]) == format {
				found[idAtEnd(k[:8])], err = decode[uint64](k, stored)
			}
			return err
		})
	})
	return found, err
}

// NoteExported records what went out. It passes over documents that are gone.
func (l *Library) NoteExported(format string, exports []Export) error {
	return l.records.update(func(tx *bolt.Tx) error {
		entries, notes := tx.Bucket(entriesBucket), tx.Bucket(exportsBucket)
		notes.FillPercent = appendFill
		for _, e := range exports {
			if entries.Get(key(e.ID)) == nil {
				continue
			}
			if err := put(notes, append(key(e.ID), format...), e.Fingerprint); err != nil {
				return err
			}
		}
		return nil
	})
}
