//go:build !headless

package gui

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// backupsScreen checks the library, backs it up, and goes back to a backup.
type backupsScreen struct {
	w                *Window
	whole            fyne.CanvasObject
	about            *widgets.Label
	checking, saving *task
	loading          latest
}

func newBackupsScreen(w *Window) tool {
	s := &backupsScreen{w: w, about: widgets.NewLabel("", faint)}
	check := button(tr("Check now"), theme.SearchIcon(), s.check)
	here := mainButton(tr("Back up the decisions"), theme.DocumentSaveIcon(), func() { s.backUp("") })
	elsewhere := button(tr("Copy the whole library…"), theme.FolderOpenIcon(), s.askFolder)
	s.checking, s.saving = newTask(w, s.content, check), newTask(w, s.content, here, elsewhere)
	s.checking.cancel.Hidden, s.saving.cancel.Hidden = true, true // Neither can stop half way.
	s.whole = between(banner(tr("Backups"), s.about), column(
		section(tr("Back up"), tr("Your decisions are backed up in the library’s folder by themselves, soon after each change. Against the loss of the disk, copy the whole library to another drive."),
			container.NewHBox(here, elsewhere), s.saving.content),
		section(tr("Check"), tr("A check reads the whole library and its backups, and rebuilds a damaged search index. You can work meanwhile."),
			container.NewHBox(check), s.checking.content),
		section(tr("Go back"), tr("Return the library to the state of a backup. The present state is saved first, so you can come back to it."),
			container.NewHBox(button(tr("Choose a backup…"), theme.HistoryIcon(), w.askBackup))),
	), nothing())
	return s
}

func (s *backupsScreen) content() fyne.CanvasObject { return s.whole }

func (s *backupsScreen) bindings() []binding {
	return []binding{
		bind(tr("Back up the decisions"), "b", func() { s.backUp("") }, enterKeys...),
		bind(tr("Copy the whole library…"), "w", s.askFolder),
		bind(tr("Check now"), "c", s.check),
		bind(tr("Choose a backup…"), "g", s.w.askBackup),
	}
}

func (s *backupsScreen) refresh() {
	dir := s.w.dir
	fetch(s.loading.next(s.w.ctx), s.w, func(*app.Desk) ([]library.Backup, error) { return soundBackups(dir), nil }, func(backups []library.Backup) {
		if s.about.SetText(tr("There is no backup yet.")); len(backups) > 0 {
			s.about.SetText(dotted(counted(len(backups), "1 backup", "{{.N}} backups"), tr("the newest is of {{.Time}}", values{"Time": moment(backups[0].Made)})))
		}
	})
}

func soundBackups(dir string) []library.Backup {
	return slices.DeleteFunc(library.Backups(dir), func(b library.Backup) bool { return b.Documents < 0 })
}

func (s *backupsScreen) check() {
	perform(s.checking, tr("Checking"), func(ctx context.Context, desk *app.Desk, _ reporter) (app.Checked, error) {
		return desk.Check(ctx)
	}, func(found app.Checked) {
		rebuilt := ""
		if found.IndexRebuilt {
			rebuilt = tr("The search index was damaged, and has been rebuilt.")
		}
		s.checking.conclude(dotted(tr("The library is sound"), documentCount(found.Documents)), rebuilt, withoutText(found.WithoutText),
			unlessZero(found.BackupsReplaced, counted(found.BackupsReplaced, "1 damaged backup has been replaced.", "{{.N}} damaged backups have been replaced.")))
		s.refresh()
	})
}

func (s *backupsScreen) askFolder() {
	preferences := s.w.app.Preferences()
	s.w.askPath(question{title: tr("Copy the whole library"), verb: tr("Back up")}, s.w.folderField(preferences.String(backupKey)),
		tr("A folder with today’s date is made there, with the decisions and the stored texts. Your own files are not copied."), func(folder string) {
			preferences.SetString(backupKey, folder)
			s.backUp(folder)
		})
}

func (s *backupsScreen) backUp(folder string) {
	perform(s.saving, tr("Backing up"), func(_ context.Context, desk *app.Desk, _ reporter) (library.Backup, error) {
		return desk.BackUp(folder)
	}, func(backup library.Backup) {
		s.saving.conclude(dotted(tr("Backed up and read back"), documentCount(backup.Documents)), backup.Path)
		s.refresh()
	})
}

// keepBackups makes the automatic backups for as long as the library is open.
func (w *Window) keepBackups() {
	ctx, desk := w.ctx, w.desk
	w.work.Go(func() {
		desk.KeepBackups(ctx, func(err error) {
			if errors.Is(err, library.ErrDamaged) {
				w.report(ctx, err)
			} else {
				w.do(ctx, func() { w.status.say(explain(err)) })
			}
		})
	})
}
