//go:build !headless

package gui

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

const (
	previewRows = 6
	// typingDelay keeps a preview from being made for every letter.
	typingDelay = 200 * time.Millisecond
)

// proposer works out which documents a change would touch.
type proposer func(context.Context, *app.Desk) ([]app.Proposed, error)

// preview lists the documents that a change would touch, before it is made.
type preview struct {
	w       *Window
	content fyne.CanvasObject
	summary *widgets.Label
	list    *widgets.List[*documentRow]
	// optional lets the user leave documents out.
	optional bool
	// onChanged is called when the list starts to be made, is there, or is changed by a click.
	onChanged func()
	// aside, if set, says more of the document at a place in the list.
	aside func(int) string

	proposed []app.Proposed
	dropped  map[library.ID]bool
	ready    bool
	asking   latest
}

func newPreview(w *Window, optional bool) *preview {
	p := &preview{w: w, optional: optional, summary: widgets.NewLabel("", faint), dropped: map[library.ID]bool{}, onChanged: func() {}}
	p.list = widgets.NewList(newTickRow, p.update)
	p.list.OnTapped = func(i int) {
		if id := p.proposed[i].ID; optional {
			p.dropped[id] = !p.dropped[id]
			p.show()
		}
	}
	p.content = stacked(6, p.summary, framed(w, p.list, previewRows, 360))
	return p
}

func (p *preview) update(i int, row *documentRow) {
	doc, title, detail := p.proposed[i], leftward(plain), leftward(faint)
	var box fyne.Resource
	if p.dropped[doc.ID] {
		box, title.Color, detail.Struck = tick(false), colorMuted, true
	} else if p.optional {
		box, detail.Color = tick(true), theme.ColorNameSuccess
	}
	if len(doc.Phrases) == 0 && p.optional {
		doc.Phrases, detail = []string{tr("no new tag")}, leftward(faint)
	}
	phrases := slices.Clone(doc.Phrases)
	for i, phrase := range phrases {
		if slices.Contains(doc.Absent, phrase) {
			phrases[i] += " (" + absence(0) + ")"
		}
	}
	if row.show(doc.Name, title, dotted(phrases...), detail, box); p.aside != nil && p.ready {
		relabel(row.key, p.aside(i), row.lower)
	}
}

// propose makes the list anew, after a delay.
func (p *preview) propose(delay time.Duration, propose proposer) {
	ctx := p.asking.next(p.w.ctx)
	p.ready = false
	p.summary.SetText(tr("Looking…"))
	p.onChanged()
	p.w.after(ctx, delay, func() {
		fetch(ctx, p.w, func(desk *app.Desk) ([]app.Proposed, error) { return propose(ctx, desk) }, func(proposed []app.Proposed) {
			p.proposed, p.ready = proposed, true
			p.show()
		})
	})
}

func (p *preview) kept() []app.Proposed {
	return slices.DeleteFunc(slices.Clone(p.proposed), func(doc app.Proposed) bool { return p.dropped[doc.ID] })
}

// guard keeps a dialog from being confirmed until the list is there, and has a document left.
func (p *preview) guard(box *modal) {
	p.onChanged = func() { box.confirm.SetEnabled(p.ready && len(p.kept()) > 0) }
}

func (p *preview) show() {
	kept, tags := p.kept(), 0
	for _, doc := range kept {
		tags += len(doc.Phrases)
	}
	switch {
	case len(p.proposed) == 0:
		p.summary.SetText(tr("No document would change now."))
	case p.optional:
		p.summary.SetText(dotted(documentCount(len(kept)), counted(tags, "1 tag", "{{.N}} tags"), tr("click a document to leave it out")))
	default:
		p.summary.SetText(counted(len(kept), "This changes 1 document.", "This changes {{.N}} documents."))
	}
	p.list.Reload(len(p.proposed))
	p.onChanged()
}

// askAccepting shows tags that documents could get, below some controls, and gives those that the user leaves ticked.
func (w *Window) askAccepting(title string, controls fyne.CanvasObject, mayFinish bool) *preview {
	p, finish := newPreview(w, true), widgets.NewCheck(tr("Mark them as reviewed"), nil)
	finish.Hidden = !mayFinish
	box := w.ask(question{
		title: title, verb: tr("Accept"), width: 640, content: stacked(10, controls, p.content), extras: []fyne.CanvasObject{finish},
		onClose: p.asking.stop,
		onConfirm: func() {
			kept, reviewed := p.kept(), finish.Checked
			w.apply(tr("Accepted"), func(desk *app.Desk) (app.Step, error) { return desk.Accept(kept, reviewed) })
		},
	})
	p.guard(box)
	return p
}

func bulk(wanted app.Bulk) proposer {
	return func(ctx context.Context, desk *app.Desk) ([]app.Proposed, error) {
		return desk.ProposeAccept(ctx, wanted)
	}
}

// askAccept accepts the suggestions of some documents, or of all for nil.
func (w *Window) askAccept(ids []library.ID) {
	bars, labels := []float32{0, 0.3, 0.5, 0.7, 0.9}, []string{tr("The recommended phrases")}
	for _, bar := range bars[1:] {
		labels = append(labels, tr("Those of {{.Percent}} or more", values{"Percent": percent(float64(bar))}))
	}
	var p *preview
	which := widgets.NewChoice(labels, 0, func(i int) { p.propose(0, bulk(app.Bulk{IDs: ids, MinScore: bars[i]})) })
	p = w.askAccepting(tr("Accept suggestions"), which, true)
	p.propose(0, bulk(app.Bulk{IDs: ids}))
}

// askRule keeps a search as a rule that tags.
func (w *Window) askRule(search string) {
	query, tag, p := widgets.NewField(tr("Words that a document must have")), widgets.NewField(tr("The tag that it then gets")), newPreview(w, false)
	query.Fill(search)
	fields := []*widgets.Field{query, tag}
	if search != "" {
		slices.Reverse(fields)
	}
	rule := func() library.Rule {
		return library.Rule{Query: strings.TrimSpace(query.Text), Tag: strings.TrimSpace(tag.Text)}
	}
	box := w.ask(question{
		title: tr("A rule that tags"), verb: tr("Keep the rule"), width: 640, fields: fields, onClose: p.asking.stop,
		content: stacked(10, note(tr("It tags the documents that match now, and those that you add later. A tag that you have rejected stays rejected.")),
			newForm().with(tr("Search"), query).with(tr("Tag"), tag).Container, p.content),
		onConfirm: func() {
			ctx, kept := w.ctx, rule()
			w.apply(tr("The rule is kept"), func(desk *app.Desk) (app.Step, error) { return desk.AddRule(context.WithoutCancel(ctx), kept) })
		},
	})
	query.OnChanged = func(string) {
		now := rule()
		box.confirm.SetEnabled(now.Query != "" && now.Tag != "")
		p.propose(typingDelay, func(ctx context.Context, desk *app.Desk) ([]app.Proposed, error) {
			if now.Tag = cmp.Or(now.Tag, "…"); library.Fold(now.Query) == "" {
				return nil, nil
			}
			return desk.ProposeRule(ctx, now)
		})
	}
	tag.OnChanged = query.OnChanged
	query.OnChanged(search)
}
