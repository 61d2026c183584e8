package worker

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"sync"
)

// ErrCrashed says that the worker ended before it answered.
var ErrCrashed = errors.New("the worker process stopped")

// Process is one worker. It starts at the first call, and again at the first
// call after it has ended, with none of its earlier state. It is safe for
// concurrent use: calls take turns.
type Process[Request, Reply any] struct {
	name string
	turn sync.Mutex

	mu    sync.Mutex
	child *child
}

type child struct {
	command  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
	reap     sync.Once
}

// New returns a worker that has not started yet.
func (k Kind[Request, Reply]) New() *Process[Request, Reply] {
	return &Process[Request, Reply]{name: k.name}
}

// Call sends a request and waits for the reply. If ctx ends first, it kills the
// worker and returns the context's cause.
func (p *Process[Request, Reply]) Call(ctx context.Context, request Request) (Reply, error) {
	p.turn.Lock()
	defer p.turn.Unlock()
	var reply, none Reply
	if ctx.Err() != nil {
		return none, context.Cause(ctx)
	}
	running, err := p.running()
	if err != nil {
		return none, fmt.Errorf("cannot start the %s worker: %w", p.name, err)
	}
	stopWatching := context.AfterFunc(ctx, running.kill)
	if err = running.requests.Encode(request); err == nil {
		err = running.replies.Decode(&reply)
	}
	switch {
	case !stopWatching():
		p.Stop()
		return none, context.Cause(ctx)
	case err != nil:
		p.Stop()
		return none, fmt.Errorf("%w: %w", ErrCrashed, err)
	}
	return reply, nil
}

// Stop kills the worker, if it runs, and waits for it to end. A call in
// progress fails with ErrCrashed.
func (p *Process[Request, Reply]) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.child != nil {
		p.child.kill()
		p.child = nil
	}
}

func (p *Process[Request, Reply]) running() (*child, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.child != nil {
		return p.child, nil
	}
	// Without Main, the child would be a second copy of the whole program.
	if !mainCalled.Load() {
		return nil, errors.New("the program has not called worker.Main")
	}
	binary, err := ownBinary()
	if err != nil {
		return nil, err
	}
	command := exec.Command(binary) //nolint:gosec,noctx // Our own binary, which outlives any one call.
	command.Args[0] = os.Args[0]
	command.Env = append(os.Environ(), kindVariable+"="+p.name)
	HideWindow(command)
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p.child = &child{command: command, requests: gob.NewEncoder(in), replies: gob.NewDecoder(out)}
	return p.child, nil
}

func (c *child) kill() {
	c.reap.Do(func() {
		// Both fail only for a child that has ended, which is what we want.
		_ = c.command.Process.Kill()
		_ = c.command.Wait()
	})
}

// ownBinary prefers Linux's link to the running image, which survives an
// upgrade that replaces the file.
func ownBinary() (string, error) {
	const image = "/proc/self/exe"
	if _, err := os.Stat(image); err == nil && runtime.GOOS == "linux" { // Wine shows it too.
		return image, nil
	}
	return os.Executable()
}
