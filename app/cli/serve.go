package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"catchword/app"
)

const (
	// changePause is the least time between two calls of Window.Changed for one command.
	changePause = 300 * time.Millisecond
	// partingWait is how long a closing window waits for a caller to take its last output.
	partingWait = 2 * time.Second
)

var errWindowClosed = errors.New("the window closed before the command had finished")

// Window is told of what other processes ask. Its functions run on any goroutine.
type Window struct {
	// Open is for a second start of the program, with absolute paths to import, if any.
	Open func(paths []string)
	// Changed says that a command has written to the library.
	Changed func()
}

// Serve runs the commands of other processes on a desk's library. It returns
// when the context has ended and those commands have stopped.
func Serve(ctx context.Context, desk *app.Desk, window Window) error {
	listener, err := desk.Library.Listen()
	if err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() {
		<-ctx.Done()
		_ = listener.Close() // The next window clears what is left.
	})
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err != nil { // It is closed, or short of file descriptors for now.
			pause(ctx, changePause)
			continue
		}
		running.Go(func() { serve(ctx, conn, desk, window) })
	}
	return nil
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// serve ignores failures to send, which mean that the caller has gone.
func serve(ctx context.Context, conn net.Conn, desk *app.Desk, window Window) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(partingWait)) })()
	w := newWire(conn)
	var req request
	if w.decoder.Decode(&req) != nil {
		return
	}
	engine := app.NewEngine()
	engine.Caller = req.Caller
	if ctx.Err() != nil || req.Version != app.Version || !sameFolder(engine.Abs(req.Library), desk.Library.Dir()) {
		_, _ = w.send(frame{Kind: frameRefused}), engine.Close()
		return
	}
	_ = w.send(frame{Kind: frameAccepted})
	if req.Show {
		for i, path := range req.Args {
			req.Args[i] = engine.Abs(path)
		}
		window.Open(req.Args)
		_, _ = w.send(frame{Kind: frameExit}), engine.Close()
		return
	}
	done := reportChanges(desk, window.Changed)
	code := runFor(ctx, w, req, desk.Guest(engine))
	done()
	_ = w.send(frame{Kind: frameExit, Code: code})
}

func sameFolder(a, b string) bool {
	one, errA := os.Stat(a)
	other, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(one, other)
}

// reportChanges calls changed after writes to the library, the last time within done.
func reportChanges(desk *app.Desk, changed func()) (done func()) {
	ctx, stop := context.WithCancel(context.Background())
	next := desk.Library.Changed()
	var running sync.WaitGroup
	running.Go(func() {
		for last := false; !last; pause(ctx, changePause) {
			select {
			case <-next:
			case <-ctx.Done():
			}
			last = ctx.Err() != nil
			select {
			case <-next:
				next = desk.Library.Changed()
				changed()
			default:
			}
		}
	})
	return func() { stop(); running.Wait() }
}

// runFor runs a caller's command line, with the caller's standard streams.
func runFor(window context.Context, w *wire, req request, desk *app.Desk) (code int) {
	ctx, stop := context.WithCancelCause(context.WithoutCancel(window))
	defer stop(nil)
	defer context.AfterFunc(window, func() { stop(errWindowClosed) })()
	stdin := &remoteInput{ctx: ctx, wire: w, pieces: make(chan frame, 1)}
	go func() { // It ends with the connection.
		for f, err := w.receive(); err == nil; f, err = w.receive() {
			if f.Kind == frameStdin {
				stdin.pieces <- f
			} else {
				stop(nil)
			}
		}
		stop(nil)
	}()
	p := Program{Stdin: stdin, Stdout: remoteOutput{w, frameStdout, false}, Stderr: remoteOutput{w, frameStderr, req.Terminal}}
	defer func() { // A fault in a command must not take the window with it.
		if cause := recover(); cause != nil {
			fmt.Fprintln(p.Stderr, "catchword: a fault in Catchword stopped the command:", errors.Join(fmt.Errorf("%v", cause), desk.Engine.Close()))
			code = exitFailure
		}
	}()
	s := p.newSession(ctx, desk.Engine)
	s.host, s.catch = desk, func() { _ = w.send(frame{Kind: frameCatch}) }
	return s.finish(req.Args)
}

type remoteOutput struct {
	wire     *wire
	kind     frameKind
	terminal bool
}

func (o remoteOutput) Write(data []byte) (int, error) {
	if err := o.wire.send(frame{Kind: o.kind, Data: data}); err != nil {
		return 0, err
	}
	return len(data), nil
}

// remoteInput takes the caller's standard input only when it is read, so a
// command that reads none leaves it to the next one in a script.
type remoteInput struct {
	ctx    context.Context
	wire   *wire
	pieces chan frame
	rest   []byte
}

func (in *remoteInput) Read(into []byte) (int, error) {
	if len(in.rest) == 0 {
		if err := in.wire.send(frame{Kind: frameRead}); err != nil {
			return 0, err
		}
		select {
		case f := <-in.pieces:
			if in.rest = f.Data; f.Failure != "" {
				return 0, errors.New(f.Failure)
			} else if len(f.Data) == 0 {
				return 0, io.EOF
			}
		case <-in.ctx.Done():
			return 0, in.ctx.Err()
		}
	}
	n := copy(into, in.rest)
	in.rest = in.rest[n:]
	return n, nil
}
