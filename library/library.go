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
	dir     string
	records *store
	content *store
	index   searchIndex
	inUse   modelInUse
	policy  atomic.Pointer[Policy]
	// pair makes a change to both stores one step for readers and other writers.
	pair sync.RWMutex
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
func Exists(dir string) bool { return exists(filepath.Join(dir, recordsFile)) || len(backups(dir)) > 0 }

// Open opens the library in dir, and creates it if there is none.
func Open(dir string) (*Library, error) {
	if err := createIfAbsent(dir); err != nil {
		return nil, fmt.Errorf("cannot create the library: %w", err)
	}
	return openPair(dir, filepath.Join(dir, recordsFile), filepath.Join(dir, contentFile))
}

func openPair(dir, recordsPath, contentPath string) (*Library, error) {
	records, err := openLibraryStore(recordsPath, inRecords)
	if err != nil {
		return nil, err
	}
	content, err := openLibraryStore(contentPath, inContent)
	if err != nil {
		return nil, errors.Join(err, records.close())
	}
	l := &Library{dir: dir, records: records, content: content}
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

// createIfAbsent makes the records file last: its presence says that the
// library is complete.
func createIfAbsent(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, recordsFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(backups(dir)) > 0 {
		return nil // The records file is lost, which opening it reports.
	}
	// A folder that holds the user's other files keeps its permissions.
	if others, err := os.ReadDir(dir); err == nil && len(others) == 0 {
		_ = os.Chmod(dir, 0o700) // Some drives have no permissions.
	}
	if err := createStore(filepath.Join(dir, contentFile), inContent); err != nil {
		return err
	}
	return createStore(filepath.Join(dir, recordsFile), inRecords)
}

// Dir is the library's folder.
func (l *Library) Dir() string { return l.dir }

// Close wipes the traces of removed documents, backs up changed records and releases the library.
func (l *Library) Close() error {
	return errors.Join(l.wipe(), l.index.close(), l.backUpIfDue(), l.content.close(), l.records.close())
}

// sweep deletes content that no entry points at: what a crash left between the
// two writes, and what was replaced or removed.
func (l *Library) sweep() error {
	var discarded [][]byte
	var next []byte
	err := l.records.view(func(tx *bolt.Tx) error {
		next = key(revision(tx) + 1)
		discarded = keysFrom(tx.Bucket(discardedBucket), nil)
		return nil
	})
	if err != nil {
		return err
	}
	dead := discarded
	err = l.content.view(func(tx *bolt.Tx) error {
		dead = append(dead, keysFrom(tx.Bucket(textsBucket), next)...)
		return nil
	})
	if err != nil || len(dead) == 0 {
		return err
	}
	err = l.content.update(func(tx *bolt.Tx) (err error) {
		owned := inContent.declared(ofContent)
		for _, k := range dead {
			err = errors.Join(err, deleteOwned(tx, owned, k))
		}
		return errors.Join(err, deleteAll(tx.Bucket(textsBucket), dead), deleteAll(tx.Bucket(offersBucket), dead))
	})
	if err != nil {
		return err
	}
	return l.records.update(func(tx *bolt.Tx) error { return deleteAll(tx.Bucket(discardedBucket), discarded) })
}
