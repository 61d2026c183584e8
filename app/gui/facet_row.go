//go:build !headless

package gui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"catchword/widgets"
)

// facetRow shows a name and a count.
type facetRow struct {
	widgets.Row
	label, count *widgets.Label
	mark         *widget.Icon
	name, line   *fyne.Container
}

func newFacetRow() *facetRow {
	row := &facetRow{label: widgets.NewLabel("", leftward(plain)), count: widgets.NewLabel("", numeral)}
	row.mark = widget.NewIcon(nil)
	row.mark.Hidden = true
	row.name = container.New(markLayout{}, row.mark, row.label)
	row.line = container.NewBorder(nil, nil, nil, row.count, row.name)
	row.Content = inset(5, 8, row.line)
	row.ExtendBaseWidget(row)
	return row
}

// newAsideRow is a row whose second text gives way to its name.
func newAsideRow() *facetRow {
	row := newFacetRow()
	row.line.Layout = asideLayout{row}
	return row
}

type asideLayout struct{ *facetRow }

func (a asideLayout) MinSize([]fyne.CanvasObject) fyne.Size { return a.label.MinSize() }

func (a asideLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	const gap, least = 28, 50
	aside := min(a.count.TextWidth(), size.Width-a.label.TextWidth()-gap)
	if aside < min(least, a.count.TextWidth()) {
		aside = 0
	}
	widgets.Show(a.count, aside > 0)
	a.name.Resize(size.SubtractWidthHeight(aside, 0))
	a.count.Move(fyne.NewPos(size.Width-aside, 0))
	a.count.Resize(fyne.NewSize(aside, size.Height))
}

func (row *facetRow) show(label, count string) {
	if label != row.label.Text() || count != row.count.Text() {
		row.label.SetText(label)
		row.count.SetText(count)
		arrange(row.line)
	}
}
