package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"catchword/app"
	"catchword/core/method"
)

const switchedOn = "on"

type settingsCommand struct {
	OnlyMyTags *string `enum:"on,off" placeholder:"on|off" help:"Suggest only phrases that are tags of yours."`
	FolderTags *string `enum:"on,off" placeholder:"on|off" help:"Tag imported files with the names of their folders."`
	Style      *string `enum:"${styles}" placeholder:"NAME" help:"The style of new documents: ${styles}."`
}

func (c *settingsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		var errs [3]error
		if c.OnlyMyTags != nil {
			_, errs[0] = desk.SetOnlyMyTags(*c.OnlyMyTags == switchedOn)
		}
		if c.FolderTags != nil {
			_, errs[1] = desk.SetFolderTags(*c.FolderTags == switchedOn)
		}
		if c.Style != nil {
			_, errs[2] = desk.SetStyle(method.Style(*c.Style))
		}
		policy, state := desk.Library.Policy(), map[bool]string{true: switchedOn, false: "off"}
		s.printRow("only-my-tags", state[policy.OnlyMyTags])
		s.printRow("folder-tags", state[policy.FolderTags])
		s.printRow("style", cmp.Or(policy.Style, string(method.Author)))
		for _, alias := range policy.Aliases {
			s.printRow("alias", alias.From, alias.To)
		}
		for _, phrase := range policy.Blocked {
			s.printRow("block", phrase)
		}
		for _, rule := range policy.Rules {
			s.printRow("rule", rule.Query, rule.Tag)
		}
		for _, folder := range policy.Watched {
			s.printRow("watch", folder)
		}
		return errors.Join(errs[:]...)
	})
}

// printRow prints cells with tabs between them.
func (s *session) printRow(first string, rest ...string) {
	row := []byte(oneLine(first))
	for _, cell := range rest {
		row = fmt.Appendf(row, "\t%s", oneLine(cell))
	}
	s.print(row, []byte{'\n'})
}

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
