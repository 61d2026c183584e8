//go:build !headless

package gui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"

	"catchword/library"
	"catchword/widgets"
)

// binding is an action with keys. One table serves the keyboard, the menu and the help.
type binding struct {
	label string
	// letters are matched as typed. The other keys serve keyboards that have no Latin letters.
	letters string
	keys    []fyne.KeyName
	// shifted asks for Shift with the keys.
	shifted bool
	action  func()
}

func bind(label, letters string, action func(), keys ...fyne.KeyName) binding {
	return binding{label: label, letters: letters, keys: keys, action: action}
}

func (b binding) withShift() binding {
	b.shifted = true
	return b
}

var enterKeys = []fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter}

// onDocument makes an action wait for the open document, and do nothing if none is on screen.
func (w *Window) onDocument(action func(*reviewPane)) func() {
	return w.withLibrary(func() {
		if w.tool == noTool && !w.documents.several() {
			w.review.act(func() { action(w.review) })
		}
	})
}

func (w *Window) phraseBindings() []binding {
	do := w.onDocument
	return []binding{
		bind(tr("Accept the phrase"), "a ", do(func(r *reviewPane) { r.decideAndGoOn(library.Accepted) })),
		bind(tr("Reject the phrase"), "r", do(func(r *reviewPane) { r.decideAndGoOn(library.Rejected) }), fyne.KeyDelete),
		bind(tr("Leave the phrase undecided"), "u", do(func(r *reviewPane) { r.decide(r.phrases.current, library.Suggested, false) }), fyne.KeyBackspace),
		bind(tr("Reword the phrase"), "e", do(func(r *reviewPane) { r.phrases.startEditing() }), fyne.KeyF2),
		bind(tr("Add a tag"), "t+", do(func(r *reviewPane) { w.native.Canvas().Focus(r.phrases.adding.field) })),
		bind(tr("Block the phrase everywhere"), "b", do((*reviewPane).block)),
		bind(tr("Move the phrase up"), "", do(func(r *reviewPane) { r.move(-1) }), fyne.KeyUp).withShift(),
		bind(tr("Move the phrase down"), "", do(func(r *reviewPane) { r.move(+1) }), fyne.KeyDown).withShift(),
	}
}

func (w *Window) documentBindings() []binding {
	do := w.onDocument
	return []binding{
		bind(tr("Accept the recommended and go on"), "", do((*reviewPane).enter), enterKeys...),
		bind(tr("Go on with only your own choices"), "d=", do(func(r *reviewPane) { r.finish(false) })),
		bind(tr("Return the document to the inbox"), "i", do((*reviewPane).returnToInbox)),
		bind(tr("Correct title, language or style…"), "c", do((*reviewPane).askCorrection), fyne.KeyF4),
		bind(tr("Switch between text and pages"), "v", do(func(r *reviewPane) { r.views.toggle(pagesView) }), fyne.KeyF6),
		bind(tr("Show related documents"), "l", do(func(r *reviewPane) { r.views.toggle(relatedView) }), fyne.KeyF7),
		bind(tr("Show the catalogue record"), "m", do(func(r *reviewPane) { r.views.toggle(recordView) })),
		bind(tr("Hide or show the document list"), "f", do(func(*reviewPane) { w.panes.Fold(!w.panes.Folded()) }), fyne.KeyF9),
		bind(tr("Open the original"), "o", do((*reviewPane).openOriginal), fyne.KeyF8),
	}
}

func (w *Window) movingBindings() []binding {
	do := w.onDocument
	return append([]binding{
		bind(tr("Next phrase"), "", do(func(r *reviewPane) { r.phrases.moveTo(r.phrases.current+1, true) }), fyne.KeyDown),
		bind(tr("Previous phrase"), "", do(func(r *reviewPane) { r.phrases.moveTo(r.phrases.current-1, true) }), fyne.KeyUp),
		bind(tr("Next occurrence"), "n", do(func(r *reviewPane) { r.phrases.jump(+1) }), fyne.KeyF3),
		bind(tr("Previous occurrence"), "p", do(func(r *reviewPane) { r.phrases.jump(-1) })),
		bind(tr("Scroll down"), "", do(func(r *reviewPane) { r.views.scroll(+1) }), fyne.KeyPageDown),
		bind(tr("Scroll up"), "", do(func(r *reviewPane) { r.views.scroll(-1) }), fyne.KeyPageUp),
	}, w.listBindings()...)
}

func (w *Window) listBindings() []binding {
	do := func(action func(*documentList)) func() {
		return w.withLibrary(func() {
			if w.tool == noTool {
				action(w.documents)
			}
		})
	}
	return []binding{
		bind(tr("Next document"), "", do(func(d *documentList) { d.step(+1) }), fyne.KeyRight),
		bind(tr("Previous document"), "", do(func(d *documentList) { d.step(-1) }), fyne.KeyLeft),
		bind(tr("Sort the list…"), "s", do((*documentList).pickOrder)),
		bind(tr("Also select the next document"), "", do(func(d *documentList) { d.extend(d.position + 1) }), fyne.KeyRight).withShift(),
		bind(tr("Also select the previous document"), "", do(func(d *documentList) { d.extend(d.position - 1) }), fyne.KeyLeft).withShift(),
	}
}

