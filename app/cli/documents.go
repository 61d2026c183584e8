package cli

import (
	"cmp"
	"errors"
	"slices"

	"catchword/app"
	"catchword/library"
)

const latestYear = 9999

// choosing is the argument of the commands that work on several documents.
type choosing struct {
	IDs []string `arg:"" name:"id" help:"The id that import and search print, or the path of the file."`
}

// resolve fails if any name does, so that a command does all or nothing. No names give nil.
func resolve(desk *app.Desk, names ...string) (ids []library.ID, err error) {
	for _, name := range names {
		id, err := desk.Resolve(name)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return ids, nil
}

type removeCommand struct{ choosing }

func (c *removeCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolve(desk, c.IDs...)
		if err != nil {
			return err
		}
		if err = desk.Remove(ids); err == nil {
			s.note("%s removed from the library; no file was deleted", counted(len(slices.Compact(slices.Sorted(slices.Values(ids)))), "document"))
		}
		return err
	})
}

type correctCommand struct {
	choosing
	Title        string  `placeholder:"TEXT" help:"The title."`
	Lang         string  `placeholder:"CODE" help:"The language, such as fr."`
	Style        *string `enum:"${styles}" placeholder:"NAME" help:"The kind of phrase: ${meanings}."`
	Year         int     `placeholder:"N" help:"The year of publication."`
	AsRead       bool    `help:"Drop your earlier corrections, and go back to what was read."`
	ExtractAgain bool    `help:"Suggest anew, as another language or style does by itself. Your decisions stay."`
}

func (c *correctCommand) facts() library.Facts {
	return library.Facts{Title: library.Tidy(c.Title), Lang: c.Lang, Style: *cmp.Or(c.Style, new("")), Year: c.Year}
}

// Validate is called by the parser.
func (c *correctCommand) Validate() error {
	if c.Year < 0 || c.Year > latestYear {
		return errors.New("--year must be from 1 to 9999")
	}
	if c.facts() == (library.Facts{}) && !c.AsRead && !c.ExtractAgain {
		return errors.New("give --title, --lang, --style, --year, --as-read or --extract-again")
	}
	return parseLanguage(&c.Lang)
}

func (c *correctCommand) Run(s *session) error {
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolve(desk, c.IDs...)
		if err == nil && c.AsRead {
			_, err = desk.Uncorrect(ids)
		}
		if err == nil {
			_, err = desk.CorrectAll(ids, c.facts())
		}
		if err == nil && c.ExtractAgain {
			err = desk.ExtractAgain(ids)
		}
		if err == nil && (c.ExtractAgain || c.AsRead || c.Lang != "" || c.Style != nil) {
			err = refine(ctx, s, desk)
		}
		for i := 0; err == nil && i < len(ids); i++ {
			var doc library.Document
			if doc, err = desk.Get(ids[i]); err == nil {
				s.print(foundText(&doc))
			}
		}
		return err
	})
}
