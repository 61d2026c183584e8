package app

import (
	"cmp"
	"context"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"catchword/core/read"
	"catchword/library/catalogue"
)

// Caller is the process that an engine works for. Its zero value is this one.
type Caller struct {
	// Dir is its working folder.
	Dir string
	PID int
}

// Abs returns the absolute path of what a path names for the engine's caller.
func (e *Engine) Abs(path string) string {
	if path == "" {
		return ""
	}
	if path = filepath.Clean(path); filepath.IsAbs(path) {
		return e.Caller.descriptor(path)
	}
	own, _ := os.Getwd() // Without one, opening the path says what is wrong.
	dir := cmp.Or(e.Caller.Dir, own)
	// Windows also has paths with a drive and no root, and with a root and no drive.
	if drive := filepath.VolumeName(path); drive != "" && !strings.EqualFold(drive, filepath.VolumeName(dir)) {
		elsewhere, _ := filepath.Abs(path)
		return cmp.Or(elsewhere, path)
	} else if path = path[len(drive):]; path != "" && os.IsPathSeparator(path[0]) {
		return filepath.VolumeName(dir) + path
	}
	if strings.HasPrefix(path, "..") { // The parent is that of the folder, not of a link to it.
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			dir = target
		}
	}
	return filepath.Join(dir, path)
}

// descriptor keeps the names of the caller's open files from meaning our own.
func (c Caller) descriptor(path string) string {
	if path == "/dev/stdin" && c.PID != 0 {
		path = "/dev/fd/0"
	}
	for _, folder := range []string{"/dev/fd/", "/proc/self/fd/"} {
		if number, ok := strings.CutPrefix(path, folder); ok && c.PID != 0 {
			return "/proc/" + strconv.Itoa(c.PID) + "/fd/" + number
		}
	}
	return path
}

// walk is read.Walk for the engine's caller, who sees paths as they were given.
func (e *Engine) walk(ctx context.Context, paths []string, skipped *read.Skipped) iter.Seq[input] {
	return func(yield func(input) bool) {
		roots := make([]string, len(paths))
		for i, path := range paths {
			roots[i] = e.Abs(path)
		}
		at := 0 // The walk takes the roots in turn.
		for found, err := range read.Walk(ctx, roots, skipped) {
			in := input{path: found.Path, file: found.Path, corpus: found.Corpus, inFolder: !found.Named, err: err}
			i := slices.IndexFunc(roots[at:], func(root string) bool { return root == in.file || !found.Named && within(root, in.file) })
			if i >= 0 {
				at += i
				in.path = paths[at]
				if below, err := filepath.Rel(roots[at], in.file); err == nil && below != "." {
					in.path, in.folders = filepath.Join(in.path, below), folderNames(roots[at], filepath.Dir(below))
				}
			}
			if found.Named {
				in.format = catalogue.Detect(in.file)
				in.corpus = in.corpus || in.format != ""
				at = min(at+1, len(roots))
			}
			if !yield(in) {
				return
			}
		}
	}
}

// within reports whether a clean path is a folder or lies below it.
func within(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && folder != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}
