package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// BackupKind says why a backup was made.
type BackupKind int

// The kinds of backup.
const (
	// Automatic backups roll: a few recent ones are kept, and one for each of some days.
	Automatic BackupKind = iota
	// Saved backups are those that the user asked for.
	Saved
	// BeforeUpgrade is the library as an older version of Catchword left it.
	BeforeUpgrade
	// BeforeRestore is what a restore replaced.
	BeforeRestore
)

// recentFile has the changes since the newest automatic backup. It is no backup on its own.
const recentFile = "recent.db"

// Backup is a state that RestoreFrom can go back to.
type Backup struct {
	Path string
	Kind BackupKind
	Made time.Time
	// Documents is -1 if the backup cannot be opened.
	Documents int
}

func (k BackupKind) prefix() string {
	return [...]string{"records-", "saved-", "upgraded-", "replaced-"}[k]
}

// place is where a library keeps backups of a kind, and how their names end.
func (k BackupKind) place(dir string) (folder, suffix string) {
	if k == BeforeRestore {
		return dir, ""
	}
	return filepath.Join(dir, backupFolder), ".db"
}

func (k BackupKind) newPath(dir string) string {
	folder, suffix := k.place(dir)
	return filepath.Join(folder, k.prefix()+stamp()+suffix)
}

// findBackups lists backups, newest first. A name tells the time, since wiping changes the file.
func findBackups(dir string, kinds ...BackupKind) (found []Backup) {
	for _, kind := range kinds {
		folder, suffix := kind.place(dir)
		files, _ := os.ReadDir(folder) // No folder means no backups.
		for _, file := range files {
			if made, ok := stamped(file.Name(), kind.prefix(), suffix); ok && file.IsDir() == (kind == BeforeRestore) {
				found = append(found, Backup{Path: filepath.Join(folder, file.Name()), Kind: kind, Made: made})
			}
		}
	}
	slices.SortFunc(found, func(a, b Backup) int { return b.Made.Compare(a.Made) })
	return found
}

// backups lists the files in the backup folder, newest first.
func backups(dir string) (paths []string) {
	if recent := filepath.Join(dir, backupFolder, recentFile); exists(recent) {
		paths = append(paths, recent)
	}
	for _, b := range findBackups(dir, Automatic, Saved, BeforeUpgrade) {
		paths = append(paths, b.Path)
	}
	return paths
}

// Backups lists the backups in a library's folder, newest first. The library may be open, or damaged.
func Backups(dir string) []Backup {
	found := findBackups(dir, Automatic, Saved, BeforeUpgrade, BeforeRestore)
	for i := range found {
		found[i].count()
	}
	return found
}

// recordsOf is the records file of a backup, which is that file or a folder.
func recordsOf(backup string) string {
	if info, err := os.Stat(backup); err == nil && info.IsDir() {
		return filepath.Join(backup, recordsFile)
	}
	return backup
}

func (b *Backup) count() {
	err := peek(recordsOf(b.Path), func(tx *bolt.Tx) error {
		b.Documents = tx.Bucket(entriesBucket).Stats().KeyN
		return nil
	})
	if err != nil {
		b.Documents = -1
	}
}

// peek reads in a copy of the records.
func peek(path string, read func(*bolt.Tx) error) error {
	s, err := openChecked(path, inRecords)
	if err != nil {
		return err
	}
	defer s.close()
	return s.view(read)
}

// findBackup takes a backup's path, or its name in the library, or a folder that BackUpTo has filled.
func findBackup(dir, path string) (string, error) {
	if !exists(path) {
		for _, b := range findBackups(dir, Automatic, Saved, BeforeUpgrade, BeforeRestore) {
			if filepath.Base(b.Path) == filepath.Base(path) {
				return b.Path, nil
			}
		}
		return "", fmt.Errorf("%s: there is no such backup", path)
	}
	if exists(recordsOf(path)) {
		return path, nil
	}
	files, _ := os.ReadDir(path) // What cannot be listed has no backup.
	for _, file := range slices.Backward(files) {
		if _, ok := stamped(file.Name(), wholePrefix, ""); ok {
			return filepath.Join(path, file.Name()), nil
		}
	}
	return "", fmt.Errorf("%s: this folder holds no backup", path)
}
