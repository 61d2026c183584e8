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
