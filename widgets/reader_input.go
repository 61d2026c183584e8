//go:build !headless

package widgets

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// doubleClick is timed here, because Fyne's own delays every single click.
const doubleClick = 400 * time.Millisecond

// wheelSpeed makes a notch of the wheel about three lines.
const wheelSpeed = 3

// Scrolled implements fyne.Scrollable.
func (r *Reader) Scrolled(event *fyne.ScrollEvent) { r.ScrollBy(-event.Scrolled.DY * wheelSpeed) }

// Cursor implements desktop.Cursorable.
func (r *Reader) Cursor() desktop.Cursor { return desktop.TextCursor }

// MouseDown starts a drag, picks a mark, or on a second click selects a word.
func (r *Reader) MouseDown(event *desktop.MouseEvent) {
	if event.Button != desktop.MouseButtonPrimary || len(r.page.blocks) == 0 {
		return
	}
	if r.onBar = event.Position.X >= r.Size().Width-scrollbarWidth; r.onBar {
		top, height, _ := r.thumb()
		if r.grip = event.Position.Y - top; r.grip < 0 || r.grip > height {
			r.grip = height / 2
			r.dragThumb(event.Position.Y)
		}
		return
	}
	offset, onText := r.offsetAt(event.Position)
	again := offset == r.anchor && time.Since(r.pressed) < doubleClick
	r.anchor, r.pressed, r.selection = offset, time.Now(), Range{}
	if again && onText {
		r.selection = r.page.wholeWords(offset, offset)
	}
	r.Refresh()
}

// MouseUp implements desktop.Mouseable.
func (r *Reader) MouseUp(*desktop.MouseEvent) {}

// Tapped picks the mark under the pointer.
func (r *Reader) Tapped(event *fyne.PointEvent) {
	if r.onBar || r.selection != (Range{}) || len(r.page.blocks) == 0 || r.OnMarkTapped == nil {
		return
	}
	offset, onText := r.offsetAt(event.Position)
	if i := slices.IndexFunc(r.marks, func(m Mark) bool { return m.Start <= offset && offset < m.End }); onText && i >= 0 {
		r.OnMarkTapped(r.marks[i].Group)
		r.goTo(max(0, slices.IndexFunc(r.focus, func(f Range) bool { return offset < f.End })))
	}
}

// Dragged moves the scroll bar or extends the selection.
func (r *Reader) Dragged(event *fyne.DragEvent) {
	switch {
	case len(r.page.blocks) == 0:
	case r.onBar:
		r.dragThumb(event.Position.Y)
	default:
		offset, _ := r.offsetAt(event.Position)
		r.selection, r.dragging = r.page.wholeWords(r.anchor, offset), true
		r.Refresh()
	}
}

// DragEnd implements fyne.Draggable.
func (r *Reader) DragEnd() {
	r.dragging = false
	r.Refresh()
}

func (r *Reader) dragThumb(y float32) {
	_, height, needed := r.thumb()
	if !needed {
		return
	}
	fraction := min(max((y-r.grip)/max(r.Size().Height-height, 1), 0), 1)
	// The line at that fraction of the text goes to the same fraction of the view.
	r.scrollTo(int(float64(fraction)*float64(len(r.page.text)-1)), fraction*(r.Size().Height-4*margin)+margin)
	r.Refresh()
}

func (r *Reader) offsetAt(at fyne.Position) (offset int, onText bool) {
	view := r.visible()
	v := view[len(view)-1]
	if i := slices.IndexFunc(view, func(v placed) bool { return at.Y < v.y+v.Height() }); i >= 0 {
		v = view[i]
	}
	left, _ := r.column()
	offset, onText = v.OffsetAt(at.X-left, at.Y-v.y)
	return v.Start + offset, onText
}
