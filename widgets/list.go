//go:build !headless

package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const listMargin = 6

// List shows any number of rows of one height, and makes only those in view.
// Unlike Fyne's, it never takes the keyboard, selects without scrolling, and
// stays exact at any length.
type List[R fyne.CanvasObject] struct {
	widget.BaseWidget
	// OnTapped is called with the index of a row that is clicked.
	OnTapped func(int)
	// OnToggled and OnExtended, if set, take the clicks with Control (Command) and with Shift.
	OnToggled, OnExtended func(int)
	// OnMenu is called for a right click, with its place in the window.
	OnMenu func(int, fyne.Position)
	// Picked, if set, says which rows are marked besides the selected one.
	Picked func(int) bool

	create func() R
	update func(int, R)

	length, selected, hovered int
	offset                    float64
	// wanted is a row to bring into view once the list has a size, or -1.
	wanted int
	onBar  bool
	held   fyne.KeyModifier

	// Row i is shown in slot i modulo the number of slots.
	slots        []slot[R]
	rowHeight    float32
	hover, thumb *Fill
}

// Row is the base of a List's rows.
type Row struct {
	widget.BaseWidget
	Content fyne.CanvasObject
}

// CreateRenderer implements fyne.Widget.
func (r *Row) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.Content) }

type slot[R fyne.CanvasObject] struct {
	row   R
	mark  *Fill
	index int
}

func (l *List[R]) addSlot() {
	l.slots = append(l.slots, slot[R]{l.create(), NewFill(theme.ColorNameSelection, 6), -1})
}

// NewList returns an empty list, whose rows are made by create and filled by update.
func NewList[R fyne.CanvasObject](create func() R, update func(int, R)) *List[R] {
	l := &List[R]{
		create: create, update: update, selected: -1, hovered: -1, wanted: -1,
		hover: NewFill(theme.ColorNameHover, 6), thumb: NewFill(theme.ColorNameScrollBar, 2),
	}
	l.addSlot()
	l.rowHeight = float32(math.Ceil(float64(l.slots[0].row.MinSize().Height)))
	l.ExtendBaseWidget(l)
	return l
}

// Reload sets the number of rows, and fills those in view again.
func (l *List[R]) Reload(length int) {
	l.length = length
	for i := range l.slots {
		l.slots[i].index = -1
	}
	l.arrange()
}

// Select marks a row, or none for -1.
func (l *List[R]) Select(i int) {
	l.selected = i
	l.arrange()
}

// Reveal scrolls as little as it takes to show a row and a part of its neighbours.
func (l *List[R]) Reveal(i int) {
	l.wanted = i
	l.arrange()
}

func (l *List[R]) arrange() {
	size, height := l.Size(), float64(l.rowHeight)
	view, total := float64(size.Height), float64(l.length)*height+listMargin
	if view <= 0 {
		return
	}
	if l.wanted >= 0 {
		l.offset = min(max(l.offset, (float64(l.wanted)+1.5)*height-view), (float64(l.wanted)-0.5)*height)
		l.wanted = -1
	}
	l.offset = math.Round(max(min(l.offset, total-view), 0))
	for len(l.slots) < int(view/height)+2 {
		l.addSlot()
	}
	first := int(l.offset / height)
	for i := first; i < first+len(l.slots); i++ {
		s := &l.slots[i%len(l.slots)]
		if i < l.length && s.index != i {
			s.index = i
			l.update(i, s.row)
		}
		l.place(s.row, i)
		if i < l.length && (i == l.selected || l.Picked != nil && l.Picked(i)) {
			l.place(s.mark, i)
		} else {
			Show(s.mark, false)
		}
	}
	l.place(l.hover, l.hovered)
	thumb := max(view*view/total, shortestThumb)
	if Show(l.thumb, total > view); total > view {
		l.thumb.Resize(fyne.NewSize(4, float32(thumb)))
		l.thumb.Move(fyne.NewPos(size.Width-5, float32((view-thumb)*l.offset/(total-view))))
	}
}

