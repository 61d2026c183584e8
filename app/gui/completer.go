//go:build !headless

package gui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

const completions, conceptCompletions = 6, 10

// completer is a field for a tag, which offers the user's own and the vocabularies' concepts as they type.
// Its menu is no pop-up, because Fyne's would take the keyboard from the field.
type completer struct {
	w      *Window
	field  *widgets.Field
	list   *widgets.List[*facetRow]
	menu   *fyne.Container
	holder *fyne.Container
	// nearby, if set, gives phrases that are offered after the user's tags.
	nearby func() []offer
	lookup lookup
	// chosen is given a concept as its URI if byURI is set, since two may have one label.
	chosen  func(phrase string)
	byURI   bool
	onLeave func()

	// offers start with what was typed, so that Enter never takes a tag that the user has not seen.
	offers  []offer
	current int
	asking  latest
}

// offer is a completion. A concept has a URI, and via if another of its labels matched.
type offer struct {
	app.Facet
	uri, via string
	// aside describes one that a method suggested.
	aside string
}

func suggestedOffer(phrase, mark string) offer {
	return offer{Label: phrase, aside: cmp.Or(mark, tr("suggested"))}
}

func newCompleter(w *Window, placeholder string, chosen func(phrase string)) *completer {
	c := &completer{w: w, field: widgets.NewField(placeholder), chosen: chosen, lookup: w.lookup}
	c.list = widgets.NewList(newAsideRow, c.update)
	c.list.OnTapped = func(i int) { c.choose(c.phrase(i)) }
	c.menu = container.NewStack(widgets.NewFill(theme.ColorNameInputBorder, 7), inset(1, 1, widgets.NewFill(theme.ColorNameMenuBackground, 6)), inset(6, 0, c.list))
	c.menu.Hidden = true
	c.field.SetIcon(theme.ContentAddIcon())
	c.field.OnChanged, c.field.OnKey, c.field.OnEscape = c.typed, c.key, c.leave
	c.field.OnSubmitted, c.field.TakesTab = c.choose, true
	return c
}

// over lets the menu drop over what lies below the field.
func (c *completer) over(below fyne.CanvasObject) fyne.CanvasObject { return c.overInset(below, 0) }

func (c *completer) overInset(below fyne.CanvasObject, margin float32) fyne.CanvasObject {
	c.holder = container.New(dropLayout{c, margin}, below, c.menu)
	return c.holder
}

type dropLayout struct {
	*completer
	margin float32
}

func (dropLayout) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

func (d dropLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	d.menu.Move(fyne.NewPos(d.margin, -6))
	d.menu.Resize(fyne.NewSize(size.Width-2*d.margin, min(d.list.Height(len(d.offers))+12, size.Height+6)))
}

func (c *completer) update(i int, row *facetRow) {
	offer := c.offers[i]
	if setIcon(row.mark, conceptMark(offer.uri != "")) {
		arrange(row.name)
	}
	switch {
	case offer.Count > 0:
		row.show(offer.Label, figure(offer.Count))
	case offer.uri != "":
		row.show(offer.Label, viaText(offer.via))
	default:
		row.show(offer.Label, cmp.Or(offer.aside, tr("as typed")))
	}
}

func (c *completer) phrase(i int) string {
	if c.byURI && c.offers[i].uri != "" {
		return c.offers[i].uri
	}
	return c.offers[i].Label
}

func (c *completer) typed(text string) {
	ctx := c.asking.next(c.w.ctx)
	if text = strings.TrimSpace(text); text == "" || c.w.desk == nil {
		c.offer(nil)
		return
	}
	c.offer(append([]offer{{Label: text}}, c.stillFitting(text)...))
	terms, lang := c.lookup()
	fetch(ctx, c.w, func(desk *app.Desk) ([]offer, error) { return offersFor(desk, terms, lang, text) }, func(found []offer) {
		if c.current == 0 { // Once the user is picking, the rows stay put.
			c.offer(c.withNearby(found))
		}
	})
}

