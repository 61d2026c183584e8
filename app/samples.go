package app

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"catchword/assets"
	"catchword/library"
)

const samplesFolder = "samples"

// WriteSamples puts the sample documents in the library's folder, and returns their paths.
func (d *Desk) WriteSamples() ([]string, error) {
	folder := filepath.Join(d.Library.Dir(), samplesFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	var paths []string
	for name, text := range assets.Samples() {
		path := filepath.Join(folder, name)
		paths = append(paths, path)
		if _, err := os.Stat(path); err == nil {
			continue // The user may have edited it.
		}
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return nil, fmt.Errorf("cannot write the samples: %w", err)
		}
	}
	return paths, nil
}

// deleteUnusedSamples deletes the files of removed samples, unless the user has edited them.
func (d *Desk) deleteUnusedSamples() (err error) {
	for name, text := range assets.Samples() {
		path := d.Engine.Abs(filepath.Join(d.Library.Dir(), samplesFolder, name))
		if _, lookup := d.Library.AtPath(path); !errors.Is(lookup, library.ErrNotFound) {
			continue
		}
		if present, _ := os.ReadFile(path); bytes.Equal(present, text) { // Most libraries have no such file.
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
