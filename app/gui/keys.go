//go:build !headless

package gui

import (
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/library"
)

// binding is an action of the review. One table serves the keyboard, the menu and the help.
type binding struct {
	label string
	// shown names the keys for the user. Letters are matched as typed, and the
	// other keys serve keyboards that have no Latin letters.
	shown   string
	letters string
	keys    []fyne.KeyName
	action  func(*reviewPane)
}

func bindings() []binding {
	page := func(r *reviewPane, by float32) { r.reader.ScrollBy(by * r.reader.Size().Height * 0.85) }
	return []binding{
		{"Accept the phrase", "A, Space", "a ", nil, func(r *reviewPane) { r.decideAndGoOn(library.Accepted) }},
		{"Reject the phrase", "R, Delete", "r", []fyne.KeyName{fyne.KeyDelete}, func(r *reviewPane) { r.decideAndGoOn(library.Rejected) }},
		{"Leave the phrase undecided", "U, Backspace", "u", []fyne.KeyName{fyne.KeyBackspace}, func(r *reviewPane) {
			r.decide(r.phrases.current, library.Suggested, false)
		}},
		{"Edit the phrase", "E, F2", "e", []fyne.KeyName{fyne.KeyF2}, func(r *reviewPane) { r.phrases.startEditing() }},
		{"Add a tag", "T, +", "t+", nil, func(r *reviewPane) { r.w.native.Canvas().Focus(r.phrases.field) }},
		{"Accept the recommended and go on", "Enter", "", []fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter}, (*reviewPane).enter},
		{"Go on with only your own choices", "D, =", "d=", nil, func(r *reviewPane) { r.finish(false) }},
		{"Return the document to the inbox", "I", "i", nil, (*reviewPane).returnToInbox},
		{"Next phrase", "Down", "", []fyne.KeyName{fyne.KeyDown}, func(r *reviewPane) { r.phrases.moveTo(r.phrases.current+1, true) }},
		{"Previous phrase", "Up", "", []fyne.KeyName{fyne.KeyUp}, func(r *reviewPane) { r.phrases.moveTo(r.phrases.current-1, true) }},
		{"Next occurrence", "N, F3", "n", []fyne.KeyName{fyne.KeyF3}, func(r *reviewPane) { r.phrases.jump(+1) }},
		{"Previous occurrence", "P", "p", nil, func(r *reviewPane) { r.phrases.jump(-1) }},
		{"Next document", "Right", "", []fyne.KeyName{fyne.KeyRight}, func(r *reviewPane) { r.w.documents.step(+1) }},
		{"Previous document", "Left", "", []fyne.KeyName{fyne.KeyLeft}, func(r *reviewPane) { r.w.documents.step(-1) }},
		{"Scroll down", "Page Down", "", []fyne.KeyName{fyne.KeyPageDown}, func(r *reviewPane) { page(r, +1) }},
		{"Scroll up", "Page Up", "", []fyne.KeyName{fyne.KeyPageUp}, func(r *reviewPane) { page(r, -1) }},
	}
}

// enter adds the selected words if there are any, and otherwise finishes the document.
func (r *reviewPane) enter() {
	if words := r.reader.Selection(); words != "" {
		r.reader.ClearSelection()
		r.add(words)
	} else {
		r.finish(true)
	}
}

// onDocument makes an action wait for the open document, and do nothing if there is none.
func (w *Window) onDocument(action func(*reviewPane)) func() {
	return w.withLibrary(func() { w.review.act(func() { action(w.review) }) })
}

func (w *Window) reviewing() bool { return w.desk != nil && w.native.Canvas().Overlays().Top() == nil }

func (w *Window) typedKey(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape && len(w.dialogs) > 0:
		w.dialogs[len(w.dialogs)-1].Hide()
	case !w.reviewing():
	case key.Name == fyne.KeyEscape:
		w.review.reader.ClearSelection()
	case key.Name == fyne.KeyF1:
		w.showKeys()
	default:
		w.trigger(func(b binding) bool { return slices.Contains(b.keys, key.Name) })
	}
}

