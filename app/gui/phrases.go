//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/method"
	"catchword/library"
	"catchword/widgets"
)

const (
	reasonsShown = 4
	// narrowestPhrases makes the list of documents give way first in a small window.
	narrowestPhrases = 250
)

// phraseList is the open document's tags, and the controls to decide them.
type phraseList struct {
	r                  *reviewPane
	content            *fyne.Container
	control            *controlButton
	concept            *conceptStrip
	adding             *completer
	summary, kept, why *widgets.Label
	list               *widgets.List[*phraseRow]
	body               *fyne.Container
	none               fyne.CanvasObject
	finish             *widgets.Button

	tags    []library.Tag
	current int
	// touched says that the user is at work on this list, so that the cursor must stay on its phrase.
	touched bool
	// editing is the tag that the field holds a new wording for.
	editing *library.Tag
}

func newPhraseList(r *reviewPane) *phraseList {
	p := &phraseList{r: r, summary: widgets.NewLabel("", faint), why: widgets.NewLabel("", wrapped(faint, 2)), body: container.NewStack()}
	p.kept = widgets.NewLabel("", wrapped(faint, 2))
	p.list = widgets.NewList(func() *phraseRow {
		return newPhraseRow(r.w.iconButton(tr("Accept the phrase"), theme.ConfirmIcon(), nil), r.w.iconButton(tr("Reject the phrase"), theme.CancelIcon(), nil))
	}, p.update)
	p.list.OnTapped = p.tapped
	p.list.OnMenu = func(i int, at fyne.Position) {
		p.moveTo(i, false)
		r.w.popUp(at, r.w.items(append(r.w.phraseBindings(), r.w.conceptBindings()...))...)
	}
	p.adding = newCompleter(r.w, tr("Add a tag"), p.submit)
	p.adding.nearby, p.adding.onLeave = p.undecided, func() { p.editing = nil }
	p.adding.lookup, p.adding.byURI, p.control = r.lookup, true, r.w.libraryControl(quietButton)
	p.concept = newConceptStrip(r.w, r.w.conceptBindings()[0].action)
	p.none = message(nothing(), tr("No phrases to offer"), tr("Type a tag above, or select words in the text."))
	p.finish = mainButton("", theme.NavigateNextIcon(), func() { r.act(func() { r.finish(true) }) })
	p.finish.IconPlacement = widget.ButtonIconTrailingText
	keys := widgets.NewLabel(tr("A accept · R reject · Enter go on · ? all keys"), faint)
	p.content = between(
		atLeast(narrowestPhrases, 0, inset(10, 10, p.adding.field)),
		p.adding.overInset(between(padded(0, 0, 12, 6, atLeast(0, 32, beside(p.summary, p.control.Button))), p.body, nothing()), 10),
		stacked(0, p.concept.content, hairline(), inset(6, 13, p.why), hairline(), inset(7, 10, stacked(6, inset(0, 3, p.kept), p.finish, inset(0, 3, keys)))),
	)
	return p
}

func (p *phraseList) update(i int, row *phraseRow) {
	tag := p.tags[i]
	look, tint, accept, reject := plain, theme.ColorNameDisabled, widget.LowImportance, widget.LowImportance
	switch {
	case tag.State.Kept():
		look.Bold, look.Color, tint, accept = true, theme.ColorNameSuccess, theme.ColorNameSuccess, widget.SuccessImportance
	case tag.State == library.Rejected:
		look.Struck, look.Color, reject = true, colorMuted, widget.MediumImportance
	case p.recommended(tag):
		look.Bold, tint = true, colorHighlight
	}
	row.show(tag.Phrase, look, p.detail(i), faint, tag.Score, tint)
	row.markConcept(p.r.doc != nil && isControlled(p.r.terms, p.r.doc.Lang, tag.Suggestion))
	row.first.Restyle("", accept)
	row.second.Restyle("", reject)
	toggle := func(state library.State) func() {
		return func() {
			if p.r.ready() {
				p.moveTo(i, false)
				p.r.decide(i, state, true)
			}
		}
	}
	row.first.OnTapped, row.second.OnTapped = toggle(library.Accepted), toggle(library.Rejected)
}

// showVocabularies makes room for what they add to the list, if the library has any.
func (p *phraseList) showVocabularies() {
	name, offered := p.control.Text, p.control.Visible()
	if p.control.show(); name == p.control.Text && offered == p.control.Visible() {
		return
	}
	widgets.Show(p.concept.content, !p.r.w.terms.Empty())
	if p.why.Set(p.why.Text(), wrapped(faint, 2)); p.concept.content.Visible() { // The list needs the room.
		p.why.Set(p.why.Text(), faint)
	}
	if p.content.Refresh(); p.r.doc != nil {
		p.focus(p.current)
	}
}

func (p *phraseList) undecided() (offers []offer) {
	for _, tag := range p.tags {
		if mark := ""; tag.State == library.Suggested {
			if suggestedOnly(tag) {
				mark = absence(len(p.occurrences(tag)))
			}
			offers = append(offers, suggestedOffer(tag.Phrase, mark))
		}
	}
	return offers
}

func (p *phraseList) tapped(i int) {
	if i == p.current {
		p.jump(+1)
	} else {
		p.moveTo(i, true)
	}
}

func (p *phraseList) recommended(tag library.Tag) bool {
	return p.r.doc != nil && !p.r.doc.Reviewed && app.Recommended(tag)
}

