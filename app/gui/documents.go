//go:build !headless

package gui

import (
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

const (
	// firstResults is how many results of a search are shown before the rest.
	firstResults = 200
	// indexDelay keeps indexing out of the way of quick decisions.
	indexDelay = time.Second
	// preloadedRows is how many rows have their fonts loaded ahead.
	preloadedRows = 500
)

// documentList is the middle pane: search, and the documents of the chosen view.
type documentList struct {
	w       *Window
	content fyne.CanvasObject
	search  *widgets.Field
	summary *widgets.Label
	sort    *widget.Button
	list    *widgets.List[*documentRow]
	body    *fyne.Container

	view    app.View
	listing app.Listing
	listed  bool
	// position is the open document's in the listing, or where it last was.
	position int
	// reveal asks the next listing to scroll to the open document.
	reveal bool

	shelf              *app.Shelf // belongs to listings
	listings, indexing queue
	viewing            latest
	viewCtx            context.Context
	// While a listing or an index update is under way, changes only ask for one more.
	loading, stale, indexQueued bool
	indexers                    int
}

type documentRow struct {
	widgets.Row
	title, phrases *widgets.Label
	state          *widget.Icon
}

func newDocumentList(w *Window) *documentList {
	d := &documentList{w: w, shelf: app.NewShelf(w.desk.Library), summary: widgets.NewLabel("", faint), body: container.NewStack()}
	d.listings.running, d.indexing.running, d.viewCtx = &w.work, &w.work, d.viewing.next(w.ctx)
	d.list = widgets.NewList(newDocumentRow, d.update)
	d.list.OnTapped = d.open
	d.search = widgets.NewField(lang.L("Search text and tags"))
	d.search.SetIcon(theme.SearchIcon())
	d.search.OnChanged = func(query string) { d.change(func(v *app.View) { v.Query = query }) }
	d.search.OnSubmitted = func(string) { w.native.Canvas().Unfocus() }
	d.search.OnEscape = func() {
		d.search.SetText("")
		w.native.Canvas().Unfocus()
	}
	d.sort = button(d.orderName(app.Newest), theme.MenuDropDownIcon(), widget.LowImportance, d.pickOrder)
	d.sort.IconPlacement = widget.ButtonIconTrailingText
	header := stacked(0, inset(10, 10, d.search), container.NewBorder(nil, nil, nil, inset(0, 6, d.sort), inset(0, 15, d.summary)))
	d.content = between(header, d.body, nothing())
	return d
}

func newDocumentRow() *documentRow {
	row := &documentRow{title: widgets.NewLabel("", strong), phrases: widgets.NewLabel("", faint), state: widget.NewIcon(nil)}
	row.Content = inset(8, 9, container.NewBorder(nil, nil, nil, row.state, stacked(1, row.title, row.phrases)))
	row.ExtendBaseWidget(row)
	return row
}

func (d *documentList) update(i int, row *documentRow) {
	e := d.listing.Entries[i]
	title, detail, preview := strong, faint, strings.Join(app.Preview(e), " · ")
	var icon fyne.Resource
	if e.Reviewed {
		title, icon = plain, theme.NewSuccessThemedResource(theme.ConfirmIcon())
	}
	if notices := noticesOf(e); len(notices) > 0 {
		icon = theme.NewWarningThemedResource(theme.WarningIcon())
		if e.Missing {
			preview, detail.Color = lang.L("The file is missing"), theme.ColorNameWarning
		}
	}
	row.title.Set(app.Name(e), title)
	row.phrases.Set(preview, detail)
	if was := row.state.Visible(); was || icon != nil {
		row.state.Resource, row.state.Hidden = icon, icon == nil
		row.Content.Refresh()
	}
}

func (d *documentList) orderName(order app.Order) string {
	switch {
	case order == app.Oldest:
		return lang.L("Oldest first")
	case order == app.ByTitle:
		return lang.L("By title")
	case d.view.Query != "":
		return lang.L("Best first")
	}
	return lang.L("Newest first")
}

func (d *documentList) pickOrder() {
	menu := fyne.NewMenu("")
	for _, order := range []app.Order{app.Newest, app.Oldest, app.ByTitle} {
		item := fyne.NewMenuItem(d.orderName(order), func() { d.change(func(v *app.View) { v.Order = order }) })
		item.Checked = order == d.view.Order
		menu.Items = append(menu.Items, item)
	}
	widget.ShowPopUpMenuAtRelativePosition(menu, d.w.native.Canvas(), fyne.NewPos(0, d.sort.Size().Height), d.sort)
}

// goTo shows a part of the library, with the same search and order.
func (d *documentList) goTo(part app.View) {
	d.change(func(v *app.View) { v.Status, v.Lang, v.Tag = part.Status, part.Lang, part.Tag })
}

func (d *documentList) change(edit func(*app.View)) {
	before := d.view
	if edit(&d.view); d.view == before {
		return
	}
	restyle(d.sort, d.orderName(d.view.Order), widget.LowImportance)
	d.viewCtx, d.loading = d.viewing.next(d.w.ctx), false
	d.reload()
}

// reload lists the view again, in the background.
func (d *documentList) reload() {
	if d.stale = d.loading; d.stale {
		return
	}
	d.loading = true
	ctx, view, limit := d.viewCtx, d.view, 0
	if view != d.listing.View {
		limit = firstResults
	}
	d.listings.add(func() {
		if ctx.Err() != nil {
			return
		}
		listing, complete, err := d.shelf.List(ctx, view, limit)
		d.w.report(ctx, err)
		preloadFonts(listing)
		d.w.do(ctx, func() {
			if d.loading = false; err != nil {
				return
			}
			if d.show(listing); d.stale || !complete {
				d.reload()
			}
		})
	})
}

func preloadFonts(listing app.Listing) {
	var text strings.Builder
	for _, e := range listing.Entries[:min(len(listing.Entries), preloadedRows)] {
		text.WriteString(app.Name(e))
		text.WriteString(strings.Join(e.Preview, ""))
	}
	for _, tag := range listing.Tags {
		text.WriteString(tag.Label)
	}
	widgets.PreloadFonts(text.String())
}

// index brings the search index up to date after a delay, and then repeats any search.
func (d *documentList) index(delay time.Duration) {
	if d.indexQueued {
		return
	}
	d.indexQueued = true
	ctx, opened := d.w.ctx, d.w.desk.Library
	d.indexing.add(func() {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return
		}
		d.w.do(ctx, func() { d.indexQueued, d.indexers = false, d.indexers+1 })
		d.w.report(ctx, opened.UpdateIndex(ctx))
		d.w.do(ctx, func() {
			if d.indexers--; d.view.Query != "" {
				d.reload()
			}
		})
	})
}

