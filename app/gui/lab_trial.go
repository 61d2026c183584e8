//go:build !headless

package gui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"catchword/app"
	"catchword/core/eval"
	"catchword/core/method"
	"catchword/widgets"
)

// trialForm asks what methods are to be scored on.
type trialForm struct {
	w      *Window
	fields form
	source *widgets.Choice
	corpus pathField
	style  method.Style
}

// newTrialForm calls start on Enter in its field. It stands on a screen, which it lays out again when it grows.
func newTrialForm(w *Window, screen func() fyne.CanvasObject, start func()) *trialForm {
	f := &trialForm{w: w, corpus: w.corpusField()}
	f.corpus.OnSubmitted = func(string) { start() }
	f.source = widgets.NewChoice([]string{tr("Your reviewed documents, against your tags"), tr("A corpus, against its keyphrases")}, 0, func(int) {
		f.showCorpus()
		screen().Refresh()
	})
	f.fields = newForm().with(tr("Score on"), f.source).with(tr("Corpus"), f.corpus.row).
		with(tr("Style"), optionalStyle(tr("That of each document"), func(style method.Style) { f.style = style }))
	f.showCorpus()
	return f
}

func (w *Window) corpusField() pathField { return w.fileField("", []string{".jsonl", ".gz"}) }

func corpusAdvice() fyne.CanvasObject {
	return note(tr("Choose a corpus: a JSON Lines file whose records have a title, a text and keyphrases."))
}

func (f *trialForm) showCorpus() {
	for _, part := range f.fields.Objects[2:4] {
		widgets.Show(part, f.source.SelectedIndex() > 0)
	}
}

func (f *trialForm) useCorpus(path string) {
	f.corpus.Fill(path)
	f.source.SetSelectedIndex(1)
}

// trial tells a task what is missing, if the form is not filled in.
func (f *trialForm) trial(t *task, methods []string) (trial app.Trial, ok bool) {
	trial = app.Trial{Methods: methods, Style: f.style}
	if f.source.SelectedIndex() > 0 {
		if trial.Corpus = f.corpus.path(); trial.Corpus == "" && !t.busy {
			t.tell(corpusAdvice())
			return trial, false
		}
	}
	f.w.native.Canvas().Unfocus()
	return trial, true
}

// bindings also step through the measures of the results.
func (f *trialForm) bindings(measure *widgets.Choice) []binding {
	step := func(by int) func() { return func() { measure.SetSelectedIndex(measure.SelectedIndex() + by) } }
	return []binding{
		bind(tr("Score on a corpus"), "c", func() {
			f.useCorpus(f.corpus.Text)
			f.w.native.Canvas().Focus(f.corpus.Field)
		}),
		bind(tr("Next measure"), "", step(+1), fyne.KeyRight),
		bind(tr("Previous measure"), "", step(-1), fyne.KeyLeft),
	}
}

// page sets the form and some controls above the results.
func (f *trialForm) page(controls fyne.CanvasObject, t *task, results fyne.CanvasObject) *container.Scroll {
	return container.NewVScroll(container.New(columnLayout{width: 900}, inset(18, 0, stacked(14,
		card(inset(14, 18, stacked(8, f.fields.Container, controls, t.content))), results))))
}

// measureChoice offers the measures that pass a test, and starts with F1@10.
func measureChoice(offered func(eval.Measure) bool, changed func()) *widgets.Choice {
	var names []string
	for _, measure := range eval.Measures() {
		if offered(measure) {
			names = append(names, measure.Name)
		}
	}
	return widgets.NewChoice(names, slices.Index(names, "F1@10"), func(int) { changed() })
}

func sourceName(corpus string) string {
	if corpus == "" {
		return tr("against your tags")
	}
	return filepath.Base(corpus)
}
