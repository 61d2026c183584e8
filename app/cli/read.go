package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"catchword/app"
	"catchword/core/read"
)

type readCommand struct {
	reading
	Format string `default:"text" enum:"text,jsonl" help:"text or jsonl."`
}

func (c *readCommand) Run(s *session) error {
	render := understoodText
	if c.Format == formatJSONL {
		render = understoodJSON
	}
	inputs := c.inputs(s)
	return s.stream(inputs, c.Format, app.Read(context.Background(), s.engine, inputs, render))
}

type understood struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Lang     string    `json:"lang"`
	Keywords []string  `json:"keywords"`
	Text     string    `json:"text"`
	Sections []section `json:"sections"`
}

type section struct {
	Kind    read.Kind `json:"kind"`
	Heading string    `json:"heading"`
}

func understoodJSON(doc *read.Document, code string) []byte {
	sections := make([]section, len(doc.Sections))
	for i, s := range doc.Sections {
		sections[i] = section{s.Kind, s.Heading}
	}
	return jsonLine(understood{doc.ID, doc.Title, code, list(doc.Keywords), doc.Text, sections})
}

// understoodText prints the whole text, with a line that names each change of section kind.
func understoodText(doc *read.Document, code string) []byte {
	text, printed, kind := heading(doc, code), 0, read.Kind("")
	for _, field := range [][2]string{{"Authors", strings.Join(doc.Authors, "; ")}, {"Year", strconv.Itoa(doc.Year)}, {"DOI", doc.DOI}} {
		if field[1] != "" && field[1] != "0" {
			text = fmt.Appendf(text, "%s: %s\n", field[0], oneLine(field[1]))
		}
	}
	printTo := func(end int) {
		if part := strings.Trim(doc.Text[printed:end], "\n"); part != "" {
			text = append(append(text, part...), '\n')
		}
		printed = end
	}
	for _, s := range doc.Sections {
		if s.Kind != kind {
			printTo(s.Start)
			text, kind = fmt.Appendf(text, "\n[%s]\n", s.Kind), s.Kind
		}
	}
	printTo(len(doc.Text))
	return text
}
