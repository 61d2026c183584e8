//go:build !headless

package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Fill is a rectangle in a theme's colour, which it follows when the theme changes.
type Fill struct {
	widget.BaseWidget
	color fyne.ThemeColorName
	shape *canvas.Rectangle
}

// NewFill returns a fill with corners of the given radius.
func NewFill(color fyne.ThemeColorName, radius float32) *Fill {
	f := &Fill{color: color, shape: &canvas.Rectangle{CornerRadius: radius}}
	f.ExtendBaseWidget(f)
	return f
}

// SetColor changes the colour.
func (f *Fill) SetColor(color fyne.ThemeColorName) {
	if color != f.color {
		f.color = color
		f.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	f.shape.FillColor = theme.ColorForWidget(f.color, f)
	return fillRenderer{widget.NewSimpleRenderer(f.shape), f}
}

type fillRenderer struct {
	fyne.WidgetRenderer
	fill *Fill
}

func (r fillRenderer) Refresh() {
	r.fill.shape.FillColor = theme.ColorForWidget(r.fill.color, r.fill)
	r.WidgetRenderer.Refresh()
}

// Meter is a thin bar that shows a fraction.
type Meter struct {
	widget.BaseWidget
	width, value float32
	track, bar   *Fill
}

// NewMeter returns an empty meter of the given width.
func NewMeter(width float32) *Meter {
	m := &Meter{width: width, track: NewFill(theme.ColorNamePressed, 2), bar: NewFill(theme.ColorNamePrimary, 2)}
	m.ExtendBaseWidget(m)
	return m
}

// Set changes the fraction, from 0 to 1, and the colour of the bar.
func (m *Meter) Set(value float32, color fyne.ThemeColorName) {
	m.value = min(max(value, 0), 1)
	m.bar.SetColor(color)
	meterLayout{m}.Layout(nil, m.Size())
}

// CreateRenderer implements fyne.Widget.
func (m *Meter) CreateRenderer() fyne.WidgetRenderer {
	return laidOut(m, meterLayout{m}, m.track, m.bar)
}

type meterLayout struct{ *Meter }

const meterHeight = 4

func (m meterLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(m.width, meterHeight)
}

func (m meterLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	at := fyne.NewPos(0, (size.Height-meterHeight)/2)
	m.track.Move(at)
	m.bar.Move(at)
	m.track.Resize(fyne.NewSize(size.Width, meterHeight))
	m.bar.Resize(fyne.NewSize(max(size.Width*m.value, meterHeight), meterHeight))
}
