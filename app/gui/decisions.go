//go:build !headless

package gui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"

	"catchword/app"
	"catchword/library"
)

// edit changes the open document's verdict: on screen at once, and on disk in the background.
func (r *reviewPane) edit(change func(*library.Document)) {
	before := app.VerdictOf(&r.doc.Entry)
	change(r.doc)
	if after := app.VerdictOf(&r.doc.Entry); after.Reviewed != before.Reviewed || !slices.Equal(after.Decisions, before.Decisions) {
		r.history.Record(before, after)
		r.save(after)
	}
}

func (r *reviewPane) save(verdict app.Verdict) {
	r.w.imports.status.say("")
	r.write(func(desk *app.Desk) error { return desk.Save(verdict) })
	if r.doc != nil && r.doc.ID == verdict.ID {
		verdict.Apply(&r.doc.Entry)
		r.describe()
		r.phrases.show(true)
	}
}

// write changes the library. If that fails, the screen goes back to what is stored.
func (r *reviewPane) write(change func(*app.Desk) error) {
	ctx, desk := r.w.ctx, r.w.desk
	r.w.store.add(func() {
		err := change(desk)
		if err == nil {
			r.w.do(ctx, r.w.changed)
			return
		}
		r.w.saveError = fmt.Errorf("a change could not be saved: %w", err)
		r.w.report(ctx, r.w.saveError)
		r.w.do(ctx, func() {
			id := r.id
			r.open(0)
			r.open(id)
		})
	})
}

// decide gives a tag a state, or takes that state back if the tag has it.
func (r *reviewPane) decide(i int, state library.State, toggle bool) {
	if i < 0 || i >= len(r.phrases.tags) {
		return
	}
	tag := r.phrases.tags[i]
	if has := tag.State == state || tag.State.Kept() && state.Kept(); has && !toggle {
		return
	} else if has {
		state = library.Suggested
	}
	r.edit(func(doc *library.Document) {
		doc.Decide(doc.Offers, library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: state})
	})
}

// decideAndGoOn decides the current phrase and moves to the next.
func (r *reviewPane) decideAndGoOn(state library.State) {
	r.decide(r.phrases.current, state, false)
	r.phrases.moveTo(r.phrases.current+1, true)
}

// add gives the document a phrase of the user's.
func (r *reviewPane) add(phrase string) {
	r.edit(func(doc *library.Document) {
		doc.Decide(doc.Offers, library.Decision{Phrase: phrase, State: library.Accepted})
	})
	r.phrases.moveTo(r.phrases.find(phrase), false)
}

func (r *reviewPane) reword(tag library.Tag, wording string) {
	r.edit(func(doc *library.Document) { app.Reword(doc, tag, wording) })
	r.phrases.moveTo(r.phrases.find(wording), false)
}

// finish marks the document as reviewed and opens the next.
func (r *reviewPane) finish(acceptRecommended bool) {
	r.edit(func(doc *library.Document) {
		if acceptRecommended && !doc.Reviewed {
			app.AcceptRecommended(doc)
		}
		doc.Reviewed = true
	})
	if !r.w.documents.step(+1) {
		r.w.imports.status.say(lang.L("That was the last document of this list."))
	}
}

func (r *reviewPane) returnToInbox() {
	r.edit(func(doc *library.Document) { doc.Reviewed = false })
}

// revert saves a verdict from the history, and shows its document.
func (r *reviewPane) revert(verdict app.Verdict, ok bool) {
	if !ok {
		return
	}
	r.save(verdict)
	if verdict.ID != r.id {
		r.open(verdict.ID)
		r.w.documents.mark(r.w.documents.find(verdict.ID), true)
	}
}

// copyTags copies the user's tags, or the recommended phrases while there are none.
func (r *reviewPane) copyTags() {
	if words := r.reader.Selection(); words != "" {
		r.w.app.Clipboard().SetContent(words)
		return
	}
	wanted := app.Recommended
	if kept := func(tag library.Tag) bool { return tag.State.Kept() }; slices.ContainsFunc(r.phrases.tags, kept) {
		wanted = kept
	}
	var phrases []string
	for _, tag := range r.phrases.tags {
		if wanted(tag) {
			phrases = append(phrases, tag.Phrase)
		}
	}
	r.w.app.Clipboard().SetContent(strings.Join(phrases, "; "))
	r.w.imports.status.say(counted(len(phrases), "Copied 1 phrase.", "Copied {{.N}} phrases."))
}
