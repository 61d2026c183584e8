//go:build !headless

package gui

import (
	"slices"

	"catchword/app"
	"catchword/library"
)

// edit changes the open document's verdict: on screen at once, and on disk in the background.
func (r *reviewPane) edit(change func(*library.Document)) {
	before := app.VerdictOf(&r.doc.Entry)
	change(r.doc)
	after := app.VerdictOf(&r.doc.Entry)
	if after.Equal(before) {
		return
	}
	r.edits++
	r.w.status.say("")
	r.w.save(func(desk *app.Desk) error { return desk.Record(before, after) }, func(ok bool) {
		if r.w.changed(); !ok {
			r.reload() // The screen goes back to what is stored.
		} else if after.Corrections != before.Corrections {
			r.w.imports.refineAgain()
		}
	})
	r.describe()
	r.phrases.show(true)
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

// add gives the document a phrase of the user's, or a concept by its label or URI.
func (r *reviewPane) add(phrase string) {
	r.edit(func(doc *library.Document) { r.terms.Decide(doc, phrase, library.Accepted) })
	r.phrases.moveTo(r.phrases.find(r.terms.Link(library.Decision{Phrase: phrase}, r.doc.Lang).Phrase), false)
}

func (r *reviewPane) reword(tag library.Tag, wording string) {
	r.edit(func(doc *library.Document) { wording = r.terms.Swap(doc, tag, wording) })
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
		r.w.status.say(tr("That was the last document of this list."))
	}
}

func (r *reviewPane) returnToInbox() {
	r.edit(func(doc *library.Document) { doc.Reviewed = false })
}

// enter adds the selected words if there are any, and otherwise finishes the document.
func (r *reviewPane) enter() {
	if words := r.reader.Selection(); words != "" {
		r.reader.ClearSelection()
		r.add(words)
	} else {
		r.finish(true)
	}
}

// move shifts the current phrase up or down the list. The cursor goes with it.
func (r *reviewPane) move(by int) {
	if from := r.phrases.current; from+by >= 0 && max(from, from+by) < len(r.phrases.tags) {
		r.phrases.touched = true
		r.edit(func(doc *library.Document) { app.MoveTag(doc, from, from+by) })
		r.phrases.list.Reveal(r.phrases.current)
	}
}

func (r *reviewPane) block() {
	if r.phrases.current < len(r.phrases.tags) {
		r.w.block(r.phrases.tags[r.phrases.current].Phrase)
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
	r.w.app.Clipboard().SetContent(app.Semicolons.Join(phrases))
	r.w.status.say(counted(len(phrases), "Copied 1 phrase.", "Copied {{.N}} phrases."))
}
