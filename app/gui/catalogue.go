//go:build !headless

package gui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library/catalogue"
	"catchword/widgets"
)

// The panes of the catalogue's screen.
const (
	exchangeTab = iota
	linksTab
)

// catalogueScreen takes records in and out, links them to files, and merges reviewers' decisions.
type catalogueScreen struct {
	*tabbed
	exchange  *exchangePane
	links     *linksPane
	reviewers *reviewersPane
}

func (w *Window) catalogue() *catalogueScreen { return w.toolOf(catalogueTool).(*catalogueScreen) }

func newCatalogueScreen(w *Window) tool {
	s := &catalogueScreen{exchange: newExchangePane(w), links: newLinksPane(w), reviewers: newReviewersPane(w)}
	s.tabbed = newTabbed(w, titled(tr("Catalogue"), widgets.NewLabel(tr("Bring records in, and send them back with their subjects."), faint)),
		pane{tr("Import and export"), s.exchange}, pane{tr("Link records to files"), s.links}, pane{tr("Reviewers"), s.reviewers})
	return s
}

func (s *catalogueScreen) dropped(paths []string) {
	if s.panes[s.tabs.Current()].tool == s.reviewers {
		s.reviewers.take(paths)
	} else {
		s.w.receive(paths)
	}
}

// exchangePane starts imports and exports, and says what came of them.
type exchangePane struct {
	w                    *Window
	whole                fyne.CanvasObject
	importing, exporting *task
}

func newExchangePane(w *Window) *exchangePane {
	p, export := &exchangePane{w: w}, mainButton(tr("Export…"), theme.UploadIcon(), w.askExport)
	p.importing, p.exporting = newTask(w, p.content), newTask(w, p.content, export)
	p.whole = column(
		section(tr("Records in"), tr("Drop a file here: MARC, MARCXML, Dublin Core, CSV, DSpace CSV, BibTeX, RIS or an Annif corpus. Ids and existing subjects are kept."),
			container.NewHBox(button(tr("Import records…"), theme.DownloadIcon(), func() { w.askRecords(nil) })), p.importing.content),
		section(tr("Records out"), tr("Only the terms that you accepted or added go out. An imported record goes back with all its other fields, and no original is ever overwritten."),
			container.NewHBox(export), p.exporting.content),
	)
	return p
}

func (p *exchangePane) content() fyne.CanvasObject { return p.whole }
func (p *exchangePane) refresh()                   {}

func (p *exchangePane) bindings() []binding {
	return []binding{bind(tr("Import records…"), "i", func() { p.w.askRecords(nil) }), bind(tr("Export…"), "e", p.w.askExport, enterKeys...)}
}

// askRecords imports some catalogue files, or asks for one.
func (w *Window) askRecords(paths []string) {
	file, folder := w.fileField("", append(catalogue.Extensions(), ".gz", ".txt")), w.folderField("")
	folder.SetPlaceHolder(tr("Optional: a folder to import with them"))
	reviewed, fields := widgets.NewCheck(tr("Take their subjects as my tags, and the records as reviewed"), nil), newForm()
	q := question{title: tr("Import records"), verb: tr("Import"), width: 640, fields: []*widgets.Field{folder.Field}}
	var box *modal
	if len(paths) > 1 {
		fields = fields.with(tr("Records"), names(paths))
	} else {
		file.Fill(strings.Join(paths, ""))
		fields, q.fields = fields.with(tr("Records"), file.row), []*widgets.Field{file.Field, folder.Field}
		q.extras = []fyne.CanvasObject{quietButton(tr("It is a vocabulary…"), nil, func() {
			box.hide()
			w.askVocabulary(app.VocabularyFile{Path: file.path()})
		})}
	}
	q.content = stacked(10, fields.with(tr("Their files"), folder.row).Container,
		note(tr("A record joins its file by path, id or DOI, or by title and year, whichever is imported first. One with no file is a document of its own, with its title and abstract.")),
		inset(0, -6, reviewed), note(tr("Tick this for finished cataloguing that the model should learn from. Otherwise the subjects are offered for review.")))
	q.onConfirm = func() {
		if len(paths) <= 1 {
			paths = []string{file.path()}
		}
		if folder.path() != "" {
			paths = append(paths, folder.path())
		}
		w.imports.enqueue(&importJob{paths: paths, asked: true, records: true, reviewed: reviewed.Checked, opens: w.tool != catalogueTool})
	}
	if box = w.ask(q); len(paths) <= 1 {
		box.needs(file)
	}
}

func (p *exchangePane) imported(done app.ImportProgress, summary string) {
	p.importing.conclude(summary, unlessZero(done.Failed, counted(done.Failed, "1 could not be read", "{{.N}} could not be read")))
	if done.Doubtful > 0 {
		p.importing.offer(button(tr("Link them by hand"), nil, p.w.showLinks))
	}
}

func (w *Window) showLinks() {
	w.showTool(catalogueTool)
	w.catalogue().turnTo(linksTab)
}
