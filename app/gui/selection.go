//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// action is something that a pane offers as a button and a menu as an item.
type action struct {
	label, about string
	run          func()
}

func menuOf(actions []action) (items []*fyne.MenuItem) {
	for _, a := range actions {
		items = append(items, fyne.NewMenuItem(a.label, a.run))
	}
	return items
}

// actionTable sets each button beside what it does.
func actionTable(actions []action) fyne.CanvasObject {
	table, about := newForm(), wrapped(faint, 2)
	about.Grow = true
	for _, a := range actions {
		table.Objects = append(table.Objects, inset(2, 0, button(a.label, nil, a.run)), inset(0, 8, widgets.NewLabel(a.about, about)))
	}
	return table.Container
}

// selectionPane stands in for the open document while several are selected.
type selectionPane struct {
	w       *Window
	content fyne.CanvasObject
	title   *widgets.Label
	adding  *completer
}

func newSelectionPane(w *Window) *selectionPane {
	s := &selectionPane{w: w, title: widgets.NewLabel("", headline)}
	s.adding = newCompleter(w, tr("Add a tag to all of them"), func(phrase string) { s.tagAll(phrase, library.Accepted) })
	actions := slices.Insert(w.batchActions(), 3,
		action{tr("Set language or style…"), tr("Their phrases are then suggested again."), s.askCorrection},
		action{tr("Take a tag off…"), tr("Other documents keep it."), s.askUntag})
	s.content = on(colorPaper, column(stacked(2, s.title, widgets.NewLabel(tr("Escape goes back to one."), faint)), s.adding.field, s.adding.over(inset(6, 0, actionTable(actions)))))
	return s
}

func (s *selectionPane) show() {
	s.title.SetText(counted(s.w.documents.picks.Len(), "1 document selected", "{{.N}} documents selected"))
}

func (s *selectionPane) bindings() []binding {
	w := s.w
	return []binding{
		bind(tr("Add a tag"), "t+", func() { w.native.Canvas().Focus(s.adding.field) }),
		bind(tr("Accept suggestions…"), "", func() { w.askAccept(w.chosen()) }, enterKeys...),
		bind(tr("Mark as reviewed"), "d=", func() { w.markReviewed(true) }),
		bind(tr("Return to the inbox"), "i", func() { w.markReviewed(false) }),
		bind(tr("Set language or style…"), "c", s.askCorrection, fyne.KeyF4),
		bind(tr("Remove from the library…"), "", func() { w.askToRemove(w.chosen()) }, fyne.KeyDelete),
	}
}

// batchActions apply to the chosen documents.
func (w *Window) batchActions() []action {
	return []action{
		{tr("Accept suggestions…"), tr("You see them all first."), func() { w.askAccept(w.chosen()) }},
		{tr("Mark as reviewed"), tr("With the tags that they have now."), func() { w.markReviewed(true) }},
		{tr("Return to the inbox"), tr("Your decisions stay."), func() { w.markReviewed(false) }},
		{tr("Suggest phrases again"), tr("Your decisions stay."), func() { w.extractAgain(w.chosen()) }},
		{tr("Export…"), tr("As catalogue records, or into copies of the PDFs."), w.askExport},
		{tr("Remove from the library…"), tr("The files stay where they are."), func() { w.askToRemove(w.chosen()) }},
	}
}

func (s *selectionPane) tagAll(phrase string, state library.State) {
	ids, news := s.w.chosen(), tr("Tagged “{{.Tag}}”", values{"Tag": phrase})
	if !state.Kept() {
		news = tr("Took off “{{.Tag}}”", values{"Tag": phrase})
	}
	s.w.apply(news, func(desk *app.Desk) (app.Step, error) { return desk.TagAll(ids, phrase, state) })
}

func (s *selectionPane) askUntag() {
	s.w.askPhrase(tr("Take a tag off the selected documents"), "", tr("Take off"), func(phrase string) { s.tagAll(phrase, library.Suggested) })
}

func (w *Window) markReviewed(reviewed bool) {
	ids, news := w.chosen(), tr("Returned to the inbox")
	if reviewed {
		news = tr("Marked as reviewed")
	}
	w.apply(news, func(desk *app.Desk) (app.Step, error) { return desk.MarkReviewed(ids, reviewed) })
}

func (w *Window) extractAgain(ids []library.ID) {
	if len(ids) > 0 {
		w.sweep(func(desk *app.Desk) error { return desk.ExtractAgain(ids) }, w.imports.refineAgain)
	}
}

func (w *Window) askToRemove(ids []library.ID) {
	if len(ids) == 0 {
		return
	}
	titles := make([]string, len(ids))
	for i, id := range ids[:min(len(ids), namesShown)] {
		if at := w.documents.find(id); at >= 0 {
			titles[i] = app.Name(w.documents.listing.Entry(at))
		} else if w.review.doc != nil {
			titles[i] = app.Name(&w.review.doc.Entry)
		}
	}
	w.ask(question{
		title: counted(len(ids), "Remove 1 document from the library?", "Remove {{.N}} documents from the library?"),
		content: stacked(10, names(titles), flush(paragraph(counted(len(ids),
			"Its tags and its stored text are removed with it, and that cannot be undone. The file itself stays where it is.",
			"Their tags and their stored text are removed with them, and that cannot be undone. The files themselves stay where they are.")))),
		verb: tr("Remove"), refusal: tr("Keep"), final: true, onConfirm: func() { w.remove(ids) },
	})
}

func (w *Window) remove(ids []library.ID) {
	if first := w.documents.find(ids[0]); first >= 0 {
		w.documents.position = first
	}
	w.sweep(func(desk *app.Desk) error { return desk.Remove(ids) }, func() {
		if slices.Contains(ids, w.review.id) {
			w.documents.open(-1) // The next listing opens the one that has taken its place.
		}
		w.status.say(counted(len(ids), "Removed 1 document.", "Removed {{.N}} documents."))
	})
}
