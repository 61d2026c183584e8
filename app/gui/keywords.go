//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

const (
	mostKeywords = 30
	// swapsOffered is how many alternatives a keyword's menu names.
	swapsOffered = 10
)

// keywordList is a manuscript's keywords, the alternatives to them, and the ways to copy them.
type keywordList struct {
	w               *Window
	reader          *widgets.Reader
	content         fyne.CanvasObject
	count, repeated *widgets.Label
	result          *widgets.Label
	adding          *completer
	list            *widgets.List[*phraseRow]
	separator       *widgets.Tabs
	control         *controlButton
	concept         *conceptStrip

	manuscript *app.Manuscript
	// rows has the keywords, an empty one that stands for the heading, and the alternatives.
	rows            []app.Keyword
	chosen, current int
}

func newKeywordList(w *Window, reader *widgets.Reader, control *controlButton) *keywordList {
	k := &keywordList{
		w: w, reader: reader, control: control, count: widgets.NewLabel("", heading), repeated: widgets.NewLabel("", faint),
		result: widgets.NewLabel("", wrapped(plain, 4)),
	}
	k.list = widgets.NewList(func() *phraseRow {
		return newPhraseRow(w.iconButton(tr("Pin it, so that it stays"), ownIcon("pin"), nil), w.iconButton(tr("Swap it for the next best"), ownIcon("swap"), nil))
	}, k.update)
	k.list.OnTapped, k.list.OnMenu = k.tapped, k.showSwaps
	reader.OnMarkTapped = func(i int) { k.moveTo(i, false) }
	k.adding = newCompleter(w, tr("Add your own keyword"), k.add)
	k.adding.nearby = k.alternatives
	k.adding.lookup, k.adding.byURI, k.concept = k.lookup, true, newConceptStrip(w, k.lookUp)
	k.separator = widgets.NewTabs([]string{tr("Semicolons"), tr("Commas"), "LaTeX"}, func(i int) {
		w.app.Preferences().SetInt(separatorKey, i)
		k.result.SetText(k.joined())
	})
	k.separator.Select(min(max(w.app.Preferences().Int(separatorKey), 0), 2))
	fewer := w.iconButton(tr("One keyword fewer"), theme.ContentRemoveIcon(), func() { k.resize(-1) })
	more := w.iconButton(tr("One keyword more"), theme.ContentAddIcon(), func() { k.resize(+1) })
	fewer.Importance, more.Importance = widget.MediumImportance, widget.MediumImportance
	k.content = between(
		inset(10, 10, stacked(8, beside(inset(0, 3, stacked(0, k.count, k.repeated)), fewer, more), k.adding.field)),
		k.adding.overInset(k.list, 10),
		stacked(0, k.concept.content, hairline(), inset(8, 10, stacked(8, k.separator, card(inset(8, 10, k.result)), mainButton(tr("Copy the keywords"), theme.ContentCopyIcon(), k.copy)))),
	)
	return k
}

func phrasesOf(keywords []app.Keyword) []string {
	phrases := make([]string, len(keywords))
	for i, keyword := range keywords {
		phrases[i] = keyword.Phrase
	}
	return phrases
}

func (k *keywordList) alternatives() (offers []offer) {
	for _, other := range k.manuscript.Alternatives() {
		offers = append(offers, suggestedOffer(other.Phrase, absence(len(other.Spans))))
	}
	return offers
}

