package cli

import (
	"fmt"
	"strings"

	"catchword/app"
	"catchword/library"
)

type tagCommand struct {
	ID       string   `arg:"" help:"The id that import and search print, or the path of the file."`
	Accept   []string `sep:"none" placeholder:"PHRASE" help:"Give the document this tag, suggested or not. Repeatable."`
	Reject   []string `sep:"none" placeholder:"PHRASE" help:"Reject this phrase. Repeatable."`
	Withdraw []string `sep:"none" placeholder:"PHRASE" help:"Take back your decision on this phrase. Repeatable."`
	Reviewed *bool    `negatable:"" help:"Mark the document as reviewed, or return it to the inbox."`
}

// Validate is called by the parser.
func (c *tagCommand) Validate() error {
	verbs, given := [...]string{"accepted", "rejected", "withdrawn"}, map[string]int{}
	for verb, phrases := range [...][]string{c.Accept, c.Reject, c.Withdraw} {
		for _, phrase := range phrases {
			key := strings.ToLower(library.Tidy(phrase))
			if other, repeated := given[key]; key == "" {
				return app.ErrEmptyPhrase
			} else if repeated && other != verb {
				return fmt.Errorf("%q cannot be both %s and %s", phrase, verbs[other], verbs[verb])
			}
			given[key] = verb
		}
	}
	return nil
}

func (c *tagCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		id, err := desk.Resolve(c.ID)
		if err != nil {
			return err
		}
		doc, err := desk.Decide(id, app.Tagging{Accept: c.Accept, Reject: c.Reject, Withdraw: c.Withdraw, Reviewed: c.Reviewed})
		if err == nil {
			s.print(foundText(&doc))
		}
		return err
	})
}
