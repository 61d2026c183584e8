package cli

import (
	"cmp"
	"time"

	"catchword/library"
)

// A window that is starting or closing is waited for. If it never listens, the
// command or a second window says what is wrong with the library.
const windowWait, windowPoll = 10 * time.Second, 50 * time.Millisecond

type windowCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders or corpora to import."`
}

func (c *windowCommand) Run(s *session) error {
	// A mistyped command must not open a window.
	if len(c.Paths) > 0 && s.namesNoFile(c.Paths[0]) {
		return unknownCommand(c.Paths[0], nil)
	}
	dir, err := s.libraryDir()
	if err != nil {
		return err
	}
	ctx := s.interruptible()
	// A file manager may start a process for each file, all at once.
	for start := time.Now(); time.Since(start) < windowWait; pause(ctx, windowPoll) {
		if err := cmp.Or(ctx.Err(), s.forward(dir, request{Args: c.Paths, Show: true})); err != nil {
			return err
		}
		if release, err := library.ClaimWindow(dir); err == nil {
			defer release()
			break
		}
	}
	return s.OpenWindow(ctx, dir, c.Paths)
}
