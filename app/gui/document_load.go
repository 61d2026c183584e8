//go:build !headless

package gui

import (
	"errors"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// loaded is a document that is ready to be shown.
type loaded struct {
	library.Document
	page  *widgets.Page
	terms *app.Terms
}

func loadDocument(desk *app.Desk, id library.ID) (*loaded, error) {
	doc, err := desk.GetWithText(id)
	if err != nil {
		return nil, err
	}
	doc.Tags() // Loads the language's stemmer, off the UI thread.
	terms, err := desk.Terms()
	return &loaded{doc, widgets.NewPage(doc.Text.Text, roles(doc.Text)), terms}, err
}

// open shows a document, or none for 0.
func (r *reviewPane) open(id library.ID) {
	if id != 0 && id == r.id {
		return
	}
	ahead := r.ahead
	r.id, r.waiting = id, nil
	r.loading.stop()
	r.forgetAhead()
	switch {
	case id == 0:
		r.text.stop()
		r.doc = nil
		replace(r.content, r.none)
	case ahead == nil || ahead.ID != id || r.holds > 0 || !r.w.documents.isCurrent(&ahead.Entry):
		r.reload()
	default:
		if r.show(ahead); r.w.documents.listing.Policy.OnlyMyTags { // The last decisions may have added to those.
			r.load()
		}
	}
}

func (r *reviewPane) forgetAhead() {
	r.lookingAhead.stop()
	r.ahead = nil
}

func (r *reviewPane) lookAhead() {
	if next := r.w.documents.neighbour(+1); next >= 0 && r.ready() {
		id := r.w.documents.listing.IDs[next]
		fetch(r.lookingAhead.next(r.w.ctx), r.w, func(desk *app.Desk) (*loaded, error) {
			doc, _ := loadDocument(desk, id) // An error comes again if the document is opened.
			return doc, nil
		}, func(doc *loaded) { r.ahead = doc })
	}
}

// follow catches up with a change to the open document that was not made here.
func (r *reviewPane) follow(e *library.Entry) {
	if r.ready() && e.Revision > r.doc.Revision && (e.Content != r.doc.Content || e.Pending != r.doc.Pending || e.Doubt != r.doc.Doubt ||
		e.Missing != r.doc.Missing || e.Source != r.doc.Source || e.RecordSource() != r.doc.RecordSource() || !app.VerdictOf(e).Equal(app.VerdictOf(&r.doc.Entry))) {
		r.load()
	}
}

func (r *reviewPane) ready() bool { return r.doc != nil && !r.outdated && r.holds == 0 }

// inTurn runs an action once the open document, if there is one, has arrived.
func (r *reviewPane) inTurn(action func()) {
	if r.id == 0 || r.ready() {
		action()
	} else {
		r.waiting = append(r.waiting, action)
	}
}

// act is inTurn for an action that needs a document.
func (r *reviewPane) act(action func()) {
	r.inTurn(func() {
		if r.id != 0 {
			action()
		}
	})
}

// reload loads the document, and holds keys back until it is shown.
func (r *reviewPane) reload() {
	r.outdated = true
	r.load()
}

func (r *reviewPane) load() {
	if r.forgetAhead(); r.id == 0 {
		return
	}
	ctx, id, desk, edits := r.loading.next(r.w.ctx), r.id, r.w.desk, r.edits
	r.w.store.add(func() {
		if ctx.Err() != nil {
			return
		}
		doc, err := loadDocument(desk, id)
		if !errors.Is(err, library.ErrNotFound) {
			r.w.report(ctx, err)
		}
		r.w.do(ctx, func() {
			switch {
			case err != nil:
				r.w.documents.open(-1)
			case edits != r.edits: // It lacks the latest decisions.
				r.load()
			default:
				r.show(doc)
			}
		})
	})
}
