package app

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catchword/core/read"
	"catchword/library"
)

// ErrOriginal is for an export to a file that must never be replaced.
var ErrOriginal = errors.New("it is an original, which is never written over; choose another name")

// originals knows the files that a library was filled from, and its own. It goes by
// the identity of files, so no link and no other spelling of a path gets past it.
type originals struct {
	// bySize makes a look-up cheap.
	bySize map[int64][]fs.FileInfo
	dir    string
}

func (d *Desk) originals() (*originals, error) {
	o := &originals{bySize: map[int64][]fs.FileInfo{}}
	o.dir, _ = filepath.EvalSymlinks(d.Library.Dir()) // It is open, so it is there.
	paths := map[string]bool{}
	own, _ := os.ReadDir(o.dir)
	for _, file := range own {
		if filepath.Ext(file.Name()) == ".db" {
			paths[filepath.Join(o.dir, file.Name())] = true
		}
	}
	err := d.eachEntry(func(e *library.Entry) {
		for _, path := range append([]string{e.Source.Path}, e.Copies...) {
			paths[path] = true
			if stem, isText := strings.CutSuffix(path, ".txt"); isText {
				paths[stem+".tsv"], paths[stem+".key"] = true, true
			}
		}
		if e.Card != nil {
			for _, path := range e.Card.From {
				paths[path] = true
			}
		}
	})
	for path := range paths {
		if info, err := os.Stat(path); err == nil {
			o.bySize[info.Size()] = append(o.bySize[info.Size()], info)
		}
	}
	return o, err
}

// has takes a path without links.
func (o *originals) has(path string, info fs.FileInfo) bool {
	return slices.ContainsFunc(o.bySize[info.Size()], func(other fs.FileInfo) bool { return os.SameFile(info, other) }) ||
		within(o.dir, path) && (filepath.Ext(path) == ".db" || strings.Contains(path[len(o.dir):], ".bleve"))
}

// WriteFile saves data as Export does: whole or not at all, and never over an original.
func (d *Desk) WriteFile(path string, data []byte) error {
	return d.writeOut(cmp.Or(path, "."), nil, writing(data))
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error { _, err := w.Write(data); return err }
}

// writeOut writes to a file, or to a stream if there is no path.
func (d *Desk) writeOut(path string, stream io.Writer, write func(io.Writer) error) error {
	if path == "" {
		return buffered(stream, write)
	}
	file := d.Engine.Abs(path)
	info, err := os.Stat(file)
	switch {
	case err != nil:
		err = new(originals).write(file, write)
	case info.IsDir():
		err = errors.New("it is a folder, and this format is one file")
	case !info.Mode().IsRegular(): // A pipe or a device cannot be replaced.
		var device *os.File
		if device, err = os.OpenFile(file, os.O_WRONLY, 0); err == nil {
			err = errors.Join(buffered(device, write), device.Close())
		}
	case isDocument(file):
		err = ErrOriginal // It need not be in the library to be someone's work.
	default:
		var o *originals
		if o, err = d.originals(); err == nil {
			err = o.write(file, write)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, withoutPath(err))
	}
	return nil
}

// isDocument knows the files that no export to one file can have made.
func isDocument(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return read.Supported(path) && !strings.EqualFold(filepath.Ext(path), ".txt")
}

func buffered(stream io.Writer, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(stream, 256<<10)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// write makes a file appear whole. A file that it replaces keeps its permissions and its links.
func (o *originals) write(path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	if err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		} else if o.has(path, old) {
			return ErrOriginal
		} else if mode = old.Mode().Perm(); mode&0o200 == 0 {
			return fs.ErrPermission
		}
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".catchword-"+rand.Text()[:8]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if old != nil {
		_ = draft.Chmod(mode) // Some drives have no permissions.
	}
	if err = buffered(draft, write); err == nil {
		err = draft.Sync()
	}
	if closeErr := draft.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
