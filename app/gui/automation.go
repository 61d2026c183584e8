//go:build !headless

package gui

import (
	"context"
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/widgets"
)

// automationScreen has what adds and tags documents without being asked: watched folders, folder names and rules.
type automationScreen struct {
	w              *Window
	whole          fyne.CanvasObject
	folders, rules *fyne.Container
	folderTags     *widgets.Check
	drawn          drawn
}

func newAutomationScreen(w *Window) tool {
	s := &automationScreen{w: w, folders: stacked(6), rules: stacked(6)}
	s.folderTags = widgets.NewCheck(tr("Tag new documents with the names of their folders"), func(wanted bool) {
		news := tr("Folder names no longer become tags")
		if wanted {
			news = tr("Folder names now become tags")
		}
		w.apply(news, func(desk *app.Desk) (app.Step, error) { return desk.SetFolderTags(wanted) })
	})
	s.whole = between(banner(tr("Folders and rules"), widgets.NewLabel(tr("Let documents arrive and get their tags by themselves."), faint)), column(
		section(tr("Watched folders"), tr("While Catchword is open, and at each start, new files in these folders are added. A file that is moved or edited keeps its tags."),
			s.folders, container.NewHBox(button(tr("Watch a folder…"), theme.FolderOpenIcon(), w.watchFolder))),
		section(tr("Folder names"), tr("The folders that you have sorted your files into can seed your tags."),
			inset(0, -6, s.folderTags), container.NewHBox(button(tr("Tag the documents that I have…"), ownIcon("tag"), s.askFolderTags))),
		section(tr("Rules"), tr("A rule is a search that gives its tag to every document that matches, now or later."),
			s.rules, container.NewHBox(button(tr("New rule…"), theme.ContentAddIcon(), func() { w.askRule("") }))),
	), nothing())
	return s
}

func (s *automationScreen) content() fyne.CanvasObject { return s.whole }
func (s *automationScreen) bindings() []binding        { return nil }

func (s *automationScreen) refresh() {
	w, policy := s.w, s.w.desk.Library.Policy()
	s.folderTags.Mirror(policy.FolderTags)
	if !s.drawn.differs(fmt.Sprint(policy.Watched, policy.Rules)) {
		return
	}
	var folders, rules []fyne.CanvasObject
	for _, folder := range policy.Watched {
		folders = append(folders, listed(filepath.Base(folder), folder, button(tr("Stop watching"), nil, func() {
			w.sweep(func(desk *app.Desk) error { return desk.UnwatchFolder(folder) }, func() {
				w.status.say(tr("The folder is no longer watched. Its documents stay."))
			})
		})))
	}
	for _, rule := range policy.Rules {
		rules = append(rules, listed(rule.Tag, tr("for documents that have: {{.Words}}", values{"Words": rule.Query}), button(tr("Remove the rule"), nil, func() {
			w.apply(tr("The rule is removed. Its tags stay."), func(desk *app.Desk) (app.Step, error) { return desk.RemoveRule(rule) })
		})))
	}
	refill(s.folders, folders...)
	refill(s.rules, rules...)
	s.whole.Refresh()
}

func (s *automationScreen) askFolderTags() {
	s.w.askAccepting(tr("Tags from folder names"), nothing(), false).propose(0, func(_ context.Context, desk *app.Desk) ([]app.Proposed, error) {
		return desk.ProposeFolderTags(nil)
	})
}

func (w *Window) watchFolder() {
	w.pickFolder(tr("Watch"), func(folder string) { w.withLibrary(func() { w.watch(folder) })() })
}

func (w *Window) watch(folder string) {
	w.sweep(func(desk *app.Desk) error { return desk.WatchFolder(folder) }, func() {
		w.status.say(tr("Watching {{.Folder}}", values{"Folder": folder}))
	})
}
