//go:build !headless

package gui

import (
	"runtime"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"catchword/app"
)

func control(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

func controlShift(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

// afterKeys keeps a shortcut from overtaking the keys that are held back.
func (w *Window) afterKeys(action func()) func() {
	return func() {
		if w.desk != nil && len(w.review.waiting) > 0 {
			w.review.inTurn(action)
		} else {
			action()
		}
	}
}

// unlessBusy runs an action, but not without a library, or behind a dialog.
func (w *Window) unlessBusy(action func()) {
	if w.desk != nil && len(w.dialogs) == 0 {
		action()
	}
}

func (w *Window) item(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: w.afterKeys(func() { w.unlessBusy(action) })}
}

// editing passes its shortcut on while the user types, because a menu's comes before a field's.
func (w *Window) editing(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: w.afterKeys(func() {
		if field, typing := w.native.Canvas().Focused().(fyne.Shortcutable); typing {
			field.TypedShortcut(shortcut)
		} else {
			w.unlessBusy(action)
		}
	})}
}

// items shows each binding's first key as a shortcut, which Fyne never triggers
// without Control or Alt. macOS would, and so take the key from every field.
func (w *Window) items(bindings []binding) (items []*fyne.MenuItem) {
	for _, b := range bindings {
		item := w.item(b.label, nil, b.action)
		if shown := (&desktop.CustomShortcut{}); runtime.GOOS != "darwin" {
			if b.letters != "" {
				shown.KeyName = fyne.KeyName(strings.ToUpper(b.letters[:1]))
			} else if shown.KeyName = b.keys[0]; b.shifted {
				shown.Modifier = fyne.KeyModifierShift
			}
			item.Shortcut = shown
		}
		items = append(items, item)
	}
	return items
}

func (w *Window) menu() *fyne.MainMenu {
	line := fyne.NewMenuItemSeparator
	return fyne.NewMainMenu(
		fyne.NewMenu(tr("File"),
			w.item(tr("Add a file…"), control(fyne.KeyO), w.openFile),
			w.item(tr("Add a folder…"), controlShift(fyne.KeyO), w.addFolder),
			w.item(tr("Watch a folder…"), nil, w.watchFolder),
			w.item(tr("Add the samples"), nil, func() { w.imports.addSamples() }),
			line(),
			w.item(tr("Add a vocabulary…"), nil, w.addVocabulary),
			w.item(tr("Import records…"), control(fyne.KeyI), func() { w.askRecords(nil) }),
			w.item(tr("Export…"), control(fyne.KeyE), w.askExport),
			line(),
			w.item(tr("Suggest phrases again"), nil, func() { w.extractAgain(w.chosen()) }),
			w.item(tr("Suggest with another method…"), nil, w.askMethod),
			w.item(tr("Read missed pages again"), nil, w.onDocument((*reviewPane).readAgain)),
			w.item(tr("Remove from the library…"), nil, func() { w.askToRemove(w.chosen()) }),
			line(),
			w.item(tr("Settings…"), control(fyne.KeyComma), w.showSettings),
			&fyne.MenuItem{Label: tr("Quit"), IsQuit: true, Shortcut: control(fyne.KeyQ), Action: w.native.Close},
		),
		fyne.NewMenu(tr("Edit"),
			w.editing(tr("Undo"), &fyne.ShortcutUndo{}, w.undo),
			w.editing(tr("Redo"), &fyne.ShortcutRedo{}, w.redo),
			line(),
			w.editing(tr("Copy the tags"), &fyne.ShortcutCopy{Clipboard: w.app.Clipboard()}, w.copyTags),
			w.editing(tr("Paste files or a manuscript"), &fyne.ShortcutPaste{Clipboard: w.app.Clipboard()}, w.paste),
			w.editing(tr("Select all"), &fyne.ShortcutSelectAll{}, func() { w.documents.pickAll() }),
			line(),
			w.item(tr("Search"), control(fyne.KeyF), w.focusSearch),
			w.item(tr("Keep the search as a rule…"), nil, func() { w.askRule(w.documents.view.Query) }),
		),
		fyne.NewMenu(tr("View"), w.viewItems()...),
		fyne.NewMenu(tr("Phrase"), slices.Concat(w.items(w.phraseBindings()), []*fyne.MenuItem{line()}, w.items(w.conceptBindings()))...),
		fyne.NewMenu(tr("Document"), w.items(w.documentBindings())...),
		fyne.NewMenu(tr("Go"), w.items(w.movingBindings())...),
		fyne.NewMenu(tr("Help"), w.item(tr("Keys"), nil, w.showKeys), fyne.NewMenuItem(tr("About Catchword"), w.showAbout)),
	)
}

// viewItems are the rows of the sidebar.
func (w *Window) viewItems() (items []*fyne.MenuItem) {
	for i, part := range libraryParts() {
		items = append(items, w.item(part.label, control(fyne.KeyName(strconv.Itoa(i+1))), func() { w.browse(app.View{Status: part.view.Status}) }))
	}
	for _, kind := range toolKinds() {
		items = append(items, w.item(kind.label, control(kind.key), func() { w.showTool(kind.id) }))
	}
	return append(items, fyne.NewMenuItemSeparator(),
		w.item(tr("Larger text"), control(fyne.KeyEqual), func() { w.zoom(+1) }),
		w.item(tr("Smaller text"), control(fyne.KeyMinus), func() { w.zoom(-1) }),
	)
}

func (w *Window) focusSearch() {
	if tags, managing := w.tools[w.tool].(*tagsScreen); managing {
		w.native.Canvas().Focus(tags.filter)
	} else if !w.documents.empty() {
		w.showTool(noTool)
		w.panes.Fold(false)
		w.documents.index.hurry()
		w.native.Canvas().Focus(w.documents.search)
	}
}

func (w *Window) copyTags() {
	if author, writing := w.tools[w.tool].(*manuscriptScreen); writing {
		author.keywords.copy()
	} else {
		w.onDocument((*reviewPane).copyTags)()
	}
}

func (w *Window) zoom(by int) {
	const smallest, largest = -3, 12
	points := min(max(w.app.Preferences().Int(zoomKey)+by, smallest), largest)
	w.app.Preferences().SetInt(zoomKey, points)
	w.review.reader.SetZoom(points)
	if author, built := w.tools[manuscriptTool].(*manuscriptScreen); built {
		author.reader.SetZoom(points)
	}
}
