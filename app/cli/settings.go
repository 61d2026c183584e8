package cli

import (
	"cmp"
	"errors"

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
