//go:build !headless

package widgets

import (
	"image"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets/typeset"
)

const (
	barPitch, barHeight = 24, 14
	barTextSize         = 12
	// The labels, and then the values, stand to the left of the bars.
	longestBarLabel, valueRoom = 220, 56
)

// Bar is a value that is not negative, with an interval if High is above Low. NaN has no bar.
type Bar struct {
	Label            string
	Value, Low, High float64
	Color            fyne.ThemeColorName
}

// Bars draws labelled bars from left to right, on an axis that starts at zero.
type Bars struct {
	widget.BaseWidget
	bars    []Bar
	format  func(float64) string
	surface *canvas.Raster
}

// NewBars returns a chart whose values and axis are labelled by format.
func NewBars(bars []Bar, format func(float64) string) *Bars {
	b := &Bars{bars: bars, format: format}
	b.surface = newSurface(b.paint)
	b.ExtendBaseWidget(b)
	return b
}

// CreateRenderer implements fyne.Widget.
func (b *Bars) CreateRenderer() fyne.WidgetRenderer {
	return surfaceRenderer{b, b.surface, func(size fyne.Size) { fit(b.surface, size) }}
}

// MinSize implements fyne.Widget.
func (b *Bars) MinSize() fyne.Size { return fyne.NewSize(240, float32(len(b.bars))*barPitch+axisBelow) }

// roundStep is the least of 1, 2 and 5 times a power of ten that reaches a value in so many steps.
func roundStep(highest float64, steps int) float64 {
	if highest <= 0 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(highest/float64(steps))))
	for _, step := range []float64{power, 2 * power, 5 * power} {
		if step*float64(steps) >= highest {
			return step
		}
	}
	return 10 * power
}

func (b *Bars) paint(dst *image.RGBA, scale float32) {
	style := typeset.Style{Family: fonts().sans, Size: barTextSize, LineHeight: barPitch, MaxLines: 1}
	ink := func(name fyne.ThemeColorName) color.Color { return theme.ColorForWidget(name, b) }
	labels, left, highest := make([]*typeset.Paragraph, len(b.bars)), float32(0), 0.0
	for i, bar := range b.bars {
		labels[i] = setter.Set(bar.Label, style, min(longestBarLabel, b.Size().Width/3))
		if left = max(left, widthOf(labels[i], len(bar.Label))+valueRoom+10); !math.IsNaN(bar.Value) {
			highest = max(highest, bar.Value, bar.High)
		}
	}
	step, floor := roundStep(highest, 6), b.Size().Height-axisBelow
	steps := max(math.Ceil(highest/step), 1)
	x := func(value float64) float32 {
		return left + float32(int(float32(value/step/steps)*(b.Size().Width-left-valueRoom/2)))
	}
	for i := range int(steps) + 1 {
		value := float64(i) * step
		typeset.Fill(dst, typeset.Rect{X: x(value), Width: 1, Height: floor + 3}, 0, scale, ink(theme.ColorNameSeparator))
		writeTick(dst, scale, b.format(value), fyne.NewPos(x(value), floor+6), 0.5, ink(theme.ColorNamePlaceHolder))
	}
	for i, bar := range b.bars {
		top, text := float32(i)*barPitch, ink(theme.ColorNameForeground)
		if setter.Draw(dst, labels[i], 1, top, scale, text); math.IsNaN(bar.Value) {
			continue
		}
		typeset.Fill(dst, typeset.Rect{X: left, Y: top + (barPitch-barHeight)/2, Width: max(x(bar.Value)-left, 1), Height: barHeight}, 2, scale, ink(bar.Color))
		if middle := top + barPitch/2; bar.High > bar.Low {
			typeset.Fill(dst, typeset.Rect{X: x(bar.Low), Y: middle - 1, Width: x(bar.High) - x(bar.Low), Height: 2}, 0, scale, text)
			for _, end := range []float64{bar.Low, bar.High} {
				typeset.Fill(dst, typeset.Rect{X: x(end) - 1, Y: middle - 4, Width: 2, Height: 8}, 0, scale, text)
			}
		}
		value := b.format(bar.Value)
		figure := setter.Set(value, style, 2*valueRoom)
		setter.Draw(dst, figure, left-10-widthOf(figure, len(value)), top, scale, text)
	}
}
