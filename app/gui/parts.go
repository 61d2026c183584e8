//go:build !headless

package gui

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets"
)

// The looks of labels.
var (
	plain   = widgets.Look{Size: 13, Color: colorText}
	strong  = widgets.Look{Size: 13, Color: colorText, Bold: true}
	faint   = widgets.Look{Size: 12, Color: colorMuted}
	caption = widgets.Look{Size: 11, Color: colorMuted, Bold: true}
)

// values fills the {{.Name}} places of a translated string.
type values map[string]string

// counted translates one of two wordings, of which the second has the place {{.N}}.
func counted(n int, one, many string) string {
	if n == 1 {
		return lang.L(one)
	}
	return lang.L(many, values{"N": strconv.Itoa(n)})
}

func inset(vertical, horizontal float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), content)
}

func on(color fyne.ThemeColorName, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(widgets.NewFill(color, 0), content)
}

func stacked(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap), objects...)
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

func nothing() fyne.CanvasObject { return &fyne.Container{} }

func hairline() fyne.CanvasObject { return widgets.NewFill(theme.ColorNameSeparator, 0) }

func button(label string, icon fyne.Resource, importance widget.Importance, tapped func()) *widget.Button {
	return &widget.Button{Text: label, Icon: icon, Importance: importance, OnTapped: tapped}
}

func paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// restyle changes a button, and skips the cost of a refresh when nothing differs.
func restyle(b *widget.Button, text string, importance widget.Importance) {
	if b.Text != text || b.Importance != importance {
		b.Text, b.Importance = text, importance
		b.Refresh()
	}
}

// message is an empty state: what is so, and what can be done about it.
func message(picture fyne.CanvasObject, title, detail string, actions ...fyne.CanvasObject) fyne.CanvasObject {
	text := widget.NewRichText(
		&widget.TextSegment{Text: title, Style: widget.RichTextStyle{
			Alignment: fyne.TextAlignCenter, SizeName: theme.SizeNameSubHeadingText, TextStyle: fyne.TextStyle{Bold: true},
		}},
		&widget.TextSegment{Text: detail, Style: widget.RichTextStyle{Alignment: fyne.TextAlignCenter, ColorName: colorMuted}},
	)
	text.Wrapping = fyne.TextWrapWord
	return container.New(columnLayout{}, stacked(10, container.NewCenter(picture), text, container.NewCenter(container.NewHBox(actions...))))
}

func glyph(icon fyne.Resource) fyne.CanvasObject {
	return container.NewGridWrap(fyne.NewSquareSize(44), widget.NewIcon(theme.NewColoredResource(icon, theme.ColorNameDisabled)))
}

// columnLayout sets its object in a narrow column, a little above the middle.
type columnLayout struct{}

func (columnLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(200, 200) }

func (columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := min(size.Width-24, 520)
	objects[0].Resize(fyne.NewSize(width, 0)) // Wrapped text knows its height only once it has a width.
	height := objects[0].MinSize().Height
	objects[0].Resize(fyne.NewSize(width, height))
	objects[0].Move(fyne.NewPos((size.Width-width)/2, max(size.Height-height, 0)*0.42))
}

// replace makes an object a container's only one.
func replace(in *fyne.Container, object fyne.CanvasObject) {
	if len(in.Objects) != 1 || in.Objects[0] != object {
		in.Objects = []fyne.CanvasObject{object}
		in.Refresh() // The theme may have changed while it was away.
	}
}
