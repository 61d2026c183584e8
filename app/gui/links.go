//go:build !headless

package gui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// linksPane lists the records that have no file, those with candidates first, and the files that each could have.
type linksPane struct {
	w                     *Window
	whole                 *fyne.Container
	filled                fyne.CanvasObject
	summary, title, about *widgets.Label
	none                  *widgets.Label
	filter                *widgets.Field
	records               *roster[app.LoneRecord, *documentRow]
	files                 *roster[app.FileChoice, *documentRow]
	link, apart           *widgets.Button

	free []app.FileChoice
	// described is the record that the files are listed for, and wanted one to go to when it is listed.
	described, wanted library.ID
	matching          survey
	// overtaken says that a record was settled while the lists were being made.
	overtaken bool
}

func newLinksPane(w *Window) *linksPane {
	p := &linksPane{
		w: w, whole: container.NewStack(awaiting(tr("Looking…"))), filter: widgets.NewField(tr("Filter the files")),
		summary: widgets.NewLabel("", faint), title: widgets.NewLabel("", heading), about: widgets.NewLabel("", leftward(faint)), none: widgets.NewLabel("", faint),
	}
	p.records = newRoster(newDocumentRow, func(r app.LoneRecord, row *documentRow) {
		title, detail, state := leftward(plain), leftward(faint), tr("no file found")
		if len(r.Candidates) > 0 {
			title.Bold, detail.Color, state = true, theme.ColorNameWarning, counted(len(r.Candidates), "1 possible file", "{{.N}} possible files")
		}
		row.show(cmp.Or(r.Title, r.Key), title, dotted(state, yearText(r.Year)), detail, nil)
	})
	p.files = newRoster(newDocumentRow, showFileChoice)
	p.records.onMoved, p.files.onMoved = p.describe, func() { p.link.SetEnabled(p.linkable()) }
	p.link, p.apart = mainButton(tr("Link to this file"), nil, p.join), button(tr("None of these"), nil, p.keepApart)
	p.filter.SetIcon(theme.SearchIcon())
	p.filter.OnChanged, p.filter.OnKey, p.filter.OnSubmitted = func(string) { p.listFiles(0) }, p.files.key, func(string) { p.join() }
	keys := widgets.NewLabel(tr("Left, Right: record · Up, Down: file · Enter: link"), faint)
	p.filled = w.dock("records", 360, false, between(inset(10, 15, p.summary), p.records, nothing()), on(colorPaper, between(
		inset(14, 16, stacked(10, stacked(0, p.title, p.about), p.filter)), container.NewStack(inset(0, 4, p.files), inset(0, 18, container.NewVBox(p.none))),
		stacked(0, hairline(), inset(8, 16, beside(keys, p.apart, p.link))))))
	return p
}

func showFileChoice(file app.FileChoice, row *documentRow) {
	title, why := leftward(plain), map[string]string{
		"path": tr("same path"), "id": tr("same id"), "DOI": tr("same DOI"), "file name": tr("same file name"),
		"title and year": tr("same title and year"), "title": tr("same title"), "a resemblance": tr("similar title"),
	}[file.By]
	if title.Bold = file.By != ""; file.Taken != "" {
		title.Bold, title.Color, why = false, colorMuted, tr("has record {{.ID}}", values{"ID": shortened(file.Taken, longestName)})
	}
	folder, name := filepath.Split(file.Path)
	row.show(file.Title, title, dotted(yearText(file.Year), filepath.Join(filepath.Base(folder), name)), leftward(faint), nil)
	relabel(row.key, why, row.lower)
}

func (p *linksPane) content() fyne.CanvasObject { return p.whole }

func (p *linksPane) bindings() []binding {
	return append(p.files.bindings(),
		bind(tr("Next record"), "", func() { p.records.moveTo(p.records.cursor + 1) }, fyne.KeyRight),
		bind(tr("Previous record"), "", func() { p.records.moveTo(p.records.cursor - 1) }, fyne.KeyLeft),
		bind(tr("Link to this file"), "", p.join, enterKeys...),
		bind(tr("None of these"), "n", p.keepApart, fyne.KeyDelete),
		bind(tr("Show the file’s text"), "o", p.files.withCurrent(func(file app.FileChoice) { p.w.documents.reveal(file.ID) })),
		bind(tr("Filter the files"), "/", func() { p.w.native.Canvas().Focus(p.filter) }))
}

