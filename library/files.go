package library

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// draftPrefix starts the name of a file or folder that is being written.
	draftPrefix = ".catchword-draft-"
	stampLayout = "20060102-150405.000000000"
)

func stamp() string { return time.Now().UTC().Format(stampLayout) }

// stamped reads the time in a name. It is strict, since the library's folder may hold the user's own files too.
func stamped(name, prefix, suffix string) (time.Time, bool) {
	when, err := time.Parse(prefix+stampLayout+suffix, name)
	return when, err == nil
}

// makeFolder makes a library's folder private, unless it holds the user's other files.
func makeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if others, err := os.ReadDir(dir); err == nil && len(others) == 0 {
		_ = os.Chmod(dir, 0o700) // Some drives have no permissions.
	}
	return nil
}

// publish has fill write an empty file, and gives it its name once that has succeeded.
func publish(path string, fill func(draft string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), draftPrefix)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := draft.Close(); err != nil {
		return err
	}
	if err := fill(draft.Name()); err != nil {
		return err
	}
	return move(draft.Name(), path)
}

// writeWhole writes a file that a kill or a power cut leaves as it was, or complete.
func writeWhole(path string, write func(*os.File) error) error {
	return publish(path, func(draft string) error { return writeSynced(draft, write) })
}

func writeSynced(path string, write func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return writeWhole(to, func(file *os.File) error {
		_, err := io.Copy(file, source)
		return err
	})
}

// move renames, and has the new name on disk when it returns.
func move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = folder.Sync(), folder.Close() // Windows and some drives cannot flush a folder.
	}
	return nil
}

// clearDrafts deletes what a killed process was writing, under the names of format 1 too.
// The caller holds the library.
func clearDrafts(folders ...string) (err error) {
	for _, folder := range folders {
		files, _ := os.ReadDir(folder) // No folder means no drafts.
		for _, file := range files {
			if name := file.Name(); strings.HasPrefix(name, draftPrefix) || strings.HasPrefix(name, ".restore-") || name == "records.db.new" {
				err = errors.Join(err, os.RemoveAll(filepath.Join(folder, name)))
			}
		}
	}
	return err
}
