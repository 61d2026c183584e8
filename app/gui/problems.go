//go:build !headless

package gui

import (
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/widgets"
)

// problemsShown bounds the dialog, which lays out all that it lists.
const problemsShown = 50

// problem is what went wrong with one thing of many. Its folder may be empty.
type problem struct{ name, folder, text string }

func (w *Window) showProblems(title string, problems []problem, extras ...fyne.CanvasObject) *modal {
	rows := stacked(12)
	for _, p := range problems[:min(len(problems), problemsShown)] {
		folder := widgets.NewLabel(p.folder, faint)
		folder.Hidden = p.folder == ""
		rows.Objects = append(rows.Objects, stacked(0, widgets.NewLabel(p.name, leftward(strong)), folder, flush(paragraph(p.text))))
	}
	if more := len(problems) - problemsShown; more > 0 {
		rows.Objects = append(rows.Objects, note(counted(more, "Copy the list to see 1 more.", "Copy the list to see {{.N}} more.")))
	}
	copyAll := button(tr("Copy the list"), theme.ContentCopyIcon(), func() {
		var text strings.Builder
		for _, p := range problems {
			text.WriteString(filepath.Join(p.folder, p.name) + ": " + p.text + "\n")
		}
		w.app.Clipboard().SetContent(text.String())
	})
	return w.ask(question{
		title: title, width: 600, extras: append(extras, copyAll),
		content: atLeast(0, min(80*float32(len(rows.Objects)), 380), container.NewVScroll(rows)),
	})
}
