//go:build !headless

package gui

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// task shows long work on a screen and in the status bar, and then what came of it.
// The work goes on while other screens are shown.
type task struct {
	w       *Window
	content *fyne.Container
	meter   *widgets.Meter
	label   *widgets.Label
	cancel  *widgets.Button
	// starters are disabled while it runs.
	starters []*widgets.Button
	// screen is laid out again when the task's lines change.
	screen func() fyne.CanvasObject

	life latest
	busy bool
}

// reporter is told how far work is, from any goroutine. A total of 0 is not known.
type reporter = func(done, total int)

func newTask(w *Window, screen func() fyne.CanvasObject, starters ...*widgets.Button) *task {
	t := &task{w: w, screen: screen, starters: starters, content: stacked(6), meter: widgets.NewMeter(160), label: widgets.NewLabel("", leftward(faint))}
	t.cancel, t.content.Hidden = button(tr("Cancel"), nil, t.life.stop), true
	return t
}

// tell puts some lines in place of those before.
func (t *task) tell(lines ...fyne.CanvasObject) {
	t.content.Objects, t.content.Hidden = lines, len(lines) == 0
	relayout(t.screen())
}

// conclude gives the outcome in a line, here and in the status bar, and any details below it.
func (t *task) conclude(news string, details ...string) {
	lines := []fyne.CanvasObject{hairline(), remark(theme.NewSuccessThemedResource(theme.ConfirmIcon()), news)}
	for _, detail := range details {
		if detail != "" {
			lines = append(lines, note(detail))
		}
	}
	t.tell(lines...)
	t.w.status.say(news)
}

// offer adds a button below the outcome.
func (t *task) offer(next *widgets.Button) {
	t.tell(append(t.content.Objects, container.NewHBox(next))...)
}

func (t *task) fail(err error) {
	switch {
	case errors.Is(err, context.Canceled):
		t.tell(note(tr("Cancelled.")))
	case errors.Is(err, library.ErrDamaged):
		t.w.report(t.w.ctx, err)
	default:
		t.tell(hairline(), remark(theme.NewErrorThemedResource(theme.ErrorIcon()), explain(err)))
		t.w.status.say(explain(err))
	}
}

func (t *task) setBusy(busy bool) {
	t.busy = busy
	for _, starter := range t.starters {
		starter.SetEnabled(!busy)
	}
}

func (t *task) advance(name string, done, total int) {
	if total > 0 {
		share := float64(done) / float64(total)
		name = tr("{{.Work}}: {{.Done}}", values{"Work": name, "Done": percent(share)})
		t.meter.Set(float32(share), theme.ColorNamePrimary)
	} else {
		name += "…"
		t.meter.Set(0, theme.ColorNamePrimary)
	}
	t.label.SetText(name)
	t.w.status.setTask(t, name)
}

// perform runs work for a task, once the changes made so far are saved, and shows its result.
func perform[T any](t *task, name string, work func(context.Context, *app.Desk, reporter) (T, error), show func(T)) {
	undertake(t, name, work, func(result T, err error) {
		if err != nil {
			t.fail(err)
		} else {
			show(result)
		}
	})
}

// undertake is perform for a screen that has its own words for a failure.
func undertake[T any](t *task, name string, work func(context.Context, *app.Desk, reporter) (T, error), show func(T, error)) {
	if t.busy {
		t.w.status.say(tr("Wait for the work in progress, or cancel it."))
		return
	}
	w, ctx := t.w, t.life.next(t.w.ctx)
	t.setBusy(true)
	t.advance(name, 0, 0)
	t.tell(container.NewBorder(nil, nil, container.NewHBox(t.cancel, inset(0, 8, t.meter)), nil, t.label))
	var reported atomic.Int64
	report := func(done, total int) {
		if now := time.Now().UnixNano(); now-reported.Load() > int64(progressEvery) {
			reported.Store(now)
			w.do(ctx, func() { t.advance(name, done, total) })
		}
	}
	attempt(w.ctx, w, func(desk *app.Desk) (T, error) { return work(ctx, desk, report) }, func(result T, err error) {
		t.life.stop()
		t.setBusy(false)
		w.status.setTask(t, "")
		t.tell()
		show(result, err)
	})
}
