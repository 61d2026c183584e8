//go:build !headless

package widgets

import (
	"cmp"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets/typeset"
)

const (
	margin         = 28
	widestColumn   = 700
	scrollbarWidth = 14
	// keptLayouts bounds the memory of paragraphs that have scrolled away.
	keptLayouts = 300
)

// Mark is a highlighted part of a Reader's text.
type Mark struct {
	Range
	// Group tells the caller which mark was clicked.
	Group int
	Color fyne.ThemeColorName
}

// Reader shows a text of any length. It lays out only the paragraphs in view,
// so its position is a paragraph and an offset into it, and not a distance.
type Reader struct {
	widget.BaseWidget
	// OnMarkTapped is called with the group of a mark that is clicked.
	OnMarkTapped func(group int)
	// Paper, if set, is painted behind the text, which costs less than a Fill would.
	Paper fyne.ThemeColorName

	page    *Page
	layouts map[int]*typeset.Paragraph
	width   float32 // of the column that layouts are set to
	zoom    int
	top     int     // the first block in view
	hidden  float32 // how much of it is above the view

	marks   []Mark  // sorted
	focus   []Range // sorted
	current int     // index into focus, or -1
	tint    fyne.ThemeColorName

	selection Range
	anchor    int // where the press that started a selection fell
	pressed   time.Time
	dragging  bool
	onBar     bool
	grip      float32 // where on its handle the scroll bar is held

	surface *canvas.Raster
	action  *widget.Button
}

// NewReader returns an empty reader. A button with the given label appears
// beside selected words, and passes them to onAction.
func NewReader(label string, onAction func(words string)) *Reader {
	r := &Reader{page: &Page{}, layouts: map[int]*typeset.Paragraph{}, current: -1}
	r.surface = newSurface(r.paint)
	r.action = widget.NewButtonWithIcon(label, theme.ContentAddIcon(), func() {
		words := r.Selection()
		r.ClearSelection()
		onAction(words)
	})
	r.action.Importance = widget.HighImportance
	r.action.Hide()
	r.ExtendBaseWidget(r)
	return r
}

// SetPage shows a text, with no marks, from its first paragraph that is not an aside.
func (r *Reader) SetPage(page *Page) {
	r.page, r.hidden, r.selection = page, 0, Range{}
	r.top = max(slices.IndexFunc(page.blocks, func(b block) bool { return b.role != Aside }), 0)
	r.marks, r.focus, r.current = nil, nil, -1
	clear(r.layouts)
	r.Refresh()
}

// SetZoom makes the text larger by a number of points, or smaller.
func (r *Reader) SetZoom(points int) {
	r.zoom = points
	clear(r.layouts)
	r.Refresh()
}

// SetMarks replaces the highlights.
func (r *Reader) SetMarks(marks []Mark) {
	sorted := slices.SortedFunc(slices.Values(marks), func(a, b Mark) int { return cmp.Compare(a.Start, b.Start) })
	if !slices.Equal(sorted, r.marks) {
		r.marks = sorted
		r.Refresh()
	}
}

// SetFocus makes some ranges stand out, in the text and along the scroll bar,
// and makes them the stops of Jump.
func (r *Reader) SetFocus(ranges []Range, tint fyne.ThemeColorName) {
	sorted := slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	if !slices.Equal(sorted, r.focus) {
		r.focus, r.current = sorted, -1
	} else if tint == r.tint {
		return
	}
	r.tint = tint
	r.Refresh()
}

// Reveal goes to a focused range that is in view, or else to the first.
func (r *Reader) Reveal() {
	view := r.InView()
	r.goTo(max(0, slices.IndexFunc(r.focus, func(f Range) bool { return f.Start >= view.Start && f.End <= view.End })))
}

// Jump moves by a number of focused ranges, round and round.
func (r *Reader) Jump(by int) {
	if r.current < 0 {
		r.Reveal()
	} else {
		r.goTo(((r.current+by)%len(r.focus) + len(r.focus)) % len(r.focus))
	}
}

// Occurrence is the number of the current focused range, from 1 (0 for none), and their count.
func (r *Reader) Occurrence() (number, count int) { return r.current + 1, len(r.focus) }

func (r *Reader) goTo(index int) {
	if index >= len(r.focus) || len(r.page.blocks) == 0 {
		return
	}
	r.current = index
	if view, target := r.InView(), r.focus[index]; target.Start < view.Start || target.End > view.End {
		r.scrollTo(target.Start, r.Size().Height/3)
	}
	r.Refresh()
}

// Place is the offset of the current focused range, or else of the first line in view.
func (r *Reader) Place() int {
	if view := r.InView(); r.current < 0 || r.focus[r.current].End < view.Start || r.focus[r.current].Start > view.End {
		return view.Start
	}
	return r.focus[r.current].Start
}

