package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

type windowCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Files, folders or corpora to import."`
}

func (c *windowCommand) Run(s *session) error {
	// A mistyped command must not open a window.
	if len(c.Paths) > 0 && !strings.ContainsAny(c.Paths[0], `./\`) {
		if _, err := os.Stat(c.Paths[0]); errors.Is(err, fs.ErrNotExist) {
			return misuse{fmt.Errorf("%q is not a command, a file or a folder", c.Paths[0])}
		}
	}
	dir, err := s.libraryDir()
	if err != nil {
		return err
	}
	ctx := s.interruptible()
	return s.OpenWindow(ctx, dir, c.Paths)
}