// offersFor lists what a text would be stored as, the user's tags that go on from it, and then other concepts.
func offersFor(desk *app.Desk, terms *app.Terms, lang, text string) (offers []offer, err error) {
	add := func(o offer) {
		i := slices.IndexFunc(offers, func(other offer) bool { return other.uri == o.uri && (o.uri != "" || other.Label == o.Label) })
		if i < 0 {
			offers = append(offers, o)
		} else {
			offers[i].Count = max(offers[i].Count, o.Count)
		}
	}
	tags, err := desk.Complete(text, completions)
	for _, tag := range slices.Insert(tags, 0, app.Facet{Label: text}) {
		o := offer{Facet: tag}
		if terms != nil {
			linked := terms.Link(library.Decision{Phrase: tag.Label}, lang)
			if o.Label, o.uri = linked.Phrase, linked.URI; library.Fold(o.Label) != library.Fold(tag.Label) {
				o.via = tag.Label
			}
		}
		add(o)
	}
	if terms != nil {
		for _, concept := range terms.Complete(text, lang, conceptCompletions) {
			add(offer{Label: concept.Label, uri: concept.URI, via: viaOf(concept, text)})
		}
	}
	return offers, err
}

// stillFitting keeps the menu from blinking while the next offers are looked up.
func (c *completer) stillFitting(text string) []offer {
	return slices.DeleteFunc(slices.Clone(c.offers[min(len(c.offers), 1):]), func(o offer) bool { return !starts(o.Label+" "+o.via, text) })
}

// starts reports whether a word of a phrase starts with some text.
func starts(phrase, text string) bool {
	return strings.Contains(" "+library.Fold(phrase), " "+library.Fold(text))
}

func (c *completer) withNearby(offers []offer) []offer {
	if c.nearby != nil {
		for _, near := range c.nearby() {
			offered := slices.ContainsFunc(offers, func(o offer) bool { return library.Fold(o.Label) == library.Fold(near.Label) })
			if len(offers) <= completions && !offered && starts(near.Label, c.field.Text) {
				offers = append(offers, near)
			}
		}
	}
	return offers
}

func (c *completer) offer(offers []offer) {
	if len(offers) > 1 && offers[1].Label == offers[0].Label && offers[0].uri == "" {
		offers = offers[1:]
	}
	c.offers, c.current = offers, 0
	c.list.Reload(len(offers))
	c.list.Select(0)
	widgets.Show(c.menu, len(offers) > 0)
	arrange(c.holder)
}

func (c *completer) key(key fyne.KeyName) bool {
	switch {
	case len(c.offers) == 0:
		return false
	case key == fyne.KeyDown || key == fyne.KeyTab:
		c.current = (c.current + 1) % len(c.offers)
	case key == fyne.KeyUp:
		c.current = (c.current + len(c.offers) - 1) % len(c.offers)
	case slices.Contains(enterKeys, key):
		c.choose(c.phrase(c.current))
		return true
	default:
		return false
	}
	c.list.Select(c.current)
	c.list.Reveal(c.current)
	return true
}

func (c *completer) choose(phrase string) {
	if phrase = strings.TrimSpace(phrase); phrase != "" {
		c.chosen(phrase)
	}
	c.leave()
}

func (c *completer) leave() {
	c.field.SetText("")
	if c.w.native.Canvas().Focused() == c.field {
		c.w.native.Canvas().Unfocus()
	}
	if c.onLeave != nil {
		c.onLeave()
	}
}

// askPhrase asks for one phrase, with the user's tags as completions.
func (w *Window) askPhrase(title, explanation, verb string, chosen func(phrase string)) *completer {
	var box *modal
	c := newCompleter(w, tr("Type a phrase"), func(phrase string) {
		box.hide()
		chosen(phrase)
	})
	c.field.SetIcon(nil)
	c.lookup = func() (*app.Terms, string) { return nil, "" } // An alias or a block is for the phrase as typed.
	box = w.ask(question{
		title: title, verb: verb, fields: []*widgets.Field{c.field},
		content: stacked(10, c.field, c.over(atLeast(0, c.list.Height(4)+6, note(explanation)))),
		onConfirm: func() {
			if len(c.offers) > 0 {
				chosen(c.phrase(c.current))
			}
		},
	})
	return c
}