// bindings are those of what is on screen.
func (w *Window) bindings() []binding {
	always := []binding{bind(tr("Search"), "/", w.focusSearch), bind(tr("List the keys"), "?", w.showKeys, fyne.KeyF1)}
	switch {
	case w.tool != noTool:
		return slices.Concat(w.tools[w.tool].bindings(), always)
	case w.documents.several():
		return slices.Concat(w.selection.bindings(), w.listBindings(), always)
	}
	return slices.Concat(w.phraseBindings(), w.conceptBindings(), w.documentBindings(), w.movingBindings(), always)
}

func (w *Window) atDesk() bool { return w.desk != nil && w.native.Canvas().Overlays().Top() == nil }

func (w *Window) shiftHeld() bool {
	driver, ok := w.app.Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}

// typed holds a key back while a document is on its way, so that none of a fast typist's is
// lost or lands on the document before. By its turn, an earlier key may have opened a field.
func (w *Window) typed(inField func(fyne.Focusable), inWindow func()) {
	deliver := func() {
		if field := w.native.Canvas().Focused(); field != nil {
			inField(field)
		} else {
			inWindow()
		}
	}
	if w.atDesk() && (w.tool == noTool || len(w.review.waiting) > 0) {
		w.review.inTurn(deliver)
	} else {
		deliver()
	}
}

func (w *Window) typedKey(key *fyne.KeyEvent) {
	shifted := w.shiftHeld()
	w.typed(func(field fyne.Focusable) { field.TypedKey(key) }, func() { w.pressed(key.Name, shifted) })
}

func (w *Window) pressed(key fyne.KeyName, shifted bool) {
	switch last := len(w.dialogs) - 1; {
	case last >= 0 && key == fyne.KeyEscape:
		w.dialogs[last].hide()
	case last >= 0 && slices.Contains(enterKeys, key):
		w.dialogs[last].accept()
	case !w.atDesk() && last < 0:
	case key == fyne.KeyEscape:
		w.review.reader.ClearSelection()
		w.documents.narrow()
	default:
		w.trigger(func(b binding) bool { return b.shifted == shifted && slices.Contains(b.keys, key) })
	}
}

func (w *Window) typedRune(r rune) {
	w.typed(func(field fyne.Focusable) { field.TypedRune(r) }, func() {
		if w.atDesk() || len(w.dialogs) > 0 {
			w.trigger(func(b binding) bool { return strings.ContainsRune(b.letters, unicode.ToLower(r)) })
		}
	})
}

func (w *Window) trigger(matches func(binding) bool) {
	var all []binding
	if last := len(w.dialogs) - 1; last >= 0 {
		all = w.dialogs[last].bindings
	} else {
		all = w.bindings()
	}
	if i := slices.IndexFunc(all, matches); i >= 0 {
		all[i].action()
	}
}

// keyNames words a binding's keys for the user.
func (b binding) keyNames() string {
	var all []string
	for _, letter := range strings.ToUpper(b.letters) {
		all = append(all, strings.Replace(string(letter), " ", tr("Space"), 1))
	}
	known := map[fyne.KeyName]string{
		fyne.KeyReturn: tr("Enter"), fyne.KeyDelete: tr("Del"), fyne.KeyBackspace: tr("Backspace"),
		fyne.KeyUp: tr("Up"), fyne.KeyDown: tr("Down"), fyne.KeyLeft: tr("Left"), fyne.KeyRight: tr("Right"),
		fyne.KeyPageUp: tr("Page Up"), fyne.KeyPageDown: tr("Page Down"),
	}
	for _, key := range b.keys[:min(len(b.keys), 1)] {
		name := cmp.Or(known[key], string(key))
		if b.shifted {
			name = tr("Shift+{{.Key}}", values{"Key": name})
		}
		all = append(all, name)
	}
	return strings.Join(all, ", ")
}

func (w *Window) showKeys() {
	all, columns := w.bindings(), container.NewGridWithColumns(2)
	for part := range slices.Chunk(all, (len(all)+1)/2) {
		table := container.New(layout.NewFormLayout())
		for _, b := range part {
			keys := fitted(strong)
			keys.Align = widgets.Right
			table.Objects = append(table.Objects, widgets.NewLabel(b.keyNames(), keys), inset(0, 8, widgets.NewLabel(b.label, plain)))
		}
		columns.Add(table)
	}
	w.ask(question{title: tr("Keys"), width: 860, content: stacked(12, columns, note(tr("The menus show the other shortcuts.")))})
}

func scrollBindings(page *container.Scroll) []binding {
	by := func(screens float32) func() {
		return func() { page.ScrollToOffset(page.Offset.AddXY(0, 0.85*screens*page.Size().Height)) }
	}
	return []binding{bind(tr("Scroll down"), "", by(+1), fyne.KeyPageDown), bind(tr("Scroll up"), "", by(-1), fyne.KeyPageUp)}
}
