//go:build !headless

package gui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// previewPhrases is more than a row has room for.
const previewPhrases = 8

type documentRow struct {
	widgets.Row
	title, phrases, key *widgets.Label
	state               *widget.Icon
	lower, whole        *fyne.Container
}

func newDocumentRow() *documentRow {
	row := &documentRow{
		title: widgets.NewLabel("", strong), phrases: widgets.NewLabel("", faint), key: widgets.NewLabel("", numeral), state: widget.NewIcon(nil),
	}
	row.lower = container.NewBorder(nil, nil, nil, row.key, row.phrases)
	row.whole = container.NewBorder(nil, nil, nil, row.state, stacked(1, row.title, row.lower))
	row.Content = inset(8, 9, row.whole)
	row.ExtendBaseWidget(row)
	return row
}

func (d *documentList) update(i int, row *documentRow) {
	e := d.listing.Entry(i)
	phrases := d.listing.Preview(e)
	title, detail, preview := strong, faint, dotted(phrases[:min(len(phrases), previewPhrases)]...)
	var icon fyne.Resource
	if e.Reviewed {
		title, icon = plain, theme.NewSuccessThemedResource(theme.ConfirmIcon())
	}
	if notices := noticesOf(e); len(notices) > 0 {
		icon = theme.NewWarningThemedResource(theme.WarningIcon())
		if e.Missing {
			preview, detail.Color = tr("The file is missing"), theme.ColorNameWarning
		}
	}
	row.show(app.Name(e), title, preview, detail, icon)
	relabel(row.key, sortKey(e, d.listing.View.Order), row.lower)
}

func (row *documentRow) show(title string, titleLook widgets.Look, detail string, detailLook widgets.Look, icon fyne.Resource) {
	row.title.Set(title, titleLook)
	row.phrases.Set(detail, detailLook)
	if setIcon(row.state, icon) {
		arrange(row.whole)
	}
}

// sortKey shows what a row is sorted by, where the row does not say so already.
func sortKey(e *library.Entry, order app.Order) string {
	switch order {
	case app.ByYear:
		return yearText(e.Year)
	case app.ByLanguage:
		return languageName(e.Lang)
	}
	return ""
}

func (d *documentList) orderName(order app.Order) string {
	if order == app.Newest && d.view.Query != "" {
		return tr("Best first")
	}
	switch order {
	case app.Oldest:
		return tr("Oldest first")
	case app.ByTitle:
		return tr("By title")
	case app.ByYear:
		return tr("By year")
	case app.ByLanguage:
		return tr("By language")
	case app.ByTags:
		return tr("Most tags first")
	case app.LeastSure:
		return tr("Least sure first")
	}
	return tr("Newest first")
}

func (d *documentList) newSortButton() *widgets.Button {
	d.sort = quietButton("", theme.MenuDropDownIcon(), d.pickOrder)
	d.sort.IconPlacement = widget.ButtonIconTrailingText
	d.describeOrder()
	return d.sort
}

func (d *documentList) describeOrder() {
	name := d.orderName(d.view.Order)
	if d.view.Reverse {
		name = tr("{{.Order}}, reversed", values{"Order": name})
	}
	d.sort.Restyle(name, widget.LowImportance)
}

func (d *documentList) pickOrder() {
	d.w.panes.Fold(false)
	d.w.dropDown(d.sort, d.orderItems()...)
}

func (d *documentList) orderItems() (items []*fyne.MenuItem) {
	for _, order := range []app.Order{app.Newest, app.Oldest, app.LeastSure, app.ByTitle, app.ByYear, app.ByLanguage, app.ByTags} {
		items = append(items, &fyne.MenuItem{Label: d.orderName(order), Checked: order == d.view.Order, Action: func() {
			d.change(func(v *app.View) { v.Order, v.Reverse = order, false })
		}})
	}
	return append(items, fyne.NewMenuItemSeparator(), &fyne.MenuItem{Label: tr("Reversed"), Checked: d.view.Reverse, Action: func() {
		d.change(func(v *app.View) { v.Reverse = !v.Reverse })
	}})
}

func preloadFonts(listing app.Listing) {
	var text strings.Builder
	for i := range min(len(listing.IDs), preloadedRows) {
		e := listing.Entry(i)
		text.WriteString(app.Name(e))
		text.WriteString(strings.Join(e.Preview, ""))
	}
	for _, tag := range listing.Tags {
		text.WriteString(tag.Label)
	}
	widgets.PreloadFonts(text.String())
}
