package cli

import (
	"fmt"
	"strings"

	"catchword/app"
	"catchword/core/lang"
	"catchword/library"
)

type searchCommand struct {
	Query []string `arg:"" optional:"" help:"Words that must all occur in the text, the title or the tags. Case and accents do not matter."`
	Tag   []string `sep:"none" placeholder:"PHRASE" help:"Keep the documents that have this tag, suggested or yours. Repeatable."`
	textJSONLOrCSV
}

func (c *searchCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		render, found := foundText, 0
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
			found++
		}
		s.noteIfNone(found, c.Format, "no documents found")
		return nil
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
	text := fmt.Appendf(nil, "%d\t%s (%s)", doc.ID, oneLine(app.Name(&doc.Entry)), lang.Name(doc.Lang))
	if doc.Reviewed {
		text = append(text, ", reviewed"...)
	}
	text = fmt.Appendf(text, "\n\t%s\n", oneLine(place))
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
