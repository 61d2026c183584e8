//go:build !headless

package gui

import (
	"errors"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/read"
	"catchword/widgets"
)

const (
	// namesShown is how many files a dialog names.
	namesShown  = 5
	dialogWidth = 480
)

// modal is a dialog that is open. Escape hides it, and Enter accepts it.
type modal struct {
	hide, accept func()
	// confirm is its main button.
	confirm  *widgets.Button
	bindings []binding
}

// question describes a dialog.
type question struct {
	title   string
	content fyne.CanvasObject
	// verb labels the button that calls onConfirm. With none, the dialog only informs.
	verb      string
	onConfirm func()
	// refusal labels the other button, if not "Cancel".
	refusal string
	// final keeps Enter from confirming what cannot be undone.
	final bool
	// libraryless lets it be confirmed while no library is open.
	libraryless bool
	// bindings are its own keys, for when no field has the keyboard.
	bindings []binding
	width    float32
	// fields confirm on Enter, and the first gets the keyboard.
	fields []*widgets.Field
	// extras stand to the left of the buttons.
	extras  []fyne.CanvasObject
	onClose func()
}

func (w *Window) ask(q question) *modal {
	var popUp *widget.PopUp
	m := &modal{bindings: q.bindings}
	m.hide = func() {
		w.native.Canvas().Unfocus() // A field's cursor would blink on unseen, and have the whole window drawn each time.
		popUp.Hide()
		if w.forget(m); q.onClose != nil {
			q.onClose()
		}
	}
	buttons := container.NewHBox(append(q.extras, layout.NewSpacer())...)
	m.confirm = mainButton(tr("Close"), nil, m.hide)
	if q.verb != "" {
		if q.refusal == "" {
			q.refusal = tr("Cancel")
		}
		buttons.Add(atLeast(84, 0, button(q.refusal, nil, m.hide)))
		m.confirm = mainButton(q.verb, nil, func() {
			if m.hide(); w.desk != nil || q.libraryless {
				q.onConfirm()
			}
		})
	}
	buttons.Add(atLeast(84, 0, m.confirm))
	m.accept = func() {
		if !q.final && !m.confirm.Disabled() {
			m.confirm.OnTapped()
		}
	}
	if q.final {
		m.confirm.Importance = widget.DangerImportance
	}
	width := min(max(q.width, dialogWidth), w.native.Canvas().Size().Width-24)
	body := atLeast(width, 0, inset(14, 18, stacked(14, widgets.NewLabel(q.title, heading), q.content, buttons)))
	settle(body, width)
	popUp = widget.NewModalPopUp(body, w.native.Canvas())
	w.dialogs = append(w.dialogs, m)
	w.native.Canvas().Unfocus()
	popUp.Show()
	for _, field := range slices.Backward(q.fields) {
		field.OnSubmitted, field.OnEscape = func(string) { m.accept() }, m.hide
		w.native.Canvas().Focus(field)
	}
	return m
}

func (w *Window) forget(m *modal) {
	w.dialogs = slices.DeleteFunc(w.dialogs, func(open *modal) bool { return open == m })
}

func (w *Window) tell(title, text string) {
	w.ask(question{title: title, content: flush(paragraph(text))})
}

// names lists the first few of many things.
func names(all []string) *fyne.Container {
	list := stacked(0)
	for _, name := range all[:min(len(all), namesShown)] {
		list.Add(widgets.NewLabel(name, leftward(strong)))
	}
	if more := len(all) - namesShown; more > 0 {
		list.Add(widgets.NewLabel(andMore(more), faint))
	}
	return list
}

// askPassword asks for one password to try on some files, below a notice of what unlocking means.
func (w *Window) askPassword(paths []string, why error, notice, verb string, unlock func(password string)) {
	files := make([]string, len(paths))
	for i, path := range paths {
		files[i] = filepath.Base(path)
	}
	content := stacked(10, names(files), flush(paragraph(notice)))
	if errors.Is(why, read.ErrWrongPassword) {
		content.Add(flush(&widget.Label{Text: tr("That password does not fit."), Importance: widget.DangerImportance}))
	}
	field := widgets.NewField(tr("Password"))
	field.Password = true
	content.Add(field)
	w.ask(question{
		title: counted(len(paths), "1 file needs a password", "{{.N}} files need a password"), content: content,
		verb: verb, refusal: tr("Skip"), fields: []*widgets.Field{field}, onConfirm: func() { unlock(field.Text) },
	})
}

func isLocked(err error) bool {
	return errors.Is(err, read.ErrNeedsPassword) || errors.Is(err, read.ErrWrongPassword)
}

func (w *Window) showAbout() {
	w.ask(question{title: appName + " " + app.Version, content: stacked(10,
		flush(paragraph(tr("Keyphrases for your documents, offline."))),
		note(tr("Apache License 2.0. The Noto fonts are under the SIL Open Font License 1.1.")),
		note(tr("Your library: {{.Folder}}", values{"Folder": w.dir})),
	)})
}
