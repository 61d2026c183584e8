//go:build !headless

package gui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"catchword/app"
	"catchword/core/consensus"
	"catchword/widgets"
)

func (p *reviewersPane) unmerge() {
	p.w.apply(tr("The merged tags are taken back"), func(desk *app.Desk) (app.Step, error) { return desk.Unmerge(nil) })
}

func mergeRules() (labels []string, rules []app.MergeOptions) {
	for _, least := range []int{consensus.DefaultLeast, 3, 1} {
		labels = append(labels, counted(least, "By frequency: every phrase that anyone kept", "By frequency: the phrases that at least {{.N}} kept"))
		rules = append(rules, app.MergeOptions{Least: least})
	}
	for _, top := range slices.Compact([]int{5, consensus.DefaultTop, 15}) {
		labels = append(labels, counted(top, "By language model: the best phrase", "By language model: the best {{.N}} phrases"))
		rules = append(rules, app.MergeOptions{LanguageModel: true, Top: top})
	}
	return labels, rules
}

func (p *reviewersPane) askMerge() {
	w, preview, finish := p.w, newPreview(p.w, true), widgets.NewCheck(tr("Mark them as reviewed"), nil)
	labels, rules := mergeRules()
	// found is filled in the background, and read only once its preview is shown.
	var found *[]app.Merger
	propose := func(rule int) {
		mergers := new([]app.Merger)
		found = mergers
		preview.propose(0, func(ctx context.Context, desk *app.Desk) (_ []app.Proposed, err error) {
			*mergers, err = desk.ProposeMerge(ctx, rules[rule])
			return mergeChanges(*mergers), err
		})
	}
	preview.aside = func(i int) string {
		m := (*found)[i]
		return unlessZero(len(m.Voters)-1, tr("{{.Percent}} agreement", values{"Percent": percent(m.Agreement)}))
	}
	box := w.ask(question{
		title: tr("Merge the reviewers’ decisions"), verb: tr("Merge"), width: 680, extras: []fyne.CanvasObject{finish}, onClose: preview.asking.stop,
		content: stacked(10, widgets.NewChoice(labels, 0, propose),
			note(tr("Frequency counts whole phrases. The language model also credits a phrase for the longer ones that hold it. What you rejected stays rejected.")), preview.content),
		onConfirm: func() {
			kept, reviewed := slices.DeleteFunc(slices.Clone(*found), func(m app.Merger) bool { return preview.dropped[m.ID] }), finish.Checked
			w.apply(tr("Merged"), func(desk *app.Desk) (app.Step, error) { return desk.Merge(kept, reviewed) })
		},
	})
	preview.guard(box)
	propose(0)
}

// mergeChanges lists every document, since a merge also takes back the tags of the last one.
func mergeChanges(mergers []app.Merger) (proposed []app.Proposed) {
	for _, m := range mergers {
		doc := app.Proposed{ID: m.ID, Name: m.Name}
		for _, voted := range m.Phrases {
			if voted.Chosen && voted.Own == "" {
				doc.Phrases = append(doc.Phrases, voted.Phrase+" ("+figure(voted.For)+"/"+figure(len(m.Voters))+")")
			}
		}
		proposed = append(proposed, doc)
	}
	return proposed
}
