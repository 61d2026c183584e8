//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"

	"catchword/library"
)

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

func (w *Window) conceptBindings() []binding {
	do := func(action func(*reviewPane, library.Tag)) func() {
		return w.onDocument(func(r *reviewPane) {
			var tag library.Tag
			if r.phrases.current < len(r.phrases.tags) {
				tag = r.phrases.tags[r.phrases.current]
			}
			action(r, tag)
		})
	}
	return []binding{
		bind(tr("Look it up in the vocabulary…"), "k", do((*reviewPane).lookUp)),
		bind(tr("Add a subdivision…"), "h", do((*reviewPane).subdivide)),
		bind(tr("Exclude the concept’s branch"), "x", do((*reviewPane).exclude)),
		bind(tr("Choose the vocabulary…"), "w", w.onDocument(func(r *reviewPane) { r.phrases.control.open() })),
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
