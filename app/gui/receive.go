//go:build !headless

package gui

import (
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

// dropped takes files for the library, unless the screen in view has its own use for them.
func (w *Window) dropped(uris ...fyne.URI) {
	if w.desk == nil || len(uris) == 0 {
		return
	}
	paths := make([]string, len(uris))
	for i, uri := range uris {
		paths[i] = pathOf(uri)
	}
	if screen, takes := w.tools[w.tool].(interface{ dropped(paths []string) }); takes {
		screen.dropped(paths)
	} else {
		w.receive(paths)
	}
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
