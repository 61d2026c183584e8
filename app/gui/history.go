//go:build !headless

package gui

import (
	"errors"
	"fmt"

	"catchword/app"
)

// save changes the library in the background, in the order of the user's actions, and then calls done.
func (w *Window) save(change func(*app.Desk) error, done func(ok bool)) {
	ctx, desk := w.ctx, w.desk
	w.store.add(func() {
		err := change(desk)
		if w.report(ctx, err); err != nil && ctx.Err() != nil { // Nobody is left to see it.
			w.saveError = fmt.Errorf("a change could not be saved: %w", err)
		}
		w.do(ctx, func() { done(err == nil) })
	})
}

// sweep makes a change that may touch any document. Keys wait until the open one has caught up.
func (w *Window) sweep(change func(*app.Desk) error, done func()) {
	w.review.holds++
	w.status.say(tr("Working…"))
	w.save(change, func(ok bool) {
		w.review.holds--
		w.status.say("")
		w.review.reload()
		w.changedBehind()
		if w.refreshTool(); ok {
			done()
		}
	})
}

// apply takes a step that can be undone, and says so.
func (w *Window) apply(news string, take func(*app.Desk) (app.Step, error)) {
	var step app.Step
	w.sweep(func(desk *app.Desk) (err error) {
		step, err = take(desk)
		return err
	}, func() {
		if step.Kind == app.NoStep {
			w.status.say(tr("Nothing needed changing."))
		} else {
			w.status.offerUndo(dotted(news, reach(step)))
		}
	})
}

func reach(step app.Step) string {
	if len(step.IDs) == 0 || step.Kind == app.StepEdit {
		return ""
	}
	return documentCount(len(step.IDs))
}

func (w *Window) undo() {
	w.travel((*app.Desk).Undo, tr("Nothing to undo."), func(step string) string { return tr("Undone: {{.Step}}", values{"Step": step}) })
}

func (w *Window) redo() {
	w.travel((*app.Desk).Redo, tr("Nothing to redo."), func(step string) string { return tr("Redone: {{.Step}}", values{"Step": step}) })
}

// travel moves through the history, and shows the document of a step that had only one.
func (w *Window) travel(move func(*app.Desk) (app.Step, error), atEnd string, news func(step string) string) {
	var step app.Step
	w.review.inTurn(func() {
		w.sweep(func(desk *app.Desk) (err error) {
			if step, err = move(desk); errors.Is(err, app.ErrNothingToUndo) {
				return nil
			}
			return err
		}, func() {
			if step.Kind == app.NoStep {
				w.status.say(atEnd)
				return
			}
			if step.Kind == app.StepSetting { // It may have chosen other vocabularies.
				w.imports.refineAgain()
			}
			spared := ""
			if step.Spared > 0 {
				spared = counted(step.Spared, "1 later decision was left alone", "{{.N}} later decisions were left alone")
			}
			w.status.say(dotted(news(stepName(step)), reach(step), spared))
			if step.Kind == app.StepEdit && len(step.IDs) == 1 {
				waiting := w.review.waiting // Further undos, typed ahead.
				w.review.waiting = nil
				w.documents.reveal(step.IDs[0])
				for _, action := range waiting {
					w.review.inTurn(action)
				}
			}
		})
	})
}

func stepName(step app.Step) string {
	name := map[app.StepKind]string{
		app.StepEdit: tr("a decision"), app.StepTag: tr("tagging"), app.StepReview: tr("marking documents"),
		app.StepCorrect: tr("a correction"), app.StepRename: tr("renaming a tag"), app.StepMerge: tr("merging tags"),
		app.StepAlias: tr("a change of aliases"), app.StepBlock: tr("a change of blocked phrases"),
		app.StepAccept: tr("accepting in bulk"), app.StepRule: tr("a change of rules"), app.StepSetting: tr("a setting"),
	}[step.Kind]
	if step.Phrase != "" {
		name += " (" + step.Phrase + ")"
	}
	return name
}
