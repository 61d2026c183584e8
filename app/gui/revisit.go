//go:build !headless

package gui

import (
	"catchword/app"
	"catchword/library"
)

// watch follows the watched folders for as long as the library is open.
func (m *importer) watch() {
	ctx, desk := m.w.ctx, m.w.desk
	m.w.work.Go(func() {
		m.w.report(ctx, desk.Watch(ctx, func(batch []app.Imported, so app.ImportProgress) {
			m.w.do(ctx, func() {
				if m.w.status.note(batch); so.New+so.Updated > 0 && !m.w.status.undo.Visible() {
					so.Unchanged = 0
					m.w.status.say(tr("Watched folders: {{.News}}", values{"News": importSummary(so, false)}))
				}
				m.w.changedBehind()
			})
		}))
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
		files := desk.Shelf().Files()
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
	m.enqueue(&importJob{paths: paths})
}
