package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
)

const wholePrefix = "catchword-backup-"

// BackUpTo copies the whole library, but for its search index, to a new
// folder: the one named, or a dated one inside it if it exists. That folder
// appears only once it has been read back.
func (l *Library) BackUpTo(path string) (Backup, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, wholePrefix+stamp())
	} else if !errors.Is(err, fs.ErrNotExist) {
		return Backup{}, fmt.Errorf("%s: a backup needs a folder, or a name that is not taken", path)
	}
	if err := l.copyAll(filepath.Clean(path)); err != nil {
		return Backup{}, fmt.Errorf("cannot make the backup: %w", err)
	}
	made := Backup{Path: path, Kind: Saved, Made: time.Now()}
	made.count()
	return made, nil
}

func (l *Library) copyAll(path string) error {
	// The parent is not made: it may be a drive that is not plugged in.
	if !exists(filepath.Dir(path)) {
		return fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	draft, err := os.MkdirTemp(filepath.Dir(path), draftPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := l.copyStores(draft); err != nil {
		return err
	}
	if err := copyVocabularies(l.dir, draft, nil); err != nil {
		return err
	}
	if err := blame(checkFolder(draft), l.Check); err != nil {
		return err
	}
	return move(draft, path)
}

// copyStores writes both files as they were at one moment.
func (l *Library) copyStores(folder string) error {
	l.pair.RLock()
	release := sync.OnceFunc(l.pair.RUnlock)
	defer release()
	return l.content.view(func(content *bolt.Tx) error {
		err := l.records.view(func(records *bolt.Tx) error {
			release()
			return writeSnapshot(records, filepath.Join(folder, recordsFile))
		})
		if err != nil {
			return err
		}
		return writeSnapshot(content, filepath.Join(folder, contentFile))
	})
}

// checkFolder reads the whole of a library that is not open, and changes nothing.
func checkFolder(dir string) error {
	records, err := openChecked(filepath.Join(dir, recordsFile), inRecords)
	if err != nil {
		return err
	}
	defer records.close()
	content, err := openChecked(filepath.Join(dir, contentFile), inContent)
	if err != nil {
		return err
	}
	defer content.close()
	return (&Library{dir: dir, records: records, content: content}).Check()
}
