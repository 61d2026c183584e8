package library

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// salvage is a records file to read from, however little of it is readable.
type salvage struct {
	*store
	backup           bool
	revision, lastID uint64
	removed          map[ID]bool
}

// sources are what a library is rebuilt from.
type sources struct {
	// records are read in their order.
	records []salvage
	// content is nil if that file cannot be opened.
	content *store
	// own are the library's records and their backups, newest first.
	own []salvage
	// apart says that the records are a backup, and the content is the library's present one.
	apart  bool
	opened []*store
}

func (s *sources) close() {
	for _, opened := range s.opened {
		_ = opened.close() // Nothing was written.
	}
}

// open returns nil for a file that is too damaged to be opened.
func (s *sources) open(path string, f file) (*store, error) {
	opened, err := openStore(path, bolt.Options{ReadOnly: true})
	if errors.Is(err, ErrDamaged) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	s.opened = append(s.opened, opened)
	if err := opened.checkFormat(f); errors.Is(err, ErrNewerFormat) {
		return nil, err
	}
	return opened, nil
}

// gather opens the library's files, and the backup to go back to if there is one.
func (s *sources) gather(dir, backup string) (err error) {
	for i, path := range append([]string{filepath.Join(dir, recordsFile)}, backups(dir)...) {
		opened, err := s.open(path, inRecords)
		if err != nil {
			return err
		} else if opened != nil {
			s.own = append(s.own, newSalvage(opened, i > 0))
		}
	}
	slices.SortStableFunc(s.own, func(a, b salvage) int { return cmp.Compare(b.revision, a.revision) })
	content := filepath.Join(dir, contentFile)
	if s.records = s.own; backup != "" {
		chosen, err := s.openChosen(backup)
		if err != nil {
			return err
		}
		s.records, s.apart = []salvage{newSalvage(chosen, false)}, !exists(filepath.Join(backup, contentFile))
		if !s.apart {
			content = filepath.Join(backup, contentFile)
		}
	}
	s.content, err = s.open(content, inContent)
	return err
}

// openChosen takes only a backup that is whole.
func (s *sources) openChosen(backup string) (*store, error) {
	if _, err := os.Stat(recordsOf(backup)); err != nil {
		return nil, err
	}
	err := checkCopy(recordsOf(backup))
	if errors.Is(err, ErrDamaged) {
		return nil, fmt.Errorf("%s is damaged, or is no backup of a library; nothing was changed", backup)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", backup, err)
	}
	chosen, err := s.open(recordsOf(backup), inRecords)
	if err == nil && (chosen == nil || chosen.layout.partial) {
		err = fmt.Errorf("%s holds only the latest changes, so there is no going back to it", backup)
	}
	return chosen, err
}

func newSalvage(s *store, backup bool) salvage {
	source := salvage{store: s, backup: backup, removed: map[ID]bool{}}
	// What cannot be read leaves a zero, which sorts the source last.
	_ = s.view(func(tx *bolt.Tx) error {
		source.lastID = tx.Bucket(entriesBucket).Sequence()
		source.revision = revision(tx)
		c := tx.Bucket(changesBucket).Cursor()
		for k, what := c.Seek(nil); k != nil; k, what = c.Next() {
			if what[0] == removed {
				source.removed[idAtEnd(what)] = true
			}
		}
		return nil
	})
	return source
}

func (s salvage) entry(id ID) (e Entry, err error) {
	err = s.view(func(tx *bolt.Tx) (err error) {
		e, err = loadEntry(tx, id)
		return err
	})
	return e, err
}

func stores(sources []salvage) (all []*store) {
	for _, source := range sources {
		all = append(all, source.store)
	}
	return all
}

// newestPart loads something from the first source in which it can be read.
func newestPart[T any](sources []salvage, load func(*bolt.Tx) (T, error)) (part T, ok bool) {
	for _, source := range sources {
		if source.view(func(tx *bolt.Tx) (err error) { part, err = load(tx); return err }) == nil {
			return part, true
		}
	}
	var none T
	return none, false
}
