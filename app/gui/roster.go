//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"catchword/widgets"
)

// roster is a list with a cursor, which the arrow keys move.
type roster[T any, R fyne.CanvasObject] struct {
	*widgets.List[R]
	items  []T
	cursor int
	// onMoved is called when the cursor or the items have changed.
	onMoved func()
}

func newRoster[T any, R fyne.CanvasObject](create func() R, update func(T, R)) *roster[T, R] {
	r := &roster[T, R]{onMoved: func() {}}
	r.List = widgets.NewList(create, func(i int, row R) { update(r.items[i], row) })
	r.OnTapped = r.moveTo
	return r
}

// set replaces the items, and puts the cursor as near to a place as there are any.
func (r *roster[T, R]) set(items []T, cursor int) {
	r.items = items
	r.Reload(len(items))
	if cursor = max(min(cursor, len(items)-1), 0); cursor != r.cursor {
		r.Reveal(cursor)
	}
	r.cursor = cursor
	r.Select(cursor)
	r.onMoved()
}

// lift takes the cursor off the list, until a key or a click puts it back.
func (r *roster[T, R]) lift() {
	r.cursor = -1
	r.Select(-1)
	r.onMoved()
}

func (r *roster[T, R]) moveTo(i int) {
	if i >= 0 && i < len(r.items) {
		r.Reveal(i)
		r.set(r.items, i)
	}
}

func (r *roster[T, R]) current() (item T, ok bool) {
	if r.cursor >= 0 && r.cursor < len(r.items) {
		return r.items[r.cursor], true
	}
	return item, false
}

// withCurrent makes an action on the item under the cursor, which does nothing in an empty list.
func (r *roster[T, R]) withCurrent(action func(T)) func() {
	return func() {
		if item, ok := r.current(); ok {
			action(item)
		}
	}
}

func (r *roster[T, R]) bindings() []binding {
	return []binding{
		bind(tr("Next row"), "", func() { r.moveTo(r.cursor + 1) }, fyne.KeyDown),
		bind(tr("Previous row"), "", func() { r.moveTo(r.cursor - 1) }, fyne.KeyUp),
	}
}

// key lets a field that has the keyboard move the cursor.
func (r *roster[T, R]) key(key fyne.KeyName) bool {
	by := map[fyne.KeyName]int{fyne.KeyDown: +1, fyne.KeyUp: -1}[key]
	if by != 0 {
		r.moveTo(r.cursor + by)
	}
	return by != 0
}

// framed sets a list in a dialog, with room for some rows where the window has it besides the dialog's other parts.
func framed[R fyne.CanvasObject](w *Window, list *widgets.List[R], rows int, others float32) *fyne.Container {
	height := max(min(list.Height(rows), w.native.Canvas().Size().Height-others), list.Height(2))
	return card(inset(5, 0, atLeast(0, height, list)))
}

// newTickRow is a document's row with its icon in front.
func newTickRow() *documentRow {
	row := newDocumentRow()
	row.whole.Layout = layout.NewBorderLayout(nil, nil, row.state, nil)
	return row
}

func tick(ticked bool) fyne.Resource {
	if ticked {
		return theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon())
	}
	return muted(theme.CheckButtonIcon())
}
