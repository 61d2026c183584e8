//go:build !headless

package gui

import (
	"cmp"

	"fyne.io/fyne/v2"

	"catchword/app"
	"catchword/core/vocab"
	"catchword/widgets"
)

// conceptQuestion asks for a concept, starting from the one with a URI, or else from a search for a phrase.
type conceptQuestion struct {
	title, verb       string
	terms             *app.Terms
	lang, uri, phrase string
	chosen            func(vocab.Concept)
	others            []conceptAction
}

type conceptAction struct {
	label string
	run   func(vocab.Concept)
}

// toSwap makes it the question of what to put in the place of its phrase, or with none, of what to add.
func (q conceptQuestion) toSwap(swap, add, exclude func(vocab.Concept)) conceptQuestion {
	q.title, q.verb, q.chosen = tr("Find a concept"), tr("Add"), add
	if q.phrase != "" {
		q.title, q.verb, q.chosen = tr("In place of “{{.Tag}}”", values{"Tag": q.phrase}), tr("Use it in its place"), swap
		q.others = []conceptAction{{tr("Add it as well"), add}, {tr("Exclude this branch"), exclude}}
	}
	return q
}

func (w *Window) askConcept(q conceptQuestion) {
	if q.terms == nil || q.terms.Empty() {
		w.status.say(tr("No vocabulary is in use."))
		return
	}
	b := newConceptBrowser(w)
	b.terms, b.lang = q.terms, q.lang
	var box *modal
	var buttons []*widgets.Button
	var extras []fyne.CanvasObject
	for _, other := range q.others {
		extra := button(other.label, nil, b.withCurrent(func(c vocab.Concept) {
			box.hide()
			other.run(c)
		}))
		buttons, extras = append(buttons, extra), append(extras, extra)
	}
	box = w.ask(question{
		title: q.title, verb: q.verb, width: 820, fields: []*widgets.Field{b.field}, extras: extras, onClose: b.finding.stop,
		content: card(inset(1, 1, atLeast(0, min(400, w.native.Canvas().Size().Height-160), b.content))), onConfirm: b.withCurrent(q.chosen),
	})
	b.onMoved = func(found bool) {
		for _, button := range append(buttons, box.confirm) {
			button.SetEnabled(found)
		}
	}
	if _, known := q.terms.Concept(q.uri, q.lang); known {
		b.centre(q.uri)
	} else {
		b.describe()
		b.field.Fill(vocab.Subdivisions(cmp.Or(q.phrase, " "))[0])
		b.field.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}
