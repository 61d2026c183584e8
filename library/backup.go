package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// Of the automatic backups, the newest backupsKept stay, and the last of each of daysKept earlier days.
	backupsKept, daysKept = 3, 3
	savedKept             = 10
	// Records up to smallRecords are copied whole each time. Larger ones are once in
	// backupInterval, and in between only the documents that have changed, up to recentLimit.
	smallRecords   = 8 << 20
	backupInterval = time.Hour
	recentLimit    = 1000
)

// ErrNoBackup means that changes are saved in the library, but in no backup yet.
var ErrNoBackup = errors.New("the library's changes are saved, but its backup failed")

// BackUp saves a copy of the records in the library's folder. Only later ones of its kind displace it.
func (l *Library) BackUp() (Backup, error) {
	l.backingUp.Lock()
	defer l.backingUp.Unlock()
	made := Backup{Path: Saved.newPath(l.dir), Kind: Saved, Made: time.Now()}
	if err := l.copyRecords(made.Path); err != nil {
		return Backup{}, fmt.Errorf("cannot make the backup: %w", err)
	}
	made.count()
	older := slices.DeleteFunc(findBackups(l.dir, Saved), func(b Backup) bool { return b.Path == made.Path })
	return made, discard(older[min(len(older), savedKept-1):])
}

// BackUpChanges makes an automatic backup, if anything has changed since the last.
func (l *Library) BackUpChanges() error {
	l.backingUp.Lock()
	defer l.backingUp.Unlock()
	if l.records.damaged.Load() {
		return nil
	}
	if !l.records.unsaved.Swap(false) && !l.aheadOfBackups() {
		return nil
	}
	err := l.copyRecent()
	if errors.Is(err, errWholeIsDue) {
		err = l.roll()
	}
	if err != nil {
		l.records.unsaved.Store(true)
		return fmt.Errorf("%w: %w", ErrNoBackup, err)
	}
	return nil
}

// aheadOfBackups finds the changes that a killed process left.
func (l *Library) aheadOfBackups() bool {
	var saved uint64
	if paths := backups(l.dir); len(paths) > 0 {
		_ = peek(paths[0], func(tx *bolt.Tx) error { saved = revision(tx); return nil }) // A damaged one has nothing.
	}
	_, now, err := l.Extent()
	return err == nil && now > saved
}

// ReplaceBackups makes a whole backup, and then deletes some damaged ones.
func (l *Library) ReplaceBackups(damaged []string) error {
	l.backingUp.Lock()
	defer l.backingUp.Unlock()
	if err := l.copyRecords(Automatic.newPath(l.dir)); err != nil {
		return fmt.Errorf("%w: %w", ErrNoBackup, err)
	}
	var err error
	for _, path := range damaged {
		err = errors.Join(err, removeIfThere(path))
	}
	return errors.Join(err, l.thinBackups())
}

func (l *Library) roll() error {
	if err := l.copyRecords(Automatic.newPath(l.dir)); err != nil {
		return err
	}
	return l.thinBackups()
}

func (l *Library) thinBackups() error {
	return errors.Join(removeIfThere(filepath.Join(l.dir, backupFolder, recentFile)), discard(outdated(findBackups(l.dir, Automatic), time.Now())))
}

// outdated picks the automatic backups that are no longer kept. One dated in
// the future, by a clock that was wrong, is not allowed to displace any.
func outdated(all []Backup, now time.Time) (old []Backup) {
	all = slices.DeleteFunc(all, func(b Backup) bool { return b.Made.After(now) })
	day := func(b Backup) string { return b.Made.Local().Format(time.DateOnly) }
	for i, days := backupsKept, 0; i < len(all); i++ {
		if days < daysKept && day(all[i]) != day(all[i-1]) {
			days++
		} else {
			old = append(old, all[i])
		}
	}
	return old
}

func discard(old []Backup) (err error) {
	for _, b := range old {
		err = errors.Join(err, os.Remove(b.Path))
	}
	return err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// copyRecords adds a whole backup.
func (l *Library) copyRecords(path string) error {
	return l.keepIfSound(path, func(draft string) error {
		return l.records.view(func(tx *bolt.Tx) error { return writeSnapshot(tx, draft) })
	})
}

// keepIfSound keeps a copy of the records only if it reads back whole.
func (l *Library) keepIfSound(path string, write func(draft string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return publish(path, func(draft string) error {
		if err := write(draft); err != nil {
			return err
		}
		return blame(checkCopy(draft), func() error { return checkRecords(l.records) })
	})
}

// blame finds out whether a damaged copy is the fault of its original.
func blame(err error, checkOriginal func() error) error {
	if !errors.Is(err, ErrDamaged) {
		return err
	}
	if err := checkOriginal(); err != nil {
		return err
	}
	return errors.New("the copy does not read back as it was written")
}

func writeSnapshot(tx *bolt.Tx, path string) error {
	return writeSynced(path, func(file *os.File) error {
		_, err := tx.WriteTo(file)
		return err
	})
}
