package library

import (
	"errors"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// layout is what a store says that it has.
type layout struct {
	version int
	// later are the buckets that came after format 1.
	later []string
	// partial marks a backup of only the latest changes.
	partial bool
}

func loadLayout(tx *bolt.Tx) (l layout, err error) {
	meta := tx.Bucket(metaBucket)
	if !opens(meta) {
		return l, errLost
	}
	if l.version, err = get[int](meta, versionKey); err != nil {
		return l, err
	}
	if l.version > FormatVersion {
		return l, fmt.Errorf("%w (format %d; this version reads up to %d)", ErrNewerFormat, l.version, FormatVersion)
	}
	if l.version > 1 {
		l.later, err = get[[]string](meta, bucketsKey)
		l.partial = has(meta, partialKey)
	}
	return l, err
}

// checkFormat makes sure that the store has every bucket that it ever had.
func (s *store) checkFormat(f file) error {
	return s.view(func(tx *bolt.Tx) (err error) {
		if s.layout, err = loadLayout(tx); err != nil {
			return err
		}
		if slices.ContainsFunc(f.firstBuckets(), func(name []byte) bool { return !opens(tx.Bucket(name)) }) ||
			slices.ContainsFunc(s.layout.later, func(name string) bool { return !opens(tx.Bucket([]byte(name))) }) {
			return errLost
		}
		return nil
	})
}

// opens tries a bucket with Seek, which refuses a zeroed first page. Other ways in can loop for ever.
func opens(b *bolt.Bucket) bool {
	if b == nil {
		return false
	}
	k, _ := b.Cursor().Seek(nil)
	return k == nil || len(k) > 0
}

func (l layout) current(f file) bool {
	return l.version == FormatVersion && !slices.ContainsFunc(f.declared(), func(b bucket) bool { return !slices.Contains(l.later, b.name) })
}

// upgrade gives a store the present format's buckets.
func (l layout) upgrade(tx *bolt.Tx, f file) error {
	later := slices.Clone(l.later)
	for _, b := range f.declared() {
		if !slices.Contains(later, b.name) {
			if _, err := tx.CreateBucket([]byte(b.name)); err != nil {
				return fmt.Errorf("%s: %w", b.name, err)
			}
			later = append(later, b.name)
		}
	}
	meta := tx.Bucket(metaBucket)
	return errors.Join(put(meta, bucketsKey, later), put(meta, versionKey, FormatVersion))
}

// migrate brings an older library to the present format, after a backup that no
// later one displaces. Each file takes one transaction, so a kill leaves it in
// one format or the other, and the next opening goes on from there.
func (l *Library) migrate() error {
	if l.records.layout.version < FormatVersion {
		if err := l.copyRecords(BeforeUpgrade.newPath(l.dir)); err != nil {
			return fmt.Errorf("cannot back up the library before updating its format: %w", err)
		}
	}
	for _, f := range []file{inContent, inRecords} {
		if s := l.store(f); !s.layout.current(f) {
			if err := s.update(func(tx *bolt.Tx) error { return s.layout.upgrade(tx, f) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Library) store(f file) *store { return [...]*store{l.records, l.content}[f] }
