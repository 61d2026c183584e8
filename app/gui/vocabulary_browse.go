//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/core/vocab"
	"catchword/widgets"
)

// browsePane is the browser on the vocabularies' screen.
type browsePane struct {
	*conceptBrowser
	whole         *fyne.Container
	filled, empty fyne.CanvasObject
	excluding     *widgets.Button
}

func newBrowsePane(w *Window) *browsePane {
	p := &browsePane{conceptBrowser: newConceptBrowser(w), whole: container.NewStack()}
	p.lang, p.excluding = speaking.language.String(), button("", nil, p.withCurrent(p.toggle))
	p.field.OnSubmitted = func(string) { w.native.Canvas().Unfocus() }
	p.onMoved = func(found bool) {
		label := tr("Exclude this branch")
		if c, _ := p.current(); p.isExcluded(c) {
			label = tr("Allow again")
		}
		p.excluding.Restyle(label, p.excluding.Importance)
		p.excluding.SetEnabled(found)
	}
	p.filled = between(nothing(), on(colorPaper, p.conceptBrowser.content), stacked(0, hairline(), inset(8, 10, beside(nothing(), p.excluding))))
	p.empty = message(glyph(ownIcon("concept")), tr("No vocabulary is in use."), "", button(tr("Add a vocabulary…"), theme.ContentAddIcon(), w.addVocabulary))
	return p
}

func (p *browsePane) content() fyne.CanvasObject { return p.whole }

func (p *browsePane) isExcluded(c vocab.Concept) bool {
	return slices.Contains(p.w.desk.Library.Policy().Control.Excluded, c.URI)
}

func (p *browsePane) toggle(c vocab.Concept) { p.w.exclude(c, !p.isExcluded(c)) }

func (p *browsePane) refresh() {
	if p.w.terms == nil || p.w.terms.Empty() {
		replace(p.whole, p.empty)
	} else if replace(p.whole, p.filled); p.terms != p.w.terms {
		p.terms = p.w.terms
		p.list.set(p.list.items, p.list.cursor)
	}
}

func (p *browsePane) bindings() []binding {
	return append(p.list.bindings(),
		bind(tr("Find a concept"), "/", func() { p.w.native.Canvas().Focus(p.field) }),
		bind(tr("Show the terms around it"), "", p.enter, fyne.KeyRight),
		bind(tr("Go back"), "", p.back, fyne.KeyLeft),
		bind(tr("Exclude this branch"), "x", p.withCurrent(p.toggle)))
}
