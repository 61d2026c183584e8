//go:build !headless

package gui

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"catchword/library"
	"catchword/widgets"
)

func backupKindName(kind library.BackupKind) string {
	return map[library.BackupKind]string{
		library.Automatic: tr("automatic"), library.Saved: tr("made by you"),
		library.BeforeUpgrade: tr("before an upgrade"), library.BeforeRestore: tr("what a restore replaced"),
	}[kind]
}

// askBackup needs no open library, since it also serves a damaged one.
func (w *Window) askBackup() {
	backups := newRoster(newFacetRow, func(b library.Backup, row *facetRow) {
		row.show(dotted(b.Made.Local().Format(time.DateTime), backupKindName(b.Kind)), documentCount(b.Documents))
	})
	state, folder := widgets.NewLabel(tr("Looking…"), faint), w.folderField(w.app.Preferences().String(backupKey))
	var box *modal
	elsewhere := button(tr("From a copy elsewhere…"), theme.FolderOpenIcon(), func() {
		box.hide()
		w.askPath(question{title: tr("Go back to a copy of the library"), verb: tr("Go back"), libraryless: true}, folder,
			tr("Of several copies in the folder, the newest is taken. The present state is saved first."), w.goBack)
	})
	box = w.ask(question{
		title: tr("Go back to a backup"), verb: tr("Go back"), width: 600, libraryless: true, bindings: backups.bindings(), extras: []fyne.CanvasObject{elsewhere},
		content:   stacked(6, framed(w, backups.List, 8, 260), state),
		onConfirm: backups.withCurrent(func(b library.Backup) { w.goBack(b.Path) }),
	})
	box.confirm.Disable()
	w.opening.Go(func() {
		found := soundBackups(w.dir)
		w.do(w.alive, func() {
			backups.set(found, 0)
			box.confirm.SetEnabled(len(found) > 0)
			if state.SetText(tr("The present state is saved first, and then listed here.")); len(found) == 0 {
				state.SetText(tr("There is no backup yet."))
			}
		})
	})
}

func (w *Window) goBack(backup string) {
	w.restore(nil, func(dir string) (library.Restored, error) { return library.RestoreFrom(dir, backup) })
}

// restore rebuilds the library while it is closed. One that fails changes nothing, so the library is opened as it was.
func (w *Window) restore(paths []string, rebuild func(dir string) (library.Restored, error)) {
	w.showWaiting(tr("Restoring the library…"))
	w.reopen(paths, func() {
		restored, err := rebuild(w.dir)
		w.do(w.alive, func() {
			if err != nil {
				w.tell(tr("The library was not restored"), explain(err))
			} else {
				w.tell(tr("Library restored"), restoredText(restored))
			}
		})
	})
}

func withoutText(n int) string {
	return unlessZero(n, counted(n, "1 keeps its tags, but must be read again.", "{{.N}} keep their tags, but must be read again."))
}

func restoredText(r library.Restored) string {
	return strings.Join(slices.DeleteFunc([]string{
		counted(r.Documents, "1 document is back.", "{{.N}} documents are back."),
		unlessZero(r.FromBackup, counted(r.FromBackup, "1 is as it was at the last backup.", "{{.N}} are as they were at the last backup.")),
		withoutText(r.WithoutText),
		unlessZero(r.Unreadable, counted(r.Unreadable, "1 could not be recovered.", "{{.N}} could not be recovered.")),
		unlessZero(len(r.Lost), tr("Also lost, in whole or in part: {{.Things}}.", values{"Things": strings.Join(r.Lost, ", ")})),
		unlessZero(len(r.SetAside), tr("What it replaced is kept in {{.Folder}}", values{"Folder": r.SetAside})),
	}, func(line string) bool { return line == "" }), "\n")
}
