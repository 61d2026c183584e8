//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"

	"catchword/library"
)

// several reports whether more than one document is selected.
func (d *documentList) several() bool { return d.picks.Len() > 1 }

// chosen is what an action applies to: the selected documents, or else the open one.
func (w *Window) chosen() []library.ID {
	switch {
	case w.tool != noTool:
		return nil
	case w.documents.several():
		return w.documents.picks.Among(w.documents.listing.IDs)
	case w.review.id != 0:
		return []library.ID{w.review.id}
	}
	return nil
}

// mark selects only one row, or none for -1. Unless reveal is set, the list stays where the user scrolled it.
func (d *documentList) mark(i int, reveal bool) {
	if d.picks.Set(); i >= 0 {
		d.picks.Set(d.listing.IDs[i])
		d.position = i
	}
	if d.list.Select(-1); reveal && i >= 0 {
		d.list.Reveal(i)
	}
}

// open shows the document at a position, or none for -1.
func (d *documentList) open(i int) {
	d.revealing = false
	if d.mark(i, true); i < 0 {
		d.w.review.open(0)
	} else {
		d.w.review.open(d.listing.IDs[i])
	}
	d.w.present()
}

// reveal shows a document, which need not be listed yet.
func (d *documentList) reveal(id library.ID) {
	d.mark(d.find(id), true)
	d.w.review.open(id)
	d.revealing = d.loading
	d.w.showTool(noTool)
	d.w.present()
}

// neighbour is the position of the document after or before the open one, or -1.
func (d *documentList) neighbour(by int) int {
	i := d.position + by
	if d.picks.Len() == 0 && by > 0 {
		i-- // The document has left the list, and the next has taken its place.
	}
	if i < 0 || i >= len(d.listing.IDs) {
		return -1
	}
	return i
}

// step opens a neighbour of the open document, and reports whether there was one.
func (d *documentList) step(by int) bool {
	i := d.neighbour(by)
	if i >= 0 {
		d.pick(i)
	}
	return i >= 0
}

// pick opens a document at the user's wish.
func (d *documentList) pick(i int) {
	d.opened++
	d.open(i)
}

// isCurrent reports whether an entry is listed, and has not changed since it was read.
func (d *documentList) isCurrent(e *library.Entry) bool {
	i := d.find(e.ID)
	return i >= 0 && d.listing.Entry(i).Revision <= e.Revision
}

func (d *documentList) toggle(i int) {
	d.picks.Toggle(d.listing.IDs[i])
	d.picked(i)
}

func (d *documentList) extend(i int) {
	if i >= 0 && i < len(d.listing.IDs) {
		d.picks.Extend(d.listing.IDs, i)
		d.picked(i)
	}
}

func (d *documentList) pickAll() {
	if d.w.tool == noTool && d.listed && len(d.listing.IDs) > 0 {
		d.picks.Set(d.listing.IDs...)
		d.picked(min(d.position, len(d.listing.IDs)-1))
	}
}

// narrow goes back from several documents to the one under the cursor.
func (d *documentList) narrow() {
	if d.w.tool == noTool && d.several() {
		d.open(d.position)
	}
}

// picked shows a selection that was changed at a row.
func (d *documentList) picked(i int) {
	if !d.several() {
		d.open(d.find(d.picks.Among(d.listing.IDs)[0]))
		return
	}
	d.position = i
	d.list.Reveal(i)
	d.w.selection.show()
	d.w.present()
}

func (d *documentList) showMenu(i int, at fyne.Position) {
	if !d.picks.Has(d.listing.IDs[i]) {
		d.open(i)
	}
	items := menuOf(d.w.batchActions())
	if !d.several() {
		items = append([]*fyne.MenuItem{
			fyne.NewMenuItem(tr("Open the original"), d.w.onDocument((*reviewPane).openOriginal)),
			fyne.NewMenuItem(tr("Correct title, language or style…"), d.w.onDocument((*reviewPane).askCorrection)),
			fyne.NewMenuItemSeparator(),
		}, items...)
	}
	d.w.popUp(at, items...)
}
