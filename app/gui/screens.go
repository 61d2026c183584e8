//go:build !headless

package gui

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/assets"
	"catchword/library"
)

// newWelcome is the screen of an empty library.
func (w *Window) newWelcome() fyne.CanvasObject {
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.SetMinSize(fyne.NewSquareSize(96))
	return message(icon, lang.L("Drop files or folders here"),
		lang.L("Catchword reads PDFs, scans, office files and text, and suggests their keyphrases for you to review. Your files are never changed, and nothing leaves this computer."),
		button(lang.L("Add a file…"), theme.FileIcon(), widget.HighImportance, w.pickFile),
		button(lang.L("Add a folder…"), theme.FolderOpenIcon(), widget.MediumImportance, w.pickFolder),
		button(lang.L("Try the samples"), theme.MediaPlayIcon(), widget.MediumImportance, w.imports.addSamples),
	)
}

// showFailure is the screen of a library that cannot be used.
func (w *Window) showFailure(err error, paths []string) {
	retry := button(lang.L("Try again"), theme.ViewRefreshIcon(), widget.HighImportance, func() {
		w.showWaiting(lang.L("Opening the library…"))
		w.reopen(paths, func() error { return nil })
	})
	title, detail := lang.L("The library cannot be opened"), sentence(err)
	switch {
	case errors.Is(err, library.ErrBusy):
		title, detail = lang.L("The library is in use"), lang.L("Another Catchword window or command has it open. Close that one, or wait for it to finish.")
	case errors.Is(err, library.ErrDamaged):
		title = lang.L("The library is damaged")
		detail = lang.L("Restore keeps all that can still be read, and takes the rest from the last backup. Your own files are not affected, and the damaged ones are set aside.")
		retry = button(lang.L("Restore"), theme.HistoryIcon(), widget.HighImportance, func() { w.restore(paths) })
	}
	w.native.SetTitle("Catchword")
	replace(w.screen, message(glyph(theme.WarningIcon()), title, detail+"\n\n"+w.dir, retry))
}

func (w *Window) showWaiting(title string) {
	replace(w.screen, message(glyph(theme.HistoryIcon()), title, ""))
}

func (w *Window) restore(paths []string) {
	w.showWaiting(lang.L("Restoring the library…"))
	w.reopen(paths, func() error {
		restored, err := library.Restore(w.dir)
		if err == nil {
			w.do(w.alive, func() {
				w.showDialog(dialog.NewInformation(lang.L("Library restored"), restoredText(restored), w.native))
			})
		}
		return err
	})
}

func restoredText(r library.Restored) string {
	lines := []string{counted(r.Documents, "1 document is back.", "{{.N}} documents are back.")}
	if r.FromBackup > 0 {
		lines = append(lines, counted(r.FromBackup, "1 is as it was at the last backup.", "{{.N}} are as they were at the last backup."))
	}
	if r.WithoutText > 0 {
		lines = append(lines, counted(r.WithoutText, "1 keeps its tags, but must be read again.", "{{.N}} keep their tags, but must be read again."))
	}
	if r.Unreadable > 0 {
		lines = append(lines, counted(r.Unreadable, "1 could not be recovered.", "{{.N}} could not be recovered."))
	}
	return strings.Join(lines, "\n")
}

// sentence turns an error's message into one.
func sentence(err error) string { return capitalised(err.Error()) }

func capitalised(text string) string {
	if text == "" || text[0] >= 0x80 {
		return text
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
