//go:build !headless

package gui

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/read"
	"catchword/widgets"
)

// problemsShown bounds the dialog, which lays out all that it lists.
const problemsShown = 50

// statusBar shows the work in progress, the last news, and the files that failed.
type statusBar struct {
	w        *Window
	content  fyne.CanvasObject
	row      *fyne.Container
	text     *widgets.Label
	meter    *widgets.Meter
	stop     *widget.Button
	failures *widget.Button

	work, news, total string
	problems          []app.Imported
}

func newStatusBar(w *Window, cancel func()) *statusBar {
	s := &statusBar{w: w, text: widgets.NewLabel("", faint), meter: widgets.NewMeter(180)}
	s.stop = button(lang.L("Stop"), theme.CancelIcon(), widget.LowImportance, cancel)
	s.failures = button("", theme.NewErrorThemedResource(theme.ErrorIcon()), widget.LowImportance, s.showProblems)
	strut := container.NewGridWrap(fyne.NewSize(6, s.stop.MinSize().Height), nothing())
	s.meter.Hidden, s.stop.Hidden, s.failures.Hidden = true, true, true
	s.row = container.NewBorder(nil, nil, strut, container.NewHBox(s.meter, s.stop, s.failures), s.text)
	s.content = on(colorSidebar, stacked(0, hairline(), inset(0, 4, s.row)))
	return s
}

// progress shows work, and how far it is unless the total is 0.
func (s *statusBar) progress(work string, done, total int) {
	count := values{"Work": work, "Done": strconv.Itoa(done), "Total": strconv.Itoa(total)}
	switch {
	case total > 0:
		work = lang.L("{{.Work}}: {{.Done}} of {{.Total}}", count)
		s.meter.Set(float32(done)/float32(total), theme.ColorNamePrimary)
	case done > 0:
		work = lang.L("{{.Work}}: {{.Done}}", count)
	}
	s.work = work
	s.show(total > 0)
}

func (s *statusBar) idle() {
	s.work = ""
	s.show(false)
}

func (s *statusBar) say(news string) {
	s.news = news
	s.show(s.meter.Visible())
}

func (s *statusBar) setTotal(documents, reviewed int) {
	s.total = ""
	if documents > 0 {
		s.total = lang.L("{{.Done}} of {{.Total}} reviewed", values{"Done": strconv.Itoa(reviewed), "Total": strconv.Itoa(documents)})
	}
	s.show(s.meter.Visible())
}

func (s *statusBar) show(measured bool) {
	parts := []string{s.total, s.news}
	if s.work != "" {
		parts = []string{s.work}
	}
	s.text.SetText(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "   |   "))
	failures := counted(len(s.problems), "1 could not be read", "{{.N}} could not be read")
	if s.meter.Visible() != measured || s.stop.Visible() != (s.work != "") || s.failures.Text != failures {
		s.meter.Hidden, s.stop.Hidden, s.failures.Hidden, s.failures.Text = !measured, s.work == "", len(s.problems) == 0, failures
		s.row.Refresh()
	}
}

// note keeps the failures of a batch, in place of earlier ones of the same files.
func (s *statusBar) note(batch []app.Imported) {
	if len(s.problems) > 0 {
		names := make(map[string]bool, len(batch))
		for _, doc := range batch {
			names[doc.Name] = doc.Err == nil || !read.IsCorpus(doc.Name) // A corpus can have many bad lines.
		}
		s.problems = slices.DeleteFunc(s.problems, func(old app.Imported) bool { return names[old.Name] })
	}
	for _, doc := range batch {
		if doc.Err != nil {
			s.problems = append(s.problems, doc)
		}
	}
	s.show(s.meter.Visible())
}

func (s *statusBar) showProblems() {
	rows := stacked(6)
	for _, problem := range s.problems[:min(len(s.problems), problemsShown)] {
		name := stacked(0, widgets.NewLabel(filepath.Base(problem.Name), strong), widgets.NewLabel(filepath.Dir(problem.Name), faint))
		rows.Objects = append(rows.Objects, stacked(-5, inset(0, 6, name), paragraph(sentence(problem.Err))))
	}
	if more := len(s.problems) - problemsShown; more > 0 {
		rows.Objects = append(rows.Objects, paragraph(counted(more, "Copy the list to see 1 more.", "Copy the list to see {{.N}} more.")))
	}
	box := dialog.NewCustomWithoutButtons(lang.L("Could not be read"), container.NewVScroll(rows), s.w.native)
	box.SetButtons([]fyne.CanvasObject{
		button(lang.L("Copy the list"), theme.ContentCopyIcon(), widget.MediumImportance, s.copyProblems),
		button(lang.L("Clear"), nil, widget.MediumImportance, func() {
			s.problems = nil
			s.note(nil)
			box.Hide()
		}),
		button(lang.L("Close"), nil, widget.HighImportance, box.Hide),
	})
	box.Resize(fyne.NewSize(600, min(150+80*float32(len(rows.Objects)), 520)))
	s.w.showDialog(box)
}

func (s *statusBar) copyProblems() {
	var text strings.Builder
	for _, problem := range s.problems {
		text.WriteString(problem.Name + ": " + problem.Err.Error() + "\n")
	}
	s.w.app.Clipboard().SetContent(text.String())
}
