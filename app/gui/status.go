//go:build !headless

package gui

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/read"
	"catchword/widgets"
)

// progressEvery leaves the processor to the work, and not to drawing how far it is.
const progressEvery = 250 * time.Millisecond

// statusBar shows the last news on its left, and on its right the work in progress and the files that failed.
type statusBar struct {
	w                    *Window
	content              fyne.CanvasObject
	row, left, right     *fyne.Container
	text, work           *widgets.Label
	meter                *widgets.Meter
	undo, stop, failures *widgets.Button

	// hint says what the button under the pointer does.
	news, hint string
	// total counts the reviewed documents. It makes way for the work of the importer and of tasks.
	total, importing string
	tasks            map[*task]string
	problems         []app.Imported
}

func newStatusBar(w *Window) *statusBar {
	s := &statusBar{w: w, tasks: map[*task]string{}, text: widgets.NewLabel("", leftward(faint)), work: widgets.NewLabel("", numeral), meter: widgets.NewMeter(140)}
	s.undo = quietButton(tr("Undo"), theme.ContentUndoIcon(), w.undo)
	s.stop = quietButton(tr("Stop"), theme.CancelIcon(), w.imports.cancel)
	s.failures = widgets.NewButton("", theme.NewErrorThemedResource(theme.ErrorIcon()), widget.LowImportance, s.showProblems)
	s.meter.Hidden, s.undo.Hidden, s.stop.Hidden, s.failures.Hidden = true, true, true, true
	s.left = container.NewBorder(nil, nil, s.undo, nil, inset(0, 8, s.text))
	s.right = container.NewHBox(inset(0, 8, s.work), s.meter, s.stop, s.failures)
	s.row = container.NewBorder(nil, nil, nil, s.right, s.left)
	s.content = on(colorSidebar, stacked(0, hairline(), inset(0, 4, atLeast(0, s.stop.MinSize().Height, s.row))))
	return s
}

// progress shows the importer's work, and how far it is unless the total is 0.
func (s *statusBar) progress(work string, done, total int) {
	count := values{"Work": work, "Done": figure(done), "Total": figure(total)}
	switch {
	case total > 0:
		work = tr("{{.Work}}: {{.Done}} of {{.Total}}", count)
		s.meter.Set(float32(done)/float32(total), theme.ColorNamePrimary)
	case done > 0:
		work = tr("{{.Work}}: {{.Done}}", count)
	}
	s.importing = work
	widgets.Show(s.meter, total > 0)
	widgets.Show(s.stop, work != "")
	s.show()
}

func (s *statusBar) idle() { s.progress("", 0, 0) }

// setTask says how far a task is, or for "" that it is over.
func (s *statusBar) setTask(t *task, text string) {
	if s.tasks[t] = text; text == "" {
		delete(s.tasks, t)
	}
	s.show()
}

func (s *statusBar) say(news string) {
	s.news, s.hint = news, ""
	widgets.Show(s.undo, false)
	s.show()
}

// offerUndo tells of a step, beside a button that takes it back.
func (s *statusBar) offerUndo(news string) {
	s.news, s.hint = news, ""
	widgets.Show(s.undo, true)
	s.show()
}

func (s *statusBar) point(hint string, over bool) {
	if s.hint = ""; over {
		s.hint = hint
	}
	s.show()
}

func (s *statusBar) setTotal(documents, reviewed int) {
	s.total = ""
	if documents > 0 {
		s.total = tr("Reviewed: {{.Done}} of {{.Total}}", values{"Done": figure(reviewed), "Total": figure(documents)})
	}
	s.show()
}

func (s *statusBar) show() {
	s.text.SetText(cmp.Or(s.hint, s.news))
	s.work.SetText(cmp.Or(dotted(append(slices.Sorted(maps.Values(s.tasks)), s.importing)...), s.total))
	for _, part := range []*fyne.Container{s.row, s.left, s.right} {
		arrange(part)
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
	label := counted(len(s.problems), "1 could not be read", "{{.N}} could not be read")
	if !slices.ContainsFunc(s.problems, func(file app.Imported) bool { return !isLocked(file.Err) }) {
		label = counted(len(s.problems), "1 file needs a password", "{{.N}} files need a password")
	}
	s.failures.Restyle(label, widget.LowImportance)
	widgets.Show(s.failures, len(s.problems) > 0)
	s.show()
}

func (s *statusBar) showProblems() {
	problems := make([]problem, len(s.problems))
	for i, file := range s.problems {
		problems[i] = problem{filepath.Base(file.Name), filepath.Dir(file.Name), explain(file.Err)}
	}
	var box *modal
	locked := slices.DeleteFunc(slices.Clone(s.problems), func(file app.Imported) bool { return !isLocked(file.Err) })
	unlock := button(tr("Enter the password…"), nil, func() {
		box.hide()
		s.w.imports.askToUnlock(locked)
	})
	unlock.Hidden = len(locked) == 0
	box = s.w.showProblems(tr("Could not be read"), problems, unlock, button(tr("Clear"), nil, func() {
		s.problems = nil
		s.note(nil)
		box.hide()
	}))
}
