package cli

import (
	"errors"
	"fmt"

	"catchword/app"
	"catchword/library"
)

type checkCommand struct{}

func (checkCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		if err := desk.Library.Check(); err != nil {
			return err
		}
		ids, err := desk.Library.IDs()
		if err == nil {
			s.print(fmt.Appendf(nil, "The library is sound: %s.\n", counted(len(ids), "document")))
		}
		return err
	})
}

type restoreCommand struct{}

func (restoreCommand) Run(s *session) error {
	if err := (checkCommand{}).Run(s); !errors.Is(err, library.ErrDamaged) {
		return err
	} else if s.host != nil {
		return errors.New("the library is damaged; close its window, and run this again")
	}
	dir, err := s.libraryDir()
	if err != nil {
		return err
	}
	restored, err := library.Restore(dir)
	if err != nil {
		return err
	}
	s.print(fmt.Appendf(nil, "Restored %s.\n", counted(restored.Documents, "document")))
	for _, part := range []struct {
		count int
		what  string
	}{
		{restored.FromBackup, "As they were at the last backup"},
		{restored.WithoutText, "With their decisions, but to be imported again for their text"},
		{restored.Unreadable, "Lost"},
	} {
		if part.count > 0 {
			s.print(fmt.Appendf(nil, "%s: %d.\n", part.what, part.count))
		}
	}
	s.print(fmt.Appendf(nil, "The damaged files are kept in %s.\n", restored.SetAside))
	return nil
}