func (d *documentList) show(listing app.Listing) {
	first, newView := !d.listed, listing.View != d.listing.View
	d.listing, d.listed = listing, true
	d.list.Reload(len(listing.Entries))
	d.w.listed(listing)
	summary := counted(len(listing.Entries), "1 document", "{{.N}} documents")
	if listing.View.Query != "" && d.indexers > 0 {
		summary = counted(len(listing.Entries), "1 so far", "{{.N}} so far")
	}
	d.summary.SetText(summary)
	if len(listing.Entries) == 0 {
		replace(d.body, d.emptyState())
	} else {
		replace(d.body, d.list)
	}
	if newView {
		d.position = 0
		d.list.Reveal(0)
	}
	switch i := d.find(d.w.review.id); {
	case i >= 0:
		d.mark(i, newView || d.reveal)
		d.reveal = false
		d.w.review.follow(listing.Entries[i])
	case newView || d.w.review.id == 0:
		d.open(min(d.position, len(listing.Entries)-1))
	default:
		d.mark(-1, false)
	}
	if first {
		d.index(0)
		d.w.imports.revisit()
		d.w.imports.next()
	}
}

func (d *documentList) find(id library.ID) int {
	return slices.IndexFunc(d.listing.Entries, func(e *library.Entry) bool { return e.ID == id })
}

// mark selects a row. Unless reveal is set, the list stays where the user scrolled it.
func (d *documentList) mark(i int, reveal bool) {
	if d.list.Select(i); i >= 0 {
		d.position = i
		if reveal {
			d.list.Reveal(i)
		}
	}
}

// open shows the document at a position, or none for -1.
func (d *documentList) open(i int) {
	if d.mark(i, true); i < 0 {
		d.w.review.open(0)
	} else {
		d.w.review.open(d.listing.Entries[i].ID)
	}
}

// step opens a neighbour of the open document, and reports whether there was one.
func (d *documentList) step(by int) bool {
	i := d.position + by
	if d.find(d.w.review.id) < 0 && by > 0 {
		i-- // The document has left the list, and the next has taken its place.
	}
	if i < 0 || i >= len(d.listing.Entries) {
		return false
	}
	d.open(i)
	return true
}

func (d *documentList) emptyState() fyne.CanvasObject {
	view := d.listing.View
	everywhere := button(lang.L("Show all documents"), nil, widget.MediumImportance, func() { d.goTo(app.View{}) })
	switch {
	case view.Query != "" && (view.Status != app.Everything || view.Lang != "" || view.Tag != ""):
		everywhere.Text = lang.L("Search all documents")
		return message(glyph(theme.SearchIcon()), lang.L("Nothing found here"), lang.L("The search covers only this part of the library."), everywhere)
	case view.Query != "":
		return message(glyph(theme.SearchIcon()), lang.L("Nothing found"), lang.L("Try fewer words, or other ones."))
	case view.Status == app.Inbox:
		return message(glyph(theme.ConfirmIcon()), lang.L("All reviewed"), lang.L("New documents arrive here."), everywhere)
	case view.Status == app.Reviewed:
		return message(glyph(theme.ConfirmIcon()), lang.L("None reviewed yet"), lang.L("Press Enter on a document when its tags are right."), everywhere)
	case view.Status == app.NeedsAttention:
		return message(glyph(theme.ConfirmIcon()), lang.L("All is well"), lang.L("Missing and partly read files are listed here."), everywhere)
	}
	return message(glyph(theme.ListIcon()), lang.L("No documents"), "", everywhere)
}
