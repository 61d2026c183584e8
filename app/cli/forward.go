package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"catchword/app"
	"catchword/library"
)

const stdinPiece = 64 << 10

// forwarded is the exit code of a command that the window ran, and has explained if it failed.
type forwarded int

func (f forwarded) Error() string { return fmt.Sprintf("exit code %d", int(f)) }

// forward has the window that has a library open serve a request, and returns
// forwarded or a failure. It returns nil if no window has the library.
func (s *session) forward(dir string, req request) error {
	conn, err := library.Dial(dir)
	if err != nil {
		return nil // Opening the library shows whether anything is wrong.
	}
	defer conn.Close()
	req.Version, req.Library, req.Terminal = app.Version, dir, isTerminal(s.Stderr)
	req.Caller.PID = os.Getpid()
	req.Caller.Dir, _ = os.Getwd() // Only relative paths need one.
	w := newWire(conn)
	if w.encoder.Encode(req) != nil {
		return nil
	}
	if answer, err := w.receive(); err != nil || answer.Kind != frameAccepted {
		return nil // It is closing, or is not ours, and has run nothing.
	}
	return s.relay(w)
}

func (s *session) relay(w *wire) error {
	pass := func(ctx context.Context) func() bool {
		return context.AfterFunc(ctx, func() { _ = w.send(frame{Kind: frameInterrupt}) }) // Receiving notices a failure.
	}
	defer pass(s.ctx)()
	for {
		f, err := w.receive()
		if err != nil {
			return errWindowClosed
		}
		switch f.Kind {
		case frameStdout:
			_, err = s.Stdout.Write(f.Data)
		case frameStderr:
			_, _ = s.Stderr.Write(f.Data) // As in a command of our own, this stops nothing.
		case frameRead:
			go func() { _ = w.send(s.readStdin()) }()
		case frameCatch:
			defer pass(s.interruptible())()
		case frameExit:
			return forwarded(f.Code)
		}
		if err != nil {
			return err
		}
	}
}

func (s *session) readStdin() frame {
	piece := make([]byte, stdinPiece)
	n, err := io.ReadAtLeast(s.Stdin, piece, 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return frame{Kind: frameStdin, Failure: err.Error()}
	}
	return frame{Kind: frameStdin, Data: piece[:n]}
}
