//go:build !headless

package gui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"catchword/core/method"
	"catchword/core/read"
	"catchword/widgets"
)

// labScreen compares methods: on the open document, by their scores, and by what their models lean on.
type labScreen struct {
	*tabbed
	picker *widgets.Button
	// methods are those chosen, by name or by the path of their file.
	methods []string
	// lessons counts the changes of their models.
	lessons int
}

func newLabScreen(w *Window) tool {
	s := &labScreen{methods: w.app.Preferences().StringListWithFallback(methodsKey, []string{method.Deep, method.Quick, "yake", "multipartiterank"})}
	s.picker = button("", theme.ListIcon(), s.pick)
	s.tabbed = newTabbed(w, titled(tr("Lab"), widgets.NewLabel(tr("Compare the published methods on your own documents."), faint), s.picker),
		pane{tr("Side by side"), newComparePane(w, s)}, pane{tr("Scores"), newScoresPane(w, s)}, pane{tr("Features and training"), newFeaturesPane(w, s)},
		pane{tr("Learning curve"), newCurvePane(w, s)})
	s.choose(s.methods)
	return s
}

func (s *labScreen) bindings() []binding {
	return append(s.tabbed.bindings(), bind(tr("Choose the methods…"), "m", s.pick))
}

// dropped takes a corpus to score on, and any other file as a pipeline or a model.
func (s *labScreen) dropped(paths []string) {
	const scoresTab = 1
	if !read.IsCorpus(paths[0]) {
		s.w.checkMethod(paths[0], func(info method.Info) { s.include(info.Name) })
	} else if curve, inView := s.panes[s.tabs.Current()].tool.(*curvePane); inView {
		curve.useCorpus(paths[0])
	} else {
		s.panes[scoresTab].tool.(*scoresPane).useCorpus(paths[0])
		s.turnTo(scoresTab)
	}
}

func (s *labScreen) include(name string) {
	if !slices.Contains(s.methods, name) {
		s.choose(append(slices.Clip(s.methods), name))
		s.refresh()
	}
}

func (s *labScreen) choose(methods []string) {
	s.methods = methods
	s.w.app.Preferences().SetStringList(methodsKey, methods)
	s.picker.Restyle(counted(len(methods), "1 method…", "{{.N}} methods…"), s.picker.Importance)
	s.whole.Refresh()
}

func (s *labScreen) pick() {
	s.w.askMethods(s.methods, true, tr("Methods to compare"), tr("Compare"), func(methods []string) {
		s.choose(methods)
		s.refresh()
	})
}

func (s *labScreen) chosenNames() string {
	var all []string
	for _, name := range s.methods {
		all = append(all, methodName(name))
	}
	return strings.Join(all, ", ")
}

func saveButton(save func()) *widgets.Button {
	return button(tr("Save as CSV…"), theme.DocumentSaveIcon(), save)
}
