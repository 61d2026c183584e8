//go:build !headless

package gui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	corelang "catchword/core/lang"
	"catchword/widgets"
)

// sidebar is the left pane: the parts of the library, its languages and its tags.
type sidebar struct {
	w       *Window
	content fyne.CanvasObject
	list    *widgets.List[*placeRow]
	places  []place
}

// place is a row of the sidebar. One with no view is a heading or a hint.
type place struct {
	label string
	look  widgets.Look
	icon  fyne.ThemeIconName
	count int
	view  *app.View
}

type placeRow struct {
	widgets.Row
	icon    *widget.Icon
	label   *widgets.Label
	count   *canvas.Text
	padding *fyne.Container
}

func newSidebar(w *Window) *sidebar {
	s := &sidebar{w: w}
	s.list = widgets.NewList(newPlaceRow, s.update)
	s.list.OnTapped = func(i int) {
		if view := s.places[i].view; view != nil {
			s.list.Select(i)
			w.documents.goTo(*view)
		}
	}
	add := button(lang.L("Add documents"), theme.ContentAddIcon(), widget.MediumImportance, nil)
	add.OnTapped = func() {
		menu := fyne.NewMenu("", fyne.NewMenuItem(lang.L("Add a file…"), w.pickFile), fyne.NewMenuItem(lang.L("Add a folder…"), w.pickFolder))
		widget.ShowPopUpMenuAtRelativePosition(menu, w.native.Canvas(), fyne.NewPos(0, add.Size().Height+2), add)
	}
	s.content = on(colorSidebar, between(inset(10, 10, add), s.list, nothing()))
	return s
}

func newPlaceRow() *placeRow {
	row := &placeRow{icon: widget.NewIcon(nil), label: widgets.NewLabel("", plain), count: &canvas.Text{TextSize: 12}}
	row.padding = inset(5, 8, container.NewBorder(nil, nil, row.icon, inset(0, 2, row.count), row.label))
	row.Content = row.padding
	row.ExtendBaseWidget(row)
	return row
}

func (s *sidebar) update(i int, row *placeRow) {
	p := s.places[i]
	row.label.Set(p.label, p.look)
	row.padding.Layout = layout.NewCustomPaddedLayout(5, 5, 8, 8)
	if p.look == caption { // A heading belongs to the rows below it.
		row.padding.Layout = layout.NewCustomPaddedLayout(14, -4, 8, 8)
	}
	if widgets.Show(row.icon, p.icon != ""); p.icon != "" {
		row.icon.SetResource(theme.NewColoredResource(theme.Icon(p.icon), colorMuted))
	}
	row.count.Text, row.count.Color = "", theme.Color(colorMuted)
	if p.count > 0 {
		row.count.Text = strconv.Itoa(p.count)
	}
	row.Content.Refresh()
}

func (s *sidebar) show(listing app.Listing) {
	status := func(label string, icon fyne.ThemeIconName, status app.Status) place {
		return place{label, plain, icon, listing.Counts[status], &app.View{Status: status}}
	}
	places := []place{
		status(lang.L("All documents"), theme.IconNameList, app.Everything),
		status(lang.L("Inbox"), theme.IconNameMailCompose, app.Inbox),
		status(lang.L("Reviewed"), theme.IconNameConfirm, app.Reviewed),
		status(lang.L("Needs attention"), theme.IconNameWarning, app.NeedsAttention),
		{label: lang.L("LANGUAGES"), look: caption},
	}
	for _, language := range listing.Languages {
		places = append(places, place{corelang.Name(language.Key), plain, "", language.Count, &app.View{Lang: language.Key}})
	}
	places = append(places, place{label: lang.L("TAGS"), look: caption})
	for _, tag := range listing.Tags {
		places = append(places, place{tag.Label, plain, "", tag.Count, &app.View{Tag: tag.Key}})
	}
	if len(listing.Tags) == 0 {
		places = append(places, place{label: lang.L("None accepted yet"), look: faint})
	}
	if !slices.EqualFunc(places, s.places, func(a, b place) bool { return a.label == b.label && a.count == b.count }) {
		s.places = places
		s.list.Reload(len(places))
	}
	shown := app.View{Status: listing.View.Status, Lang: listing.View.Lang, Tag: listing.View.Tag}
	s.list.Select(slices.IndexFunc(places, func(p place) bool { return p.view != nil && *p.view == shown }))
}
