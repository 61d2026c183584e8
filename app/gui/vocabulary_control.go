//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/vocab"
	"catchword/library"
	"catchword/widgets"
)

// longestName keeps a vocabulary's name from widening a pane.
const longestName = 16

// thesauri is what the window knows of the library's vocabularies. It is empty until they are read.
type thesauri struct {
	vocabularies []library.VocabularyInfo
	terms        *app.Terms
}

// loadThesauri reads the vocabularies again, and shows them wherever they appear.
func (w *Window) loadThesauri() {
	fetch(w.readingThesauri.next(w.ctx), w, func(desk *app.Desk) (t thesauri, err error) {
		if t.vocabularies, err = desk.Vocabularies(); err == nil {
			t.terms, err = desk.Terms()
		}
		return t, err
	}, func(t thesauri) {
		changed := !slices.EqualFunc(t.vocabularies, w.vocabularies, func(a, b library.VocabularyInfo) bool { return a.Number == b.Number })
		if changed && w.terms != nil {
			w.review.load()
		}
		w.thesauri = t
		if w.review.phrases.showVocabularies(); w.tool == vocabulariesTool || w.tool == manuscriptTool {
			w.refreshTool()
		}
	})
}

// controlButton shows and changes how vocabularies steer suggestions: the library's, or a manuscript's.
type controlButton struct {
	*widgets.Button
	w   *Window
	get func() library.Control
	set func(library.Control)
}

type buttonMaker func(label string, icon fyne.Resource, tapped func()) *widgets.Button

func newControlButton(w *Window, style buttonMaker, get func() library.Control, set func(library.Control)) *controlButton {
	c := &controlButton{w: w, get: get, set: set}
	c.Button = style("", theme.MenuDropDownIcon(), c.open)
	c.IconPlacement, c.Hidden = widget.ButtonIconTrailingText, true
	return c
}

func (w *Window) libraryControl(style buttonMaker) *controlButton {
	return newControlButton(w, style, func() library.Control { return w.desk.Library.Policy().Control }, func(control library.Control) {
		w.steer(tr("Suggestions: {{.From}}", values{"From": w.controlName(control)}), func(desk *app.Desk) (app.Step, error) { return desk.SetControl(control) })
	})
}

// steer takes a step after which the inbox gets other concepts, before any other background work.
func (w *Window) steer(news string, take func(*app.Desk) (app.Step, error)) {
	w.imports.refinement.stop()
	w.apply(news, take)
}

func (w *Window) exclude(concept vocab.Concept, excluded bool) {
	news := tr("Excluded “{{.Tag}}” and all below it", values{"Tag": concept.Label})
	if !excluded {
		news = tr("Allowed “{{.Tag}}” again", values{"Tag": concept.Label})
	}
	w.steer(news, func(desk *app.Desk) (app.Step, error) { return desk.ExcludeBranch(concept.URI, excluded) })
}

func (w *Window) inUse(control library.Control) (used []string) {
	for _, info := range w.vocabularies {
		if control.Uses(info, w.vocabularies) {
			used = append(used, info.Name)
		}
	}
	return used
}

func (w *Window) controlName(control library.Control) string {
	switch used := w.inUse(control); {
	case len(used) == 0:
		return tr("No vocabulary")
	case len(used) == 1 && control.Only:
		return tr("Only {{.Name}}", values{"Name": shortened(used[0], longestName)})
	case len(used) == 1:
		return shortened(used[0], longestName)
	case control.Only:
		return tr("Only concepts")
	}
	return tr("All vocabularies")
}

func (c *controlButton) show() {
	c.Restyle(c.w.controlName(c.get()), c.Importance)
	widgets.Show(c.Button, len(c.w.vocabularies) > 0)
}

func (c *controlButton) change(edit func(*library.Control)) {
	control := c.get()
	edit(&control)
	c.set(control)
}

func (c *controlButton) toggleOnly() {
	c.change(func(control *library.Control) { control.Only = !control.Only })
}

func (c *controlButton) open() {
	if len(c.w.vocabularies) == 0 {
		c.w.status.say(tr("The library has no vocabulary. Add one under Vocabularies."))
		return
	}
	used := c.w.inUse(c.get())
	option := func(label, name string, checked, off bool) *fyne.MenuItem {
		return &fyne.MenuItem{Label: label, Checked: checked, Action: func() {
			c.change(func(control *library.Control) { control.Vocabulary, control.Off = name, off })
		}}
	}
	items := []*fyne.MenuItem{
		{Label: tr("Only these terms, and no free phrases"), Checked: c.get().Only, Disabled: len(used) == 0, Action: c.toggleOnly},
		fyne.NewMenuItemSeparator(),
	}
	if len(c.w.vocabularies) > 1 {
		items = append(items, option(tr("All vocabularies"), "", len(used) > 1, false))
	}
	for _, info := range c.w.vocabularies {
		items = append(items, option(info.Name, info.Name, slices.Equal(used, []string{info.Name}), false))
	}
	items = append(items, option(tr("No vocabulary"), "", len(used) == 0, true))
	if excluded := len(c.get().Excluded); excluded > 0 {
		items = append(items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem(counted(excluded, "Allow the excluded branch again", "Allow the {{.N}} excluded branches again"), func() {
			c.change(func(control *library.Control) { control.Excluded = nil })
		}))
	}
	c.w.dropDown(c.Button, items...)
}
