package read

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Input is a file to read.
type Input struct {
	Path string
	// Named is set for a path that was given, and not met in a folder.
	Named bool
	// Corpus is set for a named corpus, which is for Corpus and not for a Reader.
	Corpus bool
}

// Skipped counts what a walk passed over. A hidden folder counts once.
type Skipped struct {
	Hidden, Temporary, CloudOnly, Unsupported int
}

// Total is the sum of the counts.
func (s Skipped) Total() int { return s.Hidden + s.Temporary + s.CloudOnly + s.Unsupported }

// Walk yields the named files, whatever they are, and the readable files in and
// below the named folders, in order of name. It follows links, and enters each
// folder once. A path that cannot be opened comes with an error, and the walk
// goes on. The counts are added to skipped, which may be nil.
func Walk(ctx context.Context, paths []string, skipped *Skipped) iter.Seq2[Input, error] {
	return func(yield func(Input, error) bool) {
		w := walker{yield: yield, skipped: skipped, entered: map[string]bool{}}
		if skipped == nil {
			w.skipped = new(Skipped)
		}
		for _, path := range paths {
			info, err := os.Stat(path)
			var more bool
			if err == nil && info.IsDir() {
				more = w.folder(ctx, path)
			} else {
				more = yield(Input{Path: path, Named: true, Corpus: IsCorpus(path)}, withoutPath(err))
			}
			if !more || ctx.Err() != nil {
				return
			}
		}
	}
}

// WalkFound is like Walk for one path that nobody named, such as a file that
// has appeared in a folder. It is passed over if a walk of that folder would do
// so, unless it is a root. Enter is asked before each folder is listed, with its
// path and the target of its links.
func WalkFound(ctx context.Context, path string, root bool, enter func(path, target string) bool) iter.Seq2[Input, error] {
	return func(yield func(Input, error) bool) {
		w := walker{yield: yield, skipped: new(Skipped), entered: map[string]bool{}, enter: enter}
		if root {
			w.folder(ctx, path)
		} else {
			w.entry(ctx, path)
		}
	}
}

type walker struct {
	yield   func(Input, error) bool
	skipped *Skipped
	entered map[string]bool
	enter   func(path, target string) bool
}

func (w *walker) folder(ctx context.Context, path string) (more bool) {
	target, err := filepath.Abs(path)
	if err == nil {
		target, err = filepath.EvalSymlinks(target)
	}
	if err != nil {
		target = path
	}
	if w.entered[target] || w.enter != nil && !w.enter(path, target) {
		return true
	}
	w.entered[target] = true
	entries, err := os.ReadDir(path)
	if err != nil && !w.yield(Input{Path: path}, withoutPath(err)) {
		return false
	}
	for _, entry := range entries {
		if ctx.Err() != nil || !w.entry(ctx, filepath.Join(path, entry.Name())) {
			return false
		}
	}
	return true
}

func (w *walker) entry(ctx context.Context, path string) (more bool) {
	name := filepath.Base(path)
	info, err := os.Stat(path)
	switch {
	case strings.HasSuffix(name, ".icloud"):
		w.skipped.CloudOnly++
	case isTemporary(name):
		w.skipped.Temporary++
	case isHidden(name) || err == nil && hasHiddenFlag(info):
		w.skipped.Hidden++
	case err == nil && info.IsDir():
		return w.folder(ctx, path)
	case !Supported(name) || err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0:
		w.skipped.Unsupported++
	case err == nil && isCloudOnly(info):
		w.skipped.CloudOnly++
	default:
		return w.yield(Input{Path: path}, withoutPath(err))
	}
	return true
}

func isHidden(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "$recycle.bin", "system volume information", "thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, ".")
}

// isTemporary knows editors' lock and backup files, and unfinished downloads.
func isTemporary(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".tmp", ".temp", ".bak", ".swp", ".part", ".partial", ".crdownload", ".download":
		return true
	}
	return strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".~lock.") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}
