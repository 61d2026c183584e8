//go:build !headless

package gui

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
	"catchword/widgets/typeset"
)

// phraseList is the open document's tags, and the controls to decide them.
type phraseList struct {
	r       *reviewPane
	content fyne.CanvasObject
	field   *widgets.Field
	summary *widgets.Label
	list    *widgets.List[*phraseRow]
	body    *fyne.Container
	none    fyne.CanvasObject
	finish  *widget.Button

	tags    []library.Tag
	current int
	// editing is the tag that the field holds a new wording for.
	editing *library.Tag
}

type phraseRow struct {
	widgets.Row
	phrase, detail *widgets.Label
	confidence     *widgets.Meter
	lower          *fyne.Container
	accept, reject *widget.Button
	mirrored       bool
}

func newPhraseList(r *reviewPane) *phraseList {
	p := &phraseList{r: r, summary: widgets.NewLabel("", faint), field: widgets.NewField(lang.L("Add a tag")), body: container.NewStack()}
	p.list = widgets.NewList(newPhraseRow, p.update)
	p.list.OnTapped = p.tapped
	p.field.SetIcon(theme.ContentAddIcon())
	p.field.OnEscape = p.leaveField
	p.field.OnSubmitted = p.submit
	p.none = message(nothing(), lang.L("No phrases found"), lang.L("Type a tag above, or select words in the text."))
	p.finish = button("", theme.NavigateNextIcon(), widget.HighImportance, func() { r.act(func() { r.finish(true) }) })
	p.finish.IconPlacement = widget.ButtonIconTrailingText
	keys := widgets.NewLabel(lang.L("A accept · R reject · Enter go on · ? all keys"), faint)
	p.content = between(
		stacked(0, inset(10, 10, p.field), inset(7, 12, p.summary)),
		p.body,
		stacked(0, hairline(), inset(10, 10, stacked(6, p.finish, inset(0, 4, keys)))),
	)
	return p
}

