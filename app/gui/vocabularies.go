//go:build !headless

package gui

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/vocab/parse"
	"catchword/library"
	"catchword/widgets"
)

// vocabulariesScreen loads vocabularies, says how they are used, and looks into them.
type vocabulariesScreen struct {
	*tabbed
	loaded *loadedPane
}

// vocabulariesScreen shows their screen, and returns it.
func (w *Window) vocabulariesScreen() *vocabulariesScreen {
	w.showTool(vocabulariesTool)
	return w.tools[vocabulariesTool].(*vocabulariesScreen)
}

func newVocabulariesScreen(w *Window) tool {
	s := &vocabulariesScreen{loaded: newLoadedPane(w)}
	s.tabbed = newTabbed(w, titled(tr("Vocabularies"), widgets.NewLabel(tr("Index with the terms of a thesaurus, and keep their URIs."), faint)),
		pane{tr("Loaded"), s.loaded}, pane{tr("Look up"), newBrowsePane(w)}, pane{tr("Candidate terms"), newCandidatesPane(w)})
	return s
}

func (s *vocabulariesScreen) dropped(paths []string) {
	for _, path := range paths {
		s.w.askVocabulary(app.VocabularyFile{Path: path})
	}
}

// loadedPane lists the library's vocabularies and the branches that are excluded.
type loadedPane struct {
	w              *Window
	whole, use     fyne.CanvasObject
	rows, branches *fyne.Container
	control        *controlButton
	only           *widgets.Check
	adding         *task
	drawn          drawn
}

func newLoadedPane(w *Window) *loadedPane {
	p := &loadedPane{w: w, rows: stacked(6), branches: stacked(6), control: w.libraryControl(button)}
	add := mainButton(tr("Add a vocabulary…"), theme.ContentAddIcon(), w.addVocabulary)
	p.adding = newTask(w, p.content, add)
	p.only = widgets.NewCheck(tr("Only these terms, and no free phrases"), func(bool) { p.control.toggleOnly() })
	p.use = section(tr("Suggestions"), tr("Documents in the inbox get concepts from the vocabulary that you choose. Press X on a concept to exclude it and all below it."),
		container.NewHBox(p.control.Button, p.only), p.branches)
	p.whole = column(
		section(tr("Your vocabularies"), tr("Drop a file here: SKOS (Turtle, RDF/XML, N-Triples), MeSH XML, MARC authority records, Annif TSV or CSV, or one term to a line. It may be compressed."),
			p.rows, container.NewHBox(add), p.adding.content),
		p.use,
		section(tr("Which file to download"), tr("Catchword never goes online, so fetch the file with your browser."), newForm().
			with("LCSH", widgets.NewLabel(tr("subjects.madsrdf.nt.gz, from id.loc.gov/download"), faint)).
			with("FAST", widgets.NewLabel(tr("FASTTopical.nt.zip, from researchworks.oclc.org/researchdata/fast"), faint)).
			with("MeSH", widgets.NewLabel(tr("The year’s descriptors in XML, from nlmpubs.nlm.nih.gov/projects/mesh"), faint)).Container),
	)
	return p
}

func (p *loadedPane) content() fyne.CanvasObject { return p.whole }

func (p *loadedPane) bindings() []binding {
	return []binding{
		bind(tr("Add a vocabulary…"), "a+", p.w.addVocabulary, enterKeys...),
		bind(tr("Choose the vocabulary…"), "w", p.control.open),
	}
}

func (p *loadedPane) refresh() {
	w, control := p.w, p.w.desk.Library.Policy().Control
	p.control.show()
	p.only.Mirror(control.Only)
	if !p.drawn.differs(fmt.Sprint(w.vocabularies, control)) {
		return
	}
	p.rows.Objects, p.branches.Objects = nil, nil
	for _, info := range w.vocabularies {
		used := widgets.NewLabel(tr("In use"), fitted(approved))
		used.Hidden = !control.Uses(info, w.vocabularies)
		p.rows.Objects = append(p.rows.Objects, listed(info.Name, vocabularyFacts(info), inset(0, 6, used),
			button(tr("Update…"), nil, func() { w.askVocabulary(app.VocabularyFile{Name: info.Name}) }),
			button(tr("Remove…"), nil, func() { p.askToRemove(info.Name) })))
	}
	for _, uri := range control.Excluded {
		if concept, known := w.terms.Concept(uri, speaking.language.String()); known {
			p.branches.Objects = append(p.branches.Objects, listed(concept.Label, dotted(tr("excluded with all below it"), concept.Vocabulary),
				button(tr("Allow again"), nil, func() { w.exclude(concept, false) })))
		}
	}
	p.rows.Hidden, p.branches.Hidden = len(p.rows.Objects) == 0, len(p.branches.Objects) == 0
	widgets.Show(p.use, len(w.vocabularies) > 0)
	relayout(p.whole)
}

