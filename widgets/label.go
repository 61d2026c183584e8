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
	// Lines is the most lines to show; 0 means one.
	Lines int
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
func (l *Label) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(l.surface) }

// MinSize has room for the lines, and for hardly any of the text.
func (l *Label) MinSize() fyne.Size {
	return fyne.NewSize(float32(2*l.look.Size), l.lineHeight()*float32(max(l.look.Lines, 1)))
}

func (l *Label) lineHeight() float32 { return float32(l.look.Size * 3 / 2) }

func (l *Label) paint(dst *image.RGBA, scale float32) {
	style := typeset.Style{Family: fonts().sans, Size: l.look.Size, LineHeight: l.lineHeight(), MaxLines: max(l.look.Lines, 1)}
	if l.look.Bold {
		style.Family = fonts().bold
	}
	ink := theme.ColorForWidget(l.look.Color, l)
	// A unit of margin on each side keeps overhanging glyphs whole.
	p := setter.Set(l.text[:min(len(l.text), maxLabelBytes)], style, l.Size().Width-2)
	top := (l.Size().Height - p.Height()) / 2
	setter.Draw(dst, p, 1, top, scale, ink)
	if l.look.Struck {
		for _, r := range p.Rects(0, len(l.text)) {
			typeset.Fill(dst, typeset.Rect{X: r.X + 1, Y: top + r.Y + r.Height/2, Width: r.Width, Height: 1}, 0, scale, ink)
		}
	}
}
