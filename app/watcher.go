package app

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"catchword/core/read"
	"catchword/library"
)

// watcher works in rounds. What one round sees, the next acts on if it has not changed.
type watcher struct {
	*Desk
	report        func([]Imported, ImportProgress)
	events        *folderEvents
	roots         []string
	rounds, grace int

	// settling are the files that await the next round, as they were last seen.
	settling map[string]library.Source
	// stirred are the paths that the last round looked at. Files there may have gone.
	stirred pathSet
	// dealt has files as they were when they were last imported, with whatever result.
	dealt map[string]library.Source
	// failures are by path, until that is imported or has gone.
	failures map[string]failure
	// added has the documents that the watcher made, by path.
	added map[string]library.ID
}

type failure struct {
	Imported
	round    int
	reported bool
}

// pathSet stands for its paths and all below them.
type pathSet map[string]bool

func (s pathSet) covers(path string) bool {
	for !s[path] && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return s[path]
}

func (d *Desk) newWatcher(report func([]Imported, ImportProgress)) *watcher {
	return &watcher{
		Desk: d, report: report, events: newFolderEvents(), grace: graceRounds,
		dealt: map[string]library.Source{}, failures: map[string]failure{}, added: map[string]library.ID{},
	}
}

func (w *watcher) round(ctx context.Context) error {
	happened := w.news()
	before, stirred := w.settling, w.stirred
	w.settling, w.stirred = map[string]library.Source{}, pathSet{}
	var ready []input
	for _, path := range slices.Sorted(maps.Keys(before)) {
		now, err := describe(path)
		switch root := w.rootOf(path); {
		case err != nil || root == "":
		case now != before[path] || happened[path].Has(fsnotify.Write) || !w.opens(path):
			w.settling[path] = now
		default:
			below, _ := filepath.Rel(root, filepath.Dir(path)) // It is below.
			ready, w.dealt[path] = append(ready, input{path: path, file: path, folders: folderNames(root, below)}), now
		}
	}
	err := w.take(ctx, ready)
	if err == nil {
		err = w.mourn(ctx, stirred)
	}
	if err == nil {
		err = w.look(ctx, happened)
	}
	w.reportFailures()
	w.rounds++
	return err
}

// news returns the paths to look at: those of the events, and the roots that are due.
func (w *watcher) news() map[string]fsnotify.Op {
	happened, missed := w.events.take()
	before, gone := w.roots, pathSet{}
	w.roots = w.Library.Policy().Watched
	for path, op := range happened {
		gone[path] = op.Has(fsnotify.Remove) || op.Has(fsnotify.Rename)
	}
	changed := !slices.Equal(before, w.roots)
	scan := changed || missed || w.rounds%scanRounds == 0
	if len(happened) > 0 || scan {
		// The system would go on naming a moved folder's files by their old paths.
		w.events.drop(func(path string) bool {
			return gone.covers(path) || w.rootOf(path) == "" || scan && isGone(path)
		})
	}
	for _, root := range w.roots {
		if _, ok := happened[root]; scan && !ok {
			happened[root] = 0
		}
	}
	return happened
}

// rootOf returns the outermost watched folder that holds a path, if any does.
func (w *watcher) rootOf(path string) (outermost string) {
	for _, root := range w.roots {
		if within(root, path) && (outermost == "" || len(root) < len(outermost)) {
			outermost = root
		}
	}
	return outermost
}

