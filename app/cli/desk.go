package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"catchword/app"
	"catchword/library"
)

func (s *session) libraryDir() (string, error) {
	switch {
	case s.host != nil:
		return s.host.Library.Dir(), nil
	case s.library != "":
		return s.engine.Abs(s.library), nil
	}
	return library.DefaultDir()
}

// existingLibrary is libraryDir, for a command to which an empty library is of no use.
func (s *session) existingLibrary() (string, error) {
	dir, err := s.libraryDir()
	if err == nil && !library.Exists(dir) {
		err = fmt.Errorf("%s: there is no library here", cmp.Or(s.library, dir))
	}
	return dir, err
}

// withDesk opens the library for a command. If a window has it, the whole
// command line is run there instead, so a command must print nothing before it
// calls this, and must pass the paths that it opens itself through Engine.Abs.
func (s *session) withDesk(use func(*app.Desk) error) error {
	if s.host != nil {
		return use(s.host)
	}
	dir, err := s.libraryDir()
	if err != nil {
		return err
	}
	// Unless the named folder is there and empty, the name may be a slip.
	files, absent := os.ReadDir(dir)
	unexpected := s.library != "" && !library.Exists(dir) && (absent != nil || len(files) > 0)
	opened, err := s.openOrForward(dir)
	if err != nil {
		return err
	} else if unexpected {
		s.note("made a new library in %s", s.library)
	}
	err = use(&app.Desk{Library: opened, Engine: s.engine})
	return errors.Join(err, s.closeLibrary(opened))
}

// closeLibrary only warns of a failed backup, since the command's work is saved.
func (s *session) closeLibrary(opened *library.Library) error {
	err := opened.Close()
	if errors.Is(err, library.ErrNoBackup) && !errors.Is(err, library.ErrDamaged) && !errors.Is(err, library.ErrNotWiped) {
		s.note("warning: %s", err)
		return nil
	}
	return err
}

// openOrForward waits for a window that has the library and is starting or closing.
func (s *session) openOrForward(dir string) (*library.Library, error) {
	for start := time.Now(); ; {
		if err := cmp.Or(s.ctx.Err(), s.forward(dir, request{Args: s.args})); err != nil {
			return nil, err
		}
		opened, err := library.Open(dir)
		if !errors.Is(err, library.ErrBusy) || time.Since(start) > windowWait {
			return opened, err
		}
		if release, claimErr := library.ClaimWindow(dir); claimErr == nil {
			release()
			return nil, err // Another command has it.
		}
	}
}

// interruptible returns a context that ends at the first interrupt. A second one
// kills the process, as the first does in a command that never calls this.
func (s *session) interruptible() context.Context {
	s.catching.Do(s.catch)
	return s.ctx
}

func (s *session) catchSignals() {
	var stop context.CancelFunc
	s.ctx, stop = signal.NotifyContext(s.ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(s.ctx, stop)
}
