//go:build !headless

package gui

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/read"
	"catchword/widgets"
)

// namesShown is how many files a dialog names.
const namesShown = 5

// showDialog shows a dialog that Escape closes.
func (w *Window) showDialog(box dialog.Dialog) {
	w.dialogs = append(w.dialogs, box)
	box.SetOnClosed(func() { w.dialogs = slices.DeleteFunc(w.dialogs, func(d dialog.Dialog) bool { return d == box }) })
	box.Show()
}

func (w *Window) importURIs(uris ...fyne.URI) {
	if w.desk == nil {
		return
	}
	paths := make([]string, len(uris))
	for i, uri := range uris {
		paths[i] = filepath.FromSlash(uri.Path())
	}
	w.imports.add(paths, "")
}

func (w *Window) pickFile() {
	picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if file != nil {
			err = errors.Join(err, file.Close())
			w.importURIs(file.URI())
		}
		w.report(w.alive, err)
	}, w.native)
	picker.SetFilter(storage.NewExtensionFileFilter(append(read.Extensions(), ".jsonl", ".gz")))
	w.showPicker(picker)
}

func (w *Window) pickFolder() {
	w.showPicker(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if folder != nil {
			w.importURIs(folder)
		}
		w.report(w.alive, err)
	}, w.native))
}

func (w *Window) showPicker(picker *dialog.FileDialog) {
	picker.SetConfirmText(lang.L("Add"))
	picker.SetView(dialog.ListView)
	w.showDialog(picker)
	picker.Resize(fyne.NewSize(820, 560))
}

// askPassword asks for one password to try on all the files. Nothing of them is
// stored before the user has read what unlocking means.
func (w *Window) askPassword(locked []app.Imported) {
	content, paths := stacked(0), make([]string, len(locked))
	for i, file := range locked {
		if paths[i] = file.Path; i < namesShown {
			content.Add(inset(0, 6, widgets.NewLabel(filepath.Base(file.Path), strong)))
		}
	}
	if more := len(locked) - namesShown; more > 0 {
		content.Add(inset(0, 6, widgets.NewLabel(counted(more, "and 1 more", "and {{.N}} more"), faint)))
	}
	content.Add(paragraph(counted(len(locked),
		"If you unlock this file, its text will be stored in your library, unencrypted. The password is not kept.",
		"The text of each file that this password unlocks will be stored in your library, unencrypted. The password is not kept.")))
	if errors.Is(locked[0].Err, read.ErrWrongPassword) {
		content.Add(&widget.Label{Text: lang.L("That password does not fit."), Importance: widget.DangerImportance})
	}
	field := widgets.NewField(lang.L("Password"))
	field.Password = true
	content.Add(inset(6, 6, field))
	title := counted(len(locked), "This file needs a password", "{{.N}} files need a password")
	ask := dialog.NewCustomConfirm(title, lang.L("Unlock and store"), lang.L("Skip"), content, func(unlock bool) {
		if unlock && w.desk != nil {
			w.imports.add(paths, field.Text)
		}
	}, w.native)
	field.OnSubmitted, field.OnEscape = func(string) { ask.Confirm() }, ask.Hide
	ask.Resize(fyne.NewSize(480, 0))
	w.showDialog(ask)
	w.native.Canvas().Focus(field)
}

func (w *Window) showAbout() {
	w.showDialog(dialog.NewInformation("Catchword "+app.Version, strings.Join([]string{
		lang.L("Keyphrases for your documents, offline."),
		lang.L("Apache License 2.0. The Noto fonts are under the SIL Open Font License 1.1."),
		lang.L("Your library: {{.Folder}}", values{"Folder": w.dir}),
	}, "\n"), w.native))
}
