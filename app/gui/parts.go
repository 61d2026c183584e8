//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/assets"
	"catchword/widgets"
)

// The looks of labels.
var (
	plain    = widgets.Look{Size: 13, Color: colorText}
	strong   = widgets.Look{Size: 13, Color: colorText, Bold: true}
	faint    = widgets.Look{Size: 12, Color: colorMuted}
	numeral  = widgets.Look{Size: 12, Color: colorMuted, Align: widgets.Right, Fit: true}
	approved = widgets.Look{Size: 12, Color: theme.ColorNameSuccess, Bold: true}
	linked   = widgets.Look{Size: 12, Color: colorViolet}
	caption  = widgets.Look{Size: 11, Color: colorMuted, Bold: true}
	heading  = widgets.Look{Size: 15, Color: colorText, Bold: true, Align: widgets.Left}
	headline = widgets.Look{Size: 20, Color: colorText, Bold: true, Align: widgets.Left}
)

func leftward(look widgets.Look) widgets.Look {
	look.Align = widgets.Left
	return look
}

func fitted(look widgets.Look) widgets.Look {
	look.Fit = true
	return look
}

func wrapped(look widgets.Look, lines int) widgets.Look {
	look.Lines = lines
	return look
}

func ownIcon(name string) fyne.Resource {
	svg, _ := assets.Icons.ReadFile("icons/" + name + ".svg") // Embedded files do not fail.
	return theme.NewThemedResource(fyne.NewStaticResource(name+".svg", svg))
}

func muted(icon fyne.Resource) fyne.Resource { return theme.NewColoredResource(icon, colorMuted) }

func on(color fyne.ThemeColorName, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(widgets.NewFill(color, 0), content)
}

// card sets content on paper, within a hairline.
func card(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(widgets.NewFill(theme.ColorNameSeparator, 9), inset(1, 1, widgets.NewFill(colorPaper, 8)), content)
}

// section is a card with a heading and an explanation.
func section(title, explanation string, content ...fyne.CanvasObject) *fyne.Container {
	return card(inset(16, 18, stacked(10, append([]fyne.CanvasObject{stacked(2, widgets.NewLabel(title, heading), note(explanation))}, content...)...)))
}

// banner heads a tool's screen.
func banner(title string, about *widgets.Label, actions ...fyne.CanvasObject) fyne.CanvasObject {
	return stacked(0, inset(10, 20, titled(title, about, actions...)), hairline())
}

func titled(title string, about *widgets.Label, actions ...fyne.CanvasObject) fyne.CanvasObject {
	return beside(stacked(0, widgets.NewLabel(title, headline), about), actions...)
}

func nothing() fyne.CanvasObject { return &fyne.Container{} }

func hairline() fyne.CanvasObject { return widgets.NewFill(theme.ColorNameSeparator, 0) }

func button(label string, icon fyne.Resource, tapped func()) *widgets.Button {
	return widgets.NewButton(label, icon, widget.MediumImportance, tapped)
}

func mainButton(label string, icon fyne.Resource, tapped func()) *widgets.Button {
	return widgets.NewButton(label, icon, widget.HighImportance, tapped)
}

func quietButton(label string, icon fyne.Resource, tapped func()) *widgets.Button {
	if icon != nil {
		icon = muted(icon)
	}
	return widgets.NewButton(label, icon, widget.LowImportance, tapped)
}

// iconButton has no label. The status bar says what it does while the pointer is on it.
func (w *Window) iconButton(hint string, icon fyne.Resource, tapped func()) *widgets.Button {
	b := quietButton("", icon, tapped)
	b.OnHover = func(over bool) { w.status.point(hint, over) }
	return b
}

func paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

// flush takes the padding off one of Fyne's texts, so that it lines up with our labels.
func flush(text fyne.CanvasObject) fyne.CanvasObject { return inset(-6, -6, text) }

// note is a faint paragraph.
func note(text string) fyne.CanvasObject {
	rich := widget.NewRichText(&widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: colorMuted}})
	rich.Wrapping = fyne.TextWrapWord
	return flush(rich)
}

// prose is a user's text that wraps, in any script and direction.
func prose(text string, look widgets.Look) *widgets.Label {
	const mostLines = 40
	look.Lines, look.Grow, look.Align = mostLines, true, widgets.Natural
	return widgets.NewLabel(text, look)
}

// remark is a paragraph behind an icon.
func remark(icon fyne.Resource, text string) fyne.CanvasObject {
	return container.NewBorder(nil, nil, container.NewVBox(widget.NewIcon(icon)), nil, prose(text, plain))
}

// facts takes captions and texts by turns, and leaves out those with no text.
func facts(pairs ...string) (all []fyne.CanvasObject) {
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			all = append(all, stacked(0, widgets.NewLabel(pair[0], caption), prose(pair[1], plain)))
		}
	}
	return all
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
	return container.New(columnLayout{width: 520, above: 0.42},
		stacked(10, container.NewCenter(picture), text, container.NewCenter(container.NewHBox(actions...))))
}

func awaiting(title string) fyne.CanvasObject { return message(glyph(theme.HistoryIcon()), title, "") }

func glyph(icon fyne.Resource) fyne.CanvasObject {
	return container.NewGridWrap(fyne.NewSquareSize(44), widget.NewIcon(theme.NewColoredResource(icon, theme.ColorNameDisabled)))
}

// form sets labels beside their controls.
type form struct{ *fyne.Container }

func newForm() form { return form{container.New(layout.NewFormLayout())} }

func (f form) with(label string, control fyne.CanvasObject) form {
	f.Objects = append(f.Objects, container.NewHBox(widgets.NewLabel(label, fitted(plain)), atLeast(8, 0, nothing())), inset(2, 0, control))
	return f
}

// setIcon changes or hides an icon, and skips the cost of drawing it when it is so already.
func setIcon(icon *widget.Icon, picture fyne.Resource) (moved bool) {
	moved = icon.Visible() != (picture != nil)
	if widgets.Show(icon, picture != nil); picture != nil && (icon.Resource == nil || icon.Resource.Name() != picture.Name()) {
		icon.SetResource(picture)
	}
	return moved
}

// relabel changes a label that fits its text, and lays out the row that holds it.
func relabel(label *widgets.Label, text string, row *fyne.Container) {
	if text != label.Text() {
		label.SetText(text)
		arrange(row)
	}
}

// arrange lays a container out again without drawing all of it again, as Refresh would.
func arrange(c *fyne.Container) { c.Layout.Layout(c.Objects, c.Size()) }

func (w *Window) popUp(at fyne.Position, items ...*fyne.MenuItem) {
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", items...), w.native.Canvas(), at)
}

func (w *Window) dropDown(from fyne.CanvasObject, items ...*fyne.MenuItem) {
	w.popUp(w.app.Driver().AbsolutePositionForObject(from).AddXY(0, from.Size().Height+2), items...)
}

// listed is a row of a section.
func listed(title, detail string, right ...fyne.CanvasObject) fyne.CanvasObject {
	return stacked(6, hairline(), beside(stacked(0, widgets.NewLabel(title, leftward(strong)), widgets.NewLabel(detail, leftward(faint))), right...))
}
