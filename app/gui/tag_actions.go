//go:build !headless

package gui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// tagActions is what can be done with one tag across the library.
func (w *Window) tagActions(tag app.Facet) []action {
	return []action{
		{tr("Show its documents"), "", func() {
			w.documents.search.SetText("")
			w.browse(app.View{Tag: tag.Key})
		}},
		{tr("Rename…"), tr("The old name stays as an alias."), func() { w.askMerge([]app.Facet{tag}) }},
		{tr("Add an alias…"), tr("Another phrase then stands for this tag."), func() { w.askAlias(tag.Label) }},
		{tr("Accept where suggested…"), tr("You see the documents first."), func() {
			title := tr("Accept “{{.Tag}}” where it is suggested", values{"Tag": tag.Label})
			w.askAccepting(title, nothing(), false).propose(0, bulk(app.Bulk{Phrase: tag.Label}))
		}},
		{tr("Block"), tr("It is no longer suggested."), func() { w.block(tag.Label) }},
		{tr("Delete…"), tr("It is taken off every document."), func() { w.askDelete(tag) }},
	}
}

// bearers lists the documents that have any of some tags, each with all its tags.
func bearers(tags []app.Facet) proposer {
	return func(ctx context.Context, desk *app.Desk) (found []app.Proposed, _ error) {
		listed := map[library.ID]bool{}
		for _, tag := range tags {
			listing, _, err := desk.Shelf().List(ctx, app.View{Tag: tag.Key}, 0)
			if err != nil {
				return nil, err
			}
			for i, id := range listing.IDs {
				if !listed[id] {
					e := listing.Entry(i)
					listed[id], found = true, append(found, app.Proposed{ID: id, Name: app.Name(e), Phrases: e.Kept()})
				}
			}
		}
		return found, nil
	}
}

func labelsOf(tags []app.Facet) []string {
	labels := make([]string, len(tags))
	for i, tag := range tags {
		labels[i] = tag.Label
	}
	return labels
}

// askMerge gives some tags one name, which for one tag is renaming it.
func (w *Window) askMerge(tags []app.Facet) {
	name, p, labels := widgets.NewField(""), newPreview(w, false), labelsOf(tags)
	name.Fill(slices.MaxFunc(tags, func(a, b app.Facet) int { return a.Count - b.Count }).Label)
	q := question{
		title: tr("Rename a tag"), verb: tr("Rename"), width: 600, fields: []*widgets.Field{name}, onClose: p.asking.stop,
		content: stacked(10, names(labels), newForm().with(tr("New name"), name).Container, p.content),
	}
	if len(tags) > 1 {
		q.title, q.verb = tr("Merge tags"), tr("Merge")
	}
	q.onConfirm = func() {
		into := strings.TrimSpace(name.Text)
		if len(tags) > 1 {
			w.apply(tr("Merged into “{{.Tag}}”", values{"Tag": into}), func(desk *app.Desk) (app.Step, error) { return desk.MergeTags(labels, into) })
		} else {
			w.apply(tr("Renamed to “{{.Tag}}”", values{"Tag": into}), func(desk *app.Desk) (app.Step, error) { return desk.RenameTag(labels[0], into) })
		}
	}
	box := w.ask(q)
	name.OnChanged = func(text string) { box.confirm.SetEnabled(strings.TrimSpace(text) != "") }
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
	p.propose(0, bearers(tags))
}

func (w *Window) askDelete(tag app.Facet) {
	p := newPreview(w, false)
	w.ask(question{
		title: tr("Delete a tag"), verb: tr("Delete"), width: 600, content: stacked(10, names([]string{tag.Label}), p.content), onClose: p.asking.stop,
		onConfirm: func() {
			w.apply(tr("Took off “{{.Tag}}”", values{"Tag": tag.Label}), func(desk *app.Desk) (app.Step, error) { return desk.DeleteTag(tag.Label) })
		},
	})
	p.propose(0, bearers([]app.Facet{tag}))
}

func (w *Window) askAlias(tag string) {
	with := values{"Tag": tag}
	w.askPhrase(tr("An alias for “{{.Tag}}”", with), tr("Wherever this phrase would be suggested, “{{.Tag}}” takes its place.", with), tr("Add"), func(alias string) {
		with["Alias"] = alias
		w.apply(tr("“{{.Alias}}” now stands for “{{.Tag}}”", with), func(desk *app.Desk) (app.Step, error) { return desk.Alias(alias, tag) })
	})
}

func (w *Window) askBlock() {
	w.askPhrase(tr("Block a phrase"), tr("It and its inflections are no longer suggested. Longer phrases that contain it still are."), tr("Block"), w.block)
}

func (w *Window) block(phrase string) {
	w.apply(tr("Blocked “{{.Tag}}”", values{"Tag": phrase}), func(desk *app.Desk) (app.Step, error) { return desk.Block(phrase) })
}
