// Package pdf reads PDF files. Their parsers run in worker processes, so that no
// file can crash or hang the program.
package pdf

import (
	"context"
	"sync"

	"catchword/core/read/draft"
	"catchword/core/worker"
)

type process = worker.Process[request, reply]

// Engine reads PDFs. It is safe for concurrent use.
type Engine struct {
	workers *worker.Pool[request, reply]
	// compiled is closed once a worker has filled the compilation cache, so that
	// on a machine's first run only one worker does that work.
	compiled chan struct{}
	compile  sync.Once
}

// NewEngine returns an Engine, which must be closed.
func NewEngine() *Engine {
	return &Engine{workers: engineWorker.NewPool(), compiled: make(chan struct{})}
}

// Warm starts a worker in the background.
func (e *Engine) Warm() {
	e.compile.Do(func() {
		go func() {
			defer close(e.compiled)
			// A failure comes again, and is reported, with the first file.
			_ = e.workers.Use(context.Background(), func(ctx context.Context, p *process) error {
				_, err := p.Call(ctx, request{Action: warmUp})
				return err
			})
		}()
	})
}

func (e *Engine) ready(ctx context.Context) error {
	e.Warm()
	select {
	case <-e.compiled:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Close ends the reads in progress, and stops the workers.
func (e *Engine) Close() { e.workers.Close() }

// Read reads a PDF, with text recognition for the pages that need it.
func (e *Engine) Read(ctx context.Context, source draft.Source) (d *draft.Draft, err error) {
	if err := e.ready(ctx); err != nil {
		return nil, err
	}
	err = e.workers.Use(ctx, func(ctx context.Context, p *process) error {
		s := &session{process: p, source: source, stepTime: draft.MaxStepTime}
		defer s.close(ctx)
		d, err = s.read(ctx)
		return err
	})
	return d, err
}