func (k *keywordList) bindings() []binding {
	return []binding{
		bind(tr("Pin it, so that it stays"), "p ", func() { k.pin(k.current) }),
		bind(tr("Swap it for the next best"), "s", func() { k.swap(k.current) }, fyne.KeyDelete),
		bind(tr("Add your own keyword"), "t", func() { k.w.native.Canvas().Focus(k.adding.field) }, fyne.KeyF2),
		bind(tr("Look it up in the vocabulary…"), "k", k.lookUp),
		bind(tr("Add a subdivision…"), "h", k.subdivide),
		bind(tr("Exclude the concept’s branch"), "x", k.exclude),
		bind(tr("Choose the vocabulary…"), "w", k.control.open),
		bind(tr("One keyword more"), "+", func() { k.resize(+1) }),
		bind(tr("One keyword fewer"), "-", func() { k.resize(-1) }),
		bind(tr("Copy the keywords"), "", k.copy, enterKeys...),
		bind(tr("Next phrase"), "", func() { k.step(+1) }, fyne.KeyDown),
		bind(tr("Previous phrase"), "", func() { k.step(-1) }, fyne.KeyUp),
		bind(tr("Move the phrase up"), "", func() { k.move(-1) }, fyne.KeyUp).withShift(),
		bind(tr("Move the phrase down"), "", func() { k.move(+1) }, fyne.KeyDown).withShift(),
		bind(tr("Next occurrence"), "n", func() { k.w.jump(k.reader, +1) }, fyne.KeyF3),
	}
}

func (k *keywordList) start(manuscript *app.Manuscript) {
	k.manuscript, k.current = manuscript, 0
	widgets.Show(k.concept.content, !manuscript.Terms.Empty())
	k.content.Refresh()
	k.show()
	k.list.Reveal(0)
}

func (k *keywordList) show() {
	keywords := k.manuscript.Keywords()
	k.rows, k.chosen = slices.Concat(keywords, []app.Keyword{{}}, k.manuscript.Alternatives()), len(keywords)
	if len(k.rows) == k.chosen+1 {
		k.rows = keywords
	}
	var marks []widgets.Mark
	repeated := 0
	for i, keyword := range keywords {
		if keyword.InTitle {
			repeated++
		}
		for _, occurrence := range rangesOf(keyword.Spans) {
			marks = append(marks, widgets.Mark{Range: occurrence, Group: i, Color: keywordTint(keyword)})
		}
	}
	k.reader.SetMarks(marks)
	k.count.SetText(counted(k.chosen, "1 keyword", "{{.N}} keywords"))
	if k.repeated.SetText(tr("None repeats the title.")); repeated > 0 {
		k.repeated.SetText(counted(repeated, "1 repeats the title, which some journals forbid.", "{{.N}} repeat the title, which some journals forbid."))
	}
	k.result.SetText(k.joined())
	k.list.Reload(len(k.rows))
	if k.current = min(k.current, len(k.rows)-1); k.current == k.chosen {
		k.current--
	}
	k.moveTo(max(k.current, 0), false)
}

func keywordTint(keyword app.Keyword) fyne.ThemeColorName {
	if keyword.Pinned {
		return theme.ColorNameSuccess
	}
	return colorHighlight
}

func (k *keywordList) update(i int, row *phraseRow) {
	keyword, look, detail, tint, pin := k.rows[i], strong, faint, keywordTint(k.rows[i]), widget.LowImportance
	facts := []string{tr("yours"), timesInText(len(keyword.Spans), keyword.Score != 0)}
	if keyword.Score > 0 {
		facts[0] = percent(float64(keyword.Score))
	}
	if keyword.InTitle {
		facts, detail.Color = append(facts, tr("repeats the title")), theme.ColorNameWarning
	} else if reasons := reasonWords(keyword.Why); len(reasons) > 0 {
		facts = append(facts, reasons[0])
	}
	switch {
	case keyword.Pinned:
		look.Color, pin = theme.ColorNameSuccess, widget.SuccessImportance
	case i == k.chosen:
		facts, detail = []string{tr("ALTERNATIVES")}, caption
	case i > k.chosen:
		look, tint = plain, theme.ColorNameDisabled
	}
	row.show(keyword.Phrase, look, dotted(facts...), detail, keyword.Score, tint)
	row.markConcept(k.manuscript != nil && isControlled(k.manuscript.Terms, k.manuscript.Lang, keyword.Suggestion))
	row.first.Restyle("", pin)
	widgets.Show(row.first, i != k.chosen)
	widgets.Show(row.second, i < k.chosen)
	row.first.OnTapped, row.second.OnTapped = func() { k.pin(i) }, func() { k.swap(i) }
}

