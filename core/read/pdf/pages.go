package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"catchword/core/read/draft"
	"catchword/core/worker"
)

// Pages draws the pages of one open PDF. It has a worker of its own, so it never
// waits for an import. It is safe for concurrent use, and must be closed.
type Pages struct {
	// Shapes holds each page's height divided by its width.
	Shapes []float32

	turn    sync.Mutex
	session session
	// workers get the worker back, since starting one takes longer than drawing a page.
	workers *worker.Pool[request, reply]
	release sync.Once
	open    context.Context
	close   context.CancelCauseFunc
}

// OpenPages opens a PDF to draw its pages.
func (e *Engine) OpenPages(ctx context.Context, source draft.Source) (*Pages, error) {
	if err := e.ready(ctx); err != nil {
		return nil, err
	}
	p := &Pages{session: session{process: e.workers.Take(), source: source, stepTime: draft.MaxStepTime}, workers: e.workers}
	p.open, p.close = context.WithCancelCause(context.Background())
	out, err := p.session.call(ctx, request{Action: measurePages})
	if err != nil {
		p.Close()
		return nil, err
	}
	p.Shapes = out.Shapes
	return p, nil
}

// Render draws a page, counted from 0, in colour and with its annotations. The
// picture is so many pixels wide, or fewer if it would exceed 36 megapixels.
// Calls take turns. One whose ctx has ended by its turn draws nothing, and one
// that has begun is finished, as that is quicker than a new worker.
func (p *Pages) Render(ctx context.Context, page, width int) (*image.RGBA, error) {
	if page < 0 || page >= len(p.Shapes) || width < 1 {
		return nil, fmt.Errorf("there is no page %d of width %d", page+1, width)
	}
	p.turn.Lock()
	defer p.turn.Unlock()
	// After Close, the worker may be another file's.
	if err := cmp.Or(context.Cause(ctx), context.Cause(p.open)); err != nil {
		return nil, err
	}
	out, err := p.session.call(p.open, request{Action: drawPage, From: page, Width: width}) //nolint:contextcheck // As said above.
	if errors.Is(err, worker.ErrCrashed) {
		return nil, draft.ErrDamaged
	}
	return out.Picture, err
}

// Close ends any drawing in progress, and lets go of the file.
func (p *Pages) Close() {
	p.release.Do(func() {
		p.close(worker.ErrClosed)
		p.turn.Lock()
		defer p.turn.Unlock()
		if p.session.opened == nil { // A call has failed, and the worker may still hold the file.
			p.session.process.Stop()
			return
		}
		p.session.close(context.Background())
		p.workers.Keep(p.session.process)
	})
}
