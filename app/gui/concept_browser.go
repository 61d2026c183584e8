//go:build !headless

package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/vocab"
	"catchword/widgets"
)

const conceptsFound = 60

// conceptBrowser finds concepts by their labels, and walks from one to its broader, narrower and related ones.
type conceptBrowser struct {
	w       *Window
	content fyne.CanvasObject
	field   *widgets.Field
	list    *roster[kin, *facetRow]
	detail  *fyne.Container
	scroll  *container.Scroll
	// onMoved is told whether a concept is under the cursor.
	onMoved func(bool)

	terms *app.Terms
	lang  string
	// trail has the concepts that the list was centred on, the present one last.
	trail   []string
	finding latest
}

// kin is a concept, and what it is to the one in the centre or to a search.
type kin struct {
	vocab.Link
	relation string
}

func newConceptBrowser(w *Window) *conceptBrowser {
	b := &conceptBrowser{w: w, field: widgets.NewField(tr("Find a concept")), detail: stacked(10), onMoved: func(bool) {}}
	b.list = newRoster(newAsideRow, b.update)
	b.list.onMoved = b.describe
	b.list.OnTapped = func(i int) {
		if i == b.list.cursor {
			b.enter()
		} else {
			b.list.moveTo(i)
		}
	}
	b.field.SetIcon(theme.SearchIcon())
	b.field.OnChanged, b.field.OnKey = b.find, b.key
	b.scroll = container.NewVScroll(inset(12, 18, b.detail))
	hint := widgets.NewLabel(tr("Right, or a second click, shows the terms around one. Left goes back."), wrapped(faint, 2))
	b.content = widgets.NewDock(between(inset(10, 10, b.field), b.list, inset(6, 14, hint)), atLeast(200, 0, b.scroll), 360, false)
	return b
}

func (b *conceptBrowser) update(k kin, row *facetRow) {
	row.show(k.Label, k.relation)
	look := leftward(plain)
	look.Bold = b.field.Text == "" && len(b.trail) > 0 && k.URI == b.trail[len(b.trail)-1]
	if look.Struck = b.terms.Excluded(k.URI); look.Struck {
		look.Color = colorMuted
	}
	row.label.Set(k.Label, look)
}

// key leaves Left and Right to the field while they can move in its text.
func (b *conceptBrowser) key(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyRight && b.field.CursorColumn >= len([]rune(b.field.Text)):
		b.enter()
	case key == fyne.KeyLeft && b.field.Text == "":
		b.back()
	default:
		return b.list.key(key)
	}
	return true
}

func (b *conceptBrowser) enter() {
	if k, ok := b.list.current(); ok {
		b.centre(k.URI)
	}
}

func (b *conceptBrowser) back() {
	if len(b.trail) > 1 {
		b.trail = b.trail[:len(b.trail)-1]
		b.find("")
	}
}

func (b *conceptBrowser) centre(uri string) {
	b.trail = slices.Compact(append(b.trail, uri))
	b.field.SetText("")
	b.find("")
}

// find lists the concepts for some typed words, or for none those around the centre.
func (b *conceptBrowser) find(text string) {
	ctx, terms, lang := b.finding.next(b.w.ctx), b.terms, b.lang
	if strings.TrimSpace(text) == "" {
		b.list.set(b.around())
		return
	}
	fetch(ctx, b.w, func(*app.Desk) (found []kin, _ error) {
		for _, c := range terms.Complete(text, lang, conceptsFound) {
			found = append(found, kin{vocab.Link{URI: c.URI, Label: c.Label}, viaText(viaOf(c, text))})
		}
		return found, nil
	}, func(found []kin) { b.list.set(found, 0) })
}

// viaOf is the other label that a concept was found by, unless its own fits what was typed.
func viaOf(c vocab.Concept, typed string) string {
	if starts(c.Label, typed) {
		return ""
	}
	return c.Via
}

func viaText(via string) string {
	return unlessZero(len(via), tr("for “{{.Label}}”", values{"Label": via}))
}

func (b *conceptBrowser) around() (all []kin, centre int) {
	if len(b.trail) == 0 {
		return nil, 0
	}
	c, known := b.terms.Concept(b.trail[len(b.trail)-1], b.lang)
	add := func(relation string, links ...vocab.Link) {
		for _, link := range links {
			all = append(all, kin{link, relation})
		}
	}
	if known {
		add(tr("broader"), c.Broader...)
		add("", vocab.Link{URI: c.URI, Label: c.Label})
		add(tr("narrower"), c.Narrower...)
		add(tr("related"), c.Related...)
	}
	return all, len(c.Broader)
}

func (b *conceptBrowser) current() (vocab.Concept, bool) {
	if k, ok := b.list.current(); ok {
		return b.terms.Concept(k.URI, b.lang)
	}
	return vocab.Concept{}, false
}

func (b *conceptBrowser) withCurrent(action func(vocab.Concept)) func() {
	return func() {
		if concept, ok := b.current(); ok {
			action(concept)
		}
	}
}

func (b *conceptBrowser) describe() {
	c, ok := b.current()
	switch b.onMoved(ok); {
	case ok:
		b.detail.Objects = conceptDetails(c, b.terms.Excluded(c.URI))
	case b.field.Text != "":
		b.detail.Objects = []fyne.CanvasObject{note(tr("No concept has such a label. Try fewer letters, or another word."))}
	default:
		b.detail.Objects = []fyne.CanvasObject{note(tr("Type the start of any word of a label."))}
	}
	b.scroll.Offset.Y = 0
	relayout(b.scroll)
}

func conceptDetails(c vocab.Concept, excluded bool) []fyne.CanvasObject {
	label := prose(c.Label, heading)
	all := []fyne.CanvasObject{stacked(0, label, widgets.NewLabel(dotted(c.Vocabulary, c.Notation), leftward(faint)))}
	if excluded {
		all = append(all, remark(theme.NewWarningThemedResource(theme.WarningIcon()), tr("It lies in an excluded branch, and is not suggested.")))
	}
	uri := c.URI
	if vocab.IsLocal(uri) {
		uri = ""
	}
	return append(all, facts(
		tr("SCOPE"), c.ScopeNote, tr("USED FOR"), dotted(c.Alternatives...),
		tr("BROADER"), linkLabels(c.Broader), tr("NARROWER"), linkLabels(c.Narrower), tr("RELATED"), linkLabels(c.Related), "URI", uri)...)
}

func linkLabels(links []vocab.Link) string {
	const most = 12
	var labels []string
	for _, link := range links[:min(len(links), most)] {
		labels = append(labels, link.Label)
	}
	more := len(links) - len(labels)
	return dotted(append(labels, unlessZero(more, andMore(more)))...)
}
