//go:build !headless

package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets/typeset"
)

// maxLineBytes is more than a line of any label can show.
const maxLineBytes = 600

// Align is the side that a label of one line keeps to.
type Align int

// The sides. Natural is the one where the text starts.
const (
	Natural Align = iota
	Left
	Right
)

// Look is how a Label is drawn.
type Look struct {
	Size   int
	Color  fyne.ThemeColorName
	Bold   bool
	Struck bool
	Align  Align
	// Lines, if more than 1, is the label's height, and the text wraps.
	Lines int
	// Grow makes it only as high as the lines that its text takes.
	Grow bool
	// Fit makes the label ask for the width of its text.
	Fit bool
}

// Label shows a short text in its own direction, cut with an ellipsis if need be.
type Label struct {
	widget.BaseWidget
	text    string
	look    Look
	width   float32 // of the text, once measured
	surface *canvas.Raster
	// paragraph is the text as set for the size placed. Its ink begins at start.
	paragraph *typeset.Paragraph
	placed    fyne.Size
	start     float32
}

// NewLabel returns a label.
func NewLabel(text string, look Look) *Label {
	l := &Label{text: text, look: look}
	l.surface = newSurface(l.paint)
	l.ExtendBaseWidget(l)
	return l
}

// Text is the label's whole text.
func (l *Label) Text() string { return l.text }

// SetText changes the text.
func (l *Label) SetText(text string) { l.Set(text, l.look) }

// Set changes the text and its look.
func (l *Label) Set(text string, look Look) {
	if text != l.text || look != l.look {
		l.text, l.look, l.width, l.paragraph = text, look, 0, nil
		l.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	return surfaceRenderer{l, l.surface, l.place}
}

// MinSize has room for the lines, and unless the label fits its text, for hardly any of that.
func (l *Label) MinSize() fyne.Size {
	size := fyne.NewSize(float32(2*l.look.Size), l.lineHeight()*float32(max(l.look.Lines, 1)))
	if l.look.Grow {
		if size.Height = l.lineHeight(); l.paragraph != nil {
			size.Height = max(size.Height, l.paragraph.Height())
		}
	}
	if l.look.Fit {
		size.Width = l.TextWidth()
	}
	return size
}

// TextWidth is the width that shows all of the text on one line.
func (l *Label) TextWidth() float32 {
	if l.width == 0 {
		l.width = float32(int(widthOf(l.set(math.MaxInt16), len(l.text)))) + 5
	}
	return l.width
}

func (l *Label) lineHeight() float32 { return float32(l.look.Size * 3 / 2) }

func (l *Label) set(width float32) *typeset.Paragraph {
	lines := max(l.look.Lines, 1)
	text := l.text[:min(len(l.text), lines*maxLineBytes)]
	style := typeset.Style{Family: fonts().sans, Size: l.look.Size, LineHeight: l.lineHeight(), MaxLines: lines}
	if l.look.Bold {
		style.Family = fonts().bold
	}
	if typeset.RightToLeft(text) { // Arabic is small for its size.
		style.Size++
	}
	return setter.Set(text, style, width)
}

// widthOf is the width of the first line of a paragraph of some bytes.
func widthOf(p *typeset.Paragraph, length int) float32 {
	if extent := p.Rects(0, length); len(extent) > 0 {
		return extent[0].Width
	}
	return 0
}

// place sets the text, and gives the surface only the room that this takes: a
// software renderer pays for every pixel of it in every frame.
func (l *Label) place(size fyne.Size) {
	if l.paragraph != nil && size == l.placed {
		return
	}
	// A unit of margin on each side keeps overhanging glyphs whole.
	if l.paragraph, l.placed = l.set(size.Width-2), size; size.Width == 0 && l.look.Grow {
		l.paragraph = l.set(math.MaxInt16)
	}
	start, end := size.Width, float32(0)
	for _, line := range l.paragraph.Rects(0, len(l.text)) {
		start, end = min(start, line.X), max(end, line.X+line.Width)
	}
	if l.paragraph.Truncated {
		start, end = 0, size.Width-2
	}
	l.start = float32(int(start))
	left, width := l.start, min(max(end-l.start+4, 1), size.Width)
	switch l.look.Align {
	case Right:
		left = size.Width - width
	case Left:
		left = 0
	case Natural:
	}
	l.surface.Move(fyne.NewPos(left, 0))
	fit(l.surface, fyne.NewSize(width, size.Height))
	l.surface.Refresh()
}

func (l *Label) paint(dst *image.RGBA, scale float32) {
	p, ink := l.paragraph, theme.ColorForWidget(l.look.Color, l)
	if p == nil {
		return
	}
	top := (l.Size().Height - p.Height()) / 2
	if l.look.Lines > 1 && !l.look.Grow {
		top = 0
	} else if l.look.Lines <= 1 && p.RightToLeft { // Its tails reach lower than Latin ones.
		top -= 2
	}
	setter.Draw(dst, p, 1-l.start, top, scale, ink)
	if l.look.Struck {
		typeset.Fill(dst, typeset.Rect{X: 1, Y: top + l.lineHeight()/2 + 1, Width: l.surface.Size().Width - 4, Height: 1}, 0, scale, ink)
	}
}
