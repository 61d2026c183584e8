//go:build !headless

package gui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/assets"
	"catchword/library"
)

// newWelcome is the screen of an empty library.
func (w *Window) newWelcome() fyne.CanvasObject {
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.SetMinSize(fyne.NewSquareSize(96))
	return message(icon, tr("Drop files or folders here"),
		tr("Catchword reads PDFs, scans, office files and text, and suggests their keyphrases for you to review. Your files are never changed, and nothing leaves this computer."),
		stacked(18,
			container.NewCenter(container.NewHBox(
				mainButton(tr("Add a file…"), theme.FileIcon(), w.addFile),
				button(tr("Add a folder…"), theme.FolderOpenIcon(), w.addFolder),
				button(tr("Try the samples"), theme.MediaPlayIcon(), w.imports.addSamples),
			)),
			container.NewCenter(newForm().with(tr("Style of the phrases"), atLeast(290, 0, w.libraryStyle())).Container),
			container.NewCenter(quietButton(tr("I only need keywords for a manuscript"), theme.DocumentCreateIcon(), func() { w.showTool(manuscriptTool) })),
		),
	)
}

func newArriving() fyne.CanvasObject {
	return message(glyph(theme.HistoryIcon()), tr("Reading your documents…"), tr("Each appears as soon as it is read. Scans take longer."))
}

// showFailure is the screen of a library that cannot be used.
func (w *Window) showFailure(err error, paths []string) {
	actions := []fyne.CanvasObject{mainButton(tr("Try again"), theme.ViewRefreshIcon(), func() {
		w.showWaiting(tr("Opening the library…"))
		w.reopen(paths, func() {})
	})}
	title, detail := tr("The library cannot be opened"), explain(err)
	switch {
	case errors.Is(err, library.ErrBusy):
		title, detail = tr("The library is in use"), tr("Another Catchword window or command has it open. Close that one, or wait for it to finish.")
	case errors.Is(err, library.ErrDamaged):
		title = tr("The library is damaged")
		detail = tr("Restore keeps all that can still be read, and takes the rest from the last backup. Your own files are not affected, and the damaged ones are set aside.")
		actions = []fyne.CanvasObject{
			mainButton(tr("Restore"), theme.HistoryIcon(), func() { w.restore(paths, library.Restore) }), button(tr("Choose a backup…"), nil, w.askBackup),
		}
	case errors.Is(err, library.ErrNewerFormat):
		title, detail = tr("The library needs a newer Catchword"), tr("A newer version has written it. Update Catchword to open it. Nothing in it has been changed.")
	}
	w.native.SetTitle(appName)
	replace(w.screen, message(glyph(theme.WarningIcon()), title, detail+"\n\n"+w.dir, actions...))
}

func (w *Window) showWaiting(title string) {
	replace(w.screen, awaiting(title))
}
