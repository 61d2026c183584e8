//go:build !headless

package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// Tabs is a row of names, of which the current one is underlined. What they switch is up to the caller.
type Tabs struct {
	Row
	tabs    []*tab
	current int
}

type tab struct {
	Row
	label  *Label
	line   *Fill
	tapped func()
}

func (t *tab) Tapped(*fyne.PointEvent) { t.tapped() }
func (t *tab) Cursor() desktop.Cursor  { return desktop.PointerCursor }

// NewTabs returns tabs with the first one current. A click on another makes it current and calls changed.
func NewTabs(names []string, changed func(int)) *Tabs {
	t, row := &Tabs{}, container.New(layout.NewCustomPaddedHBoxLayout(2))
	for i, name := range names {
		one := &tab{label: NewLabel(name, Look{}), line: NewFill(theme.ColorNamePrimary, 1), tapped: func() {
			if i != t.current {
				t.Select(i)
				changed(i)
			}
		}}
		one.Content = container.New(tabLayout{}, one.label, one.line)
		one.ExtendBaseWidget(one)
		t.tabs, row.Objects = append(t.tabs, one), append(row.Objects, one)
	}
	t.Content = row
	t.ExtendBaseWidget(t)
	t.Select(0)
	return t
}

// Current is the index of the current tab.
func (t *Tabs) Current() int { return t.current }

// Select makes a tab current, and does not call back.
func (t *Tabs) Select(current int) {
	t.current = current
	for i, one := range t.tabs {
		look := Look{Size: 12, Color: theme.ColorNamePlaceHolder, Bold: true, Fit: true}
		if i == current {
			look.Color = theme.ColorNameForeground
		}
		one.label.Set(one.label.Text(), look)
		Show(one.line, i == current)
	}
}

// Offer shows or hides a tab.
func (t *Tabs) Offer(i int, offered bool) {
	if t.tabs[i].Visible() != offered {
		Show(t.tabs[i], offered)
		t.Content.Refresh()
	}
}

type tabLayout struct{}

const tabPadding = 6

func (tabLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().AddWidthHeight(2*tabPadding, 10)
}

func (tabLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Move(fyne.NewPos(tabPadding, 0))
	objects[0].Resize(size.SubtractWidthHeight(2*tabPadding, 2))
	objects[1].Move(fyne.NewPos(tabPadding, size.Height-2))
	objects[1].Resize(fyne.NewSize(size.Width-2*tabPadding-2, 2))
}
