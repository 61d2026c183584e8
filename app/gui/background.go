//go:build !headless

package gui

import (
	"context"
	"sync"
	"time"

	"catchword/app"
)

// queue runs functions one at a time, in order, and never makes the caller wait.
type queue struct {
	running *sync.WaitGroup
	mu      sync.Mutex
	waiting []func()
	busy    bool
}

func (q *queue) add(job func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, job)
	if !q.busy {
		q.busy = true
		q.running.Go(q.drain)
	}
}

func (q *queue) drain() {
	for {
		q.mu.Lock()
		jobs := q.waiting
		q.waiting, q.busy = nil, len(jobs) > 0
		q.mu.Unlock()
		if len(jobs) == 0 {
			return
		}
		for _, job := range jobs {
			job()
		}
	}
}

// together hands the UI thread all waiting functions at once. Fyne takes them
// one at a time, and may draw a frame before each.
func together(onUI func(func())) func(func()) {
	var mu sync.Mutex
	var waiting []func()
	return func(fn func()) {
		mu.Lock()
		waiting = append(waiting, fn)
		first := len(waiting) == 1
		mu.Unlock()
		if !first {
			return
		}
		onUI(func() {
			mu.Lock()
			due := waiting
			waiting = nil
			mu.Unlock()
			for _, fn := range due {
				fn()
			}
		})
	}
}

// latest is work that newer work of its kind makes pointless. It is for the UI thread.
type latest struct{ cancel context.CancelFunc }

// next cancels the work before, and returns the context of the new.
func (l *latest) next(parent context.Context) context.Context {
	l.stop()
	ctx, cancel := context.WithCancel(parent)
	l.cancel = cancel
	return ctx
}

func (l *latest) stop() {
	if l.cancel != nil {
		l.cancel()
	}
}

// do runs a function on the UI thread, unless its context has ended by then.
func (w *Window) do(ctx context.Context, fn func()) {
	if ctx.Err() == nil {
		w.onUI(func() {
			if ctx.Err() == nil {
				fn()
			}
		})
	}
}

// attempt asks the library something off the UI thread, once the changes made so
// far are saved, and shows the answer or the error. It holds up no later change.
func attempt[T any](ctx context.Context, w *Window, get func(*app.Desk) (T, error), show func(T, error)) {
	desk := w.desk
	w.store.add(func() {
		w.work.Go(func() {
			if ctx.Err() == nil {
				answer, err := get(desk)
				w.do(ctx, func() { show(answer, err) })
			}
		})
	})
}

// fetch is attempt for a screen that leaves errors to the window.
func fetch[T any](ctx context.Context, w *Window, get func(*app.Desk) (T, error), show func(T)) {
	attempt(ctx, w, get, func(answer T, err error) {
		if w.report(ctx, err); err == nil {
			show(answer)
		}
	})
}

// after runs a function on the UI thread after a delay, unless its context has ended by then.
func (w *Window) after(ctx context.Context, delay time.Duration, fn func()) {
	time.AfterFunc(delay, func() { w.do(ctx, fn) })
}

// survey is a tool's slow question about the whole library. It is let finish however often
// the library changes, and is then asked once more. It ends when the tool is left.
type survey struct {
	asked context.Context
	stale bool
}

func (s *survey) busy() bool { return s.asked != nil && s.asked.Err() == nil }

func resurvey[T any](s *survey, w *Window, get func(context.Context, *app.Desk) (T, error), show func(T)) {
	if s.stale = s.busy(); s.stale {
		return
	}
	ctx := w.toolCtx
	s.asked = ctx
	attempt(ctx, w, func(desk *app.Desk) (T, error) { return get(ctx, desk) }, func(answer T, err error) {
		if s.asked = nil; err != nil {
			w.report(ctx, err)
		} else if show(answer); s.stale {
			resurvey(s, w, get, show)
		}
	})
}
