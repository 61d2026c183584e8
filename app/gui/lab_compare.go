//go:build !headless

package gui

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/method"
	"catchword/library"
	"catchword/widgets"
)

const (
	phrasesCompared = 15
	// A column is wider if it has to mark phrases that are not in the text.
	columnWidth, markedColumnWidth = 180, 260
)

// comparePane shows several methods' phrases for the open document, a column each.
type comparePane struct {
	w            *Window
	lab          *labScreen
	whole, body  *fyne.Container
	filled, none fyne.CanvasObject
	name         *widgets.Label
	save         *widgets.Button
	scroll       *container.Scroll
	lists        []*widgets.List[*facetRow]
	titles       []*widgets.Label

	comparison app.Comparison
	// asked says what is shown or on its way, so that other changes in the library cost nothing here.
	asked        string
	shown        library.ID
	column, rank int
	comparing    latest
}

func newComparePane(w *Window, lab *labScreen) *comparePane {
	p := &comparePane{w: w, lab: lab, whole: container.NewStack(), body: container.NewStack(), name: widgets.NewLabel("", leftward(strong))}
	p.save, p.scroll = saveButton(p.askToSave), container.NewHScroll(nothing())
	header := beside(p.name,
		w.iconButton(tr("Previous document"), theme.NavigateBackIcon(), func() { p.step(-1) }),
		w.iconButton(tr("Next document"), theme.NavigateNextIcon(), func() { p.step(+1) }), p.save)
	legend := widgets.NewLabel(tr("Green is your tag, and bold is shared by most methods. Click a phrase to find it in each list, and press A to keep it."), faint)
	p.filled = between(inset(10, 20, header), inset(0, 20, p.body), inset(8, 20, legend))
	p.none = message(glyph(ownIcon("flask")), tr("No document is open"), tr("Open one in the library, and come back to see what each method makes of it."))
	return p
}

func (p *comparePane) content() fyne.CanvasObject { return p.whole }

func (p *comparePane) bindings() []binding {
	move := func(columns, ranks int) func() { return func() { p.moveTo(p.column+columns, p.rank+ranks) } }
	return []binding{
		bind(tr("Next phrase"), "", move(0, +1), fyne.KeyDown),
		bind(tr("Previous phrase"), "", move(0, -1), fyne.KeyUp),
		bind(tr("Next method"), "", move(+1, 0), fyne.KeyRight),
		bind(tr("Previous method"), "", move(-1, 0), fyne.KeyLeft),
		bind(tr("Accept the phrase"), "a ", p.accept),
		bind(tr("Next document"), "n", func() { p.step(+1) }, fyne.KeyPageDown),
		bind(tr("Previous document"), "p", func() { p.step(-1) }, fyne.KeyPageUp),
		bind(tr("Save as CSV…"), "s", p.askToSave),
	}
}

func (p *comparePane) step(by int) {
	if p.w.documents.step(by) {
		p.refresh()
	}
}

func (p *comparePane) refresh() {
	doc, methods := p.w.review.doc, p.lab.methods
	if review := p.w.review; review.id != 0 && !review.ready() {
		review.inTurn(p.refresh)
		return
	}
	if doc == nil {
		p.asked, p.comparison = "", nil
		replace(p.whole, p.none)
		return
	}
	asked := fmt.Sprint(doc.ID, doc.Lang, doc.Style, doc.Decisions, methods, p.lab.lessons)
	if asked == p.asked {
		return
	}
	p.name.SetText(app.Name(&doc.Entry))
	if p.asked = asked; doc.ID != p.shown {
		p.shown, p.comparison, p.column, p.rank = doc.ID, nil, 0, 0
		replace(p.body, message(glyph(theme.HistoryIcon()), tr("Running the methods…"), p.lab.chosenNames()))
	}
	p.save.Disable()
	replace(p.whole, p.filled)
	ctx, id := p.comparing.next(p.w.ctx), doc.ID
	attempt(ctx, p.w, func(desk *app.Desk) (app.Comparison, error) {
		return desk.Lab().Compare(ctx, id, methods, phrasesCompared)
	}, func(comparison app.Comparison, err error) {
		if err == nil {
			p.show(comparison)
			return
		}
		p.comparison = nil
		replace(p.body, message(glyph(theme.WarningIcon()), tr("That did not work"), explain(err)))
	})
}

