package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catchword/app"
	"catchword/core/lang"
	"catchword/library"
)

type searchCommand struct {
	Query  []string `arg:"" optional:"" help:"Words that must all occur in the text, the title or the tags. Case and accents do not matter."`
	Tag    []string `sep:"none" placeholder:"PHRASE" help:"Keep the documents that have this tag, suggested or yours. Repeatable."`
	Format string   `default:"text" enum:"text,jsonl,csv" help:"text, jsonl or csv."`
}

func (c *searchCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		render, none := foundText, true
		switch c.Format {
		case formatJSONL:
			render = foundJSON
		case formatCSV:
			render = foundCSV
			s.print(csvRows([]string{"id", "path", "title", "lang", "phrase", "state", "uri"}))
		}
		for doc, err := range desk.Search(s.ctx, library.Query{Text: strings.Join(c.Query, " "), Tags: c.Tag}) {
			if err != nil {
				return err
			}
			s.print(render(&doc))
			none = false
		}
		if none && c.Format == formatText {
			s.note("no documents found")
		}
		return nil
	})
}

type tagCommand struct {
	ID     string   `arg:"" help:"The id that import and search print, or the path of the file."`
	Accept []string `sep:"none" placeholder:"PHRASE" help:"Give the document this tag, suggested or not. Repeatable."`
	Reject []string `sep:"none" placeholder:"PHRASE" help:"Reject this phrase. Repeatable."`
}

// Validate is called by the parser.
func (c *tagCommand) Validate() error {
	for _, phrase := range slices.Concat(c.Accept, c.Reject) {
		if strings.TrimSpace(phrase) == "" {
			return errors.New("a phrase cannot be empty")
		}
	}
	for _, phrase := range c.Accept {
		if slices.ContainsFunc(c.Reject, func(other string) bool { return strings.EqualFold(phrase, other) }) {
			return fmt.Errorf("%q cannot be both accepted and rejected", phrase)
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
		doc, err := desk.Tag(id, c.Accept, c.Reject)
		if err == nil {
			s.print(foundText(&doc))
		}
		return err
	})
}

func foundJSON(doc *library.Document) []byte { return app.DocumentJSON(doc, doc.Tags()) }

func foundCSV(doc *library.Document) []byte {
	tags := doc.Tags()
	if len(tags) == 0 {
		tags = []library.Tag{{}}
	}
	rows := make([][]string, len(tags))
	for i, tag := range tags {
		rows[i] = []string{doc.ID.String(), doc.Source.Path, doc.Title, doc.Lang, tag.Phrase, string(tag.State), tag.URI}
	}
	return csvRows(rows...)
}

func foundText(doc *library.Document) []byte {
	missing := app.FileIsMissing(doc.Source) && !doc.MoveToCopy()
	place := doc.Source.Path
	if doc.Source.Record != "" {
		place += ", record " + doc.Source.Record
	} else if missing {
		place += " (missing)"
	}
	text := fmt.Appendf(nil, "%d\t%s (%s)\n\t%s\n", doc.ID, oneLine(app.Name(&doc.Entry)), lang.Name(doc.Lang), oneLine(place))
	var kept, printed, suggested, rejected []string
	for _, tag := range doc.Tags() {
		switch {
		case tag.State.Kept():
			kept = append(kept, tag.Phrase)
		case tag.State == library.Rejected:
			rejected = append(rejected, tag.Phrase)
		case tag.Printed:
			printed = append(printed, tag.Phrase)
		default:
			suggested = append(suggested, tag.Phrase)
		}
	}
	warnings := doc.Warnings
	if doc.Content == 0 {
		warnings = []string{"the stored text was lost; import this document again"}
	}
	for _, group := range []struct {
		label   string
		phrases []string
	}{{"warning", warnings}, {"tags", kept}, {"author's keywords", printed}, {"suggested", suggested}, {"rejected", rejected}} {
		if len(group.phrases) > 0 {
			text = fmt.Appendf(text, "\t%s: %s\n", group.label, oneLine(strings.Join(group.phrases, "; ")))
		}
	}
	return text
}