func (p *phraseList) occurrences(tag library.Tag) []widgets.Range {
	if len(tag.Spans) == 0 {
		return rangesOf(p.r.located[tag.Phrase])
	}
	return rangesOf(tag.Spans)
}

// show lists the document's tags. For the same document, a cursor that is in use stays on its phrase.
func (p *phraseList) show(same bool) {
	before, current := p.tags, 0
	p.tags = p.r.doc.Tags()
	if same && (p.touched || len(p.r.doc.Decisions) > 0) && p.current < len(before) {
		if current = p.find(before[p.current].Phrase); current < 0 {
			current = min(p.current, len(p.tags)-1)
		}
	} else if !same {
		if p.touched = false; p.editing != nil { // The rewording was meant for another document.
			p.adding.leave()
		}
	}
	p.r.locate(p.tags)
	var marks []widgets.Mark
	var kept []string
	recommended := 0
	for i, tag := range p.tags {
		if tag.State.Kept() {
			kept = append(kept, tag.Phrase)
		} else if p.recommended(tag) {
			recommended++
		} else {
			continue
		}
		for _, occurrence := range p.occurrences(tag) {
			marks = append(marks, widgets.Mark{Range: occurrence, Group: i, Color: tintOf(tag)})
		}
	}
	p.r.reader.SetMarks(marks)
	p.summarise(kept, recommended)
	if p.focus(max(current, 0)); !same {
		p.list.Reveal(0)
	}
	if len(p.tags) == 0 {
		replace(p.body, p.none)
	} else {
		replace(p.body, p.list)
	}
}

func (p *phraseList) summarise(kept []string, recommended int) {
	if len(kept) > 0 {
		p.kept.Set(dotted(kept...), wrapped(approved, 2))
	} else {
		p.kept.Set(tr("The tags that you keep appear here."), wrapped(faint, 2))
	}
	facts := []string{counted(len(kept), "1 tag", "{{.N}} tags")}
	action := tr("Mark as reviewed and go on")
	if recommended > 0 {
		facts = append(facts, counted(recommended, "1 recommended", "{{.N}} recommended"))
		action = counted(recommended, "Accept 1 and go on", "Accept {{.N}} and go on")
	}
	if p.r.doc.Reviewed {
		action = tr("Next document")
	} else if p.r.doc.Pending != "" {
		facts = append(facts, tr("improving…"))
	} else if !method.IsProduct(p.r.doc.Method) {
		facts = append(facts, methodName(p.r.doc.Method))
	}
	p.summary.SetText(dotted(facts...))
	p.finish.Restyle(action, widget.HighImportance)
}

func tintOf(tag library.Tag) fyne.ThemeColorName {
	switch {
	case tag.State.Kept():
		return theme.ColorNameSuccess
	case tag.State == library.Rejected:
		return theme.ColorNameDisabled
	}
	return colorHighlight
}

func (p *phraseList) find(phrase string) int {
	if i := slices.IndexFunc(p.tags, func(tag library.Tag) bool { return tag.Phrase == phrase }); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.tags, func(tag library.Tag) bool { return p.r.doc.SameTag(tag.Phrase, phrase) })
}

func (p *phraseList) focus(i int) {
	if p.current = i; i < len(p.tags) {
		p.r.reader.SetFocus(p.occurrences(p.tags[i]), tintOf(p.tags[i]))
		p.why.SetText(p.explanation(p.tags[i]))
		p.concept.show(p.r.terms, p.r.doc.Lang, p.tags[i].Suggestion)
	} else {
		p.r.reader.SetFocus(nil, colorHighlight)
		p.why.SetText("")
		p.concept.set("", "")
	}
	p.list.Reload(len(p.tags))
	p.list.Select(i)
}

// moveTo puts the cursor on a phrase, if there is one there, and may scroll the text to it.
func (p *phraseList) moveTo(i int, reveal bool) {
	if i < 0 || i >= len(p.tags) || i == p.current {
		return
	}
	p.touched = true
	if p.focus(i); reveal && p.inText() {
		p.r.reader.Reveal()
		p.r.views.followReader()
	}
	p.list.Reload(len(p.tags))
	p.list.Reveal(i)
}

// inText reports whether the current phrase has an occurrence to go to.
func (p *phraseList) inText() bool {
	_, count := p.r.reader.Occurrence()
	return count > 0
}

func (p *phraseList) jump(by int) {
	if !p.r.w.jump(p.r.reader, by) {
		return
	}
	p.r.views.followReader()
	p.list.Reload(len(p.tags))
}

// jump moves through the occurrences of a reader's current phrase, or says that it has none.
func (w *Window) jump(reader *widgets.Reader, by int) (moved bool) {
	if _, count := reader.Occurrence(); count == 0 {
		w.status.say(tr("The phrase is not in the text."))
		return false
	}
	reader.Jump(by)
	return true
}

// startEditing puts the current phrase in the field, to be reworded.
func (p *phraseList) startEditing() {
	if p.current < len(p.tags) {
		p.editing = new(p.tags[p.current])
		p.adding.field.Fill(p.editing.Phrase)
		p.r.w.native.Canvas().Focus(p.adding.field)
	}
}

func (p *phraseList) submit(text string) {
	if editing := p.editing; editing != nil {
		p.r.act(func() { p.r.reword(*editing, text) })
	} else {
		p.r.act(func() { p.r.add(text) })
	}
}
