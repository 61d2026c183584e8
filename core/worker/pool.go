package worker

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
)

// ErrClosed says that a pool has been closed.
var ErrClosed = errors.New("the workers have been stopped")

// Pool lends out workers, at most one for each core. It is safe for concurrent use.
type Pool[Request, Reply any] struct {
	kind  Kind[Request, Reply]
	slots chan struct{}

	mu     sync.Mutex
	idle   []*Process[Request, Reply]
	loans  []*context.CancelCauseFunc
	closed bool
	busy   sync.WaitGroup
}

// NewPool returns a pool whose workers start as they are needed.
func (k Kind[Request, Reply]) NewPool() *Pool[Request, Reply] {
	return &Pool[Request, Reply]{kind: k, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// Use waits for a worker and lends it to job, whose context ends with ctx or
// when the pool closes.
func (p *Pool[Request, Reply]) Use(ctx context.Context, job func(context.Context, *Process[Request, Reply]) error) error {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	process := p.lend(&cancel)
	if process == nil {
		return ErrClosed
	}
	defer p.takeBack(process, &cancel)
	return job(ctx, process)
}

func (p *Pool[Request, Reply]) lend(loan *context.CancelCauseFunc) *Process[Request, Reply] {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil
	}
	p.busy.Add(1)
	p.loans = append(p.loans, loan)
	return p.idleOrNew()
}

func (p *Pool[Request, Reply]) idleOrNew() *Process[Request, Reply] {
	if n := len(p.idle); n > 0 {
		process := p.idle[n-1]
		p.idle = p.idle[:n-1]
		return process
	}
	return p.kind.New()
}

func (p *Pool[Request, Reply]) takeBack(process *Process[Request, Reply], loan *context.CancelCauseFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, process)
	p.loans = slices.DeleteFunc(p.loans, func(other *context.CancelCauseFunc) bool { return other == loan })
	p.busy.Done()
}

// Take removes a worker from the pool for a long job, and never waits: it is a
// new one if none is idle. The caller must stop it, or hand it to Keep.
func (p *Pool[Request, Reply]) Take() *Process[Request, Reply] {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.idleOrNew()
}

// Keep adds a worker to the idle ones, or stops it if the pool is full or closed.
func (p *Pool[Request, Reply]) Keep(process *Process[Request, Reply]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || len(p.idle)+len(p.loans) >= cap(p.slots) {
		process.Stop()
	} else {
		p.idle = append(p.idle, process)
	}
}

// Close cancels the jobs in progress, waits for them and stops the workers.
func (p *Pool[Request, Reply]) Close() {
	p.mu.Lock()
	p.closed = true
	for _, cancel := range p.loans {
		(*cancel)(ErrClosed)
	}
	p.mu.Unlock()
	p.busy.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, process := range p.idle {
		process.Stop()
	}
}
