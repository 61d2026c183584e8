package cli

import (
	"errors"
	"strconv"

	"catchword/app"
	"catchword/library"
)

type tagsCommands struct {
	List   listTagsCommand  `cmd:"" default:"withargs" help:"List your tags, the commonest first."`
	Rename renameCommand    `cmd:"" help:"Rename a tag in every document. The old name stays as an alias."`
	Merge  mergeCommand     `cmd:"" help:"Merge tags into one. Their names stay as aliases."`
	Delete deleteTagCommand `cmd:"" help:"Take a tag off every document, and end the rules that give it."`
	Alias  aliasCommand     `cmd:"" help:"Have one phrase suggested in place of another."`
	Block  blockCommand     `cmd:"" help:"Keep phrases from being suggested."`
	Accept acceptCommand    `cmd:"" help:"Accept suggestions throughout the inbox."`
	Rule   ruleCommand      `cmd:"" help:"Tag what a search finds, now and at later imports."`
}

type listTagsCommand struct {
	textJSONLOrCSV
}

type listedTag struct {
	Tag       string `json:"tag"`
	Documents int    `json:"documents"`
}

func (c *listTagsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		tags, err := desk.AllTags()
		if err != nil {
			return err
		}
		s.noteIfNone(len(tags), c.Format, `no tags yet; "catchword tag" gives a document some`)
		if c.Format == formatCSV {
			s.print(csvRows([]string{"tag", "documents"}))
		}
		for _, tag := range tags {
			switch c.Format {
			case formatJSONL:
				s.print(app.JSONLine(listedTag{tag.Label, tag.Count}))
			case formatCSV:
				s.print(csvRows([]string{tag.Label, strconv.Itoa(tag.Count)}))
			default:
				s.printf("%d\t%s\n", tag.Count, oneLine(tag.Label))
			}
		}
		return nil
	})
}

// changing runs a step, and says how many documents it changed.
func (s *session) changing(step func(*app.Desk) (app.Step, error)) error {
	return s.withDesk(func(desk *app.Desk) error { return s.noteStep(step(desk)) })
}

func (s *session) noteStep(step app.Step, err error) error {
	switch {
	case errors.Is(err, app.ErrEmptyPhrase):
		return misuse{err}
	case err != nil:
	case step.Kind == app.NoStep:
		s.note("nothing changed")
	case len(step.IDs) > 0:
		s.note("%s changed", counted(len(step.IDs), "document"))
	}
	return err
}

type renameCommand struct {
	Old string `arg:"" help:"The tag."`
	New string `arg:"" help:"Its new name."`
}

func (c *renameCommand) Run(s *session) error {
	return s.changing(func(desk *app.Desk) (app.Step, error) { return desk.RenameTag(c.Old, c.New) })
}

type mergeCommand struct {
	Tags []string `arg:"" name:"tag" help:"A tag to merge."`
	Into string   `required:"" placeholder:"TAG" help:"The tag that they become."`
}

func (c *mergeCommand) Run(s *session) error {
	return s.changing(func(desk *app.Desk) (app.Step, error) { return desk.MergeTags(c.Tags, c.Into) })
}

type deleteTagCommand struct {
	Tag string `arg:"" help:"The tag."`
}

func (c *deleteTagCommand) Run(s *session) error {
	return s.changing(func(desk *app.Desk) (app.Step, error) { return desk.DeleteTag(c.Tag) })
}

type aliasCommand struct {
	Phrase string `arg:"" help:"The phrase as it is suggested."`
	Tag    string `arg:"" optional:"" help:"What to suggest in its place."`
	Remove bool   `help:"Remove the phrase's alias."`
}

// Validate is called by the parser.
func (c *aliasCommand) Validate() error {
	if c.Remove == (c.Tag != "") {
		return errors.New("give either a tag or --remove")
	}
	return nil
}

func (c *aliasCommand) Run(s *session) error {
	return s.changing(func(desk *app.Desk) (app.Step, error) {
		if c.Remove {
			return desk.Unalias(c.Phrase)
		}
		return desk.Alias(c.Phrase, c.Tag)
	})
}

type blockCommand struct {
	Phrases []string `arg:"" name:"phrase" help:"A whole phrase. Its variants are blocked too."`
	Remove  bool     `help:"Let the phrases be suggested again."`
}

func (c *blockCommand) Run(s *session) error {
	return s.changing(func(desk *app.Desk) (app.Step, error) {
		if c.Remove {
			return desk.Unblock(c.Phrases...)
		}
		return desk.Block(c.Phrases...)
	})
}

type acceptCommand struct {
	Phrase   string  `xor:"phrase" placeholder:"PHRASE" help:"Accept only this phrase, wherever it is suggested."`
	MinScore float32 `xor:"score" placeholder:"P" help:"Accept suggestions of at least this probability. The default is the recommended ones."`
	Folders  bool    `xor:"phrase,score" help:"Instead, tag every file with the names of its folders."`
	Reviewed bool    `help:"Mark the documents that get tags as reviewed."`
	DryRun   bool    `help:"Print what would be accepted, and change nothing."`
}

// Validate is called by the parser.
func (c *acceptCommand) Validate() error {
	if c.MinScore >= 0 && c.MinScore <= 1 {
		return nil
	}
	return errors.New("--min-score must be from 0 to 1")
}

func (c *acceptCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) (err error) {
		var proposed []app.Proposed
		if c.Folders {
			proposed, err = desk.ProposeFolderTags(nil)
		} else {
			proposed, err = desk.ProposeAccept(s.ctx, app.Bulk{Phrase: c.Phrase, MinScore: c.MinScore})
		}
		if s.printProposed(proposed); err != nil || c.DryRun {
			return err
		}
		return s.noteStep(desk.Accept(proposed, c.Reviewed))
	})
}

func (s *session) printProposed(proposed []app.Proposed) {
	for _, p := range proposed {
		s.printf("%d\t%s\t%s\n", p.ID, oneLine(p.Name), oneLine(app.Semicolons.Join(p.Phrases)))
	}
}

type ruleCommand struct {
	Query  string `arg:"" help:"Words, as for search."`
	Tag    string `arg:"" help:"The tag to give."`
	Remove bool   `xor:"way" help:"End the rule. The tags that it gave stay."`
	DryRun bool   `xor:"way" help:"Print the documents that would be tagged, and change nothing."`
}

func (c *ruleCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		rule := library.Rule{Query: c.Query, Tag: c.Tag}
		if c.Remove {
			return s.noteStep(desk.RemoveRule(rule))
		}
		proposed, err := desk.ProposeRule(s.ctx, rule)
		if err != nil {
			return s.noteStep(app.Step{}, err)
		}
		if s.printProposed(proposed); c.DryRun {
			return nil
		}
		return s.noteStep(desk.AddRule(s.ctx, rule))
	})
}
