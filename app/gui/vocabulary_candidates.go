//go:build !headless

package gui

import (
	"context"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"catchword/app"
	"catchword/core/vocab"
)

const candidatesShown = 300

// candidatesPane lists the frequent free phrases that a thesaurus might want.
type candidatesPane struct {
	w        *Window
	whole    *fyne.Container
	filled   fyne.CanvasObject
	list     *roster[app.TermCandidate, *facetRow]
	counting survey
}

func newCandidatesPane(w *Window) *candidatesPane {
	p := &candidatesPane{w: w, whole: container.NewStack(awaiting(tr("Looking…")))}
	p.list = newRoster(newFacetRow, func(c app.TermCandidate, row *facetRow) {
		row.show(c.Phrase, dotted(unlessZero(c.Kept, counted(c.Kept, "your tag on 1", "your tag on {{.N}}")), documentCount(c.Documents)))
	})
	actions := container.NewHBox()
	for _, b := range p.bindings()[:3] {
		actions.Add(button(b.label, nil, b.action))
	}
	p.filled = container.New(columnLayout{width: 720, fills: true}, between(
		inset(14, 0, note(tr("These phrases recur in your documents, and no vocabulary in use has them. Those that you give as tags come first."))),
		card(inset(6, 0, p.list)), inset(12, 0, actions)))
	return p
}

func (p *candidatesPane) content() fyne.CanvasObject { return p.whole }

func (p *candidatesPane) bindings() []binding {
	w := p.w
	return append([]binding{
		bind(tr("Show its documents"), "", p.list.withCurrent(func(c app.TermCandidate) {
			w.browse(app.View{})
			w.documents.search.SetText(c.Phrase)
		}), enterKeys...),
		bind(tr("Make it stand for a concept…"), "k", p.list.withCurrent(p.askConcept)),
		bind(tr("Save as CSV…"), "s", p.save),
	}, p.list.bindings()...)
}

func (p *candidatesPane) refresh() {
	resurvey(&p.counting, p.w, func(ctx context.Context, desk *app.Desk) ([]app.TermCandidate, error) {
		return desk.TermCandidates(ctx, candidatesShown)
	}, p.show)
}

func (p *candidatesPane) show(candidates []app.TermCandidate) {
	if p.list.set(candidates, p.list.cursor); len(candidates) > 0 {
		replace(p.whole, p.filled)
	} else {
		replace(p.whole, message(glyph(ownIcon("concept")), tr("No candidates yet"), tr("Phrases that several documents have, and no vocabulary in use, are listed here.")))
	}
}

func (p *candidatesPane) askConcept(c app.TermCandidate) {
	w := p.w
	w.askConcept(conceptQuestion{
		title: tr("The concept that “{{.Tag}}” stands for", values{"Tag": c.Phrase}), verb: tr("Use it in its place"),
		terms: w.terms, lang: speaking.language.String(), phrase: c.Phrase,
		chosen: func(concept vocab.Concept) {
			w.apply(tr("“{{.Alias}}” now stands for “{{.Tag}}”", values{"Alias": c.Phrase, "Tag": concept.Label}), func(desk *app.Desk) (app.Step, error) {
				return desk.MergeTags([]string{c.Phrase}, concept.Label)
			})
		},
	})
}

func (p *candidatesPane) save() {
	table := app.Table{Columns: []string{"phrase", "documents", "tagged"}}
	for _, c := range p.list.items {
		table.Rows = append(table.Rows, []app.Cell{{Text: c.Phrase}, {Text: strconv.Itoa(c.Documents), IsNumber: true}, {Text: strconv.Itoa(c.Kept), IsNumber: true}})
	}
	p.w.askToSave("candidates", func() app.Table { return table })
}