func newPhraseRow() *phraseRow {
	row := &phraseRow{
		phrase: widgets.NewLabel("", plain), detail: widgets.NewLabel("", faint), confidence: widgets.NewMeter(36),
		accept: button("", theme.NewColoredResource(theme.ConfirmIcon(), colorMuted), widget.LowImportance, nil),
		reject: button("", theme.NewColoredResource(theme.CancelIcon(), colorMuted), widget.LowImportance, nil),
	}
	row.lower = container.NewBorder(nil, nil, row.confidence, nil, row.detail)
	buttons := container.NewCenter(container.NewHBox(row.accept, row.reject))
	row.Content = inset(5, 7, container.NewBorder(nil, nil, nil, buttons, stacked(0, row.phrase, row.lower)))
	row.ExtendBaseWidget(row)
	return row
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
	row.phrase.Set(tag.Phrase, look)
	detail := faint
	detail.Right = typeset.RightToLeft(tag.Phrase)
	row.detail.Set(p.detail(i), detail)
	row.confidence.Set(tag.Score, tint)
	if row.mirrored != detail.Right || row.confidence.Visible() != (tag.Score > 0) {
		row.mirrored, row.lower.Layout = detail.Right, layout.NewBorderLayout(nil, nil, row.confidence, nil)
		if row.mirrored {
			row.lower.Layout = layout.NewBorderLayout(nil, nil, nil, row.confidence)
		}
		widgets.Show(row.confidence, tag.Score > 0)
		row.lower.Refresh()
	}
	restyle(row.accept, "", accept)
	restyle(row.reject, "", reject)
	toggle := func(state library.State) func() {
		return func() {
			if p.r.ready() {
				p.moveTo(i, false)
				p.r.decide(i, state, true)
			}
		}
	}
	row.accept.OnTapped, row.reject.OnTapped = toggle(library.Accepted), toggle(library.Rejected)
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

// detail says where a phrase came from, how sure the method is, and how often the text has it.
func (p *phraseList) detail(i int) string {
	tag := p.tags[i]
	var facts []string
	if tag.Score > 0 {
		facts = append(facts, strconv.Itoa(max(int(tag.Score*100+0.5), 1))+"%")
	}
	if tag.Printed {
		facts = append(facts, lang.L("author’s own"))
	} else if tag.Score == 0 {
		facts = append(facts, lang.L("yours"))
	}
	if number, count := p.r.reader.Occurrence(); i == p.current && number > 0 && count > 1 {
		facts = append(facts, lang.L("{{.Number}} of {{.Count}}", values{"Number": strconv.Itoa(number), "Count": strconv.Itoa(count)}))
	} else if count := len(p.occurrences(tag)); count > 0 {
		facts = append(facts, strconv.Itoa(count)+"×")
	}
	return strings.Join(facts, " · ")
}

func (p *phraseList) occurrences(tag library.Tag) []widgets.Range {
	spans := tag.Spans
	if len(spans) == 0 {
		spans = p.r.located[tag.Phrase]
	}
	ranges := make([]widgets.Range, len(spans))
	for i, span := range spans {
		ranges[i] = widgets.Range{Start: span[0], End: span[1]}
	}
	return ranges
}

// show lists the document's tags. For the same document, a cursor that is in use stays on its phrase.
func (p *phraseList) show(same bool) {
	before, current := p.tags, 0
	p.tags = p.r.doc.Tags()
	if started := p.current > 0 || len(p.r.doc.Decisions) > 0; same && started && p.current < len(before) {
		if current = p.find(before[p.current].Phrase); current < 0 {
			current = min(p.current, len(p.tags)-1)
		}
	} else if !same {
		p.leaveEditing()
	}
	p.r.locate(p.tags)
	var marks []widgets.Mark
	kept, recommended := 0, 0
	for i, tag := range p.tags {
		if tag.State.Kept() {
			kept++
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

func (p *phraseList) summarise(kept, recommended int) {
	facts := []string{counted(kept, "1 tag", "{{.N}} tags")}
	action := lang.L("Mark as reviewed and go on")
	if recommended > 0 {
		facts = append(facts, counted(recommended, "1 recommended", "{{.N}} recommended"))
		action = counted(recommended, "Accept 1 and go on", "Accept {{.N}} and go on")
	}
	if p.r.doc.Reviewed {
		action = lang.L("Next document")
	} else if p.r.doc.Pending != "" {
		facts = append(facts, lang.L("improving…"))
	}
	p.summary.SetText(strings.Join(facts, " · "))
	restyle(p.finish, action, widget.HighImportance)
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
	} else {
		p.r.reader.SetFocus(nil, colorHighlight)
	}
	p.list.Reload(len(p.tags))
	p.list.Select(i)
}

// moveTo puts the cursor on a phrase, if there is one there, and may scroll the text to it.
func (p *phraseList) moveTo(i int, reveal bool) {
	if i < 0 || i >= len(p.tags) || i == p.current {
		return
	}
	if p.focus(i); reveal {
		p.r.reader.Reveal()
	}
	p.list.Reload(len(p.tags))
	p.list.Reveal(i)
}

func (p *phraseList) jump(by int) {
	p.r.reader.Jump(by)
	p.list.Reload(len(p.tags))
}

// startEditing puts the current phrase in the field, to be reworded.
func (p *phraseList) startEditing() {
	if p.current < len(p.tags) {
		p.editing = new(p.tags[p.current])
		p.field.SetText(p.editing.Phrase)
		p.field.CursorColumn = len([]rune(p.editing.Phrase))
		p.r.w.native.Canvas().Focus(p.field)
	}
}

func (p *phraseList) submit(text string) {
	editing := p.editing
	p.leaveField()
	switch {
	case strings.TrimSpace(text) == "":
	case editing != nil:
		p.r.act(func() { p.r.reword(*editing, text) })
	default:
		p.r.act(func() { p.r.add(text) })
	}
}

func (p *phraseList) leaveField() {
	p.editing = nil
	p.field.SetText("")
	p.r.w.native.Canvas().Unfocus()
}

// leaveEditing drops a rewording that was meant for another document.
func (p *phraseList) leaveEditing() {
	if p.editing != nil {
		p.leaveField()
	}
}
