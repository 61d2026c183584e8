//go:build !headless

package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

const completions = 6

// completer is a field for a tag, which offers the user's own as they type.
// Its menu is no pop-up, because Fyne's would take the keyboard from the field.
type completer struct {
	w      *Window
	field  *widgets.Field
	list   *widgets.List[*facetRow]
	menu   *fyne.Container
	holder *fyne.Container
	// nearby, if set, gives phrases that are offered after the user's tags.
	nearby  func() []string
	chosen  func(phrase string)
	onLeave func()

	// offers start with what was typed, so that Enter never takes a tag that the user has not seen.
	offers  []app.Facet
	current int
	asking  latest
}

// facetRow shows a name and a count.
type facetRow struct {
	widgets.Row
	label, count *widgets.Label
	line         *fyne.Container
}

func newFacetRow() *facetRow {
	row := &facetRow{label: widgets.NewLabel("", leftward(plain)), count: widgets.NewLabel("", numeral)}
	row.line = container.NewBorder(nil, nil, nil, row.count, row.label)
	row.Content = inset(5, 8, row.line)
	row.ExtendBaseWidget(row)
	return row
}

func (row *facetRow) show(label, count string) {
	row.label.SetText(label)
	relabel(row.count, count, row.line)
}

func newCompleter(w *Window, placeholder string, chosen func(phrase string)) *completer {
	c := &completer{w: w, field: widgets.NewField(placeholder), chosen: chosen}
	c.list = widgets.NewList(newFacetRow, c.update)
	c.list.OnTapped = func(i int) { c.choose(c.offers[i].Label) }
	c.menu = container.NewStack(widgets.NewFill(theme.ColorNameInputBorder, 7), inset(1, 1, widgets.NewFill(theme.ColorNameMenuBackground, 6)), inset(6, 0, c.list))
	c.menu.Hidden = true
	c.field.SetIcon(theme.ContentAddIcon())
	c.field.OnChanged, c.field.OnKey, c.field.OnEscape = c.typed, c.key, c.leave
	c.field.OnSubmitted = c.choose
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
	switch offer := c.offers[i]; {
	case offer.Count > 0:
		row.show(offer.Label, figure(offer.Count))
	case i == 0:
		row.show(offer.Label, tr("as typed"))
	default:
		row.show(offer.Label, tr("suggested"))
	}
}

func (c *completer) typed(text string) {
	ctx := c.asking.next(c.w.ctx)
	if text = strings.TrimSpace(text); text == "" || c.w.desk == nil {
		c.offer(nil)
		return
	}
	offers := []app.Facet{{Label: text}}
	c.offer(append(offers, c.stillFitting(text)...))
	fetch(ctx, c.w, func(desk *app.Desk) ([]app.Facet, error) { return desk.Complete(text, completions) }, func(found []app.Facet) {
		if c.current == 0 { // Once the user is picking, the rows stay put.
			c.offer(c.withNearby(append(offers, found...)))
		}
	})
}

// stillFitting keeps the menu from blinking while the next offers are looked up.
func (c *completer) stillFitting(text string) []app.Facet {
	return slices.DeleteFunc(slices.Clone(c.offers[min(len(c.offers), 1):]), func(f app.Facet) bool { return !starts(f.Label, text) })
}

// starts reports whether a word of a phrase starts with some text.
func starts(phrase, text string) bool {
	return strings.Contains(" "+library.Fold(phrase), " "+library.Fold(text))
}

func (c *completer) withNearby(offers []app.Facet) []app.Facet {
	if c.nearby != nil {
		for _, phrase := range c.nearby() {
			offered := slices.ContainsFunc(offers, func(f app.Facet) bool { return library.Fold(f.Label) == library.Fold(phrase) })
			if len(offers) <= completions && !offered && starts(phrase, offers[0].Label) {
				offers = append(offers, app.Facet{Label: phrase})
			}
		}
	}
	return offers
}

func (c *completer) offer(offers []app.Facet) {
	if len(offers) > 1 && offers[1].Label == offers[0].Label {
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
		c.choose(c.offers[c.current].Label)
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
func (w *Window) askPhrase(title, explanation, verb string, chosen func(phrase string)) {
	var box *modal
	c := newCompleter(w, tr("Type a phrase"), func(phrase string) {
		box.hide()
		chosen(phrase)
	})
	c.field.SetIcon(nil)
	box = w.ask(question{
		title: title, verb: verb, fields: []*widgets.Field{c.field},
		content: stacked(10, c.field, c.over(atLeast(0, c.list.Height(4)+6, note(explanation)))),
		onConfirm: func() {
			if len(c.offers) > 0 {
				chosen(c.offers[c.current].Label)
			}
		},
	})
}
