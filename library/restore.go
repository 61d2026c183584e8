package library

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// readyPrefix, and then the name of the folder for the replaced files, names a
// rebuilt library that is complete, and only has to take the old one's place.
const readyPrefix = ".ready-"

// Restored says what a restore recovered.
type Restored struct {
	Documents int
	// FromBackup of them could not be read in the library, and are as the last backup had them.
	FromBackup int
	// WithoutText of them have their decisions, but must be imported again.
	WithoutText int
	// Unreadable counts ids that could be read neither in the library nor in a
	// backup. Some may be of documents that the user had removed.
	Unreadable int
	// Lost names other data that could not be read, in whole or in part.
	Lost []string
	// SetAside is the folder that holds the replaced files, if there were any.
	SetAside string
}

// Restore rebuilds a closed library from all that can still be read in it and
// in its backups, taking the newest readable state of each document. It deletes
// nothing: the files that it replaces are set aside.
func Restore(dir string) (Restored, error) { return restore(dir, "") }

// RestoreFrom takes a closed library back to a backup, which is named as
// findBackup describes. What it replaces is set aside, as a backup of its own.
func RestoreFrom(dir, backup string) (Restored, error) {
	backup, err := findBackup(dir, backup)
	if err != nil {
		return Restored{}, err
	}
	return restore(dir, backup)
}

func restore(dir, backup string) (Restored, error) {
	release, err := take(dir)
	if err != nil {
		return Restored{}, err
	}
	defer release()
	draft, err := os.MkdirTemp(dir, draftPrefix)
	if err != nil {
		return Restored{}, fmt.Errorf("the restore failed, and has changed nothing: %w", err)
	}
	defer os.RemoveAll(draft)
	result, err := rebuild(dir, backup, draft)
	if err != nil {
		return Restored{}, err
	}
	aside := BeforeRestore.newPath(dir)
	if err := move(draft, filepath.Join(dir, readyPrefix+filepath.Base(aside))); err != nil {
		return Restored{}, err
	}
	if err := finishRestore(dir); err != nil {
		return Restored{}, err
	}
	if exists(aside) {
		result.SetAside = aside
	}
	return result, nil
}

// finishRestore puts a rebuilt library in place, if there is one. Each step can
// be repeated, so after a kill the next opening finishes it.
func finishRestore(dir string) error {
	files, err := os.ReadDir(dir)
	for _, file := range files {
		name, ready := strings.CutPrefix(file.Name(), readyPrefix)
		if _, ok := stamped(name, BeforeRestore.prefix(), ""); ready && ok && err == nil {
			err = swapIn(filepath.Join(dir, file.Name()), dir, filepath.Join(dir, name))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot put the restored files in place: %w", err)
	}
	return nil
}

func swapIn(ready, dir, aside string) error {
	files, err := os.ReadDir(ready)
	if err = errors.Join(err, os.RemoveAll(filepath.Join(dir, indexFolder))); err != nil {
		return err
	}
	for _, file := range files {
		place := filepath.Join(dir, file.Name())
		if exists(place) {
			if err := errors.Join(os.MkdirAll(aside, 0o700), move(place, filepath.Join(aside, file.Name()))); err != nil {
				return err
			}
		}
		if err := move(filepath.Join(ready, file.Name()), place); err != nil {
			return err
		}
	}
	return os.Remove(ready)
}
