package cli

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"catchword/app"
	"catchword/library"
)

type checkCommand struct{}

func (checkCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		found, err := desk.Check(s.ctx)
		if err != nil {
			return err
		}
		s.printf("The library is sound: %s.\n", counted(found.Documents, "document"))
		s.printCount("To be imported again for their text", found.WithoutText)
		s.printCount("Damaged backups, now replaced by a new one", found.BackupsReplaced)
		if found.IndexRebuilt {
			s.printf("The search index was damaged, and has been built again.\n")
		}
		return nil
	})
}

func (s *session) printCount(what string, n int) {
	if n > 0 {
		s.printf("%s: %d.\n", what, n)
	}
}

type backupCommand struct {
	Folder string `arg:"" optional:"" help:"Copy the whole library there, best to another drive. Without it, your decisions are copied within the library's folder."`
	List   bool   `help:"List the backups in the library's folder, and make none."`
}

// Validate is called by the parser.
func (c *backupCommand) Validate() error {
	if c.List && c.Folder != "" {
		return errors.New("--list takes no folder")
	}
	return nil
}

func (c *backupCommand) Run(s *session) error {
	dir, err := s.existingLibrary()
	if err != nil {
		return err
	} else if c.List {
		s.listBackups(dir)
		return nil
	}
	return s.withDesk(func(desk *app.Desk) error {
		made, err := desk.BackUp(c.Folder)
		if made.Path != "" {
			s.printf("Backed up %s, and read the copy back: %s\n", counted(made.Documents, "document"), oneLine(made.Path))
		}
		return err
	})
}

func (s *session) listBackups(dir string) {
	kinds := [...]string{library.Automatic: "automatic", library.Saved: "saved", library.BeforeUpgrade: "before an upgrade", library.BeforeRestore: "before a restore"}
	for _, b := range library.Backups(dir) {
		documents := strconv.Itoa(b.Documents)
		if b.Documents < 0 {
			documents = "damaged"
		}
		s.printf("%s\t%s\t%s\t%s\n", b.Made.Local().Format(time.DateTime), kinds[b.Kind], documents, oneLine(b.Path))
	}
}

type restoreCommand struct {
	Backup string `arg:"" optional:"" help:"Go back to this backup: one that \"backup --list\" prints, or a folder that \"backup FOLDER\" filled. Without it, only damage is mended."`
}

func (c *restoreCommand) Run(s *session) error {
	dir, err := s.libraryDir()
	if err != nil {
		return err
	}
	var restored library.Restored
	if c.Backup != "" {
		restored, err = c.goBack(s, dir)
	} else if err = (checkCommand{}).Run(s); err == nil {
		s.note(`nothing needs mending. To go back to a backup, name one of those that "catchword backup --list" prints`)
		return nil
	} else if errors.Is(err, library.ErrDamaged) && s.host != nil {
		return errors.New("the library is damaged; close its window, and run this again")
	} else if errors.Is(err, library.ErrDamaged) {
		restored, err = library.Restore(dir)
	}
	if err != nil {
		return err
	}
	s.printRestored(restored)
	return s.indexAfterRestore(dir)
}

func (c *restoreCommand) goBack(s *session, dir string) (library.Restored, error) {
	if s.host != nil {
		return library.Restored{}, errors.New("the library is open in a window; restore it there, or close the window first")
	}
	if err := s.forward(dir, request{Args: s.args}); err != nil {
		return library.Restored{}, err
	}
	return library.RestoreFrom(dir, c.Backup)
}

func (s *session) printRestored(restored library.Restored) {
	s.printf("Restored %s.\n", counted(restored.Documents, "document"))
	s.printCount("As they were at the last backup", restored.FromBackup)
	s.printCount("With their decisions, but to be imported again for their text", restored.WithoutText)
	s.printCount("Lost", restored.Unreadable)
	if len(restored.Lost) > 0 {
		s.printf("Also lost, in whole or in part: %s.\n", oneLine(strings.Join(restored.Lost, "; ")))
	}
	if restored.SetAside != "" {
		s.printf("The replaced files are kept in %s.\n", oneLine(restored.SetAside))
	}
}

// indexAfterRestore also backs the library up, in closing it.
func (s *session) indexAfterRestore(dir string) error {
	_ = s.out.Flush() // Run reports the error.
	opened, err := library.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(s.index(opened), s.closeLibrary(opened))
}
