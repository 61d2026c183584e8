//go:build !headless

package gui

import (
	"context"
	"errors"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// learningScreen retrains the model on the user's decisions, and lists the models that were kept.
type learningScreen struct {
	w        *Window
	whole    fyne.CanvasObject
	about    *widgets.Label
	training *task
	models   *fyne.Container

	loading latest
	shown   []library.ModelInfo
}

func newLearningScreen(w *Window) tool {
	s := &learningScreen{w: w, about: widgets.NewLabel("", faint), models: stacked(6)}
	start := mainButton(tr("Retrain now"), ownIcon("spark"), s.retrain)
	s.training = newTask(w, s.content, start)
	s.whole = between(banner(tr("Retrain"), s.about), column(
		section(tr("Teach it your taste"),
			tr("The model learns from what you accepted, added and rejected. It is tested on documents that it did not learn from, and used only if it does better. Your decisions and reviewed documents do not change."),
			container.NewHBox(start), s.training.content),
		section(tr("Models"), tr("Earlier models are kept. Going back to one discards the model in use."), s.models),
		section(tr("What to review next"), tr("The model learns most from the documents that it is least sure of."),
			container.NewHBox(button(tr("Review the least sure first"), theme.MailComposeIcon(), func() {
				w.documents.search.SetText("")
				w.documents.change(func(v *app.View) { *v = app.View{Status: app.Inbox, Order: app.LeastSure} })
				w.showTool(noTool)
			}))),
	), nothing())
	return s
}

func (s *learningScreen) content() fyne.CanvasObject { return s.whole }

func (s *learningScreen) bindings() []binding {
	return []binding{bind(tr("Retrain now"), "", s.retrain, enterKeys...)}
}

func (s *learningScreen) refresh() {
	s.about.SetText(counted(s.w.documents.listing.Counts[app.Reviewed], "You have reviewed 1 document.", "You have reviewed {{.N}} documents."))
	fetch(s.loading.next(s.w.ctx), s.w, func(desk *app.Desk) ([]library.ModelInfo, error) { return desk.Library.Models() }, s.showModels)
}

func (s *learningScreen) showModels(models []library.ModelInfo) {
	if len(s.models.Objects) > 0 && slices.Equal(models, s.shown) {
		return
	}
	var rows []fyne.CanvasObject
	for i, model := range append(slices.Clone(models), library.ModelInfo{}) {
		detail := tr("It knows nothing of your tags.")
		if model.Number != 0 {
			detail = dotted(moment(time.Unix(model.Trained, 0)), documentCount(model.Documents),
				tr("score {{.After}}, up from {{.Before}}", values{"After": tenths(model.After), "Before": tenths(model.Before)}))
		}
		right := nothing()
		switch i {
		case 0:
			right = widgets.NewLabel(tr("In use"), fitted(approved))
		case 1:
			right = button(tr("Go back to this one"), theme.ContentUndoIcon(), s.rollBack)
		}
		rows = append(rows, listed(modelName(model), detail, right))
	}
	s.shown = models
	refill(s.models, rows...)
	s.whole.Refresh()
}

func modelName(model library.ModelInfo) string {
	if model.Number == 0 {
		return tr("The built-in model")
	}
	return tr("Your model {{.Number}}", values{"Number": figure(int(model.Number))})
}

func (s *learningScreen) retrain() {
	if s.training.busy {
		return
	}
	w := s.w
	w.imports.pause(true)
	undertake(s.training, tr("Retraining"), func(ctx context.Context, desk *app.Desk, report reporter) (app.Training, error) {
		return desk.Retrain(ctx, report)
	}, func(training app.Training, err error) {
		w.imports.pause(false)
		w.changed()
		s.refresh()
		s.conclude(training, err)
	})
}

func (s *learningScreen) conclude(training app.Training, err error) {
	verdict, tint := tr("The new model is not clearly better, so the one in use stays."), theme.ColorNameDisabled
	switch {
	case errors.Is(err, context.Canceled):
		s.training.tell(note(tr("Cancelled. The model in use stays.")))
		return
	case errors.Is(err, app.ErrTooFewDecisions):
		s.training.tell(flush(paragraph(tr("There is too little to learn from yet. Review a few more documents, and try again."))))
		return
	case err != nil:
		s.training.fail(err)
		return
	case training.Switched:
		verdict, tint = tr("The new model is better, and is now in use."), theme.ColorNameSuccess
	}
	score := func(value float64, tint fyne.ThemeColorName) fyne.CanvasObject {
		bar := widgets.NewMeter(120)
		bar.Set(float32(value/100), tint)
		return beside(bar, atLeast(44, 0, widgets.NewLabel(tenths(value), widgets.Look{Size: 15, Color: colorText, Bold: true, Align: widgets.Right})))
	}
	s.w.status.say(verdict)
	s.training.tell(hairline(), inset(2, 0, widgets.NewLabel(verdict, strong)),
		newForm().with(tr("Before"), score(training.Before, theme.ColorNameDisabled)).with(tr("After"), score(training.After, tint)).Container,
		note(counted(training.Documents, "Agreement with your decisions, from 0 to 100, cross-validated on 1 document.",
			"Agreement with your decisions, from 0 to 100, cross-validated on {{.N}} documents.")))
}

func (s *learningScreen) rollBack() {
	var now library.ModelInfo
	s.training.life.stop()
	s.w.sweep(func(desk *app.Desk) (err error) {
		now, err = desk.Rollback()
		return err
	}, func() {
		s.training.tell()
		s.w.imports.refineAgain()
		s.w.status.say(tr("Now in use: {{.Model}}", values{"Model": modelName(now)}))
	})
}
