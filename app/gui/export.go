//go:build !headless

package gui

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"

	"catchword/app"
	"catchword/library/catalogue"
	"catchword/widgets"
)

func formatAdvice(format catalogue.Format) string {
	return map[catalogue.Format]string{
		catalogue.MARC:       tr("For Koha, Alma, FOLIO and most library catalogues"),
		catalogue.MARCXML:    tr("The same, for very long records or a system that asks for XML"),
		catalogue.DublinCore: tr("For repositories and harvesters"),
		catalogue.CSV:        tr("For Excel or LibreOffice, to read or to check"),
		catalogue.DSpace:     tr("For DSpace’s batch editing of metadata"),
		catalogue.BibTeX:     tr("For LaTeX and JabRef"),
		catalogue.RIS:        tr("For new items in Zotero, EndNote or Mendeley"),
		catalogue.Zotero:     tr("Tags the items that Zotero has: paste it into Run JavaScript"),
		catalogue.Annif:      tr("For training Annif, with concepts only"),
		app.FormatJSONL:      tr("For your own scripts"),
		app.FormatPDF:        tr("Copies that carry their keywords. The originals stay as they are."),
	}[format]
}

// exportDialog asks what to export, in which format, and where to.
type exportDialog struct {
	w                       *Window
	box                     *modal
	formats                 *roster[app.ExportFormat, *facetRow]
	scope                   *widgets.Choice
	selections              []app.Selection
	count                   *widgets.Label
	output                  pathField
	collection, password    *widgets.Field
	suggested, dropRejected *widgets.Check
	counting                latest
	scoped                  drawn
}

func (w *Window) askExport() {
	d := &exportDialog{
		w: w, count: widgets.NewLabel("", faint), output: w.outputField("catchword"),
		collection: widgets.NewField(tr("For new items: the handle of their collection")), password: widgets.NewField(tr("For locked PDFs: their password")),
		suggested:    widgets.NewCheck(tr("Add recommended phrases that I have not decided on"), nil),
		dropRejected: widgets.NewCheck(tr("Take the subjects that I rejected out of their records"), nil),
	}
	d.password.Password = true
	d.formats = newRoster(newAsideRow, func(format app.ExportFormat, row *facetRow) {
		row.show(described("format."+string(format.Name), format.Label), formatAdvice(format.Name))
	})
	d.offerScopes()
	d.output.OnKey, d.output.OnChanged = d.formats.key, d.named
	fields := newForm().with(tr("Documents"), beside(d.scope, atLeast(130, 0, inset(0, 6, d.count)))).with(tr("Save as"), d.output.row).
		with("", stacked(0, inset(-2, -6, d.suggested), inset(-2, -6, d.dropRejected))).
		with("", atLeast(0, d.password.MinSize().Height, container.NewStack(d.collection, d.password)))
	formats := app.ExportFormats()
	d.box = w.ask(question{
		title: tr("Export"), verb: tr("Export"), width: 700, content: stacked(10, framed(w, d.formats.List, len(formats), 340), fields.Container),
		fields: []*widgets.Field{d.output.Field, d.collection, d.password}, bindings: d.formats.bindings(), onClose: d.counting.stop, onConfirm: d.confirm,
	})
	d.formats.onMoved = d.follow
	d.formats.set(formats, slices.IndexFunc(formats, func(f app.ExportFormat) bool { return string(f.Name) == w.app.Preferences().String(formatKey) }))
}

func (d *exportDialog) offerScopes() {
	var labels []string
	offer := func(label string, selection app.Selection) {
		labels, d.selections = append(labels, label), append(d.selections, selection)
	}
	chosen := d.w.chosen()
	if len(chosen) > 1 {
		offer(tr("Those selected"), app.Selection{IDs: chosen})
	}
	offer(tr("All that I have decided on"), app.Selection{})
	offer(tr("Those reviewed"), app.Selection{Reviewed: true})
	offer(tr("Those changed since the last export in this format"), app.Selection{Changed: true})
	if len(chosen) == 1 {
		offer(tr("The open document"), app.Selection{IDs: chosen})
	}
	offer(tr("The whole library"), app.Selection{All: true})
	d.scope = widgets.NewChoice(labels, 0, func(int) { d.follow() })
}

