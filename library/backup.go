package library

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	backupsKept  = 3
	backupPrefix = "records-"
	backupDraft  = "records.db.new"
	stampLayout  = "20060102-150405.000000000"
	// Records up to smallRecords are backed up after every change, and larger
	// ones at most once in backupInterval.
	smallRecords   = 16 << 20
	backupInterval = time.Hour
)

// migrationBackup is the path of the records as they last were in an older format.
func migrationBackup(dir string, version int) string {
	return filepath.Join(dir, backupFolder, fmt.Sprintf("format-%d.db", version))
}

// backups lists all backups of the records, newest first.
func backups(dir string) []string {
	paths := rollingBackups(dir)
	for version := FormatVersion - 1; version > 0; version-- {
		if path := migrationBackup(dir, version); exists(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func rollingBackups(dir string) []string {
	files, _ := os.ReadDir(filepath.Join(dir, backupFolder)) // No folder means no backups.
	var paths []string
	for _, file := range slices.Backward(files) {
		if strings.HasPrefix(file.Name(), backupPrefix) && filepath.Ext(file.Name()) == ".db" {
			paths = append(paths, filepath.Join(dir, backupFolder, file.Name()))
		}
	}
	return paths
}

func stamp() string { return time.Now().UTC().Format(stampLayout) }

func (l *Library) backUpIfDue() error {
	if !l.records.written.Load() || l.records.damaged.Load() {
		return nil
	}
	older := rollingBackups(l.dir)
	if len(older) > 0 {
		last, err := os.Stat(older[0])
		// The name tells its age, since wiping changes a backup.
		made, _ := time.Parse(stampLayout, strings.TrimSuffix(strings.TrimPrefix(filepath.Base(older[0]), backupPrefix), ".db"))
		if err == nil && last.Size() > smallRecords && time.Since(made) < backupInterval {
			return nil
		}
	}
	if err := l.copyRecords(filepath.Join(l.dir, backupFolder, backupPrefix+stamp()+".db")); err != nil {
		return fmt.Errorf("the library's changes are saved, but its backup failed: %w", err)
	}
	var err error
	for _, path := range older[min(len(older), backupsKept-1):] {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// copyRecords copies the records, and keeps the copy only if it reads back whole.
func (l *Library) copyRecords(path string) error {
	folder := filepath.Join(l.dir, backupFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft := filepath.Join(folder, backupDraft)
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	err = l.records.view(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(file)
		return err
	})
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	copied, err := openStore(draft, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	if err := errors.Join(checkRecords(copied), copied.close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Check reads the whole library, and returns ErrDamaged if any of it is not as
// it was written.
func (l *Library) Check() error {
	if err := checkRecords(l.records); err != nil {
		return err
	}
	if err := l.content.checkPages(); err != nil {
		return err
	}
	if err := l.content.checkDeclared(inContent); err != nil {
		return err
	}
	ids, err := l.IDs()
	for _, id := range ids {
		if _, err := l.GetWithText(id); err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return err
}

func (s *store) checkDeclared(f file) error {
	return s.view(func(tx *bolt.Tx) error {
		for _, b := range f.declared() {
			if err := verify(b.in(tx)); err != nil {
				return err
			}
		}
		return nil
	})
}

func checkRecords(records *store) error {
	if err := records.checkPages(); err != nil {
		return err
	}
	if err := records.checkDeclared(inRecords); err != nil {
		return err
	}
	return records.view(func(tx *bolt.Tx) error {
		if _, err := loadPolicy(tx); err != nil {
			return err
		}
		names, changes := tx.Bucket(namesBucket), tx.Bucket(changesBucket)
		return tx.Bucket(entriesBucket).ForEach(func(k, stored []byte) error {
			e, err := decode[Entry](k, stored)
			if err != nil {
				return err
			}
			for _, name := range e.nameKeys() {
				if !has(names, name) {
					return errLost
				}
			}
			if !slices.Equal(changes.Get(key(e.Revision)), k) {
				return errLost
			}
			return nil
		})
	})
}