// Selection is the selected words.
func (r *Reader) Selection() string { return r.page.text[r.selection.Start:r.selection.End] }

// ClearSelection selects nothing.
func (r *Reader) ClearSelection() {
	r.selection = Range{}
	r.Refresh()
}

// LaidOut is the number of paragraphs that are laid out.
func (r *Reader) LaidOut() int { return len(r.layouts) }

// ScrollBy moves the text up by a distance.
func (r *Reader) ScrollBy(distance float32) {
	r.hidden += distance
	r.Refresh()
}

// InView is the text of the lines that are wholly in view.
func (r *Reader) InView() Range {
	if len(r.page.blocks) == 0 {
		return Range{}
	}
	view := Range{Start: len(r.page.text)}
	for _, v := range r.visible() {
		for line := range v.Lines() {
			if top := v.y + line.Y; top >= 0 && top+v.Style.LineHeight <= r.Size().Height {
				view = Range{min(view.Start, v.Start+line.Start), v.Start + line.End}
			}
		}
	}
	return view
}

// scrollTo puts the line that holds an offset at a distance from the top.
func (r *Reader) scrollTo(offset int, distance float32) {
	r.top = r.page.blockAt(offset)
	r.hidden = r.spaceAbove(r.top) - distance
	within := offset - r.page.blocks[r.top].Start
	if rects := r.layout(r.top).Rects(within, within+1); len(rects) > 0 {
		r.hidden += rects[0].Y
	}
}

// settle brings the position back within the text, with the top block in view.
func (r *Reader) settle() {
	last := len(r.page.blocks) - 1
	if last < 0 {
		return
	}
	for r.top < last && r.hidden >= r.height(r.top) {
		r.hidden -= r.height(r.top)
		r.top++
	}
	r.settleUp()
	view := r.visible()
	bottom := view[len(view)-1]
	if spare := r.Size().Height - margin - bottom.y - bottom.Height(); bottom.index == last && spare > 0 {
		r.hidden -= spare
		r.settleUp()
	}
}

func (r *Reader) settleUp() {
	for r.hidden < 0 && r.top > 0 {
		r.top--
		r.hidden += r.height(r.top)
	}
	r.hidden = max(r.hidden, 0)
}

// placed is a paragraph at its distance from the top of the view.
type placed struct {
	block
	*typeset.Paragraph
	index int
	y     float32
}

func (r *Reader) visible() []placed {
	var view []placed
	y := -r.hidden
	for i := r.top; i < len(r.page.blocks) && (y < r.Size().Height || i == r.top); i++ {
		view = append(view, placed{r.page.blocks[i], r.layout(i), i, y + r.spaceAbove(i)})
		y += r.height(i)
	}
	return view
}

func (r *Reader) height(i int) float32 { return r.spaceAbove(i) + r.layout(i).Height() }

func (r *Reader) spaceAbove(i int) float32 {
	switch role := r.page.blocks[i].role; {
	case i == 0:
		return margin - 6
	case role == Heading || role == Title:
		return 20
	case role == Aside && r.page.blocks[i-1].role == Aside:
		return 4
	}
	return 10
}

func (r *Reader) column() (left, width float32) {
	width = min(max(r.Size().Width-2*margin, 120), widestColumn)
	return float32(int((r.Size().Width - width) / 2)), width
}

func (r *Reader) layout(i int) *typeset.Paragraph {
	if _, width := r.column(); width != r.width || len(r.layouts) > keptLayouts {
		r.width = width
		clear(r.layouts)
	}
	if r.layouts[i] == nil {
		b := r.page.blocks[i]
		text := r.page.text[b.Start:b.End]
		style := styleFor(b.role, typeset.RightToLeft(text))
		style.Size, style.LineHeight = style.Size+r.zoom, style.LineHeight+float32(r.zoom*5/3)
		r.layouts[i] = setter.Set(text, style, r.width)
	}
	return r.layouts[i]
}

func styleFor(role Role, rightToLeft bool) typeset.Style {
	style := typeset.Style{Family: fonts().serif, Size: 15, LineHeight: 25}
	switch role {
	case Title:
		style = typeset.Style{Family: fonts().bold, Size: 22, LineHeight: 31}
	case Heading:
		style = typeset.Style{Family: fonts().bold, Size: 16, LineHeight: 25}
	case Aside:
		style = typeset.Style{Family: fonts().sans, Size: 13, LineHeight: 20}
	case Body:
		if rightToLeft { // Naskh is small for its size.
			style.Size += 3
		}
	}
	if rightToLeft {
		style.LineHeight += 7
	}
	return style
}
