package cli

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"catchword/app"
	"catchword/core/read"
)

// reading is the arguments of the commands that read files and store nothing.
type reading struct {
	Paths    []string `arg:"" name:"path" help:"A file, a folder, a corpus (.jsonl or .jsonl.gz), or - for standard input."`
	Password string   `placeholder:"TEXT" help:"The password of protected PDFs."`
}

func (r reading) inputs(s *session) app.Inputs {
	return app.Inputs{Paths: r.Paths, Password: r.Password, Stdin: s.Stdin, Skipped: new(read.Skipped)}
}

// stream prints results as they come.
func (s *session) stream(inputs app.Inputs, format string, results iter.Seq[[]app.Result[[]byte]]) error {
	var gap []byte
	for chunk := range results {
		for _, result := range chunk {
			if s.report(result.Name, result.Err, result.Warnings...); result.Err != nil {
				continue
			}
			s.print(gap, result.Value)
			if format == formatText {
				gap = []byte{'\n'}
			}
		}
		if err := s.out.Flush(); err != nil {
			return err
		}
	}
	s.reportSkipped(*inputs.Skipped)
	return s.ctx.Err()
}

type readCommand struct {
	reading
	textOrJSONL
}

func (c *readCommand) Run(s *session) error {
	render := understoodText
	if c.Format == formatJSONL {
		render = understoodJSON
	}
	inputs := c.inputs(s)
	return s.stream(inputs, c.Format, app.Read(s.ctx, s.engine, inputs, render))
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
	return app.JSONLine(understood{doc.ID, doc.Title, code, list(doc.Keywords), doc.Text, sections})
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
