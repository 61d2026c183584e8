//go:build !headless

package gui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"catchword/app"
	"catchword/library"
)

// patience keeps a long scan from hiding the files that were read beside it. Tests lengthen it, to keep their order.
var patience = time.Second

const (
	// importsAtOnce lets a file that is dropped overtake a long import.
	importsAtOnce = 2
)

// importer runs imports, and between them improves phrases.
type importer struct {
	w *Window

	// A job is running, and refining is set, until it has really ended, which is a while after it is cancelled.
	waiting, running []*importJob
	refining         bool
	// sorting counts the drops whose files are still being told apart.
	sorting    int
	refinement latest
	// unrefined says that documents may await a better method.
	unrefined bool
	// paused keeps improving out of the way of retraining.
	paused     bool
	revisiting bool
	// tried has the states of changed files that were read again, so that one that fails does so once.
	tried map[library.Source]bool
}

type importJob struct {
	paths    []string
	password string
	// asked is set for the user's own imports.
	asked bool
	// records is set for catalogue files, and reviewed to take their subjects as decisions.
	records, reviewed bool
	// opens asks for the first document to be opened, unless the user has moved on from where they were.
	opens bool
	from  whereabouts

	progress app.ImportProgress
	life     latest
}

// whereabouts changes when the user does something else.
type whereabouts struct {
	tool toolID
	// steps counts the documents that the user has opened, and their decisions.
	steps  int
	typing bool
}

func (w *Window) whereabouts() whereabouts {
	return whereabouts{w.tool, w.documents.opened + w.review.edits, w.native.Canvas().Focused() != nil}
}

func newImporter(w *Window) *importer {
	return &importer{w: w, unrefined: true, tried: map[library.Source]bool{}}
}

// add imports paths for the user.
func (m *importer) add(paths []string, password string) {
	m.enqueue(&importJob{paths: paths, password: password, asked: true, opens: true})
}

func (m *importer) enqueue(job *importJob) {
	if len(job.paths) > 0 {
		job.from, m.waiting = m.w.whereabouts(), append(m.waiting, job)
		m.refinement.stop() // First results come before better ones.
		m.next()
	}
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
	m.refinement.stop()
	for _, job := range m.running {
		job.life.stop()
	}
}

func (m *importer) importing() bool { return len(m.running)+m.sorting > 0 }

func (m *importer) next() {
	for len(m.waiting) > 0 && len(m.running) < importsAtOnce {
		job := m.waiting[0]
		m.waiting, m.running, m.unrefined = m.waiting[1:], append(m.running, job), true
		m.runImport(job)
	}
	if m.unrefined && !m.paused && !m.refining && !m.importing() {
		m.refining, m.unrefined = true, false
		m.runRefine()
	}
	if m.importing() || !m.refining {
		m.showProgress()
	}
}

func (m *importer) showProgress() {
	done, total, known := 0, 0, true
	for _, job := range m.running {
		done, total, known = done+job.progress.Done(), total+job.progress.Total, known && job.progress.Total > 0
	}
	switch {
	case !m.importing():
		m.w.status.idle()
	case known:
		m.w.status.progress(tr("Importing"), done, total)
	case done > 0:
		m.w.status.progress(tr("Importing"), done, 0)
	default:
		m.w.status.progress(tr("Looking for documents…"), 0, 0)
	}
	m.w.present()
}

