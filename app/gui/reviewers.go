//go:build !headless

package gui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// reviewersPane exchanges decisions with other people, shows how far they agree, and merges them.
type reviewersPane struct {
	w                *Window
	whole, merging   fyne.CanvasObject
	people, pairings *fyne.Container
	exchanging       *task

	drawn   drawn
	loading latest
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
	ctx := p.loading.next(p.w.toolCtx)
	fetch(ctx, p.w, func(desk *app.Desk) (app.Panel, error) { return desk.Panel(ctx) }, p.show)
}

func reviewerName(name string) string { return cmp.Or(name, tr("You")) }

func (p *reviewersPane) show(panel app.Panel) {
	if !p.drawn.differs(fmt.Sprint(panel)) {
		return
	}
	p.people.Objects = nil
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
	p.w.askPath(question{title: tr("Import a reviewer’s decisions"), verb: tr("Import")}, p.w.fileField("", []string{".jsonl"}), "",
		func(path string) { p.take([]string{path}) })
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
			p.exchanging.offer(button(counted(len(problems), "1 was left out…", "{{.N}} were left out…"), theme.WarningIcon(), func() { p.w.showProblems(news, problems) }))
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
