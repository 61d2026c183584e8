//go:build !headless

package gui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/consensus"
	"catchword/library"
	"catchword/widgets"
)

// reviewersPane exchanges decisions with other people, shows how far they agree, and merges them.
type reviewersPane struct {
	w                *Window
	whole, merging   fyne.CanvasObject
	people, pairings *fyne.Container
	exchanging       *task

	// described is what the rows show, so that they are not rebuilt under the pointer.
	described string
	loading   latest
}

func newReviewersPane(w *Window) *reviewersPane {
	p := &reviewersPane{w: w, people: stacked(6), pairings: stacked(6)}
	out, in := button(tr("Export my decisions…"), theme.UploadIcon(), p.askExport), button(tr("Import a reviewer’s…"), theme.DownloadIcon(), p.askImport)
	p.exchanging = newTask(w, p.content, out, in)
	p.merging = section(tr("Agreement"), tr("How much of their tags two people share, on the documents that both decided on. Their number is in brackets."), p.pairings,
		container.NewHBox(mainButton(tr("Merge…"), nil, p.askMerge), button(tr("Take merged tags back"), theme.ContentUndoIcon(), p.unmerge)))
	p.merging.Hide()
	p.whole = column(
		section(tr("Several reviewers"), tr("Each person tags the same documents in their own library, and exports their decisions. Drop those files here. Your own decisions do not change."),
			container.NewHBox(out, in), p.exchanging.content, p.people),
		p.merging)
	return p
}

func (p *reviewersPane) content() fyne.CanvasObject { return p.whole }

func (p *reviewersPane) bindings() []binding {
	return []binding{bind(tr("Export my decisions…"), "e", p.askExport), bind(tr("Import a reviewer’s…"), "i", p.askImport), bind(tr("Merge…"), "m", p.askMerge, enterKeys...)}
}

func (p *reviewersPane) refresh() {
	ctx := p.loading.next(p.w.ctx)
	fetch(ctx, p.w, func(desk *app.Desk) (app.Panel, error) { return desk.Panel(ctx) }, p.show)
}

func reviewerName(name string) string { return cmp.Or(name, tr("You")) }

func (p *reviewersPane) show(panel app.Panel) {
	described := fmt.Sprint(panel)
	if described == p.described {
		return
	}
	p.described, p.people.Objects = described, nil
	for _, r := range panel.Reviewers {
		remove := button(tr("Remove…"), nil, func() { p.askToRemove(r.Name) })
		remove.Hidden = r.Name == app.You
		p.people.Objects = append(p.people.Objects, listed(reviewerName(r.Name), dotted(documentCount(r.Documents), counted(r.Kept, "1 tag", "{{.N}} tags"),
			counted(r.Rejected, "1 rejected", "{{.N}} rejected"),
			unlessZero(r.Shared, tr("agrees {{.Percent}} with the others", values{"Percent": percent(r.Agreement)}))), remove))
	}
	var bars []widgets.Bar
	for _, pair := range panel.Pairings {
		bars = append(bars, widgets.Bar{Label: reviewerName(pair.A) + " – " + pair.B + " (" + figure(pair.Shared) + ")", Value: pair.Agreement, Color: colorBar})
	}
	if p.pairings.Objects = []fyne.CanvasObject{widgets.NewBars(bars, percent)}; len(bars) == 0 {
		p.pairings.Objects[0] = prose(tr("No two have decided on the same document yet."), plain)
	}
	p.people.Hidden = len(panel.Reviewers) == 0
	widgets.Show(p.merging, !p.people.Hidden)
	relayout(p.whole)
}

func (p *reviewersPane) askExport() {
	w, name, file := p.w, widgets.NewField(tr("As the others will see it")), p.w.outputField("decisions.jsonl")
	name.Fill(w.app.Preferences().String(reviewerKey))
	box := w.ask(question{
		title: tr("Export my decisions"), verb: tr("Export"), width: 620, fields: []*widgets.Field{name, file.Field},
		content: stacked(10, newForm().with(tr("Your name"), name).with(tr("Save as"), file.row).Container,
			note(tr("The file has your accepted and rejected phrases, and each document’s title. It has no text and no paths."))),
		onConfirm: func() {
			reviewer, path := name.Text, file.path()
			w.app.Preferences().SetString(reviewerKey, reviewer)
			w.writeTo(path, func() {
				perform(p.exchanging, tr("Exporting"), func(ctx context.Context, desk *app.Desk, _ reporter) (int, error) {
					return desk.ExportDecisions(ctx, reviewer, path, nil)
				}, func(count int) {
					p.exchanging.conclude(counted(count, "Exported 1 document", "Exported {{.N}} documents"), path)
				})
			})
		},
	})
	name.OnChanged = func(string) { box.confirm.SetEnabled(library.Tidy(name.Text) != "" && file.path() != "") }
	file.OnChanged = name.OnChanged
	name.OnChanged("")
}

func (p *reviewersPane) askImport() {
	file := p.w.fileField("", []string{".jsonl"})
	p.w.ask(question{
		title: tr("Import a reviewer’s decisions"), verb: tr("Import"), width: 600, content: file.row, fields: []*widgets.Field{file.Field},
		onConfirm: func() { p.take([]string{file.path()}) },
	}).needs(file)
}

// take imports files of decisions. One that is bad does not stop the rest.
func (p *reviewersPane) take(paths []string) {
	var problems []problem
	perform(p.exchanging, tr("Importing"), func(ctx context.Context, desk *app.Desk, _ reporter) (all app.DecisionsImported, _ error) {
		for _, path := range paths {
			one, err := desk.ImportDecisions(ctx, path, "")
			if ctx.Err() != nil || err != nil && len(paths) == 1 {
				return all, err
			} else if err != nil {
				one.Bad = append(one.Bad, err)
			}
			all.Reviewers, all.Matched = append(all.Reviewers, one.Reviewers...), all.Matched+one.Matched
			for _, bad := range one.Bad {
				problems = append(problems, problem{filepath.Base(path), filepath.Dir(path), explain(bad)})
			}
			for _, title := range one.Unmatched {
				problems = append(problems, problem{name: title, text: tr("This library lacks the document, or has more than one like it.")})
			}
		}
		return all, nil
	}, func(all app.DecisionsImported) {
		news := dotted(counted(all.Matched, "Imported 1 review", "Imported {{.N}} reviews"), strings.Join(all.Reviewers, ", "))
		p.w.changed()
		p.refresh()
		if p.exchanging.conclude(news); len(problems) > 0 {
			p.exchanging.tell(append(p.exchanging.content.Objects, container.NewHBox(
				button(counted(len(problems), "1 was left out…", "{{.N}} were left out…"), theme.WarningIcon(), func() { p.w.showProblems(news, problems) })))...)
		}
	})
}

func (p *reviewersPane) askToRemove(name string) {
	w, ctx := p.w, context.WithoutCancel(p.w.ctx)
	w.ask(question{
		title: tr("Remove “{{.Name}}”?", values{"Name": name}), verb: tr("Remove"), refusal: tr("Keep"), final: true,
		content: flush(paragraph(tr("Their decisions are forgotten. Tags that were merged stay until the next merge."))),
		onConfirm: func() {
			w.sweep(func(desk *app.Desk) error {
				_, err := desk.RemoveReviewer(ctx, name)
				return err
			}, func() { p.exchanging.tell() })
		},
	})
}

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
	preview.onChanged = func() { box.confirm.SetEnabled(preview.ready && len(preview.kept()) > 0) }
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
