//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

func inset(vertical, horizontal float32, content fyne.CanvasObject) *fyne.Container {
	return padded(vertical, vertical, horizontal, horizontal, content)
}

func padded(top, bottom, left, right float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(top, bottom, left, right), content)
}

func stacked(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
}

// beside gives an object the width that those on its right leave. They keep their own height.
func beside(main fyne.CanvasObject, right ...fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, nil, container.NewCenter(container.NewHBox(right...)), main)
}

// atLeast keeps room for an object.
func atLeast(width, height float32, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(container.NewGridWrap(fyne.NewSize(width, height), nothing()), content)
}

// between puts bars above and below a pane, with none of the gaps that Fyne's border layout leaves.
func between(top, middle, bottom fyne.CanvasObject) *fyne.Container {
	return container.New(barsLayout{}, top, middle, bottom)
}

type barsLayout struct{}

func (barsLayout) MinSize(objects []fyne.CanvasObject) (size fyne.Size) {
	for _, o := range objects {
		own := o.MinSize()
		size = fyne.NewSize(max(size.Width, own.Width), size.Height+own.Height)
	}
	return size
}

func (barsLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	top, bottom := objects[0].MinSize().Height, objects[2].MinSize().Height
	y := float32(0)
	for i, height := range []float32{top, size.Height - top - bottom, bottom} {
		objects[i].Move(fyne.NewPos(0, y))
		objects[i].Resize(fyne.NewSize(size.Width, height))
		y += height
	}
}

// columnLayout sets its object in a narrow column. Above it is a share of the spare height.
type columnLayout struct {
	width, above float32
	// fills gives the object all the height.
	fills bool
}

func (c columnLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	if c.above == 0 && !c.fills { // It scrolls.
		return fyne.NewSize(200, objects[0].MinSize().Height)
	}
	return fyne.NewSize(200, 200)
}

func (c columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := min(size.Width-24, c.width)
	height := settle(objects[0], width)
	if c.fills {
		objects[0].Resize(fyne.NewSize(width, size.Height))
	}
	objects[0].Move(fyne.NewPos(float32(int(size.Width-width)/2), float32(int(max(size.Height-height, 0)*c.above))))
}

// settle gives an object a width and the height that it then needs. Wrapped text knows that only once it has a width.
func settle(o fyne.CanvasObject, width float32) (height float32) {
	o.Resize(fyne.NewSize(width, o.Size().Height))
	height = o.MinSize().Height
	o.Resize(fyne.NewSize(width, height))
	return height
}

// column is a page of cards that scrolls.
func column(objects ...fyne.CanvasObject) *container.Scroll {
	return container.NewVScroll(container.New(columnLayout{width: 720}, inset(22, 0, stacked(14, objects...))))
}

// replace makes an object a container's only one.
func replace(in *fyne.Container, object fyne.CanvasObject) {
	if len(in.Objects) != 1 || in.Objects[0] != object {
		in.Objects = []fyne.CanvasObject{object}
		in.Refresh() // The theme may have changed while it was away.
	}
}

// refill gives a container new objects.
func refill(in *fyne.Container, objects ...fyne.CanvasObject) {
	in.Objects = objects
	in.Refresh()
}

// relayout is for an object that has new wrapped text, which knows its height only once it has a width.
func relayout(o fyne.CanvasObject) {
	for range 2 {
		o.Refresh()
	}
}

// drawn remembers what some rows show, so that they are not made again for nothing, or under the pointer.
type drawn struct{ last string }

// differs reports whether a description is new, and remembers it.
func (d *drawn) differs(description string) bool {
	before := d.last
	d.last = description
	return description != before
}