func (p *linksPane) refresh() {
	p.overtaken = p.overtaken && p.matching.busy()
	resurvey(&p.matching, p.w, func(ctx context.Context, desk *app.Desk) (app.Unlinked, error) { return desk.Unlinked(ctx) }, p.show)
}

// show keeps the cursor on its record, so that a key is never for another than the one in view.
func (p *linksPane) show(found app.Unlinked) {
	if p.overtaken {
		p.overtaken = false
		return
	}
	records, cursor := slices.Concat(found.Ambiguous, found.Unmatched), p.records.cursor
	p.wanted = cmp.Or(p.wanted, p.described)
	if at := slices.IndexFunc(records, func(r app.LoneRecord) bool { return r.ID == p.wanted }); at >= 0 {
		cursor = at
	}
	p.free, p.wanted = found.Files, 0
	p.summary.SetText(dotted(unlessZero(len(found.Ambiguous), counted(len(found.Ambiguous), "1 in doubt", "{{.N}} in doubt")),
		unlessZero(len(found.Unmatched), counted(len(found.Unmatched), "1 with no match", "{{.N}} with no match"))))
	if p.records.set(records, cursor); len(records) > 0 {
		replace(p.whole, p.filled)
	} else {
		replace(p.whole, message(glyph(theme.ConfirmIcon()), tr("No record is waiting for a file"), tr("Records that match no file, or more than one, are listed here.")))
	}
}

func (p *linksPane) describe() {
	record, _ := p.records.current()
	p.title.SetText(cmp.Or(record.Title, record.Key))
	p.about.SetText(dotted(tr("record {{.ID}}", values{"ID": record.Key}), yearText(record.Year)))
	p.apart.SetEnabled(len(record.Candidates) > 0)
	if record.ID != p.described {
		p.filter.SetText("")
		p.described, p.files.cursor = record.ID, min(len(record.Candidates)-1, 0)
		p.files.Reveal(0)
	}
	p.listFiles(p.files.cursor)
}

// listFiles lists a record's candidates, and after them the other files that have no record.
func (p *linksPane) listFiles(cursor int) {
	record, _ := p.records.current()
	others := slices.DeleteFunc(slices.Clone(p.free), func(file app.FileChoice) bool {
		return slices.ContainsFunc(record.Candidates, func(c app.FileChoice) bool { return c.ID == file.ID })
	})
	wanted := library.Fold(p.filter.Text)
	files := slices.DeleteFunc(slices.Concat(record.Candidates, others), func(file app.FileChoice) bool {
		return wanted != "" && !strings.Contains(library.Fold(file.Title+" "+file.Path), wanted)
	})
	if p.none.SetText(tr("Nothing found")); wanted == "" {
		p.none.SetText(tr("The library has no file without a record. The record is a document of its own."))
	}
	widgets.Show(p.none, len(files) == 0)
	if p.files.set(files, cursor); cursor < 0 { // Enter must not link a file that nothing speaks for.
		p.files.lift()
	}
}

func (p *linksPane) linkable() bool {
	file, ok := p.files.current()
	return ok && file.Taken == "" && len(p.records.items) > 0
}

func (p *linksPane) join() {
	if !p.linkable() {
		return
	}
	record, _ := p.records.current()
	file, _ := p.files.current()
	p.free = slices.DeleteFunc(p.free, func(other app.FileChoice) bool { return other.ID == file.ID })
	p.settle(tr("Linked to {{.File}}. Its Record tab can unlink it.", values{"File": filepath.Base(file.Path)}), func(desk *app.Desk) error {
		return desk.LinkRecord(record.ID, file.ID)
	})
}

func (p *linksPane) keepApart() {
	if record, _ := p.records.current(); len(record.Candidates) > 0 {
		p.settle(tr("The record stays a document of its own."), func(desk *app.Desk) error { return desk.KeepApart(record.ID) })
	}
}

// settle takes the record off the list at once, so that the next key is for the next one.
func (p *linksPane) settle(news string, change func(*app.Desk) error) {
	p.w.native.Canvas().Unfocus()
	p.records.set(slices.Delete(p.records.items, p.records.cursor, p.records.cursor+1), p.records.cursor)
	p.overtaken = p.matching.busy()
	p.w.sweep(change, func() { p.w.status.say(news) })
}
