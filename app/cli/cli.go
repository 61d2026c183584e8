// Package cli is Catchword's command line.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"catchword/app"
)

// The exit codes.
const (
	exitFailure = 1
	exitMisuse  = 2
)

// Program is what the commands need from outside.
type Program struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// OpenWindow shows a library, imports some paths, and returns when the
	// window is closed or the context ends.
	OpenWindow func(ctx context.Context, libraryDir string, paths []string) error
}

// session is one run of a command.
type session struct {
	Program
	// ctx ends when the command is to stop.
	ctx     context.Context
	out     *bufio.Writer
	engine  *app.Engine
	library string
	// command is the start of the command line whose help fits a misuse.
	command string
	telling sync.Mutex
	// catch makes an interrupt end ctx.
	catch    func()
	catching sync.Once
	args     []string
	// host is set when the window runs the command for another process.
	host *app.Desk
	// failed says that some input failed, and the command went on.
	failed bool
}

// misuse is an error in the command line.
type misuse struct{ error }

// exitRequest carries kong's wish to exit, after --help, out of the parser.
type exitRequest int

// Run runs a command line, without the program's name, and returns the exit code.
func (p Program) Run(args []string) int {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s := p.newSession(ctx, app.NewEngine())
	s.catch = s.catchSignals
	return s.finish(args)
}

func (p Program) newSession(ctx context.Context, engine *app.Engine) *session {
	return &session{Program: p, ctx: ctx, out: bufio.NewWriterSize(p.Stdout, 64<<10), engine: engine}
}

// finish runs a command line to its end, and closes the engine.
func (s *session) finish(args []string) (code int) {
	defer func() {
		cause := recover()
		if request, ok := cause.(exitRequest); ok {
			code = int(request)
		} else if cause != nil {
			panic(cause)
		}
	}()
	s.args = args
	err := s.run(args)
	if remote, ok := errors.AsType[forwarded](err); ok {
		code, err = int(remote), nil
	} else if err != nil && errors.Is(context.Cause(s.ctx), errWindowClosed) {
		err = errWindowClosed
	}
	if flushErr := s.out.Flush(); err == nil {
		err = flushErr
	}
	if err = errors.Join(err, s.engine.Close()); err != nil {
		s.note("%s", explain(err))
	}
	if _, ok := errors.AsType[misuse](err); ok {
		fmt.Fprintf(s.Stderr, "Run \"%s --help\" for usage.\n", cmp.Or(s.command, "catchword"))
		return exitMisuse
	}
	if err != nil || s.failed {
		return exitFailure
	}
	return code
}
