//go:build !headless

package gui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

const (
	// firstResults is how many results of a search are shown before the rest.
	firstResults = 200
	// glimpsedRows fill a tall window.
	glimpsedRows  = 40
	narrowestList = 190
	// preloadedRows is how many rows have their fonts loaded ahead.
	preloadedRows = 500
)

// documentList is the middle pane: search, and the documents of the chosen view.
type documentList struct {
	w                 *Window
	content           *fyne.Container
	search            *widgets.Field
	summary, topic    *widgets.Label
	sort              *widgets.Button
	ruleBar, topicBar fyne.CanvasObject
	list              *widgets.List[*documentRow]
	body              *fyne.Container

	view    app.View
	listing app.Listing
	listed  bool
	picks   widgets.Picks[library.ID]
	// position is the cursor's in the listing, or where the open document last was.
	position int
	// opened counts the documents that the user has gone to.
	opened int
	// revealing asks the next listing that has the open document to scroll to it.
	revealing bool

	listings queue
	viewing  latest
	viewCtx  context.Context
	// While a listing is under way, changes only ask for one more.
	loading, stale bool
	index          *indexer
}

func newDocumentList(w *Window) *documentList {
	d := &documentList{w: w, summary: widgets.NewLabel("", faint), topic: widgets.NewLabel("", leftward(strong)), body: container.NewStack()}
	d.listings.running, d.viewCtx, d.index = &w.work, d.viewing.next(w.ctx), newIndexer(d)
	d.recall()
	d.list = widgets.NewList(newDocumentRow, d.update)
	d.list.OnTapped, d.list.OnToggled, d.list.OnExtended, d.list.OnMenu = d.pick, d.toggle, d.extend, d.showMenu
	d.list.Picked = func(i int) bool { return d.picks.Has(d.listing.IDs[i]) }
	d.search = widgets.NewField(tr("Search text and tags"))
	d.search.SetIcon(theme.SearchIcon())
	d.search.OnChanged = func(query string) { d.change(func(v *app.View) { v.Query = query }) }
	d.search.OnSubmitted = func(string) { w.native.Canvas().Unfocus() }
	d.search.OnEscape = func() {
		d.search.SetText("")
		w.native.Canvas().Unfocus()
	}
	d.sort = d.newSortButton()
	d.topicBar = inset(0, 10, on(theme.ColorNameHover, beside(inset(0, 6, d.topic),
		w.iconButton(tr("Show all documents"), theme.CancelIcon(), func() { d.goTo(app.View{}) }))))
	d.ruleBar = stacked(0, hairline(), inset(6, 10, quietButton(tr("Keep the search as a rule…"), ownIcon("tag"), func() { w.askRule(d.view.Query) })))
	d.topicBar.Hide()
	d.ruleBar.Hide()
	header := stacked(0, inset(10, 10, d.search), d.topicBar, inset(0, 6, beside(inset(0, 9, d.summary), d.sort)))
	d.content = between(atLeast(narrowestList, 0, header), d.body, stacked(0, d.ruleBar))
	return d
}

// recall starts with the part of the library and the order of last time.
func (d *documentList) recall() {
	preferences := d.w.app.Preferences()
	d.view = app.View{Order: app.Order(preferences.Int(orderKey)), Reverse: preferences.Bool(reverseKey)}
	if preferences.Int(statusKey) == int(app.Inbox) {
		d.view.Status = app.Inbox
	}
}

func (d *documentList) remember() {
	preferences := d.w.app.Preferences()
	preferences.SetInt(statusKey, int(d.view.Status))
	preferences.SetInt(orderKey, int(d.view.Order))
	preferences.SetBool(reverseKey, d.view.Reverse)
}

// partOf is a view without its search and order.
func partOf(v app.View) app.View {
	v.Query, v.Order, v.Reverse = "", 0, false
	return v
}

// goTo shows a part of the library, with the same search and order.
func (d *documentList) goTo(part app.View) {
	d.change(func(v *app.View) {
		part.Query, part.Order, part.Reverse = v.Query, v.Order, v.Reverse
		*v = part
	})
}

// showTopic lists the documents that have a phrase as a tag or among their best suggestions.
func (d *documentList) showTopic(topic app.Facet) {
	d.topic.SetText(topic.Label)
	d.search.SetText("")
	d.w.browse(app.View{Topic: topic.Key})
}

func (d *documentList) change(edit func(*app.View)) {
	before := d.view
	if edit(&d.view); d.view == before {
		return
	}
	if d.view.Query != "" {
		d.index.hurry()
	}
	d.describeOrder()
	widgets.Show(d.topicBar, d.view.Topic != "")
	d.w.sidebar.mark()
	d.viewCtx, d.loading = d.viewing.next(d.w.ctx), false
	d.reload()
}

