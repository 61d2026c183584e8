// Package library stores documents, their suggestions and the user's decisions.
//
// A library is a folder with two bbolt files and a search index. The records
// file is small and cannot be replaced. The content file is large and is
// written first, so that a crash leaves at most an orphan. The index is derived
// from both and rebuilds itself.
package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// FormatVersion is the newest storage format that this package reads.
const FormatVersion = 2

const (
	recordsFile  = "records.db"
	contentFile  = "content.db"
	indexFolder  = "search.bleve"
	backupFolder = "backups"
)

var (
	// ErrBusy means that another process has the library open.
	ErrBusy = errors.New("the library is in use by another Catchword window or command")
	// ErrDamaged means that a library file cannot be trusted. Restore mends it.
	ErrDamaged = errors.New("the library is damaged")
	// ErrNewerFormat means that a later version of Catchword wrote the library.
	ErrNewerFormat = errors.New("the library was written by a newer version of Catchword")
	// ErrNotFound means that no document has the given id.
	ErrNotFound = errors.New("no such document")
)

// Library is an open library. It is safe for concurrent use.
type Library struct {
	dir          string
	records      *store
	content      *store
	index        searchIndex
	inUse        modelInUse
	vocabularies shelvedVocabularies
	policy       atomic.Pointer[Policy]
	// pair makes a change to both stores one step for readers and other writers.
	pair sync.RWMutex
	// backingUp is held while the backup folder is read or changed.
	backingUp sync.Mutex
	// smallRecords is the size up to which each backup is whole.
	smallRecords int64
	concepts     mappedConcepts
	release      func()
}

// DefaultDir is the library's place in the user's data folder.
func DefaultDir() (string, error) {
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "catchword"), nil
	}
	// Not the roaming profile, which Windows copies at each sign-in.
	if data := os.Getenv("LOCALAPPDATA"); runtime.GOOS == "windows" && data != "" {
		return filepath.Join(data, "Catchword"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find a place for the library: %w", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "Catchword"), nil
	}
	return filepath.Join(home, ".local", "share", "catchword"), nil
}

// Exists reports whether dir holds a library, sound or not.
func Exists(dir string) bool {
	return exists(filepath.Join(dir, recordsFile)) || exists(filepath.Join(dir, contentFile)) || len(backups(dir)) > 0
}

// Open opens the library in dir, and creates it if there is none.
func Open(dir string) (*Library, error) {
	release, err := take(dir)
	if err != nil {
		return nil, err
	}
	var l *Library
	if err = createIfAbsent(dir); err == nil {
		l, err = openPair(dir)
	}
	if err != nil {
		release()
		return nil, err
	}
	l.release = release
	return l, nil
}

// take locks a library's folder, and finishes or clears what a killed process left in it.
func take(dir string) (release func(), err error) {
	if err := makeFolder(dir); err != nil {
		return nil, fmt.Errorf("cannot create the library: %w", err)
	}
	if release, err = hold(dir, useLock, lockWait); err != nil {
		return nil, err
	}
	if err := finishRestore(dir); err != nil {
		release()
		return nil, err
	}
	_ = clearDrafts(dir, filepath.Join(dir, backupFolder)) // A wipe tries again, and reports a failure.
	return release, nil
}

func openPair(dir string) (*Library, error) {
	records, err := openWritable(filepath.Join(dir, recordsFile), inRecords)
	if err != nil {
		return nil, err
	}
	content, err := openWritable(filepath.Join(dir, contentFile), inContent)
	if err != nil {
		return nil, errors.Join(err, records.close())
	}
	l := &Library{dir: dir, records: records, content: content, smallRecords: smallRecords, release: func() {}}
	err = records.view(func(tx *bolt.Tx) error {
		policy, err := loadPolicy(tx)
		l.policy.Store(&policy)
		return err
	})
	if err == nil {
		err = l.migrate()
	}
	if err == nil {
		err = l.sweep()
	}
	if err != nil {
		return nil, errors.Join(err, content.close(), records.close())
	}
	return l, nil
}

func createIfAbsent(dir string) error {
	if _, err := os.Stat(filepath.Join(dir, recordsFile)); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if len(backups(dir)) > 0 || holdsTexts(filepath.Join(dir, contentFile)) {
		return nil // The records file is lost, which opening it reports.
	}
	if err := createStores(dir); err != nil {
		return fmt.Errorf("cannot create the library: %w", err)
	}
	return nil
}

// holdsTexts is true also of a file that cannot be read.
func holdsTexts(path string) bool {
	content, err := openChecked(path, inContent)
	if err != nil {
		return exists(path)
	}
	defer content.close()
	return content.view(func(tx *bolt.Tx) error {
		if k, _ := tx.Bucket(textsBucket).Cursor().Seek(nil); k != nil {
			return fs.ErrExist
		}
		return nil
	}) != nil
}

// createStores makes the records file last: its presence says that the library
// is complete. Each file appears whole, so an empty one always means damage.
func createStores(dir string) error {
	err := publish(filepath.Join(dir, contentFile), func(draft string) error {
		return fillStore(draft, inContent, func(*bolt.Tx) error { return nil })
	})
	if err != nil {
		return err
	}
	return publish(filepath.Join(dir, recordsFile), func(draft string) error {
		return fillStore(draft, inRecords, func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), policyKey, Policy{}) })
	})
}

// Dir is the library's folder.
func (l *Library) Dir() string { return l.dir }

// Close wipes the traces of removed documents, backs up changed records and releases the library.
func (l *Library) Close() error {
	defer l.release()
	return errors.Join(l.wipe(), l.index.close(), l.backUpAtClose(), l.closeStores())
}

// backUpAtClose does not fail a command that only read, for a backup that another left undone.
func (l *Library) backUpAtClose() error {
	wrote := l.records.unsaved.Load()
	if err := l.BackUpChanges(); wrote || errors.Is(err, ErrDamaged) {
		return err
	}
	return nil
}

func (l *Library) closeStores() error {
	for _, s := range []*store{l.content, l.records} {
		if s.unsettled.Load() {
			_ = s.settle() // All is saved without it.
		}
	}
	return errors.Join(l.content.close(), l.records.close())
}