// named goes to the format whose ending has been typed, so that a .csv file is never MARC.
func (d *exportDialog) named(string) {
	has := func(f app.ExportFormat) bool {
		return f.Extension != "" && strings.EqualFold(f.Extension, filepath.Ext(d.output.Text))
	}
	if format, _ := d.formats.current(); !has(format) {
		d.formats.moveTo(slices.IndexFunc(d.formats.items, has))
	}
}

// follow fits the name and the options to the format, and counts the documents.
func (d *exportDialog) follow() {
	format, _ := d.formats.current()
	path := d.output.Text
	if ending := filepath.Ext(path); ending != format.Extension && slices.ContainsFunc(d.formats.items, func(f app.ExportFormat) bool { return f.Extension == ending }) {
		d.output.Fill(strings.TrimSuffix(path, ending) + format.Extension)
	}
	widgets.Show(d.collection, format.Name == catalogue.DSpace)
	widgets.Show(d.password, format.Name == app.FormatPDF)
	selection := d.selections[d.scope.SelectedIndex()]
	scope := fmt.Sprint(d.scope.SelectedIndex())
	if selection.Changed || format.Name == app.FormatPDF { // Otherwise all formats have the same documents, and counting reads the whole library.
		scope += string(format.Name)
	}
	if !d.scoped.differs(scope) {
		return
	}
	fetch(d.counting.next(d.w.ctx), d.w, func(desk *app.Desk) (int, error) {
		ids, err := desk.Exportable(format.Name, selection)
		return len(ids), err
	}, func(count int) {
		d.count.SetText(documentCount(count))
		d.box.confirm.SetEnabled(count > 0)
	})
}

func (d *exportDialog) confirm() {
	format, _ := d.formats.current()
	options := app.ExportOptions{
		Format: format.Name, Output: d.output.path(), Selection: d.selections[d.scope.SelectedIndex()], Suggested: d.suggested.Checked,
		DropRejected: d.dropRejected.Checked, Collection: strings.TrimSpace(d.collection.Text), Password: d.password.Text,
	}
	if options.Output == "" {
		d.w.status.say(tr("Nothing was exported: the file needs a name."))
		return
	}
	d.w.app.Preferences().SetString(formatKey, string(format.Name))
	d.w.writeTo(options.Output, func() { d.w.catalogue().exchange.export(options) })
}

// export shows a failure or a warning in a dialog, because its screen is seldom in view.
func (p *exchangePane) export(options app.ExportOptions) {
	var problems []problem
	options.Problem = func(name string, err error, warnings ...string) {
		texts := warningTexts(warnings)
		if err != nil {
			texts = slices.Insert(texts, 0, explain(err))
		}
		problems = append(problems, problem{name: name, text: strings.Join(texts, " ")})
	}
	undertake(p.exporting, tr("Exporting"), func(ctx context.Context, desk *app.Desk, report reporter) (app.Exported, error) {
		options.Progress = report
		return desk.Export(ctx, options)
	}, func(done app.Exported, err error) {
		if err != nil {
			if p.exporting.fail(err); !errors.Is(err, context.Canceled) {
				p.w.tell(tr("The export failed"), explain(err))
			}
			return
		}
		news := dotted(counted(done.Written, "Exported 1 document", "Exported {{.N}} documents"), unlessZero(done.Failed, counted(done.Failed, "1 failed", "{{.N}} failed")))
		if p.exporting.conclude(dotted(news, options.Output)); len(problems) > 0 {
			p.w.showProblems(news, problems)
		}
	})
}
