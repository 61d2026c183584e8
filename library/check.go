package library

import (
	"errors"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Check reads both stores and the vocabularies, and returns ErrDamaged if any of
// that is not as it was written. The library may be in use meanwhile.
func (l *Library) Check() error {
	if err := checkRecords(l.records); err != nil {
		return err
	}
	if err := checkContent(l.content); err != nil {
		return err
	}
	if err := l.checkLinks(); err != nil {
		return err
	}
	if _, err := l.Model(); err != nil {
		return err
	}
	return checkVocabularies(l.dir)
}

// checkValues compares the values of a file with their checksums.
func (s *store) checkValues(f file, first ...[]byte) error {
	if err := s.checkPages(); err != nil {
		return err
	}
	for _, b := range f.declared() {
		first = append(first, []byte(b.name))
	}
	for _, name := range append(first, metaBucket) {
		if err := s.view(func(tx *bolt.Tx) error { return verify(tx.Bucket(name)) }); err != nil {
			return err
		}
	}
	return nil
}

func checkContent(content *store) error { return content.checkValues(inContent, contentBuckets...) }

func checkRecords(records *store) error {
	if err := records.checkValues(inRecords); err != nil {
		return err
	}
	return records.view(func(tx *bolt.Tx) error {
		if _, err := loadPolicy(tx); err != nil {
			return err
		}
		names, changes := tx.Bucket(namesBucket), tx.Bucket(changesBucket)
		return tx.Bucket(entriesBucket).ForEach(func(k, stored []byte) error {
			e, err := decode[Entry](k, stored)
			lost := func(l lead) bool { return !has(names, l.key(e.ID)) }
			if err == nil && (slices.ContainsFunc(e.leads(), lost) || !slices.Equal(changes.Get(key(e.Revision)), k)) {
				return errLost
			}
			return err
		})
	})
}

// checkLinks makes sure that each document's text and offers are there.
func (l *Library) checkLinks() error {
	l.pair.RLock()
	defer l.pair.RUnlock()
	used, _, err := l.contentInUse()
	if err != nil {
		return err
	}
	return l.content.view(func(tx *bolt.Tx) error {
		texts, offers := tx.Bucket(textsBucket), tx.Bucket(offersBucket)
		if slices.ContainsFunc(used, func(k uint64) bool { return !has(texts, key(k)) || !has(offers, key(k)) }) {
			return errLost
		}
		return nil
	})
}

// Count returns the number of documents, and of those that have lost their text.
func (l *Library) Count() (documents, withoutText int, err error) {
	used, withoutText, err := l.contentInUse()
	return len(used) + withoutText, withoutText, err
}

// contentInUse lists the content keys of all entries, in order, and counts the entries that have none.
func (l *Library) contentInUse() (keys []uint64, without int, err error) {
	type contentOnly struct {
		Content uint64 `cbor:"5,keyasint,omitempty"`
	}
	err = l.records.view(func(tx *bolt.Tx) error {
		return tx.Bucket(entriesBucket).ForEach(func(k, stored []byte) error {
			e, err := decode[contentOnly](k, stored)
			if e.Content != 0 {
				keys = append(keys, e.Content)
			} else {
				without++
			}
			return err
		})
	})
	slices.Sort(keys)
	return keys, without, err
}

// checkCopy reads every page and checksum of a backup of the records. A restore makes the rest anew.
func checkCopy(path string) error {
	copied, err := openChecked(path, inRecords)
	if err != nil {
		return err
	}
	return errors.Join(copied.checkValues(inRecords, entriesBucket), copied.close())
}

// CheckBackups reads the backups in the library's folder, and returns the paths of those that are damaged.
func (l *Library) CheckBackups() (damaged []string, err error) {
	l.backingUp.Lock()
	defer l.backingUp.Unlock()
	for _, path := range backups(l.dir) {
		if err := checkCopy(path); errors.Is(err, ErrDamaged) {
			damaged = append(damaged, path)
		} else if err != nil {
			return nil, err
		}
	}
	return damaged, nil
}

// IndexIsDamaged reports whether the search index on disk will have to be built again.
func (l *Library) IndexIsDamaged() bool {
	l.index.mu.Lock()
	defer l.index.mu.Unlock()
	if l.index.bleve != nil || !exists(filepath.Join(l.dir, indexFolder)) {
		return false // An open one was checked when it was opened.
	}
	reused, err := l.reuseIndex()
	return err == nil && !reused
}
