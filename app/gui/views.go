//go:build !headless

package gui

import (
	"context"
	"path/filepath"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/read"
	"catchword/widgets"
)

// The views of a document.
const (
	textView = iota
	pagesView
	relatedView
	recordView
)

const relatedShown = 12

// views shows the open document as text, as the pages of its PDF, by the documents like it, or as its record.
type views struct {
	r       *reviewPane
	content *fyne.Container
	tabs    *widgets.Tabs
	// wanted is the user's choice, which a document without pages cannot follow.
	wanted int
	// showing ends when the view or the document changes.
	showing latest

	pager     *widgets.Pager
	pagesPane fyne.CanvasObject
	related   []app.Related
	list      *widgets.List[*documentRow]
}

func newViews(r *reviewPane) *views {
	v := &views{r: r, content: container.NewStack(r.reader), pager: widgets.NewPager()}
	if r.w.app.Preferences().Bool(pagesKey) {
		v.wanted = pagesView
	}
	v.tabs = widgets.NewTabs([]string{tr("Text"), tr("Pages"), tr("Related"), tr("Record")}, func(view int) { r.act(func() { v.choose(view) }) })
	v.pagesPane = on(colorSidebar, v.pager)
	v.pager.OnMoved = func() {
		if r.doc != nil {
			r.describe()
		}
	}
	v.list = widgets.NewList(newDocumentRow, v.updateRelated)
	v.list.OnTapped = func(i int) {
		v.wanted = textView
		r.w.documents.reveal(v.related[i].Entry.ID)
	}
	return v
}

func (v *views) hasPages() bool { return v.r.doc.Text.Format == "pdf" && hasFile(&v.r.doc.Entry) }

func (v *views) choose(view int) {
	v.wanted = view
	v.r.w.app.Preferences().SetBool(pagesKey, view == pagesView)
	v.start()
	v.r.describe()
}

// toggle goes to a view, or from it back to the text.
func (v *views) toggle(view int) {
	switch {
	case v.tabs.Current() == view:
		v.choose(textView)
	case view == pagesView && !v.hasPages():
		v.r.w.status.say(tr("Only a PDF whose file is at hand can be seen as pages."))
	case view == recordView && v.r.doc.Card == nil:
		v.r.w.status.say(tr("This document has no catalogue record."))
	default:
		v.choose(view)
	}
}

// start shows the wanted view of the document, as far as it has one.
func (v *views) start() {
	ctx, view := v.showing.next(v.r.textCtx), v.wanted
	if view == pagesView && !v.hasPages() || view == recordView && v.r.doc.Card == nil {
		view = textView
	}
	v.tabs.Offer(pagesView, v.hasPages())
	v.tabs.Offer(recordView, v.r.doc.Card != nil)
	v.tabs.Select(view)
	v.pager.Reset(nil)
	switch view {
	case pagesView:
		v.openPages(ctx, "")
	case recordView:
		v.showRecord(ctx)
	case relatedView:
		v.findRelated(ctx)
	default:
		replace(v.content, v.r.reader)
	}
}

// place counts the document's pages, and says which is in view.
func (v *views) place() string {
	if count := v.pager.Pages(); count > 0 {
		return tr("page {{.Number}} of {{.Count}}", values{"Number": figure(v.pager.Page() + 1), "Count": figure(count)})
	}
	return unlessZero(v.r.doc.Text.Pages, counted(v.r.doc.Text.Pages, "1 page", "{{.N}} pages"))
}

func (v *views) scroll(screens float32) {
	distance := screens * v.content.Size().Height * 0.85
	if v.tabs.Current() == pagesView {
		v.pager.ScrollBy(distance)
	} else {
		v.r.reader.ScrollBy(distance)
	}
}

// followReader turns to the page where the paragraph of the reader's place begins.
func (v *views) followReader() {
	if v.pager.Pages() > 0 {
		if page := sort.SearchInts(v.r.doc.Text.PageStarts, v.r.reader.Place()+1) - 1; page != v.pager.Page() {
			v.pager.GoTo(page)
		}
	}
}

// openPages keeps the file open until the context ends.
func (v *views) openPages(ctx context.Context, password string) {
	w, path := v.r.w, v.r.doc.Source.Path
	replace(v.content, v.pagesPane)
	w.work.Go(func() {
		pages, err := w.engine.OpenPages(ctx, path, password)
		if err != nil {
			w.do(ctx, func() { replace(v.content, v.noPages(ctx, path, err)) })
			return
		}
		defer pages.Close()
		w.do(ctx, func() { v.showPages(ctx, pages) })
		<-ctx.Done()
	})
}

func (v *views) showPages(ctx context.Context, pages *read.Pages) {
	w := v.r.w
	v.pager.OnWanted = func(page, width int) {
		if ctx.Err() != nil {
			return
		}
		w.work.Go(func() {
			drawn, err := pages.Render(ctx, page, width)
			w.do(ctx, func() {
				if v.pager.Deliver(page, width, drawn); err != nil {
					w.status.say(tr("Page {{.Number}} cannot be shown: {{.Reason}}", values{"Number": figure(page + 1), "Reason": explain(err)}))
				}
			})
		})
	}
	v.pager.Reset(pages.Shapes)
	v.followReader()
}

func (v *views) noPages(ctx context.Context, path string, why error) fyne.CanvasObject {
	if !isLocked(why) {
		return message(glyph(theme.WarningIcon()), tr("The pages cannot be shown"), explain(why))
	}
	return message(glyph(theme.VisibilityOffIcon()), filepath.Base(path), explain(why), button(tr("Enter the password…"), nil, func() {
		v.r.w.askPassword([]string{path}, why, tr("The password is not kept."), tr("Unlock"), func(password string) {
			if ctx.Err() == nil {
				v.openPages(ctx, password)
			}
		})
	}))
}

func (v *views) findRelated(ctx context.Context) {
	id := v.r.doc.ID
	replace(v.content, on(colorPaper, nothing()))
	fetch(ctx, v.r.w, func(desk *app.Desk) ([]app.Related, error) { return desk.Related(ctx, id, relatedShown) }, func(related []app.Related) {
		v.related = related
		if v.list.Reload(len(related)); len(related) > 0 {
			replace(v.content, on(colorPaper, inset(8, 2, v.list)))
		} else {
			replace(v.content, message(glyph(theme.DocumentIcon()), tr("Nothing like it yet"), tr("Documents that share this one’s tags and phrases are listed here.")))
		}
	})
}

func (v *views) updateRelated(i int, row *documentRow) {
	like := v.related[i]
	row.show(app.Name(like.Entry), strong, dotted(like.Shared...), faint, nil)
	relabel(row.key, sortKey(like.Entry, app.ByYear), row.lower)
}
