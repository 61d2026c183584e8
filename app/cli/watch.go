package cli

import (
	"context"
	"errors"

	"catchword/app"
)

type watchCommand struct {
	Folders []string `arg:"" optional:"" name:"folder" help:"A folder to watch from now on. With or without one, all watched folders are scanned once; the window keeps watching them."`
	Remove  bool     `help:"Stop watching the folders. Their documents stay."`
}

// Validate is called by the parser.
func (c *watchCommand) Validate() error {
	if c.Remove && len(c.Folders) == 0 {
		return errors.New("--remove needs a folder")
	}
	return nil
}

func (c *watchCommand) Run(s *session) error {
	each := func(change func(string) error) (err error) {
		for _, folder := range c.Folders {
			err = errors.Join(err, change(folder))
		}
		return err
	}
	if c.Remove {
		return s.withDesk(func(desk *app.Desk) error { return each(desk.UnwatchFolder) })
	}
	return s.importing(func(ctx context.Context, s *session, desk *app.Desk) error {
		if err := each(desk.WatchFolder); err != nil {
			return err
		} else if len(desk.Library.Policy().Watched) == 0 {
			return errors.New("no folder is watched; name one")
		}
		bar := newProgress(s.Stderr, "Importing")
		defer bar.clear()
		return desk.ScanWatched(ctx, s.printImported(bar))
	})
}
