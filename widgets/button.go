//go:build !headless

package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Button is Fyne's, but once Tab has reached it, Enter presses it and other
// keys go back to the window, where Fyne's would swallow them.
type Button struct {
	widget.Button
	// OnHover, if set, is told when the pointer comes and goes.
	OnHover func(over bool)
}

// NewButton returns a button.
func NewButton(label string, icon fyne.Resource, importance widget.Importance, tapped func()) *Button {
	b := &Button{}
	b.Text, b.Icon, b.Importance, b.OnTapped = label, icon, importance, tapped
	b.ExtendBaseWidget(b)
	return b
}

// Restyle changes the button, and skips the cost of a refresh when nothing differs.
func (b *Button) Restyle(label string, importance widget.Importance) {
	if b.Text != label || b.Importance != importance {
		b.Text, b.Importance = label, importance
		b.Refresh()
	}
}

// SetEnabled enables or disables the button.
func (b *Button) SetEnabled(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyReturn, fyne.KeyEnter:
		b.Tapped(nil)
	case fyne.KeySpace, fyne.KeyTab, desktop.KeyShiftLeft, desktop.KeyShiftRight:
	default:
		passOn(b, key)
	}
}

// TypedRune presses the button for a space. On the key before it, the window would get the space too.
func (b *Button) TypedRune(r rune) {
	if r == ' ' {
		b.Tapped(nil)
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(event *desktop.MouseEvent) {
	if b.Button.MouseIn(event); b.OnHover != nil {
		b.OnHover(true)
	}
}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	if b.Button.MouseOut(); b.OnHover != nil {
		b.OnHover(false)
	}
}