func (w *Window) typedRune(r rune) {
	switch {
	case !w.reviewing():
	case r == '?':
		w.showKeys()
	case r == '/':
		w.focusSearch()
	default:
		w.trigger(func(b binding) bool { return strings.ContainsRune(b.letters, unicode.ToLower(r)) })
	}
}

func (w *Window) trigger(matches func(binding) bool) {
	all := bindings()
	if i := slices.IndexFunc(all, matches); i >= 0 {
		w.onDocument(all[i].action)()
	}
}

func (w *Window) focusSearch() {
	if w.documents.listing.Counts[app.Everything] > 0 {
		w.native.Canvas().Focus(w.documents.search)
	}
}

func (w *Window) menu() *fyne.MainMenu {
	item := func(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: lang.L(label), Shortcut: shortcut, Action: w.withLibrary(action)}
	}
	control := func(key fyne.KeyName, more fyne.KeyModifier) fyne.Shortcut {
		return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | more}
	}
	// A menu's shortcut comes before a field's, so it is passed on while the user types.
	editing := func(label string, shortcut fyne.Shortcut, action func()) *fyne.MenuItem {
		return &fyne.MenuItem{Label: lang.L(label), Shortcut: shortcut, Action: func() {
			if field, typing := w.native.Canvas().Focused().(fyne.Shortcutable); typing {
				field.TypedShortcut(shortcut)
			} else if w.desk != nil && len(w.dialogs) == 0 {
				action()
			}
		}}
	}
	review := fyne.NewMenu(lang.L("Review"))
	for _, b := range bindings() {
		review.Items = append(review.Items, fyne.NewMenuItem(lang.L(b.label), w.onDocument(b.action)))
	}
	return fyne.NewMainMenu(
		fyne.NewMenu(lang.L("File"),
			item("Add a file…", control(fyne.KeyO, 0), w.pickFile),
			item("Add a folder…", control(fyne.KeyO, fyne.KeyModifierShift), w.pickFolder),
			item("Add the samples", nil, func() { w.imports.addSamples() }),
			fyne.NewMenuItemSeparator(),
			item("Open the original", nil, w.onDocument((*reviewPane).openOriginal)),
			item("Read missed pages again", nil, w.onDocument(func(r *reviewPane) { w.imports.enqueue(importJob{paths: []string{r.doc.Source.Path}}) })),
			item("Remove from the library…", nil, w.onDocument((*reviewPane).askToRemove)),
			fyne.NewMenuItemSeparator(),
			&fyne.MenuItem{Label: lang.L("Settings…"), Shortcut: control(fyne.KeyComma, 0), Action: w.showSettings},
			&fyne.MenuItem{Label: lang.L("Quit"), IsQuit: true, Shortcut: control(fyne.KeyQ, 0), Action: w.native.Close},
		),
		fyne.NewMenu(lang.L("Edit"),
			editing("Undo", &fyne.ShortcutUndo{}, func() { w.review.revert(w.review.history.Undo()) }),
			editing("Redo", &fyne.ShortcutRedo{}, func() { w.review.revert(w.review.history.Redo()) }),
			fyne.NewMenuItemSeparator(),
			editing("Copy the tags", &fyne.ShortcutCopy{Clipboard: w.app.Clipboard()}, w.onDocument((*reviewPane).copyTags)),
			item("Search", control(fyne.KeyF, 0), w.focusSearch),
		),
		review,
		fyne.NewMenu(lang.L("Help"), fyne.NewMenuItem(lang.L("Keys"), w.showKeys), fyne.NewMenuItem(lang.L("About Catchword"), w.showAbout)),
	)
}

func (w *Window) showKeys() {
	table := container.New(layout.NewFormLayout())
	for _, b := range append(bindings(), binding{label: "Search", shown: "/"}) {
		table.Objects = append(table.Objects,
			inset(-5, 0, &widget.Label{Text: lang.L(b.shown), TextStyle: fyne.TextStyle{Bold: true}, Alignment: fyne.TextAlignTrailing}),
			inset(-5, 0, widget.NewLabel(lang.L(b.label))))
	}
	w.showDialog(dialog.NewCustom(lang.L("Keys"), lang.L("Close"), table, w.native))
}
