//go:build !headless

package gui

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"catchword/app"
	"catchword/core/read"
	"catchword/library/catalogue"
)

func (w *Window) addFile() {
	w.pickFile(tr("Add"), slices.Concat(read.Extensions(), catalogue.Extensions(), []string{".jsonl", ".gz"}), func(path string) { w.receive([]string{path}) })
}

func (w *Window) addFolder() {
	w.pickFolder(tr("Add"), func(path string) { w.withLibrary(func() { w.imports.add([]string{path}, "") })() })
}

func (w *Window) dropped(uris ...fyne.URI) {
	paths := make([]string, len(uris))
	for i, uri := range uris {
		paths[i] = pathOf(uri)
	}
	if w.desk != nil && len(paths) > 0 {
		w.take(paths)
	}
}

// take takes files for the library, unless the screen in view has its own use for them.
func (w *Window) take(paths []string) {
	if screen, takes := w.tools[w.tool].(interface{ dropped(paths []string) }); takes {
		screen.dropped(paths)
	} else {
		w.receive(paths)
	}
}

// openFile never stores an author's manuscript.
func (w *Window) openFile() {
	if w.tool == manuscriptTool {
		w.manuscript().pickFile()
	} else {
		w.addFile()
	}
}

// paste takes copied files as if they were dropped, and any other text as a manuscript.
func (w *Window) paste() {
	text := w.app.Clipboard().Content()
	switch paths := copiedPaths(text); {
	case len(paths) > 0:
		w.take(paths)
	case strings.TrimSpace(text) == "":
		w.status.say(tr("There is no text to paste."))
	default:
		w.manuscript().read(app.Draft{Text: text})
	}
}

// copiedPaths reads a text whose every line is a full path, or a file's URI.
func copiedPaths(text string) (paths []string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		path := strings.Trim(strings.TrimSpace(line), `"`)
		if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
			path = filepath.FromSlash(address.Path)
		}
		if !filepath.IsAbs(path) {
			return nil
		}
		paths = append(paths, path)
	}
	return paths
}

// receive takes files of any kind. Documents are imported, and a catalogue or a vocabulary is asked about.
func (w *Window) receive(paths []string) {
	if len(paths) == 0 {
		return
	}
	var documents, catalogues, vocabularies []string
	w.imports.sorting++
	fetch(w.ctx, w, func(*app.Desk) (none struct{}, _ error) {
		for _, path := range paths {
			switch {
			case isRDF(path):
				vocabularies = append(vocabularies, path)
			case catalogue.Detect(path) != "":
				catalogues = append(catalogues, path)
			default:
				documents = append(documents, path)
			}
		}
		return none, nil
	}, func(struct{}) {
		w.imports.sorting--
		w.imports.add(documents, "")
		w.imports.next()
		for _, path := range vocabularies {
			w.askVocabulary(app.VocabularyFile{Path: path})
		}
		if len(catalogues) > 0 {
			w.askRecords(catalogues)
		}
	})
}

// isRDF knows the endings that only a vocabulary has.
func isRDF(path string) bool {
	name := strings.ToLower(path)
	for _, packing := range []string{".gz", ".bz2", ".zip"} {
		name = strings.TrimSuffix(name, packing)
	}
	return slices.Contains([]string{".ttl", ".nt", ".n3", ".rdf", ".owl", ".skos"}, filepath.Ext(name))
}
