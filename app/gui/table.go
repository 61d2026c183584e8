//go:build !headless

package gui

import (
	"cmp"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"catchword/app"
	"catchword/widgets"
)

// tableView shows a table but for some columns. It scrolls sideways if it must, on a page that scrolls down.
func tableView(page fyne.Scrollable, table app.Table, hidden ...string) fyne.CanvasObject {
	columns := container.New(layout.NewCustomPaddedHBoxLayout(18))
	for c, name := range table.Columns {
		if slices.Contains(hidden, name) {
			continue
		}
		title, look := fitted(caption), leftward(fitted(plain))
		if table.Rows[0][c].IsNumber {
			title.Align, look.Align = widgets.Right, widgets.Right
		}
		cells := stacked(3, widgets.NewLabel(described("column."+name, columnText(name)), title))
		for _, row := range table.Rows {
			cells.Objects = append(cells.Objects, widgets.NewLabel(cellText(row[c]), look))
		}
		columns.Objects = append(columns.Objects, cells)
	}
	view := &sideways{page: page}
	view.Content, view.Direction = padded(0, 8, 0, 0, columns), container.ScrollHorizontalOnly
	view.ExtendBaseWidget(view)
	return view
}

// sideways leaves the wheel to the page, where Fyne's would swallow it.
type sideways struct {
	container.Scroll
	page fyne.Scrollable
}

func (s *sideways) Scrolled(event *fyne.ScrollEvent) {
	if event.Scrolled.DX == 0 {
		s.page.Scrolled(event)
	} else {
		s.Scroll.Scrolled(event)
	}
}

// columnText names a method's file without its folder.
func columnText(text string) string {
	if filepath.IsAbs(text) {
		return filepath.Base(text)
	}
	return text
}

func cellText(cell app.Cell) string {
	if !cell.IsNumber {
		return columnText(cell.Text)
	}
	return cmp.Or(decimal(cell.Text), "–")
}
