//go:build !headless

package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	gripWidth = 6
	// The side pane gives way until the main one has comfort times its least width.
	comfort = 1.45
)

// Dock puts a side pane beside a main one, with a hairline between them that
// can be dragged. Unlike a split, the side pane keeps its width when the
// window is resized.
type Dock struct {
	widget.BaseWidget
	// Width is the side pane's, when there is room.
	Width float32

	side, main fyne.CanvasObject
	trailing   bool
	line       *Fill
	grip       *grip
}

// NewDock docks side on the left of main, or on its right if trailing.
func NewDock(side, main fyne.CanvasObject, width float32, trailing bool) *Dock {
	d := &Dock{Width: width, side: side, main: main, trailing: trailing, line: NewFill(theme.ColorNameSeparator, 0)}
	d.grip = &grip{dock: d}
	d.grip.ExtendBaseWidget(d.grip)
	d.ExtendBaseWidget(d)
	return d
}

// Folded reports whether the side pane is put away.
func (d *Dock) Folded() bool { return !d.side.Visible() }

// Fold puts the side pane away, or brings it back.
func (d *Dock) Fold(folded bool) {
	for _, part := range []fyne.CanvasObject{d.side, d.line, d.grip} {
		Show(part, !folded)
	}
	dockLayout{d}.Layout(nil, d.Size())
}

// CreateRenderer implements fyne.Widget.
func (d *Dock) CreateRenderer() fyne.WidgetRenderer {
	return laidOut(d, dockLayout{d}, d.side, d.main, d.line, d.grip)
}

// laidOut starts at the widget's size, because Fyne drops the renderer of a
// widget that is out of sight for a while, and does not resize the next one.
func laidOut(owner fyne.Widget, layout fyne.Layout, objects ...fyne.CanvasObject) fyne.WidgetRenderer {
	content := &fyne.Container{Layout: layout, Objects: objects}
	content.Resize(owner.Size())
	return widget.NewSimpleRenderer(content)
}

type dockLayout struct{ *Dock }

func (d dockLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	side, main := d.side.MinSize(), d.main.MinSize()
	return fyne.NewSize(side.Width+1+main.Width, max(side.Height, main.Height))
}

func (d dockLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if d.Folded() {
		d.main.Move(fyne.Position{})
		d.main.Resize(size)
		return
	}
	side := float32(int(max(min(d.Width, size.Width-comfort*d.main.MinSize().Width), d.side.MinSize().Width)))
	first, second, edge := d.side, d.main, side
	if d.trailing {
		first, second, edge = d.main, d.side, size.Width-side-1
	}
	place := func(o fyne.CanvasObject, x, width float32) {
		o.Move(fyne.NewPos(x, 0))
		o.Resize(fyne.NewSize(width, size.Height))
	}
	place(first, 0, edge)
	place(d.line, edge, 1)
	place(second, edge+1, size.Width-edge-1)
	place(d.grip, edge, gripWidth)
}

type grip struct {
	widget.BaseWidget
	dock *Dock
}

func (g *grip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&fyne.Container{})
}
func (g *grip) Cursor() desktop.Cursor { return desktop.HResizeCursor }
func (g *grip) DragEnd()               {}

func (g *grip) Dragged(event *fyne.DragEvent) {
	d := g.dock
	if d.Width = g.Position().X + event.Position.X; d.trailing {
		d.Width = d.Size().Width - d.Width
	}
	dockLayout{d}.Layout(nil, d.Size())
}