func conceptCount(n int) string { return counted(n, "1 concept", "{{.N}} concepts") }

func vocabularyFacts(info library.VocabularyInfo) string {
	return dotted(conceptCount(info.Concepts), languageNames(info.Languages), time.Unix(info.Added, 0).Format(time.DateOnly))
}

func languageNames(codes []string) string {
	var all []string
	for _, code := range codes[:min(len(codes), languagesShown)] {
		all = append(all, languageName(code))
	}
	more := len(codes) - len(all)
	return strings.Join(all, ", ") + unlessZero(more, " "+andMore(more))
}

func (p *loadedPane) askToRemove(name string) {
	w := p.w
	w.ask(question{
		title: tr("Remove “{{.Name}}”?", values{"Name": name}), verb: tr("Remove"), refusal: tr("Keep"), final: true,
		content: flush(paragraph(tr("Its concepts are no longer suggested. The tags that you gave stay, with their URIs."))),
		onConfirm: func() {
			p.adding.tell()
			w.sweep(func(desk *app.Desk) error { return desk.RemoveVocabulary(name) }, func() {
				w.imports.refineAgain()
				w.status.say(tr("Removed “{{.Name}}”", values{"Name": name}))
			})
		},
	})
}

func (w *Window) addVocabulary() { w.askVocabulary(app.VocabularyFile{}) }

// askVocabulary asks for what is not yet known of a vocabulary. One with a name is a new edition.
func (w *Window) askVocabulary(file app.VocabularyFile) {
	path, name := w.fileField(file.Path, parse.Extensions), widgets.NewField(tr("That of the file"))
	language := languageChoice(tr("The language of each document"), func(code string) { file.Lang = code })
	q := question{title: tr("Add a vocabulary"), verb: tr("Load"), width: 620, fields: []*widgets.Field{path.Field}}
	fields := newForm().with(tr("File"), path.row)
	if name.Fill(file.Name); file.Name == "" {
		fields, q.fields = fields.with(tr("Name"), name), append(q.fields, name)
	} else {
		q.title = tr("A new edition of “{{.Name}}”", values{"Name": file.Name})
	}
	q.content = stacked(10, fields.with(tr("Show terms in"), language).Container,
		note(tr("A new edition replaces the old one. Your tags follow their URIs, and take the new labels.")))
	q.onConfirm = func() {
		file.Path, file.Name = path.path(), name.Text
		screen := w.vocabulariesScreen()
		screen.turnTo(0)
		screen.loaded.load(file)
	}
	w.ask(q).needs(path)
}

func (p *loadedPane) load(file app.VocabularyFile) {
	w := p.w
	perform(p.adding, tr("Reading the vocabulary"), func(ctx context.Context, desk *app.Desk, report reporter) (app.Loaded, error) {
		return desk.AddVocabulary(ctx, file, report)
	}, func(loaded app.Loaded) {
		w.review.reload()
		w.imports.refineAgain()
		w.changedBehind()
		p.adding.conclude(tr("Loaded “{{.Name}}”: {{.Concepts}}", values{"Name": loaded.Name, "Concepts": conceptCount(loaded.Concepts)}), loadedDetails(loaded)...)
	})
}

func loadedDetails(l app.Loaded) []string {
	edition := ""
	if l.Replaced {
		edition = tr("It replaces the last edition: {{.New}} new, {{.Dropped}} dropped.", values{"New": figure(l.New), "Dropped": figure(l.Dropped)})
	}
	return []string{
		dotted(l.Scheme.Name, l.Format, counted(l.Labels, "1 label", "{{.N}} labels"), counted(l.Links, "1 link", "{{.N}} links"), languageNames(l.Languages)),
		unlessZero(l.Deprecated, counted(l.Deprecated, "1 deprecated concept was skipped.", "{{.N}} deprecated concepts were skipped.")),
		unlessZero(l.Unlabelled, counted(l.Unlabelled, "1 concept with no label was skipped.", "{{.N}} concepts with no label were skipped.")),
		unlessZero(l.Unlinked, counted(l.Unlinked, "1 link to a term that the file lacks was skipped.", "{{.N}} links to terms that the file lacks were skipped.")),
		edition,
		unlessZero(l.Linked, counted(l.Linked, "1 of your free tags is now a concept.", "{{.N}} of your free tags are now concepts.")),
		unlessZero(l.Relabelled, counted(l.Relabelled, "1 of your tags took the preferred label.", "{{.N}} of your tags took the preferred label.")),
		unlessZero(l.Stranded, counted(l.Stranded, "1 of your tags is a concept that was dropped. It stays.", "{{.N}} of your tags are concepts that were dropped. They stay.")),
		tr("Its labels match at once. Suggestions by meaning follow when the background work is done."),
	}
}
