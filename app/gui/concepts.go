//go:build !headless

package gui

import (
	"cmp"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/vocab"
	"catchword/library"
	"catchword/widgets"
)

// conceptStrip stands below a list of phrases, and says what the vocabulary has on the current one.
// Its height is fixed, so that the list stays still as the cursor moves.
type conceptStrip struct {
	content    fyne.CanvasObject
	scope, kin *widgets.Label
}

func newConceptStrip(w *Window, lookUp func()) *conceptStrip {
	s := &conceptStrip{scope: widgets.NewLabel("", wrapped(faint, 2)), kin: widgets.NewLabel("", leftward(linked))}
	text := container.NewBorder(nil, nil, nil, container.NewCenter(w.iconButton(tr("Look it up in the vocabulary…"), ownIcon("concept"), lookUp)), stacked(0, s.kin, s.scope))
	s.content = stacked(0, hairline(), padded(5, 5, 13, 7, text))
	s.content.Hide()
	return s
}

func (s *conceptStrip) show(terms *app.Terms, lang string, phrase library.Suggestion) {
	if !s.content.Visible() {
		return
	}
	c, known := terms.Concept(phrase.URI, lang)
	switch {
	case known:
		broader := unlessZero(len(c.Broader), tr("Under {{.Terms}}", values{"Terms": linkLabels(c.Broader)}))
		narrower := unlessZero(len(c.Narrower), counted(len(c.Narrower), "1 narrower", "{{.N}} narrower"))
		usedFor := unlessZero(len(c.Alternatives), tr("Used for {{.Terms}}", values{"Terms": dotted(c.Alternatives...)}))
		s.set(cmp.Or(dotted(broader, narrower), c.Vocabulary), cmp.Or(c.ScopeNote, usedFor, tr("The vocabulary has no note on it.")))
	case phrase.URI != "":
		s.set(tr("A concept of a vocabulary that is not loaded"), phrase.URI)
	case isControlled(terms, lang, phrase):
		s.set(tr("A subdivided heading"), tr("Its first part is a concept."))
	default:
		s.set(tr("A free phrase"), tr("Press K to find a concept to take its place."))
		s.kin.Set(s.kin.Text(), leftward(faint))
	}
}

func (s *conceptStrip) set(kin, scope string) {
	s.kin.Set(kin, leftward(linked))
	s.scope.SetText(scope)
}

var conceptIcon = sync.OnceValue(func() fyne.Resource { return theme.NewColoredResource(ownIcon("concept"), colorViolet) })

// conceptMark is the icon of a concept, or nil for a free phrase.
func conceptMark(concept bool) fyne.Resource {
	if concept {
		return conceptIcon()
	}
	return nil
}

// isControlled reports whether a phrase is a concept, or one with subdivisions.
func isControlled(terms *app.Terms, lang string, phrase library.Suggestion) bool {
	if phrase.URI != "" || terms == nil || !strings.Contains(phrase.Phrase, vocab.Separator) {
		return phrase.URI != ""
	}
	_, controlled := terms.Heading(phrase.Phrase, "", lang)
	return controlled
}

// askSubdivision completes from the vocabularies, which have the usual subdivisions among their terms.
func (w *Window) askSubdivision(phrase string, from lookup, chosen func(subdivision string)) {
	w.askPhrase(tr("Subdivide “{{.Tag}}”", values{"Tag": phrase}),
		tr("A topic, place, period or form that narrows it, as in “Libraries -- Italy”."), tr("Add"), chosen).lookup = from
}

func (w *Window) onBranch(terms *app.Terms, uri, lang string, action func(vocab.Concept)) {
	if concept, known := terms.Concept(uri, lang); known {
		action(concept)
	} else {
		w.status.say(tr("Only a concept has a branch to exclude."))
	}
}

func (r *reviewPane) lookUp(tag library.Tag) {
	r.w.askConcept(conceptQuestion{terms: r.terms, lang: r.doc.Lang, uri: tag.URI, phrase: tag.Phrase}.toSwap(
		func(c vocab.Concept) { r.act(func() { r.reword(tag, c.URI) }) },
		func(c vocab.Concept) { r.act(func() { r.add(c.URI) }) },
		func(c vocab.Concept) { r.w.exclude(c, true) }))
}

func (r *reviewPane) subdivide(tag library.Tag) {
	if tag.Phrase == "" {
		return
	}
	r.w.askSubdivision(tag.Phrase, r.lookup, func(subdivision string) {
		r.act(func() {
			r.edit(func(doc *library.Document) { r.terms.Subdivide(doc, tag, subdivision) })
			r.phrases.moveTo(r.phrases.find(tag.Phrase+vocab.Separator+strings.Trim(subdivision, "- ")), false)
		})
	})
}

func (r *reviewPane) exclude(tag library.Tag) {
	r.w.onBranch(r.terms, tag.URI, r.doc.Lang, func(c vocab.Concept) { r.w.exclude(c, true) })
}

func (r *reviewPane) lookup() (*app.Terms, string) {
	if r.doc == nil {
		return r.w.lookup()
	}
	return r.terms, r.doc.Lang
}

// lookup gives the vocabularies to complete from, which may be nil, and the language to show their terms in.
type lookup func() (terms *app.Terms, lang string)

func (w *Window) lookup() (*app.Terms, string) { return w.terms, speaking.language.String() }
