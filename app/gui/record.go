//go:build !headless

package gui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"catchword/app"
	"catchword/library"
	"catchword/library/catalogue"
	"catchword/widgets"
)

// showRecord shows the open document's catalogue record.
func (v *views) showRecord(ctx context.Context) {
	w, entry := v.r.w, v.r.doc.Entry
	replace(v.content, on(colorPaper, nothing()))
	fetch(ctx, w, func(desk *app.Desk) (*catalogue.Record, error) { return desk.Library.Record(entry.ID) }, func(record *catalogue.Record) {
		if record == nil {
			return
		}
		link := button(tr("Link to a file…"), nil, func() {
			w.catalogue().links.wanted = entry.ID
			w.showLinks()
		})
		if entry.Joined() {
			link = button(tr("Unlink from this file"), nil, func() { w.unlink(entry.ID) })
		}
		rows := append(recordFacts(record, entry.RecordSource().Path), container.NewHBox(link))
		replace(v.content, on(colorPaper, container.NewVScroll(inset(18, 28, stacked(12, rows...)))))
		relayout(v.content)
	})
}

func recordFacts(r *catalogue.Record, from string) []fyne.CanvasObject {
	var subjects []string
	for _, subject := range r.Subjects {
		subjects = append(subjects, dotted(subject.Label, subject.URI))
	}
	all := slices.Insert(facts(tr("AUTHORS"), strings.Join(r.Authors, "; "), tr("YEAR"), yearText(r.Year), tr("RECORD"), r.Key(), "DOI", r.DOI, "URL", r.URL),
		0, fyne.CanvasObject(prose(r.Title, heading)))
	listed := stacked(1, widgets.NewLabel(tr("ITS SUBJECTS"), caption))
	for _, subject := range subjects[:min(len(subjects), mostSubjects)] {
		listed.Objects = append(listed.Objects, prose(subject, plain))
	}
	if more := len(subjects) - mostSubjects; more > 0 {
		listed.Objects = append(listed.Objects, prose(andMore(more), faint))
	} else if len(subjects) == 0 {
		listed.Objects = append(listed.Objects, prose(tr("It has none."), faint))
	}
	return append(append(all, listed), facts(tr("ABSTRACT"), strings.Join(strings.Fields(r.Abstract), " "), tr("IMPORTED FROM"), from)...)
}

const mostSubjects = 60

func (w *Window) unlink(file library.ID) {
	w.sweep(func(desk *app.Desk) error {
		_, err := desk.UnlinkRecord(file)
		return err
	}, func() { w.status.say(tr("The record is a document of its own again.")) })
}

// fromRecord reports whether a printed keyword is a subject of the document's record, and not the author's.
func fromRecord(doc *library.Document, phrase string) bool {
	return doc != nil && doc.Card != nil &&
		(!doc.Joined() || !slices.ContainsFunc(doc.Text.Keywords, func(keyword string) bool { return doc.SameTag(keyword, phrase) }))
}