func (p *comparePane) show(comparison app.Comparison) {
	p.comparison, p.lists, p.titles = comparison, nil, nil
	columns := container.NewGridWithRows(1)
	for column, list := range comparison {
		phrases := widgets.NewList(newFacetRow, func(rank int, row *facetRow) { showCompared(list.Phrases[rank], len(comparison), row) })
		phrases.OnTapped = func(rank int) { p.moveTo(column, rank) }
		phrases.Picked = func(rank int) bool { current, _ := p.current(); return list.Phrases[rank].Key == current.Key }
		phrases.Reload(len(list.Phrases))
		body := fyne.CanvasObject(phrases)
		if len(list.Phrases) == 0 {
			body = inset(6, 14, container.NewVBox(prose(whyNoPhrases(list.Err), faint)))
		}
		took := tr("{{.N}} ms", values{"N": figure(int(max(list.Took/time.Millisecond, 1)))})
		p.titles = append(p.titles, widgets.NewLabel(methodName(list.Method), leftward(strong)))
		title := beside(p.titles[column], widgets.NewLabel(took, numeral))
		width := float32(columnWidth)
		if slices.ContainsFunc(list.Phrases, func(phrase app.ComparedPhrase) bool { return len(phrase.Spans) == 0 }) {
			width = markedColumnWidth
		}
		columns.Objects = append(columns.Objects, atLeast(width, 0, card(between(stacked(0, inset(8, 14, title), hairline()), inset(5, 0, body), nothing()))))
		p.lists = append(p.lists, phrases)
	}
	p.scroll.Content = columns
	p.save.Enable()
	replace(p.body, p.scroll)
	relayout(p.scroll)
	p.moveTo(min(p.column, len(comparison)-1), p.rank)
}

func whyNoPhrases(err error) string {
	switch {
	case errors.Is(err, method.ErrLanguage):
		return tr("It does not work in this document’s language.")
	case err != nil:
		return explain(err)
	}
	return tr("No phrases to offer")
}

func showCompared(phrase app.ComparedPhrase, methods int, row *facetRow) {
	look, shared := leftward(plain), ""
	if look.Bold = phrase.Methods > 1 && 2*phrase.Methods > methods; phrase.Methods > 1 {
		shared = figure(phrase.Methods) + "/" + figure(methods)
	}
	if phrase.State.Kept() {
		look.Color = theme.ColorNameSuccess
	} else if phrase.State == library.Rejected {
		look.Struck, look.Color = true, colorMuted
	}
	row.show(phrase.Phrase, dotted(absence(len(phrase.Spans)), shared))
	row.label.Set(phrase.Phrase, look)
}

func (p *comparePane) current() (phrase app.ComparedPhrase, ok bool) {
	if p.column < len(p.comparison) && p.rank < len(p.comparison[p.column].Phrases) {
		return p.comparison[p.column].Phrases[p.rank], true
	}
	return phrase, false
}

func (p *comparePane) moveTo(column, rank int) {
	if column < 0 || column >= len(p.comparison) {
		return
	}
	p.column, p.rank = column, max(min(rank, len(p.comparison[column].Phrases)-1), 0)
	for i, list := range p.lists {
		look := leftward(strong)
		if i == column {
			look.Color = theme.ColorNamePrimary
		}
		p.titles[i].Set(p.titles[i].Text(), look)
		list.Select(-1)
	}
	p.lists[column].Reveal(p.rank)
	width := p.scroll.Content.Size().Width / float32(len(p.lists))
	left := width * float32(column)
	p.scroll.ScrollToOffset(fyne.NewPos(min(max(p.scroll.Offset.X, left+width-p.scroll.Size().Width), left), 0))
}

func (p *comparePane) accept() {
	if phrase, ok := p.current(); ok && p.shown == p.w.review.id {
		p.w.review.act(func() {
			p.w.review.add(phrase.Phrase)
			p.refresh()
		})
	}
}

func (p *comparePane) askToSave() {
	if p.comparison != nil {
		p.w.askToSave("comparison", p.comparison.Table)
	}
}