func (m *importer) runImport(job *importJob) {
	session, ctx, desk := m.w.ctx, job.life.next(m.w.ctx), m.w.desk
	// These belong to the UI thread.
	var locked, unseen []app.Imported
	var due bool
	show := func() {
		locked, unseen, due = append(locked, m.arrived(job, unseen)...), nil, false
		m.showProgress()
	}
	report := func(batch []app.Imported, so app.ImportProgress) {
		m.w.do(session, func() {
			first := job.progress.Done() == 0
			if job.progress, unseen = so, append(unseen, batch...); first {
				show()
			} else if !due {
				due = true
				m.w.after(ctx, progressEvery, show)
			}
		})
	}
	m.w.work.Go(func() {
		done, err := desk.Import(ctx, app.ImportOptions{
			Paths: job.paths, Password: job.password, Reviewed: job.reviewed, Unasked: !job.asked, Patience: patience, Report: report,
			Joined: func(links []app.Link) { m.w.do(session, func() { m.joined(links) }) },
		})
		m.w.report(session, err)
		m.w.do(session, func() {
			show()
			if summary := importSummary(done, errors.Is(err, context.Canceled)); job.records {
				m.w.catalogue().exchange.imported(done, summary)
			} else if job.asked || done.Updated > 0 {
				m.w.status.say(summary)
			}
			if len(locked) > 0 && err == nil && m.mayInterrupt(job) {
				m.askToUnlock(locked)
			}
			job.life.stop()
			m.running = slices.DeleteFunc(m.running, func(other *importJob) bool { return other == job })
			m.next()
		})
	})
}

// mayInterrupt is false once the user is at other work, whose keys a dialog would take.
func (m *importer) mayInterrupt(job *importJob) bool {
	now := m.w.whereabouts()
	return now.steps == job.from.steps && !now.typing && len(m.w.dialogs) == 0
}

// joined follows the open record to the file that it has become one document with.
func (m *importer) joined(links []app.Link) {
	m.w.review.forgetAhead()
	for _, link := range links {
		if link.Former == m.w.review.id {
			m.w.review.open(link.File.ID)
		} else if link.File.ID == m.w.review.id {
			m.w.review.load()
		}
	}
	m.w.changed()
}

// askToUnlock stores nothing of the files before the user has read what unlocking means.
func (m *importer) askToUnlock(locked []app.Imported) {
	paths := make([]string, len(locked))
	for i, file := range locked {
		paths[i] = file.Path
	}
	notice := counted(len(locked),
		"If you unlock this file, its text will be stored in your library, unencrypted. The password is not kept.",
		"The text of each file that this password unlocks will be stored in your library, unencrypted. The password is not kept.")
	m.w.askPassword(paths, locked[0].Err, notice, tr("Unlock and store"), func(password string) { m.add(paths, password) })
}

// arrived shows a batch, and returns the files in it that need a password.
func (m *importer) arrived(job *importJob, batch []app.Imported) (locked []app.Imported) {
	m.w.status.note(batch)
	for _, doc := range batch {
		if isLocked(doc.Err) {
			locked = append(locked, doc)
		}
		if job.opens && doc.ID != 0 && job.from == m.w.whereabouts() {
			job.opens = false
			m.w.documents.search.SetText("")
			m.w.browse(app.View{})
			m.w.documents.reveal(doc.ID)
		}
	}
	if len(batch) > 0 {
		m.w.changed()
	}
	return locked
}

func importSummary(p app.ImportProgress, cancelled bool) string {
	stopped := ""
	if cancelled {
		stopped = tr("Import stopped")
	}
	return cmp.Or(dotted(stopped,
		unlessZero(p.New, counted(p.New, "1 added", "{{.N}} added")),
		unlessZero(p.Updated, counted(p.Updated, "1 read again", "{{.N}} read again")),
		unlessZero(p.Unchanged, counted(p.Unchanged, "1 in the library already", "{{.N}} in the library already")),
		unlessZero(p.Joined, counted(p.Joined, "1 record joined to its file", "{{.N}} records joined to their files")),
		unlessZero(p.Doubtful, counted(p.Doubtful, "1 to link by hand, under Catalogue", "{{.N}} to link by hand, under Catalogue")),
		unlessZero(p.Skipped.Total(), counted(p.Skipped.Total(),
			"1 skipped as hidden, temporary, cloud-only or unsupported", "{{.N}} skipped as hidden, temporary, cloud-only or unsupported")),
	), tr("Nothing was added."))
}
