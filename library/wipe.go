package library

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// ErrNotWiped means that wiping failed. The next closing tries again.
var ErrNotWiped = errors.New("traces of removed documents are still in the library's files")

// wipe clears what removed documents have left in the library's files. They
// stay listed as unwiped until all is done, so a crash only puts it off to the
// next closing. Nothing else may use the library meanwhile.
func (l *Library) wipe() error {
	if l.records.damaged.Load() || l.content.damaged.Load() {
		return nil // The list passes to the restored library.
	}
	ids, err := l.idsIn(unwipedBucket)
	if err != nil || len(ids) == 0 {
		return err
	}
	err = errors.Join(l.sweepAll(), l.wipeIndex(ids), l.wipeCopies(ids), l.content.zeroFreePages(), l.records.zeroFreePages())
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotWiped, err)
	}
	return l.records.update(clearUnwiped)
}

func clearUnwiped(tx *bolt.Tx) error {
	return deleteAll(tx.Bucket(unwipedBucket), keysFrom(tx.Bucket(unwipedBucket), nil))
}

// wipeCopies sees to the backups, to the files that a restore set aside, and to
// drafts that a crash left.
func (l *Library) wipeCopies(ids []ID) error {
	err := clearDrafts(l.dir, filepath.Join(l.dir, backupFolder))
	copies := backups(l.dir)
	var doomed []string
	for _, aside := range findBackups(l.dir, BeforeRestore) {
		doomed, copies = append(doomed, filepath.Join(aside.Path, contentFile)), append(copies, filepath.Join(aside.Path, recordsFile))
	}
	for _, path := range copies {
		// No part of a damaged file can be vouched for.
		if failure := wipeCopy(path, ids); errors.Is(failure, ErrDamaged) {
			doomed = append(doomed, path)
		} else {
			err = errors.Join(err, failure)
		}
	}
	for _, path := range doomed {
		err = errors.Join(err, os.RemoveAll(path))
	}
	return err
}

// wipeCopy removes documents from a copy of the records.
func wipeCopy(path string, ids []ID) error {
	s, err := openWritable(path, inRecords)
	if err != nil {
		return err
	}
	if err = s.checkPages(); err == nil {
		err = s.update(func(tx *bolt.Tx) error {
			for _, id := range ids {
				e, err := loadEntry(tx, id)
				if err == nil {
					err = deleteEntry(tx, &e)
				}
				if err != nil && !errors.Is(err, ErrNotFound) {
					return err
				}
			}
			return clearUnwiped(tx)
		})
	}
	if err == nil {
		err = s.zeroFreePages()
	}
	return errors.Join(err, s.close())
}

// zeroFreePages overwrites the pages that hold nothing live, and whatever an
// unfinished transaction wrote past them. bbolt writes each live page into a
// cleared buffer, so those hide nothing.
func (s *store) zeroFreePages() error {
	if err := s.settle(); err != nil {
		return err
	}
	file, err := os.OpenFile(s.path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	pageSize := s.pageSize
	page, zeros := make([]byte, pageSize), make([]byte, pageSize)
	err = s.view(func(tx *bolt.Tx) error {
		for id := 0; ; id++ {
			info, err := tx.Page(id) // It is nil past the last page in use.
			if err != nil {
				return err
			} else if info != nil && info.Type != "free" {
				id += info.OverflowCount
				continue
			}
			at := int64(id) * int64(pageSize)
			n, err := file.ReadAt(page, at)
			if !bytes.Equal(page[:n], zeros[:n]) {
				_, err = file.WriteAt(zeros[:n], at)
			}
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
	return errors.Join(err, file.Sync(), file.Close())
}
