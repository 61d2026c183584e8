//go:build !headless

package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Field is a one-line entry that Escape leaves.
type Field struct {
	widget.Entry
	OnEscape func()
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(fyne.KeyName) bool
	// TakesTab gives Tab to OnKey while there is text.
	TakesTab bool
}

// NewField returns an empty field.
func NewField(placeholder string) *Field {
	f := &Field{}
	f.PlaceHolder = placeholder
	f.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	f.ExtendBaseWidget(f)
	return f
}

// TypedKey implements fyne.Focusable.
func (f *Field) TypedKey(key *fyne.KeyEvent) {
	switch {
	case f.OnKey != nil && f.OnKey(key.Name):
	case key.Name == fyne.KeyEscape && f.OnEscape != nil:
		f.OnEscape()
	case key.Name == fyne.KeyEscape:
		passOn(f, key)
	default:
		f.Entry.TypedKey(key)
	}
}

// Fill sets the text, with the cursor at its end.
func (f *Field) Fill(text string) {
	f.SetText(text)
	f.CursorColumn = len([]rune(text))
	f.Refresh()
}

// release takes the keyboard from a widget, and returns its canvas if it has one.
func release(from fyne.CanvasObject) fyne.Canvas {
	canvas := fyne.CurrentApp().Driver().CanvasForObject(from)
	if canvas != nil {
		canvas.Unfocus()
	}
	return canvas
}

// passOn gives a key, and the keyboard, back to the window.
func passOn(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if canvas := release(from); canvas != nil && canvas.Focused() == nil && canvas.OnTypedKey() != nil {
		canvas.OnTypedKey()(key)
	}
}

// AcceptsTab implements fyne.Tabbable.
func (f *Field) AcceptsTab() bool { return f.TakesTab && f.Text != "" }
