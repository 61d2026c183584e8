//go:build !headless

package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets/typeset"
)

// maxLabelBytes is more than any label can show.
const maxLabelBytes = 600

// Look is how a Label is drawn.
type Look struct {
	Size   int
	Color  fyne.ThemeColorName
	Bold   bool
	Struck bool
	// Right aligns the text to the right, whatever its direction.
	Right bool
}

// Label shows a short text in its own direction, cut with an ellipsis if need be.
type Label struct {
	widget.BaseWidget
	text    string
	look    Look
	surface *canvas.Raster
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
		l.text, l.look = text, look
		l.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	return labelRenderer{widget.NewSimpleRenderer(l.surface), l}
}

type labelRenderer struct {
	fyne.WidgetRenderer
	label *Label
}

func (r labelRenderer) Layout(size fyne.Size) { fit(r.label.surface, size) }

func (r labelRenderer) Refresh() {
	r.Layout(r.label.Size())
	r.WidgetRenderer.Refresh()
}

// MinSize has room for a line, and for hardly any of the text.
func (l *Label) MinSize() fyne.Size {
	return fyne.NewSize(float32(2*l.look.Size), l.lineHeight())
}

func (l *Label) lineHeight() float32 { return float32(l.look.Size * 3 / 2) }

func (l *Label) paint(dst *image.RGBA, scale float32) {
	text := l.text[:min(len(l.text), maxLabelBytes)]
	style := typeset.Style{Family: fonts().sans, Size: l.look.Size, LineHeight: l.lineHeight(), MaxLines: 1}
	if l.look.Bold {
		style.Family = fonts().bold
	}
	if typeset.RightToLeft(text) { // Arabic is small for its size.
		style.Size++
	}
	// A unit of margin on each side keeps overhanging glyphs whole.
	p := setter.Set(text, style, l.Size().Width-2)
	extent := p.Rects(0, len(text))
	if len(extent) == 0 {
		return
	}
	line, left, top := extent[0], float32(1), (l.Size().Height-p.Height())/2
	if p.RightToLeft { // Its tails reach lower than Latin ones.
		top -= 2
	}
	if l.look.Right {
		left = l.Size().Width - 1 - line.Width - line.X
	}
	ink := theme.ColorForWidget(l.look.Color, l)
	setter.Draw(dst, p, left, top, scale, ink)
	if l.look.Struck {
		typeset.Fill(dst, typeset.Rect{X: left + line.X, Y: top + line.Height/2 + 1, Width: line.Width, Height: 1}, 0, scale, ink)
	}
}