// reload lists the view again, in the background.
func (d *documentList) reload() {
	if d.stale = d.loading; d.stale {
		return
	}
	d.loading = true
	ctx, desk, view, limit := d.viewCtx, d.w.desk, d.view, 0
	if view != d.listing.View {
		limit = firstResults
	}
	d.listings.add(func() {
		if ctx.Err() != nil {
			return
		}
		listing, complete, err := desk.Shelf().List(ctx, view, limit)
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

// glimpse shows the first rows of a large library, and then reads the rest.
func (d *documentList) glimpse() {
	view := d.view
	fetch(d.w.ctx, d.w, func(desk *app.Desk) (app.Listing, error) {
		listing, _ := desk.Glimpse(view, glimpsedRows) // Any error comes again with the whole list.
		preloadFonts(listing)
		return listing, nil
	}, func(listing app.Listing) {
		defer d.reload()
		if d.listed || view != d.view || len(listing.IDs) == 0 {
			return
		}
		d.listing = listing
		d.list.Reload(len(d.listing.IDs))
		d.summary.SetText(tr("Looking…"))
		replace(d.body, d.list)
		d.open(0)
	})
}

func (d *documentList) show(listing app.Listing) {
	first, before, ids := !d.listed, d.listing, listing.IDs
	d.listing, d.listed = listing, true
	d.list.Reload(len(ids))
	d.w.sidebar.show(listing)
	d.w.status.setTotal(listing.Counts[app.Everything], listing.Counts[app.Reviewed])
	summary := documentCount(len(ids))
	if listing.View.Query != "" && d.index.running > 0 {
		summary = counted(len(ids), "1 so far", "{{.N}} so far")
	}
	d.summary.SetText(summary)
	widgets.Show(d.ruleBar, listing.View.Query != "" && len(ids) > 0)
	if len(ids) > 0 {
		replace(d.body, d.list)
	} else if first || len(before.IDs) > 0 || listing.View != before.View {
		replace(d.body, d.emptyState())
	}
	if !first && listing.PolicyVersion != before.PolicyVersion {
		d.w.review.load()
	}
	d.placeCursor(before.View)
	d.w.present()
	if first {
		d.index.update(0)
		d.w.imports.revisit()
		d.w.imports.watch()
		d.w.imports.next()
	}
}

// placeCursor keeps the open document in a new listing, or else opens another.
func (d *documentList) placeCursor(before app.View) {
	now := d.listing.View
	if d.several() && len(d.picks.Among(d.listing.IDs)) > 1 && partOf(now) == partOf(before) {
		d.position = min(d.position, len(d.listing.IDs)-1)
		d.w.selection.show()
		return
	}
	if now != before {
		d.position = 0
		d.list.Reveal(0)
	}
	switch i := d.find(d.w.review.id); {
	case now != before && now.Order == app.LeastSure && !d.revealing: // It is a queue, to be taken from the top.
		d.open(min(0, len(d.listing.IDs)-1))
	case i >= 0:
		d.mark(i, now != before || d.revealing)
		d.revealing = false
		d.w.review.follow(d.listing.Entry(i))
	case now != before && !d.revealing || d.w.review.id == 0:
		d.open(min(d.position, len(d.listing.IDs)-1))
	default:
		d.mark(-1, false)
	}
}

// empty is true of a library with no document, or none that has been read yet. A glimpse has rows, but no counts.
func (d *documentList) empty() bool { return d.listing.Counts[app.Everything]+len(d.listing.IDs) == 0 }

func (d *documentList) find(id library.ID) int { return slices.Index(d.listing.IDs, id) }

func (d *documentList) emptyState() fyne.CanvasObject {
	view := d.listing.View
	everywhere := button(tr("Show all documents"), nil, func() { d.goTo(app.View{}) })
	switch {
	case view.Query != "" && partOf(view) != app.View{}:
		everywhere.Text = tr("Search all documents")
		return message(glyph(theme.SearchIcon()), tr("Nothing found here"), tr("The search covers only this part of the library."), everywhere)
	case view.Query != "":
		return message(glyph(theme.SearchIcon()), tr("Nothing found"), tr("Try fewer words, or other ones."))
	case view.Status == app.Inbox:
		return message(glyph(theme.ConfirmIcon()), tr("All reviewed"), tr("New documents arrive here."), everywhere)
	case view.Status == app.Reviewed:
		return message(glyph(theme.ConfirmIcon()), tr("None reviewed yet"), tr("Press Enter on a document when its tags are right."), everywhere)
	case view.Status == app.NeedsAttention:
		return message(glyph(theme.ConfirmIcon()), tr("All is well"), tr("Missing and partly read files are listed here."), everywhere)
	}
	return message(glyph(theme.ListIcon()), tr("No documents"), "", everywhere)
}