func (k *keywordList) tapped(i int) {
	if i == k.current {
		k.w.jump(k.reader, +1)
	} else {
		k.moveTo(i, true)
	}
}

func (k *keywordList) step(by int) {
	if k.current+by == k.chosen {
		by *= 2
	}
	k.moveTo(k.current+by, true)
}

func (k *keywordList) moveTo(i int, reveal bool) {
	if i < 0 || i >= len(k.rows) || i == k.chosen {
		return
	}
	k.current = i
	k.list.Select(i)
	k.concept.show(k.manuscript.Terms, k.manuscript.Lang, k.rows[i].Suggestion)
	if k.reader.SetFocus(rangesOf(k.rows[i].Spans), keywordTint(k.rows[i])); reveal {
		k.reader.Reveal()
		k.list.Reveal(i)
	}
}

// pin pins a keyword or lets it go. An alternative that is pinned becomes a keyword.
func (k *keywordList) pin(i int) {
	if i >= 0 && i < k.chosen {
		k.manuscript.Pin(k.rows[i].Phrase, !k.rows[i].Pinned)
		k.follow(k.rows[i].Phrase)
	} else if i > k.chosen {
		k.add(k.rows[i].Phrase)
	}
}

func (k *keywordList) swap(i int) {
	if i >= 0 && i < k.chosen {
		k.manuscript.Pin(k.rows[i].Phrase, false)
		k.manuscript.Swap(k.rows[i].Phrase)
		k.current = i
		k.show()
	}
}

func (k *keywordList) showSwaps(i int, at fyne.Position) {
	if i >= k.chosen || len(k.rows) == k.chosen {
		return
	}
	k.moveTo(i, false)
	items, old := []*fyne.MenuItem{{Label: tr("Swap it for:"), Disabled: true}}, k.rows[i].Phrase
	for _, other := range k.rows[k.chosen+1 : min(k.chosen+1+swapsOffered, len(k.rows))] {
		items = append(items, fyne.NewMenuItem(dotted(other.Phrase, absence(len(other.Spans))), func() { k.put(old, other.Phrase) }))
	}
	k.w.popUp(at, items...)
}

func (k *keywordList) add(phrase string) {
	k.manuscript.Add(phrase)
	k.follow(phrase)
}

// put pins a phrase in the place of a keyword, or adds it if that is only an alternative.
func (k *keywordList) put(old, phrase string) {
	if k.manuscript.Replace(old, phrase); !slices.Contains(phrasesOf(k.rows[:k.chosen]), old) {
		k.manuscript.Add(phrase)
	}
	k.follow(phrase)
}

func (k *keywordList) move(by int) {
	if to := k.current + by; to >= 0 && max(to, k.current) < k.chosen {
		k.manuscript.Move(k.current, to)
		k.current = to
		k.show()
	}
}

// follow shows a change, with the cursor on the phrase that it was about.
func (k *keywordList) follow(phrase string) {
	k.show()
	linked := k.manuscript.Terms.Link(library.Decision{Phrase: phrase}, k.manuscript.Lang).Phrase
	k.moveTo(slices.IndexFunc(k.rows, func(row app.Keyword) bool { return row.Phrase == phrase || row.Phrase == linked }), false)
	k.list.Reveal(k.current)
}

func (k *keywordList) resize(by int) {
	k.manuscript.SetCount(min(max(k.chosen+by, 1), mostKeywords))
	k.show()
}

func (k *keywordList) joined() string {
	return k.manuscript.Copy([]app.ListFormat{app.Semicolons, app.Commas, app.LaTeX}[k.separator.Current()])
}

func (k *keywordList) copy() {
	if k.manuscript != nil {
		k.w.app.Clipboard().SetContent(k.joined())
		k.w.status.say(counted(k.chosen, "Copied 1 keyword.", "Copied {{.N}} keywords."))
	}
}