// look finds the files at and below some paths that are not as the library has them.
func (w *watcher) look(ctx context.Context, happened map[string]fsnotify.Op) error {
	if len(happened) == 0 {
		return nil
	}
	own, _ := os.Stat(w.Library.Dir()) // Nothing is the same file as nil.
	enter := func(path, target string) bool {
		info, err := os.Stat(path)
		return err == nil && !os.SameFile(info, own) && w.events.follow(path, target)
	}
	for _, path := range slices.Sorted(maps.Keys(happened)) {
		if w.rootOf(path) == "" {
			continue
		}
		w.stirred[path] = true
		for file, err := range read.WalkFound(ctx, path, slices.Contains(w.roots, path), enter) {
			if err != nil {
				w.fail(file.Path, err)
			} else if err := w.notice(file.Path, happened[file.Path]); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (w *watcher) notice(path string, op fsnotify.Op) error {
	now, err := describe(path)
	if err != nil {
		return nil // It has gone again.
	}
	known, err := w.has(now)
	// A drive with a coarse clock can change a file and not its time.
	if !known || op.Has(fsnotify.Write) || op.Has(fsnotify.Create) {
		w.settling[path] = now
	}
	return err
}

// has reports whether importing a file would bring nothing new.
func (w *watcher) has(now library.Source) (bool, error) {
	e, _, err := w.Library.Find(now)
	stored, present := e.Source, e.ID != 0 && !e.Missing
	if stored.Digest = now.Digest; err != nil || present && stored == now && e.Content != 0 {
		return true, err
	}
	if w.dealt[now.Path] != now {
		return false, nil
	}
	// It was tried as it is. If it has no document, that may have moved on since.
	if _, failed := w.failures[now.Path]; failed || present {
		return true, nil
	}
	return w.Library.Dismissed(now)
}

// opens is false while Windows keeps a file for the program that writes it.
func (w *watcher) opens(path string) bool {
	file, err := os.Open(path)
	if err == nil {
		return file.Close() == nil
	}
	w.fail(path, withoutPath(err))
	return false
}

// fail notes that a path cannot be opened, unless that is known.
func (w *watcher) fail(path string, err error) {
	if _, known := w.failures[path]; !known {
		w.failures[path] = failure{Path: path, Name: path, Err: err, round: w.rounds}
	}
}

func (w *watcher) take(ctx context.Context, files []input) error {
	if len(files) == 0 {
		return nil
	}
	if err := w.findNamesakes(files); err != nil {
		return err
	}
	var fragments []library.ID
	_, err := w.importFiles(ctx, files, read.Skipped{}, ImportOptions{Unasked: true, Patience: time.Second, Report: func(batch []Imported, so ImportProgress) {
		for _, doc := range batch {
			if delete(w.failures, doc.Path); doc.Err != nil {
				w.failures[doc.Path] = failure{Imported: doc, round: w.rounds}
			} else if earlier := w.added[doc.Path]; earlier != 0 && earlier != doc.ID {
				fragments = append(fragments, earlier)
			} else if doc.Outcome == library.New {
				w.added[doc.Path] = doc.ID
			}
		}
		w.report(slices.DeleteFunc(batch, func(doc Imported) bool { return doc.Outcome == library.Unchanged }), so)
	}})
	return errors.Join(err, w.discard(ctx, fragments))
}

// findNamesakes points each file to the document of its name whose file has gone, if there is just one.
func (w *watcher) findNamesakes(files []input) error {
	namesakes := map[string][]library.ID{}
	for _, file := range files {
		namesakes[filepath.Base(file.file)] = nil
	}
	gone, err := w.Shelf().filesWhere(func(file *File) bool {
		_, wanted := namesakes[filepath.Base(file.Source.Path)]
		return wanted && w.rootOf(file.Source.Path) != "" && isGone(file.Source.Path) && !isGone(w.rootOf(file.Source.Path))
	})
	for _, file := range gone {
		name := filepath.Base(file.Source.Path)
		namesakes[name] = append(namesakes[name], file.ID)
	}
	for i := range files {
		if ids := namesakes[filepath.Base(files[i].file)]; len(ids) == 1 {
			files[i].namesake = ids[0]
		}
	}
	return err
}

// discard removes documents that the watcher made of a file's first part, when
// the whole has turned out to be another document. Any that the user has touched stays.
func (w *watcher) discard(ctx context.Context, fragments []library.ID) error {
	fragments = slices.DeleteFunc(fragments, func(id library.ID) bool {
		doc, err := w.Library.Entry(id)
		own := func(d library.Decision) bool { return !d.Auto }
		if err != nil || !doc.Missing || doc.Reviewed || doc.Corrections != (library.Facts{}) || slices.ContainsFunc(doc.Decisions, own) {
			return true
		}
		beginning, err := digestOf(ctx, doc.Source.Path, doc.Source.Size)
		return err != nil || beginning != doc.Source.Digest
	})
	if len(fragments) == 0 {
		return nil
	}
	defer w.report(nil, ImportProgress{})
	return w.Remove(fragments)
}

// mourn marks the documents whose files have gone from some paths.
func (w *watcher) mourn(ctx context.Context, stirred pathSet) error {
	if len(stirred) == 0 {
		return nil
	}
	vacated := slices.DeleteFunc(slices.Collect(maps.Keys(stirred)), func(path string) bool { return !isGone(path) })
	for _, path := range vacated {
		delete(w.dealt, path)
	}
	gone, err := w.Shelf().filesWhere(func(file *File) bool {
		return !file.Missing && stirred.covers(file.Source.Path) && isGone(file.Source.Path)
	})
	if err == nil && len(gone) > 0 {
		_, err = w.Revisit(ctx, gone)
		w.report(nil, ImportProgress{})
	}
	return errors.Join(err, w.Library.Vacate(vacated))
}

func (w *watcher) reportFailures() {
	var due []Imported
	for _, path := range slices.Sorted(maps.Keys(w.failures)) {
		switch f := w.failures[path]; {
		case isGone(path):
			delete(w.failures, path)
		case !f.reported && w.rounds >= f.round+w.grace:
			f.reported = true
			due, w.failures[path] = append(due, f.Imported), f
		}
	}
	if len(due) > 0 {
		w.report(due, ImportProgress{Failed: len(due), Total: len(due)})
	}
}
