//go:build !headless

package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Choice is Fyne's drop-down list, but it leaves Enter and Escape to the window.
type Choice struct{ widget.Select }

// NewChoice returns a list with one option chosen. Changed, if set, is told the index of a new one.
func NewChoice(options []string, chosen int, changed func(int)) *Choice {
	c := &Choice{}
	c.Options, c.Selected = options, options[max(chosen, 0)]
	if changed != nil {
		c.OnChanged = func(string) { changed(c.SelectedIndex()) }
	}
	c.ExtendBaseWidget(c)
	return c
}

// CreateRenderer adds the border of a field, without which a list is lost on a background of its own colour.
func (c *Choice) CreateRenderer() fyne.WidgetRenderer {
	r := borderedRenderer{c.Select.CreateRenderer(), c, &canvas.Rectangle{StrokeWidth: 1}}
	r.Refresh()
	return r
}

type borderedRenderer struct {
	fyne.WidgetRenderer
	owner  fyne.Widget
	border *canvas.Rectangle
}

func (r borderedRenderer) Objects() []fyne.CanvasObject {
	return append(slices.Clip(r.WidgetRenderer.Objects()), r.border)
}

func (r borderedRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.border.Resize(size)
}

func (r borderedRenderer) Refresh() {
	r.border.StrokeColor = theme.ColorForWidget(theme.ColorNameInputBorder, r.owner)
	r.border.CornerRadius = theme.SizeForWidget(theme.SizeNameInputRadius, r.owner)
	r.WidgetRenderer.Refresh()
}

// TypedKey implements fyne.Focusable.
func (c *Choice) TypedKey(key *fyne.KeyEvent) {
	if endsInput(key) {
		passOn(c, key)
	} else {
		c.Select.TypedKey(key)
	}
}

// Check is Fyne's check box, but a click does not give it the keyboard, and it
// leaves Enter and Escape to the window.
type Check struct{ widget.Check }

// NewCheck returns a check box that is not ticked.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// Mirror shows a state that comes from elsewhere, and does not call back.
func (c *Check) Mirror(checked bool) {
	if checked != c.Checked {
		c.Checked = checked
		c.Refresh()
	}
}

// Tapped implements fyne.Tappable.
func (c *Check) Tapped(event *fyne.PointEvent) {
	c.Check.Tapped(event)
	release(c)
}

// TypedKey implements fyne.Focusable.
func (c *Check) TypedKey(key *fyne.KeyEvent) {
	if endsInput(key) {
		passOn(c, key)
	}
}

func endsInput(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeyEscape || key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter
}
