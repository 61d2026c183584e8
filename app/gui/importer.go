//go:build !headless

package gui

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2/lang"

	"catchword/app"
	"catchword/core/read"
	"catchword/library"
)

// patience keeps a long scan from hiding the files that were read beside it.
const patience = time.Second

// importer runs imports one at a time, and between them improves phrases.
type importer struct {
	w      *Window
	status *statusBar

	waiting []importJob
	running latest
	// busy is set until a job has really ended, which is a while after it is cancelled.
	busy, refining bool
	// unrefined says that documents may await a better method.
	unrefined  bool
	revisiting bool
	// tried has the states of changed files that were read again, so that one that fails does so once.
	tried map[library.Source]bool
}

type importJob struct {
	paths    []string
	password string
	// asked is set for the user's own imports, whose first document is opened.
	asked bool
}

func newImporter(w *Window) *importer {
	m := &importer{w: w, unrefined: true, tried: map[library.Source]bool{}}
	m.status = newStatusBar(w, m.cancel)
	return m
}

// add imports paths for the user.
func (m *importer) add(paths []string, password string) {
	m.enqueue(importJob{paths, password, true})
}

func (m *importer) enqueue(job importJob) {
	if len(job.paths) == 0 {
		return
	}
	m.waiting = append(m.waiting, job)
	if m.refining {
		m.running.stop() // First results come before better ones.
	}
	m.next()
}

func (m *importer) addSamples() {
	ctx, desk := m.w.ctx, m.w.desk
	m.w.work.Go(func() {
		paths, err := desk.WriteSamples()
		m.w.report(ctx, err)
		m.w.do(ctx, func() { m.add(paths, "") })
	})
}

// cancel stops the work. Improving goes on after the next import or start.
func (m *importer) cancel() {
	m.waiting, m.unrefined = nil, false
	m.running.stop()
}

// refineAgain starts improving afresh, on the device that is chosen now.
func (m *importer) refineAgain() {
	if m.unrefined = true; m.refining {
		m.running.stop()
	}
	m.next()
}

func (m *importer) next() {
	switch {
	case m.busy:
	case len(m.waiting) > 0:
		job := m.waiting[0]
		m.waiting, m.busy, m.unrefined = m.waiting[1:], true, true
		m.runImport(job)
	case m.unrefined:
		m.busy, m.refining, m.unrefined = true, true, false
		m.runRefine()
	}
}

func (m *importer) ended() {
	m.busy, m.refining = false, false
	m.status.idle()
	m.next()
}

func (m *importer) runImport(job importJob) {
	session, ctx, desk := m.w.ctx, m.running.next(m.w.ctx), m.w.desk
	m.status.progress(lang.L("Looking for documents…"), 0, 0)
	var locked []app.Imported // belongs to the UI thread
	report := func(batch []app.Imported, so app.ImportProgress) {
		m.w.do(session, func() {
			m.status.progress(lang.L("Importing"), so.Done(), so.Total)
			locked = append(locked, m.arrived(&job, batch)...)
		})
	}
	m.w.work.Go(func() {
		done, err := desk.Import(ctx, app.ImportOptions{Paths: job.paths, Password: job.password, Patience: patience, Report: report})
		m.w.report(session, err)
		m.w.do(session, func() {
			m.status.say(importSummary(done, errors.Is(err, context.Canceled)))
			if len(locked) > 0 && err == nil {
				m.w.askPassword(locked)
			}
			m.ended()
		})
	})
}

// arrived shows a batch, and returns the files in it that need a password.
func (m *importer) arrived(job *importJob, batch []app.Imported) (locked []app.Imported) {
	m.status.note(batch)
	for _, doc := range batch {
		if errors.Is(doc.Err, read.ErrNeedsPassword) || errors.Is(doc.Err, read.ErrWrongPassword) {
			locked = append(locked, doc)
		}
		if job.asked && doc.ID != 0 {
			job.asked = false
			m.w.documents.search.SetText("")
			m.w.documents.goTo(app.View{})
			m.w.review.open(doc.ID)
			m.w.documents.reveal = true
		}
	}
	if len(batch) > 0 {
		m.w.changed()
	}
	return locked
}

func importSummary(p app.ImportProgress, cancelled bool) string {
	var parts []string
	for _, part := range []struct {
		count int
		text  string
	}{
		{p.New, "{{.N}} added"},
		{p.Updated, "{{.N}} read again"},
		{p.Unchanged, "{{.N}} in the library already"},
		{p.Skipped.Total(), "{{.N}} skipped as hidden, temporary, cloud-only or unsupported"},
	} {
		if part.count > 0 {
			parts = append(parts, lang.L(part.text, values{"N": strconv.Itoa(part.count)}))
		}
	}
	if cancelled {
		parts = slices.Insert(parts, 0, lang.L("Import stopped"))
	} else if len(parts) == 0 {
		return lang.L("Nothing was added.")
	}
	return strings.Join(parts, " · ")
}

func (m *importer) runRefine() {
	session, ctx, desk := m.w.ctx, m.running.next(m.w.ctx), m.w.desk
	m.w.work.Go(func() {
		m.w.report(session, desk.Refine(ctx, func(batch []app.Refined, done, total int) {
			m.w.do(session, func() {
				m.status.progress(lang.L("Improving phrases"), done, total)
				for _, doc := range batch {
					if doc.Err != nil {
						m.status.note([]app.Imported{{Name: doc.Name, Err: doc.Err}})
					}
				}
				m.w.changed()
			})
		}))
		m.w.do(session, m.ended)
	})
}

// revisit looks for files that have gone, come back or changed.
func (m *importer) revisit() {
	if m.revisiting || !m.w.documents.listed {
		return
	}
	m.revisiting = true
	ctx, desk, documents := m.w.ctx, m.w.desk, m.w.documents
	documents.listings.add(func() {
		files := documents.shelf.Files()
		m.w.work.Go(func() { // A drive that does not answer must not hold up the list.
			changed, err := desk.Revisit(ctx, files)
			m.w.report(ctx, err)
			m.w.do(ctx, func() {
				m.revisiting = false
				m.readAgain(changed)
				documents.reload()
			})
		})
	})
}

func (m *importer) readAgain(changed []library.Source) {
	var paths []string
	for _, source := range changed {
		if !m.tried[source] {
			m.tried[source] = true
			paths = append(paths, source.Path)
		}
	}
	m.enqueue(importJob{paths: paths})
}
