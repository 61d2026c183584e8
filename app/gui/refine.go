//go:build !headless

package gui

import (
	"time"

	"catchword/app"
)

// refineShownEvery keeps the user's keys from waiting behind a frame for each batch.
const refineShownEvery = time.Second

// refineSoon improves whatever awaits it, after the work in progress.
func (m *importer) refineSoon() {
	m.unrefined = true
	m.next()
}

// pause stops improving, or lets it go on.
func (m *importer) pause(paused bool) {
	m.paused = paused
	m.refineAgain()
}

// refineAgain starts improving afresh, for another device or for documents that must go first.
func (m *importer) refineAgain() {
	m.refinement.stop()
	m.refineSoon()
}

func (m *importer) runRefine() {
	session, ctx, desk := m.w.ctx, m.refinement.next(m.w.ctx), m.w.desk
	m.w.work.Go(func() {
		var shown time.Time
		m.w.report(session, desk.Refine(ctx, func(batch []app.Refined, done, total int) {
			for _, doc := range batch {
				if doc.Err != nil {
					m.w.do(session, func() { m.w.status.note([]app.Imported{{Name: doc.Name, Err: doc.Err}}) })
				}
			}
			if done > len(batch) && time.Since(shown) < refineShownEvery {
				return
			}
			shown = time.Now()
			m.w.do(session, func() {
				work := tr("Learning what the terms mean")
				if batch != nil {
					work = tr("Improving phrases")
					m.w.changed()
				}
				if !m.importing() {
					m.w.status.progress(work, done, total)
				}
			})
		}))
		m.w.do(session, func() {
			if m.refining = false; !shown.IsZero() {
				m.w.changed()
			}
			m.next()
		})
	})
}