func (l *List[R]) place(object fyne.CanvasObject, i int) {
	if Show(object, i >= 0 && i < l.length); object.Visible() {
		height := l.rowHeight
		if _, marks := object.(*Fill); marks { // Neighbouring marks stay apart.
			height--
		}
		object.Resize(fyne.NewSize(l.Size().Width-2*listMargin, height))
		if at := fyne.NewPos(listMargin, float32(float64(i)*float64(l.rowHeight)-l.offset)); at != object.Position() {
			object.Move(at)
		}
	}
}

// Show shows or hides an object, and skips the cost when it is so already.
func Show(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

func (l *List[R]) rowAt(at fyne.Position) int {
	return int((l.offset + float64(at.Y)) / float64(l.rowHeight))
}

// Scrolled implements fyne.Scrollable, which also makes Fyne clip the rows.
func (l *List[R]) Scrolled(event *fyne.ScrollEvent) {
	l.offset, l.hovered = l.offset-float64(event.Scrolled.DY)*wheelSpeed, -1
	l.arrange()
}

// Tapped implements fyne.Tappable.
func (l *List[R]) Tapped(event *fyne.PointEvent) {
	tapped := l.OnTapped
	if l.held&fyne.KeyModifierShift != 0 && l.OnExtended != nil {
		tapped = l.OnExtended
	} else if l.held&fyne.KeyModifierShortcutDefault != 0 && l.OnToggled != nil {
		tapped = l.OnToggled
	}
	if i := l.rowAt(event.Position); i < l.length && tapped != nil {
		tapped(i)
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (l *List[R]) TappedSecondary(event *fyne.PointEvent) {
	if i := l.rowAt(event.Position); i < l.length && l.OnMenu != nil {
		l.OnMenu(i, event.AbsolutePosition)
	}
}

// MouseDown notes the keys that are held, which a tap does not tell.
func (l *List[R]) MouseDown(event *desktop.MouseEvent) { l.held = event.Modifier }

// MouseUp implements desktop.Mouseable.
func (l *List[R]) MouseUp(*desktop.MouseEvent) {}

// Height is the height that shows a number of rows.
func (l *List[R]) Height(rows int) float32 { return float32(rows)*l.rowHeight + listMargin }

// Dragged moves the scroll bar.
func (l *List[R]) Dragged(event *fyne.DragEvent) {
	if l.onBar = l.onBar || l.thumb.Visible() && event.Position.X >= l.Size().Width-scrollbarWidth; l.onBar {
		view, thumb := l.Size().Height, l.thumb.Size().Height
		l.offset = float64((event.Position.Y-thumb/2)/(view-thumb)) * (float64(l.length)*float64(l.rowHeight) + listMargin - float64(view))
		l.arrange()
	}
}

// DragEnd implements fyne.Draggable.
func (l *List[R]) DragEnd() { l.onBar = false }

// MouseIn implements desktop.Hoverable.
func (l *List[R]) MouseIn(event *desktop.MouseEvent) { l.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (l *List[R]) MouseMoved(event *desktop.MouseEvent) {
	l.hovered = l.rowAt(event.Position)
	l.place(l.hover, l.hovered)
}

// MouseOut implements desktop.Hoverable.
func (l *List[R]) MouseOut() {
	l.hovered = -1
	l.place(l.hover, l.hovered)
}

// CreateRenderer implements fyne.Widget.
func (l *List[R]) CreateRenderer() fyne.WidgetRenderer { return &listRenderer[R]{list: l} }

type listRenderer[R fyne.CanvasObject] struct {
	list    *List[R]
	objects []fyne.CanvasObject
}

func (r *listRenderer[R]) Destroy()           {}
func (r *listRenderer[R]) Layout(fyne.Size)   { r.list.arrange() }
func (r *listRenderer[R]) MinSize() fyne.Size { return fyne.NewSize(140, r.list.rowHeight) }

func (r *listRenderer[R]) Objects() []fyne.CanvasObject {
	if l := r.list; len(r.objects) != 2*len(l.slots)+2 {
		r.objects = []fyne.CanvasObject{l.hover, l.thumb}
		for _, s := range l.slots {
			r.objects = append(r.objects, s.mark, s.row)
		}
	}
	return r.objects
}

func (r *listRenderer[R]) Refresh() {
	r.list.Reload(r.list.length)
	for _, object := range r.Objects() {
		object.Refresh()
	}
}
