//go:build !headless

package widgets

import (
	"image"
	"image/color"
	"image/draw"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"catchword/widgets/typeset"
)

const (
	// The opacities of a highlight, and of one that has the focus.
	markAlpha, focusAlpha = 0x30, 0x68
	// longestMark is how far before a paragraph a mark that reaches it may start.
	longestMark   = 1000
	shortestThumb = 28
)

type readerRenderer struct{ *Reader }

// CreateRenderer implements fyne.Widget.
func (r *Reader) CreateRenderer() fyne.WidgetRenderer { return readerRenderer{r} }

func (r readerRenderer) Destroy()           {}
func (r readerRenderer) MinSize() fyne.Size { return fyne.NewSize(240, 160) }

func (r readerRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{attached(r.surface), r.action}
}

func (r readerRenderer) Layout(size fyne.Size) {
	fit(r.surface, size)
	r.settle()
	r.placeAction()
}

func (r readerRenderer) Refresh() {
	r.Layout(r.Size())
	r.surface.Refresh()
}

// placeAction puts the button under the selection, or above it at the foot of the view.
func (r *Reader) placeAction() {
	var end typeset.Rect
	for _, v := range r.visible() {
		if rects := r.rects(v, r.selection); len(rects) > 0 {
			end = rects[len(rects)-1]
		}
	}
	if end.Height == 0 || end.Y < 0 || end.Y > r.Size().Height || r.dragging {
		r.action.Hide()
		return
	}
	size := r.action.MinSize()
	at := fyne.NewPos(min(max(end.X+(end.Width-size.Width)/2, 4), r.Size().Width-size.Width-scrollbarWidth), end.Y+end.Height+4)
	if at.Y+size.Height > r.Size().Height {
		at.Y = end.Y - size.Height - 4
	}
	r.action.Resize(size)
	r.action.Move(at)
	r.action.Show()
}

// rects covers the part of a range that lies in a paragraph, in the reader's coordinates.
func (r *Reader) rects(v placed, part Range) []typeset.Rect {
	if part.End <= v.Start || part.Start >= v.End {
		return nil
	}
	left, _ := r.column()
	rects := v.Rects(part.Start-v.Start, part.End-v.Start)
	for i, rect := range rects {
		rects[i] = typeset.Rect{X: left + rect.X - 2, Y: v.y + rect.Y + 2, Width: rect.Width + 4, Height: rect.Height - 3}
	}
	return rects
}

func (r *Reader) paint(dst *image.RGBA, scale float32) {
	if r.Paper != "" {
		draw.Draw(dst, dst.Rect, image.NewUniform(theme.ColorForWidget(r.Paper, r)), image.Point{}, draw.Src)
	}
	left, _ := r.column()
	for _, v := range r.visible() {
		r.paintMarks(dst, scale, v)
		ink := theme.ColorNameForeground
		if v.role == Aside {
			ink = theme.ColorNamePlaceHolder
		}
		setter.Draw(dst, v.Paragraph, left, v.y, scale, theme.ColorForWidget(ink, r))
	}
	r.paintScrollbar(dst, scale)
}

func (r *Reader) paintMarks(dst *image.RGBA, scale float32, v placed) {
	fill := func(part Range, tint color.Color) {
		for _, rect := range r.rects(v, part) {
			typeset.Fill(dst, rect, 4, scale, tint)
		}
	}
	from := v.Start - longestMark
	for i := sort.Search(len(r.marks), func(i int) bool { return r.marks[i].Start >= from }); i < len(r.marks) && r.marks[i].Start < v.End; {
		// Overlapping highlights become one, or they would add up to look like the focus.
		joined := r.marks[i]
		for i++; i < len(r.marks) && r.marks[i].Start <= joined.End; i++ {
			joined.End = max(joined.End, r.marks[i].End)
		}
		fill(joined.Range, r.faded(joined.Color, markAlpha))
	}
	for i := sort.Search(len(r.focus), func(i int) bool { return r.focus[i].Start >= from }); i < len(r.focus) && r.focus[i].Start < v.End; i++ {
		fill(r.focus[i], r.faded(r.tint, focusAlpha))
		if i == r.current {
			for _, rect := range r.rects(v, r.focus[i]) {
				rect.Y, rect.Height = rect.Y+rect.Height-2, 2
				typeset.Fill(dst, rect, 1, scale, r.faded(r.tint, 0xff))
			}
		}
	}
	fill(r.selection, r.faded(theme.ColorNamePrimary, focusAlpha))
}

func (r *Reader) faded(name fyne.ThemeColorName, alpha uint8) color.Color {
	tint := color.NRGBAModel.Convert(theme.ColorForWidget(name, r)).(color.NRGBA)
	tint.A = alpha
	return tint
}

// thumb places the scroll bar's handle by bytes, since the text's height is unknown.
func (r *Reader) thumb() (top, height float32, needed bool) {
	blocks := r.page.blocks
	if len(blocks) == 0 {
		return 0, 0, false
	}
	view, track := r.InView(), r.Size().Height
	before, after := float32(max(view.Start-blocks[0].Start, 0)), float32(max(blocks[len(blocks)-1].End-view.End, 0))
	if before+after == 0 {
		return 0, 0, false
	}
	height = max(track*(1-(before+after)/float32(len(r.page.text))), shortestThumb)
	return (track - height) * before / (before + after), height, true
}

func (r *Reader) paintScrollbar(dst *image.RGBA, scale float32) {
	top, height, needed := r.thumb()
	if !needed {
		return
	}
	left := r.Size().Width - scrollbarWidth
	typeset.Fill(dst, typeset.Rect{X: left + 5, Y: top + 2, Width: 6, Height: height - 4}, 3, scale, theme.ColorForWidget(theme.ColorNameScrollBar, r))
	previous := float32(-3)
	for _, f := range r.focus {
		if y := (r.Size().Height - 2) * float32(f.Start) / float32(len(r.page.text)); y >= previous+3 {
			typeset.Fill(dst, typeset.Rect{X: left + 3, Y: y, Width: 10, Height: 2}, 0, scale, r.faded(r.tint, 0xff))
			previous = y
		}
	}
}
